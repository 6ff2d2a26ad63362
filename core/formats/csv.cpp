#include "formats/csv.hpp"

#include "model/message.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

std::string cell_text(const CsvCell& cell) {
  const auto* text = std::get_if<std::string>(&cell);
  if (text == nullptr) return fill_in("{number}", {{"number", cell}});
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

}  // namespace loopnest
