#include "transform/c/types.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/names.hpp"

namespace loopnest::inline transform::c_source {
namespace {

struct TypeWord {
  std::string_view word;
  CTypeKind kind = CTypeKind::integer;
  int bits = 0;  // none if the word leaves the width to the others
};

constexpr auto type_words = [] {
  using enum CTypeKind;
  return std::to_array<TypeWord>({
      {"int"},
      {"signed"},
      {"char", integer, 8},
      {"short", integer, 16},
      {"long", integer, 64},
      {"int8_t", integer, 8},
      {"int16_t", integer, 16},
      {"int32_t", integer, 32},
      {"int64_t", integer, 64},
      {"intmax_t", integer, 64},
      {"intptr_t", integer, 64},
      {"ptrdiff_t", integer, 64},
      {"ssize_t", integer, 64},
      {"unsigned", unsigned_integer},
      {"bool", unsigned_integer, 1},
      {"_Bool", unsigned_integer, 1},
      {"uint8_t", unsigned_integer, 8},
      {"uint16_t", unsigned_integer, 16},
      {"uint32_t", unsigned_integer, 32},
      {"uint64_t", unsigned_integer, 64},
      {"uintmax_t", unsigned_integer, 64},
      {"uintptr_t", unsigned_integer, 64},
      {"size_t", unsigned_integer, 64},
      {"float", floating},
      {"double", floating},
      {"_Float16", floating},
      {"DATA_TYPE", floating},
  });
}();

// What its words say together.
TypeWord whole_type(std::string_view type) {
  TypeWord whole{type, CTypeKind::unknown, CInteger{}.bits};
  for (const std::string_view word : split(type, ' ')) {
    const TypeWord* known = item_with(type_words, word, &TypeWord::word);
    if (known == nullptr) continue;
    whole.kind = std::max(whole.kind, known->kind);
    if (known->bits > 0) whole.bits = known->bits;
  }
  return whole;
}

}  // namespace

CTypeKind type_kind(std::string_view type) { return whole_type(type).kind; }

bool holds_indices(std::string_view type) {
  const TypeWord whole = whole_type(type);
  return (whole.kind == CTypeKind::integer || whole.kind == CTypeKind::unsigned_integer) &&
         whole.bits >= CInteger{}.bits;
}

CInteger promoted(std::string_view type) {
  if (!holds_indices(type)) return {};
  const TypeWord whole = whole_type(type);
  return {whole.kind == CTypeKind::unsigned_integer, whole.bits};
}

CInteger common_type(CInteger a, CInteger b) {
  if (a.bits != b.bits) return a.bits > b.bits ? a : b;
  return {a.is_unsigned || b.is_unsigned, a.bits};
}

CInteger literal_type(std::string_view text, std::int64_t value) {
  const bool suffixed = contains(text, 'u');
  if (contains(text, 'l')) return {suffixed, 64};
  if (value <= std::numeric_limits<std::int32_t>::max()) return {suffixed, 32};
  // A hexadecimal or octal one is unsigned before it is long.
  if (value <= std::numeric_limits<std::uint32_t>::max() && (suffixed || text.starts_with('0'))) return {true, 32};
  return {suffixed, 64};
}

}  // namespace loopnest::inline transform::c_source
