// Figures, bars and tables for a terminal.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.hpp"
#include "base/numbers.hpp"

namespace loopnest::inline cli {

// A count that is kept as a float: in full while it is exact, then "1.2e17".
std::string exact_or_rough(double count);

// "1 wave", "1,024 waves"
std::string counted(Count count, const char* one, const char* many);
// "5.13"; a small figure keeps two significant digits.
std::string decimal(double value);

// "1.23 mJ"
std::string decimal_energy(double pj);

// "278.00 mW", "28.00 W"
std::string decimal_power(double mw);

// Without control characters: what a file holds must not steer the terminal.
std::string printable(std::string text);

std::string repeated(std::string_view text, std::size_t count);

// A bar of this fraction of `cells`, to an eighth of a cell.
std::string bar(double fraction, std::size_t cells);

enum class Align : std::uint8_t { left, right };

// A heading alone makes a column of figures, which are set to the right.
struct Column {
  Column(const char* text) : heading(text) {}
  Column(std::string text, Align side = Align::right) : heading(std::move(text)), align(side) {}

  std::string heading;
  Align align = Align::right;
};

inline Column left(std::string heading) { return {std::move(heading), Align::left}; }

// Text in aligned columns under a ruled heading.
struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;  // a short row ends in empty cells

  // Continues the last row.
  void add(const std::vector<std::string>& cells) { append(rows.back(), cells); }
  // Leaves it blank up to the last column, which gets this.
  void end_row(std::string remark);
};

// A column with no text in any row is left out.
std::ostream& operator<<(std::ostream& out, const Table& table);

}  // namespace loopnest::inline cli
