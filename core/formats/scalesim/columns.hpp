// What each column of a topology holds, going by its heading or else by its place.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/reading.hpp"
#include "formats/sheet.hpp"

namespace loopnest::inline formats {

// The sizes after the name, in SCALE-Sim's order and words.
std::span<const std::string_view> size_headings(bool gemm);

// How many of the row's cells are such words.
std::size_t headings_among(const SheetRow& row, bool gemm);

// Places in a row, counted from 0.
struct Columns {
  std::optional<std::size_t> name;
  std::vector<std::size_t> sizes;           // in the order of size_headings
  std::optional<std::size_t> stride_width;  // with it, the last of the sizes is the stride of the height alone
  std::optional<std::size_t> batch;
  std::optional<std::size_t> count;

  [[nodiscard]] bool reads(std::size_t place) const;
};

// Empty if there is no such column, or the row ends before it.
std::string_view cell_at(const std::vector<std::string>& cells, std::optional<std::size_t> place);

// The header may have no cells. Warns where a size has no heading, or is not where SCALE-Sim looks for it. Throws Error
// if the headings leave a size's place in doubt.
Columns find_columns(const SheetRow& header, bool gemm, std::string_view file, Reading& reading);

// For a heading that speaks of the layer's shape, such as Dilation, the value that would change nothing.
std::optional<Count> neutral_value(std::string_view heading, bool gemm);

}  // namespace loopnest::inline formats
