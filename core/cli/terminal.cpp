#include "cli/terminal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "base/names.hpp"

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

std::string exact_or_rough(double count) { return count <= 0x1p53 ? grouped(std::llround(count)) : scientific(count); }

std::string counted(Count count, const char* one, const char* many) {
  return grouped(count) + " " + (count == 1 ? one : many);
}

std::string decimal(double value) {
  return value > 0 && value < 0.1 ? std::format("{:#.2g}", value) : std::format("{:.2f}", value);
}

std::string decimal_energy(double pj) {
  constexpr std::array<const char*, 5> units{"pJ", "nJ", "µJ", "mJ", "J"};
  std::size_t unit = 0;
  for (; pj >= 999.995 && unit + 1 < units.size(); ++unit) pj /= 1000;
  return decimal(pj) + " " + units[unit];
}

std::string decimal_power(double mw) { return mw >= 999.995 ? decimal(mw / 1000) + " W" : decimal(mw) + " mW"; }

std::string printable(std::string text) {
  std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return text;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

std::string bar(double fraction, std::size_t cells) {
  constexpr std::array<const char*, 8> ends{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (!(fraction > 0)) return "";
  const auto eighths = static_cast<std::size_t>(std::ceil(fraction * 8 * static_cast<double>(cells)));
  return repeated("█", eighths / 8) + ends[eighths % 8];
}

void Table::end_row(std::string remark) {
  rows.back().resize(columns.size());
  rows.back().back() = std::move(remark);
}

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
