#include "formats/csv.hpp"

#include <cmath>

#include "base/names.hpp"
#include "base/numbers.hpp"

namespace loopnest::inline formats {
namespace {

// A whole number in full, and any other with the fifteen digits that a spreadsheet keeps.
std::string number_cell(double number) {
  if (!std::isfinite(number)) return "";
  if (std::abs(number) < 0x1p63 && number == std::floor(number)) return std::to_string(static_cast<Count>(number));
  return in_digits(number, 15);
}

std::string cell_text(const CsvCell& cell) {
  if (const auto* count = std::get_if<Count>(&cell)) return std::to_string(*count);
  const auto* text = std::get_if<std::string>(&cell);
  if (text == nullptr) return number_cell(std::get<double>(cell));
  const bool formula = trimmed(*text).find_first_of("=+-@") == 0;
  std::string inert = formula ? "'" + *text : *text;
  if (inert.find_first_of("\",;\t\r\n") == std::string::npos) return inert;
  return '"' + replaced(inert, "\"", "\"\"") + '"';
}

}  // namespace

std::string csv_text(const std::vector<std::vector<CsvCell>>& rows) {
  std::string text(byte_order_mark);
  for (const std::vector<CsvCell>& row : rows) text += joined(mapped(row, cell_text), ",") + "\r\n";
  return text;
}

}  // namespace loopnest::inline formats
