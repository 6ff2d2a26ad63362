// Tables as CSV for a spreadsheet.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline formats {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

using CsvCell = std::variant<std::string, Count, double>;

// UTF-8 with a byte order mark, without which spreadsheets misread Chinese. Text that a spreadsheet would run as a
// formula gets an apostrophe before it.
std::string csv_text(const std::vector<std::vector<CsvCell>>& rows);

}  // namespace loopnest::inline formats
