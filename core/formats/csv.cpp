#include "formats/csv.hpp"

#include <array>
#include <cmath>
#include <cstdio>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

// A whole number in full, and any other with the fifteen digits that a spreadsheet keeps.
std::string number_cell(double number) {
  if (!std::isfinite(number)) return "";
  if (std::abs(number) < 0x1p63 && number == std::floor(number)) return std::to_string(static_cast<Count>(number));
  std::array<char, 32> text{};
  const int length = std::snprintf(text.data(), text.size(), "%.15g", number);
  return {text.data(), static_cast<std::size_t>(length)};
}

std::string cell_text(const CsvCell& cell) {
  if (const auto* count = std::get_if<Count>(&cell)) return std::to_string(*count);
  const auto* text = std::get_if<std::string>(&cell);
  if (text == nullptr) return number_cell(std::get<double>(cell));
  const bool formula = trimmed(*text).find_first_of("=+-@") == 0;
  std::string inert = formula ? "'" + *text : *text;
  if (inert.find_first_of("\",;\t\r\n") == std::string::npos) return inert;
  std::string quoted = "\"";
  for (const char letter : inert) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::string csv_text(const std::vector<std::vector<CsvCell>>& rows) {
  std::string text(byte_order_mark);
  for (const std::vector<CsvCell>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) text.append(i > 0 ? "," : "").append(cell_text(row[i]));
    text += "\r\n";
  }
  return text;
}

}  // namespace loopnest::inline formats
