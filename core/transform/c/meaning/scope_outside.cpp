// What CScope learns from the code before the nest.
#include <algorithm>
#include <utility>

#include "transform/c/meaning/scope.hpp"

namespace loopnest::inline transform::c_source {
namespace {

constexpr int max_derivation_length = 16;

bool allocates(const CToken& token) { return token.text.find("alloc") != std::string_view::npos; }

bool has_call(Tokens tokens) {
  const auto calls = [](const CToken& name, const CToken& next) {
    return name.is_name() && next.text == "(" && name.text != "sizeof" && !allocates(name);
  };
  return std::ranges::adjacent_find(tokens, calls) != tokens.end();
}

}  // namespace

bool CScope::is_exposed(const CSymbol& symbol) const {
  return !symbol.constant && (symbol.global || mentions_.is_addressed(symbol.name));
}

// Gives it its value if that is a constant, or its derivation if it is affine. Otherwise it is a symbolic size.
void CScope::note_origin(const CDeclarator& declarator, CSymbol& symbol) {
  try {
    CDerivation derivation{.expression = parse_part(declarator.initializer), .effects = effects_};
    const CValue value = affine_number(derivation.expression, [&](const CToken& name) {
      CSymbol& source = find(name);
      if (source.derivation) derivation.length = std::max(derivation.length, source.derivation->length + 1);
      derivation.sources[name.text] = &source;
      return tentative_meaning(source);
    });
    Affine stored = converted(value, promoted(symbol.type), *declarator.name);
    if (stored.op == AffineOp::number) {
      symbol.value = std::move(stored);
    } else if (derivation.length <= max_derivation_length) {
      symbol.derivation = std::move(derivation);
    }
  } catch (const Error&) {
    return;
  }
}

// Whether the nest sees the variables that it was computed from, with the values that they had then.
bool CScope::still_holds(const CSymbol& derived) {
  const bool quiet = derived.derivation->effects == effects_;
  return (quiet || !is_exposed(derived)) && std::ranges::all_of(derived.derivation->sources, [&](const auto& entry) {
           const auto& [name, source] = entry;
           if (source->value) return true;
           const bool steady = source->constant || !mentions_.changes_in_block(name, *derived.declared);
           return visible_[name].back() == source && steady && (quiet || !is_exposed(*source));
         });
}

std::string CScope::plain_type(const std::string& type) const {
  const auto named = types_.find(type);
  return named == types_.end() ? type : named->second;
}

void CScope::declare_outside(CDeclarator declarator) {
  declarator.type = plain_type(declarator.type);
  CSymbol symbol{.name = std::string(declarator.name->text),
                 .type = declarator.type,
                 .declared = declarator.name,
                 .global = blocks_.size() == 1 || declarator.is_static,
                 .constant = declarator.constant};
  if (has_call(declarator.initializer)) note_effects();
  if (is_fixed(declarator)) note_origin(declarator, symbol);
  // A typedef may hide subscripts.
  if (type_kind(symbol.type) != CTypeKind::unknown) symbol.rank = declarator.rank();
  symbol.aliases = declarator.pointers > 0 && !declarator.initializer.empty() &&
                   std::ranges::none_of(declarator.initializer, allocates);
  taken_.insert(symbol.name);
  bind(declarator.name->text, std::move(symbol));
}

void CScope::declare_type(const CDeclarator& declarator) {
  const std::string type = plain_type(declarator.type);
  const std::string name(declarator.name->text);
  types_.erase(name);
  const bool number = declarator.rank() == 0 && !declarator.parameters && type_kind(type) != CTypeKind::unknown;
  if (number && type_kind(name) == CTypeKind::unknown) types_[name] = type;
}

void CScope::assign_outside(CDeclarator assignment) {
  const CSymbol& symbol = find(*assignment.name);
  assignment.type = symbol.type;
  if (can_be_size(symbol) && !is_exposed(symbol) && is_fixed(assignment)) return declare_outside(assignment);
  if (has_call(assignment.initializer)) note_effects();
}

void CScope::enter_nest(Tokens nest) {
  nest_ = nest;
  for (CSymbol& symbol : symbols_) {
    if (symbol.derivation && !still_holds(symbol)) symbol.derivation.reset();
    if (!symbol.derivation) continue;
    for (const auto& [name, source] : symbol.derivation->sources) {
      taken_.emplace(name);
      source->reserved = true;
    }
  }
}

}  // namespace loopnest::inline transform::c_source
