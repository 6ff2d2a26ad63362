// C's arithmetic types, on a machine whose int has 32 bits and whose long has 64.
#pragma once

#include <cstdint>
#include <string_view>

namespace loopnest::inline transform::c_source {

// The kinds of type that matter to a loop nest. Among a type's words, a later kind overrules an earlier.
enum class CTypeKind : std::uint8_t { unknown, integer, unsigned_integer, floating };

// For words such as "unsigned long".
CTypeKind type_kind(std::string_view type);

// Whether it is an integer type at least as wide as an int.
bool holds_indices(std::string_view type);

// A type in which C computes. By default, int.
struct CInteger {
  bool is_unsigned = false;
  int bits = 32;
  bool operator==(const CInteger&) const = default;
};

// That of a variable of this type in an expression: a narrow one is promoted to int, and so is one with no type.
CInteger promoted(std::string_view type);

// The one to which both operands of an operator are converted.
CInteger common_type(CInteger a, CInteger b);

// That of a literal with this value, from its text in lower case.
CInteger literal_type(std::string_view text, std::int64_t value);

}  // namespace loopnest::inline transform::c_source
