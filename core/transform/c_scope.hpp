// What the names in a loop nest stand for, and how each has been used.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "transform/c_affine.hpp"
#include "transform/c_declaration.hpp"

namespace loopnest::c_source {

// What to print for a name that will not exist in the generated code; no pieces otherwise.
struct CSubstitute {
  std::vector<StatementPiece> pieces;
  int binding = 0;
};

struct CSymbol {
  std::string name;                 // in the kernel; a local that hides another variable gets a suffix
  std::string type;                 // empty if it was never declared
  std::optional<std::size_t> rank;  // declared, or as first used
  std::optional<Affine> value;      // of an iterator inside its loop, or of an integer that never changes
  CSubstitute substitute;
  bool local = false;
  bool aliases = false;  // a pointer that may point into another array

  // Where it was first used in each way.
  const CToken* as_iterator = nullptr;
  const CToken* as_size = nullptr;
  const CToken* as_data = nullptr;
  const CToken* as_target = nullptr;
};

class CScope {
 public:
  // The whole source, with its macros expanded and as written.
  CScope(std::span<const CToken> tokens, std::span<const CToken> unexpanded);

  void open() { blocks_.emplace_back(); }
  void close();

  // One whose declaration stays where it is.
  void declare_outside(const CDeclarator& declarator);
  // One whose declaration the generated code replaces.
  CSymbol& declare_local(const CDeclarator& declarator);
  // The value of an integer that keeps the one it is declared with, if that is affine.
  std::optional<Affine> fixed_value(const CDeclarator& declarator);
  // Opens a block in which the name is the iterator at `depth`. `type` is empty unless the loop declares it.
  CSymbol& open_loop(const CToken& name, const std::string& type, std::size_t depth);

  // A name that was never declared is a variable from outside.
  CSymbol& find(const CToken& name);
  CSymbol& use_data(const CToken& name, std::size_t rank, bool written);
  Affine number(const CExpr& expression);
  Affine condition(const CExpr& expression);
  // The same, with a warning for a name that only this shows to be an integer.
  Affine branch_condition(const CExpr& expression);

  // Fills in what concerns the parameters and the names, and the warnings.
  void finish(Kernel& kernel) const;

 private:
  CSymbol& bind(std::string_view name, CSymbol symbol);
  [[nodiscard]] bool reassigned(const CToken& name) const;
  [[nodiscard]] bool is_fixed(const CDeclarator& declarator) const;
  std::optional<Affine> constant_value(const CDeclarator& declarator);
  CSymbol& use(const CToken& name);
  [[noreturn]] static void refuse_change(const CToken& name);
  Affine meaning(const CToken& name);
  void note_type(const CToken& name, std::string_view type);

  std::span<const CToken> tokens_;
  std::vector<std::size_t> block_ends_;                               // for each token
  std::map<std::string_view, std::vector<std::size_t>> assignments_;  // the positions of a name where it may change
  std::deque<CSymbol> symbols_;
  std::map<std::string_view, std::vector<CSymbol*>> visible_;  // the innermost last
  std::vector<std::vector<std::string_view>> blocks_{1};
  std::set<std::string, std::less<>> taken_;  // by variables
  std::set<std::string_view> written_;        // every name in the source
  std::set<std::string_view> iterators_;
  std::vector<CSymbol*> parameters_;
  std::vector<Message> warnings_;
  bool wide_ = false;
};

}  // namespace loopnest::c_source
