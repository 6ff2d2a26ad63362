#include "transform/c/meaning/symbol.hpp"

namespace loopnest::inline transform::c_source {

bool can_be_size(const CSymbol& symbol) {
  const CTypeKind kind = type_kind(symbol.type);
  const bool integer = symbol.type.empty() || kind == CTypeKind::integer || kind == CTypeKind::unsigned_integer;
  return integer && symbol.rank.value_or(0) == 0 && !symbol.local;
}

CSymbol undeclared(const CToken& name) {
  CSymbol symbol{.name = std::string(name.text)};
  if (name.among({"UINT_MAX", "UINT32_MAX"})) symbol.type = "uint32_t";
  if (name.among({"ULONG_MAX", "ULLONG_MAX", "UINT64_MAX", "SIZE_MAX"})) symbol.type = "uint64_t";
  if (!symbol.type.empty()) symbol.value = Affine{.value = -1};
  return symbol;
}

CValue tentative_meaning(const CSymbol& symbol) {
  if (!symbol.value && !can_be_size(symbol)) throw Error({});
  return {symbol.value.value_or(Affine{.op = AffineOp::parameter}), promoted(symbol.type)};
}

void check_uses(const CSymbol& symbol) {
  if (const CToken* use = symbol.as_data != nullptr ? symbol.as_data : symbol.as_size;
      use != nullptr && symbol.as_iterator != nullptr) {
    use->fail("c_iterator_outside",
              "Line {line}, column {column}: {text} is used outside the loop that it counts, in line {other}; write "
              "out the value that it has here, or give one of the two another name",
              {{"other", symbol.as_iterator->place.line}});
  }
  if (symbol.as_size != nullptr && symbol.as_target != nullptr) {
    symbol.as_size->fail("c_size_assigned",
                         "Line {line}, column {column}: a bound, a subscript or an if cannot depend on {text}, which "
                         "line {other} assigns; write its value out",
                         {{"other", symbol.as_target->place.line}});
  }
}

}  // namespace loopnest::inline transform::c_source
