#include "transform/c_scope.hpp"

#include <algorithm>
#include <utility>

#include "transform/c_binding.hpp"

namespace loopnest::c_source {
namespace {

constexpr std::size_t max_parameters = 32;

void check_uses(const CSymbol& symbol) {
  if (const CToken* use = symbol.as_data != nullptr ? symbol.as_data : symbol.as_size;
      use != nullptr && symbol.as_iterator != nullptr) {
    use->fail("c_iterator_outside",
              "Line {line}, column {column}: {text} is used outside the loop that it counts, in line {other}; give one "
              "of the two another name",
              {{"other", symbol.as_iterator->place.line}});
  }
  if (symbol.as_size != nullptr && symbol.as_target != nullptr) {
    symbol.as_size->fail("c_size_assigned",
                         "Line {line}, column {column}: a bound, a subscript or an if cannot depend on {text}, which "
                         "line {other} assigns; write its value out",
                         {{"other", symbol.as_target->place.line}});
  }
}

void note(const CToken*& first, const CToken& use) {
  if (first == nullptr) first = &use;
}

bool is_wide(std::string_view type) {
  return holds_indices(type) && type != "int" && type != "signed" && type != "signed int" && type != "int32_t";
}

// After a type, name = … is a declaration.
bool may_change(const CToken& before, const CToken& after) {
  if (before.among({"++", "--", "&"}) || after.among({"++", "--"})) return true;
  return is_assignment(after.text) && !is_type_word(before);
}

}  // namespace

CScope::CScope(std::span<const CToken> tokens, std::span<const CToken> unexpanded)
    : tokens_(tokens), block_ends_(tokens.size()) {
  for (const CToken& token : unexpanded) {
    if (token.is_name()) written_.insert(token.text);
  }
  std::vector<std::size_t> ends{tokens.size()};
  for (std::size_t at = tokens.size(); at-- > 0;) {
    if (tokens[at].text == "}") ends.push_back(at);
    if (tokens[at].text == "{" && ends.size() > 1) ends.pop_back();
    block_ends_[at] = ends.back();
  }
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    if (tokens[at].is_name() && may_change(tokens[at - 1], tokens[at + 1])) assignments_[tokens[at].text].push_back(at);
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

bool CScope::reassigned(const CToken& name) const {
  const auto found = assignments_.find(name.text);
  if (found == assignments_.end()) return false;
  const auto declared = static_cast<std::size_t>(&name - tokens_.data());
  const auto next = std::ranges::upper_bound(found->second, declared);
  return next != found->second.end() && *next < block_ends_[declared];
}

bool CScope::is_fixed(const CDeclarator& declarator) const {
  return !declarator.initializer.empty() && declarator.rank() == 0 && holds_indices(declarator.type) &&
         (declarator.constant || !reassigned(*declarator.name));
}

std::optional<Affine> CScope::constant_value(const CDeclarator& declarator) {
  if (!is_fixed(declarator)) return std::nullopt;
  try {
    return affine_number(parse_part(declarator.initializer), [&](const CToken& name) {
      if (const std::optional<Affine>& value = find(name).value) return *value;
      throw Error({});
    });
  } catch (const Error&) {
    return std::nullopt;  // then it is a symbolic size
  }
}

std::optional<Affine> CScope::fixed_value(const CDeclarator& declarator) {
  if (!is_fixed(declarator)) return std::nullopt;
  const CExpr initializer = parse_part(declarator.initializer);
  try {
    // This reading notes no use, so that a value that turns out to be data leaves no trace.
    affine_number(initializer, [&](const CToken& name) {
      const CSymbol& symbol = find(name);
      if (symbol.value) return *symbol.value;
      const bool integer = symbol.type.empty() || holds_indices(symbol.type);
      const auto changes = assignments_.find(name.text);
      const bool changes_later = changes != assignments_.end() && &tokens_[changes->second.back()] > &name;
      if (!integer || symbol.local || symbol.as_target != nullptr || changes_later) throw Error({});
      return Affine{.op = AffineOp::parameter};
    });
  } catch (const Error&) {
    return std::nullopt;
  }
  note_type(*declarator.name, declarator.type);
  return number(initializer);
}

void CScope::declare_outside(const CDeclarator& declarator) {
  const auto allocates = [](const CToken& token) { return token.text.find("alloc") != std::string_view::npos; };
  CSymbol symbol{
      .name = std::string(declarator.name->text), .type = declarator.type, .value = constant_value(declarator)};
  // A typedef may hide subscripts.
  if (type_kind(symbol.type) != CTypeKind::unknown) symbol.rank = declarator.rank();
  symbol.aliases = declarator.pointers > 0 && !declarator.initializer.empty() &&
                   std::ranges::none_of(declarator.initializer, allocates);
  taken_.insert(symbol.name);
  bind(declarator.name->text, std::move(symbol));
}

CSymbol& CScope::declare_local(const CDeclarator& declarator) {
  const std::string_view written = declarator.name->text;
  std::string name(written);
  for (int suffix = 2; taken_.contains(name) || (name != written && written_.contains(name)); ++suffix) {
    name = std::string(written) + "_" + std::to_string(suffix);
  }
  taken_.insert(name);
  return bind(written, {.name = name, .type = declarator.type, .rank = declarator.rank(), .local = true});
}

CSymbol& CScope::open_loop(const CToken& name, const std::string& type, std::size_t depth) {
  CSymbol iterator{.name = std::string(name.text),
                   .type = type,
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
  note_type(name, iterator.type);
  iterators_.insert(name.text);
  open();
  return bind(name.text, std::move(iterator));
}

CSymbol& CScope::find(const CToken& name) {
  std::vector<CSymbol*>& meanings = visible_[name.text];
  if (!meanings.empty()) return *meanings.back();
  // It lives in no block, so every later use finds it.
  return *meanings.emplace_back(&symbols_.emplace_back(CSymbol{.name = std::string(name.text)}));
}

CSymbol& CScope::use(const CToken& name) {
  CSymbol& symbol = find(name);
  const bool first_use = symbol.as_data == nullptr && symbol.as_size == nullptr;
  if (symbol.type.empty() && !symbol.value && first_use && !taken_.insert(symbol.name).second) {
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
  CSymbol& symbol = use(name);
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

void CScope::note_type(const CToken& name, std::string_view type) {
  wide_ = wide_ || is_wide(type);
  if (type_kind(type) != CTypeKind::unsigned_integer || std::ranges::count(warnings_, "c_unsigned", &Message::code) > 0)
    return;
  warnings_.push_back(
      name.message("c_unsigned",
                   "Line {line}, column {column}: {text} is unsigned; arithmetic on it is taken never to wrap around"));
}

Affine CScope::meaning(const CToken& name) {
  CSymbol& symbol = use(name);
  note_type(name, symbol.type);
  if (symbol.value) return *symbol.value;
  if (type_kind(symbol.type) == CTypeKind::floating || symbol.rank > 0U || symbol.local) {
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

Affine CScope::number(const CExpr& expression) {
  return affine_number(expression, [this](const CToken& name) { return meaning(name); });
}

Affine CScope::condition(const CExpr& expression) {
  return affine_condition(expression, [this](const CToken& name) { return meaning(name); });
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
    const bool iterator = symbol.value && symbol.value->op == AffineOp::iterator && !symbol.local;
    if (!iterator && (symbol.as_data != nullptr || symbol.as_size != nullptr)) names.insert(symbol.name);
  }
  kernel.names.assign(names.begin(), names.end());
  kernel.warnings = warnings_;
}

}  // namespace loopnest::c_source
