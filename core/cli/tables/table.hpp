// Text in aligned columns under a ruled heading.
#pragma once

#include <cstdint>
#include <ostream>
#include <string>
#include <vector>

namespace loopnest::inline cli {

enum class Align : std::uint8_t { left, right };

struct Column {
  std::string heading;
  Align align = Align::right;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;  // a short row ends in empty cells
};

// A column with no text in any row is left out.
std::ostream& operator<<(std::ostream& out, const Table& table);

}  // namespace loopnest::inline cli
