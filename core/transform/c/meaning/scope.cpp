#include "transform/c/meaning/scope.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline transform::c_source {
namespace {

constexpr std::size_t max_parameters = 32;

void note(const CToken*& first, const CToken& use) {
  if (first == nullptr) first = &use;
}

}  // namespace

CScope::CScope(Tokens tokens, Tokens unexpanded) : mentions_(tokens) {
  for (const CToken& token : unexpanded) {
    if (token.is_name()) written_.insert(token.text);
  }
}

void CScope::close() {
  if (blocks_.size() == 1) return;
  for (const std::string_view name : blocks_.back()) visible_[name].pop_back();
  blocks_.pop_back();
}

CSymbol& CScope::bind(std::string_view name, CSymbol symbol) {
  blocks_.back().push_back(name);
  return *visible_[name].emplace_back(&symbols_.emplace_back(std::move(symbol)));
}

bool CScope::is_fixed(const CDeclarator& declarator) const {
  return !declarator.initializer.empty() && declarator.rank() == 0 && holds_indices(declarator.type) &&
         (declarator.constant || !mentions_.changes_in_block(declarator.name->text, *declarator.name));
}

std::optional<Affine> CScope::fixed_value(const CDeclarator& declarator) {
  if (!is_fixed(declarator)) return std::nullopt;
  const CExpr initializer = parse_part(declarator.initializer);
  try {
    affine_number(initializer, [&](const CToken& name) {
      const CSymbol& symbol = find(name);
      if (!symbol.value && (symbol.as_target != nullptr || mentions_.changes_later(name))) throw Error({});
      return tentative_meaning(symbol);
    });
  } catch (const Error&) {
    return std::nullopt;
  }
  note_type(declarator.type);
  return converted(number(initializer), promoted(declarator.type), *declarator.name);
}

CSymbol& CScope::declare_local(const CDeclarator& declarator, std::size_t depth, bool temporary) {
  const std::string_view written = declarator.name->text;
  std::string name(written);
  for (int suffix = 2; taken_.contains(name) || (name != written && written_.contains(name)); ++suffix) {
    name = std::string(written) + "_" + std::to_string(suffix);
  }
  if (name != written && !temporary && mentions_.recurs_outside(*declarator.name, nest_)) {
    declarator.name->fail("c_local_hides",
                          "Line {line}, column {column}: {text} is used after the nest, and another variable has its "
                          "name; give one of the two another name");
  }
  taken_.insert(name);
  return bind(written, {.name = name,
                        .type = declarator.type,
                        .rank = declarator.rank(),
                        .declared = declarator.name,
                        .local = true,
                        .temporary = temporary,
                        .private_depth = depth,
                        .global = blocks_.size() == 1 && name == written});
}

bool CScope::outlives_nest(const CSymbol& symbol) const {
  return !symbol.temporary && (symbol.global || mentions_.recurs_outside(*symbol.declared, nest_));
}

CSymbol& CScope::open_loop(const CToken& name, const std::string& type, std::size_t depth) {
  CSymbol iterator{.name = std::string(name.text),
                   .type = plain_type(type),
                   .rank = 0,
                   .value = Affine{AffineOp::iterator, static_cast<Count>(depth)}};
  if (type.empty()) {
    CSymbol& outer = find(name);
    if (outer.value) refuse_change(name);
    note(outer.as_iterator, name);
    check_uses(outer);
    iterator.type = outer.type;
  }
  if (!iterator.type.empty() && !holds_indices(iterator.type)) {
    name.fail("c_iterator_type",
              "Line {line}, column {column}: the loop variable {text} is a {type}; make it an int or a long",
              {{"type", iterator.type}});
  }
  note_type(iterator.type);
  iterators_.insert(name.text);
  open();
  return bind(name.text, std::move(iterator));
}

CSymbol& CScope::find(const CToken& name) {
  std::vector<CSymbol*>& meanings = visible_[name.text];
  if (!meanings.empty()) return *meanings.back();
  // It lives in no block, so every later use finds it.
  return *meanings.emplace_back(&symbols_.emplace_back(undeclared(name)));
}

CSymbol& CScope::use(CSymbol& symbol, const CToken& name) {
  const bool first_use = symbol.type.empty() && !symbol.value && !std::exchange(symbol.reserved, true);
  if (first_use && !taken_.insert(symbol.name).second) {
    name.fail("c_name_reused",
              "Line {line}, column {column}: {text} is used outside the block that declares it; give one of the two "
              "another name");
  }
  return symbol;
}

void CScope::refuse_change(const CToken& name) {
  name.fail("c_fixed_assigned",
            "Line {line}, column {column}: {text} counts a loop or is a constant, so it cannot be assigned here");
}

CSymbol& CScope::use_data(const CToken& name, std::size_t rank, bool written) {
  CSymbol& symbol = use(find(name), name);
  if (symbol.value && written) refuse_change(name);
  if (symbol.aliases) {
    name.fail(
        "c_alias",
        "Line {line}, column {column}: the pointer {text} may point into another array; index that array by its name");
  }
  if (symbol.rank.value_or(rank) != rank) {
    name.fail("c_rank",
              "Line {line}, column {column}: the number of subscripts of {text} is {given} here and {rank} elsewhere; "
              "make them agree",
              {{"given", static_cast<Count>(rank)}, {"rank", static_cast<Count>(*symbol.rank)}});
  }
  symbol.rank = rank;
  note(symbol.as_data, name);
  if (written) note(symbol.as_target, name);
  check_uses(symbol);
  return symbol;
}

CValue CScope::meaning(CSymbol& symbol, const CToken& name) {
  use(symbol, name);
  note_type(symbol.type);
  const CInteger type = promoted(symbol.type);
  if (symbol.derivation && !symbol.value) {
    const auto source = [&](const CToken& part) { return meaning(*symbol.derivation->sources.at(part.text), part); };
    symbol.value = converted(affine_number(symbol.derivation->expression, source), type, name);
  }
  return {symbol.value ? *symbol.value : parameter(symbol, name), type};
}

Affine CScope::parameter(CSymbol& symbol, const CToken& name) {
  if (!symbol.local && !symbol.type.empty() && type_kind(symbol.type) == CTypeKind::unknown) {
    name.fail("c_size_type",
              "Line {line}, column {column}: {text} is a {type}, which may or may not be a signed integer; add its "
              "typedef, or make {text} an int or a long",
              {{"type", excerpt(symbol.type)}});
  }
  if (!can_be_size(symbol)) {
    name.fail("c_size_is_data",
              "Line {line}, column {column}: a bound, a subscript or an if cannot depend on {text}, which is not a "
              "fixed integer; ?: can choose between values");
  }
  if (symbol.as_size == nullptr) {
    if (parameters_.size() == max_parameters) {
      name.fail("c_too_many_sizes",
                "Line {line}, column {column}: the nest has more than {limit} symbolic sizes, which is the limit",
                {{"limit", Count{max_parameters}}});
    }
    parameters_.push_back(&symbol);
    symbol.as_size = &name;
  }
  symbol.rank = 0;
  check_uses(symbol);
  return {AffineOp::parameter, std::ranges::find(parameters_, &symbol) - parameters_.begin()};
}

CValue CScope::number(const CExpr& expression) {
  return affine_number(expression, [this](const CToken& name) { return meaning(find(name), name); });
}

Affine CScope::condition(const CExpr& expression) {
  return affine_condition(expression, [this](const CToken& name) { return meaning(find(name), name); });
}

Affine CScope::branch_condition(const CExpr& expression) {
  const std::size_t known = parameters_.size();
  Affine affine = condition(expression);
  for (const CSymbol* size : std::span(parameters_).subspan(known)) {
    if (type_kind(size->type) != CTypeKind::unknown) continue;
    warnings_.push_back(size->as_size->message(
        "c_assumed_integer", "Line {line}, column {column}: {text} is taken to be an integer; declare it to be sure"));
  }
  return affine;
}

void CScope::finish(Kernel& kernel) const {
  for (const CSymbol* parameter : parameters_) {
    kernel.parameters.push_back(parameter->name);
    if (type_kind(parameter->type) == CTypeKind::unsigned_integer)
      kernel.unsigned_parameters.push_back(parameter->name);
  }
  kernel.long_iterators = kernel.long_iterators || wide_;
  std::set<std::string> names(written_.begin(), written_.end());
  for (const std::string_view iterator : iterators_) names.erase(std::string(iterator));
  for (const CSymbol& symbol : symbols_) {
    if (!symbol.counts_loop() && (symbol.as_data != nullptr || symbol.as_size != nullptr)) names.insert(symbol.name);
  }
  kernel.names.assign(names.begin(), names.end());
  kernel.warnings = warnings_;
}

}  // namespace loopnest::inline transform::c_source
