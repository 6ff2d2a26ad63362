#include "cli/tables/table.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "cli/figures.hpp"

namespace loopnest::inline cli {
namespace {

constexpr std::size_t longest_rule = 48;  // under a last column of sentences, a full one would wrap

// In terminal cells. Characters from U+3000 on, Chinese among them, take two.
std::size_t width_of(const std::string& text) {
  std::size_t width = 0;
  for (const char byte : text) {
    if (!continues_character(byte)) width += static_cast<unsigned char>(byte) >= 0xE3 ? 2 : 1;
  }
  return width;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Table& table) {
  std::vector<std::size_t> widths(table.columns.size());
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
  }
  std::vector<std::string> headings;
  std::vector<std::string> rules;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    if (widths[i] > 0) widths[i] = std::max(widths[i], width_of(table.columns[i].heading));
    headings.push_back(table.columns[i].heading);
    rules.push_back(repeated("─", i + 1 < widths.size() ? widths[i] : std::min(widths[i], longest_rule)));
  }

  const auto print = [&](const std::vector<std::string>& cells) {
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (widths[i] == 0) continue;
      const std::string gap(widths[i] - width_of(cells[i]), ' ');
      line += "  ";
      line += table.columns[i].align == Align::left ? cells[i] + gap : gap + cells[i];
    }
    out << printable(line.substr(0, line.find_last_not_of(' ') + 1)) << '\n';
  };
  print(headings);
  print(rules);
  std::ranges::for_each(table.rows, print);
  return out;
}

}  // namespace loopnest::inline cli
