// What one name in a loop nest stands for, and how it has been used.
#pragma once

#include <map>
#include <optional>

#include "transform/c/affine.hpp"

namespace loopnest::inline transform::c_source {

// What to print for a name that will not exist in the generated code; no pieces otherwise.
struct CSubstitute {
  std::vector<StatementPiece> pieces;
  int binding = 0;
};

struct CSymbol;

// How an integer from outside the nest was computed from others, as in int m = n - 1.
struct CDerivation {
  CExpr expression;
  std::map<std::string_view, CSymbol*> sources;  // what its names stood for there
  int effects = 0;                               // how many the scope had noted by then
  int length = 1;                                // of the longest chain of derivations that ends in it
};

struct CSymbol {
  std::string name;                 // in the kernel; a local that hides another variable gets a suffix
  std::string type;                 // empty if it was never declared
  std::optional<std::size_t> rank;  // declared, or as first used
  std::optional<Affine> value;      // of an iterator inside its loop, or of an integer that never changes
  CSubstitute substitute;
  std::optional<CDerivation> derivation;  // gives the value, once a bound or a subscript needs it
  const CToken* declared = nullptr;
  bool local = false;
  bool temporary = false;         // a local that is declared in a loop or a block
  std::size_t private_depth = 0;  // the loops around a local's declaration
  bool global = true;             // other functions, or later calls of this one, may see it
  bool constant = false;
  bool reserved = false;  // no local can take its name
  bool aliases = false;   // a pointer that may point into another array

  // Where it was first used in each way.
  const CToken* as_iterator = nullptr;
  const CToken* as_size = nullptr;
  const CToken* as_data = nullptr;
  const CToken* as_target = nullptr;

  // A local may have an iterator's value too.
  [[nodiscard]] bool counts_loop() const { return value && value->op == AffineOp::iterator && !local; }
};

// Only the unsigned limits of the standard headers are known: as symbolic sizes they would pass for ints.
CSymbol undeclared(const CToken& name);

bool can_be_size(const CSymbol& symbol);

// For a reading that notes no use, so that an expression that turns out not to be affine leaves no trace. Throws Error
// if it is no integer.
CValue tentative_meaning(const CSymbol& symbol);

// Throws Error if two of its uses do not go together.
void check_uses(const CSymbol& symbol);

}  // namespace loopnest::inline transform::c_source
