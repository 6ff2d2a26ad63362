#include "formats/typed_text.hpp"

#include "base/names.hpp"
#include "formats/csv.hpp"
#include "formats/sheet.hpp"

namespace loopnest::inline formats {

std::string plain_lines(std::string_view text) {
  return replaced(replaced(ascii_punctuation(without_byte_order_mark(text)), "\r\n", "\n"), "\r", "\n") + '\n';
}

Count size_in(std::string_view text, std::string_view key, Count most, const FileLine& where) {
  const std::optional<Count> number = whole_cell(text, ',');
  if (!number || *number < 1 || *number > most) refuse_size_value(text, key, most, where);
  return *number;
}

void refuse_size_value(std::string_view text, std::string_view key, Count most, const FileLine& where) {
  fail("value_not_a_size", "{file}, line {line}: {key} is \"{text}\"; it must be a whole number from 1 to {max}",
       where.with({{"key", excerpt(key)}, {"text", excerpt(text)}, {"max", most}}));
}

}  // namespace loopnest::inline formats
