// What the names in a loop nest stand for, and how each has been used.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "transform/c/declaration.hpp"
#include "transform/c/meaning/mentions.hpp"
#include "transform/c/meaning/symbol.hpp"

namespace loopnest::inline transform::c_source {

class CScope {
 public:
  // The whole source, with its macros expanded and as written.
  CScope(Tokens tokens, Tokens unexpanded);

  void open() { blocks_.emplace_back(); }
  void close();

  // One whose declaration stays where it is.
  void declare_outside(CDeclarator declarator);
  void declare_type(const CDeclarator& declarator);
  // name = value, as a statement that always runs before the nest.
  void assign_outside(CDeclarator assignment);
  // Code that may change a variable without naming it, such as a call, runs here.
  void note_effects() { ++effects_; }
  // Ends what is outside. The nest comes with the token that ends it.
  void enter_nest(Tokens nest);

  // One whose declaration the generated code replaces; `depth` loops are around it.
  CSymbol& declare_local(const CDeclarator& declarator, std::size_t depth, bool temporary);
  // The value of an integer that keeps the one it is declared with, if that is affine.
  std::optional<Affine> fixed_value(const CDeclarator& declarator);
  // Opens a block in which the name is the iterator at `depth`. `type` is empty unless the loop declares it.
  CSymbol& open_loop(const CToken& name, const std::string& type, std::size_t depth);

  // A name that was never declared is a variable from outside.
  CSymbol& find(const CToken& name);
  CSymbol& use_data(const CToken& name, std::size_t rank, bool written);
  // Whether code outside the nest can read the value that the nest leaves in it.
  [[nodiscard]] bool outlives_nest(const CSymbol& symbol) const;
  CValue number(const CExpr& expression);
  Affine condition(const CExpr& expression);
  // The same, with a warning for a name that only this shows to be an integer.
  Affine branch_condition(const CExpr& expression);

  // Fills in what concerns the parameters and the names, and the warnings.
  void finish(Kernel& kernel) const;

 private:
  CSymbol& bind(std::string_view name, CSymbol symbol);
  [[nodiscard]] std::string plain_type(const std::string& type) const;
  [[nodiscard]] bool is_fixed(const CDeclarator& declarator) const;
  [[nodiscard]] bool is_exposed(const CSymbol& symbol) const;
  void note_origin(const CDeclarator& declarator, CSymbol& symbol);
  bool still_holds(const CSymbol& derived);
  CSymbol& use(CSymbol& symbol, const CToken& name);
  [[noreturn]] static void refuse_change(const CToken& name);
  CValue meaning(CSymbol& symbol, const CToken& name);
  Affine parameter(CSymbol& symbol, const CToken& name);
  void note_type(std::string_view type) { wide_ = wide_ || promoted(type) != CInteger{}; }

  CMentions mentions_;
  Tokens nest_;
  std::map<std::string, std::string, std::less<>> types_;  // what each typedef of a number stands for
  std::deque<CSymbol> symbols_;
  std::map<std::string_view, std::vector<CSymbol*>> visible_;  // the innermost last
  std::vector<std::vector<std::string_view>> blocks_{1};
  std::set<std::string, std::less<>> taken_;  // by variables
  std::set<std::string_view> written_;        // every name in the source
  std::set<std::string_view> iterators_;
  std::vector<CSymbol*> parameters_;
  std::vector<Message> warnings_;
  int effects_ = 0;
  bool wide_ = false;
};

}  // namespace loopnest::inline transform::c_source
