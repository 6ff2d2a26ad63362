#include "formats/scalesim/scalesim.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/names.hpp"
#include "formats/sheet.hpp"

namespace loopnest::inline formats {
namespace {

// Of the weights, for a sparsity such as "2:4".
std::optional<double> kept_share(std::string_view cell) {
  const std::vector<std::string_view> sides = split(cell, ':');
  const Count kept = whole_number(trimmed(sides.front())).value_or(0);
  const Count block = whole_number(trimmed(sides.back())).value_or(0);
  return sides.size() == 2 && kept > 0 && kept <= block ? std::optional(real(kept) / real(block)) : std::nullopt;
}

bool is_remark(std::string_view cell) { return cell.starts_with('#') || is_one_of(lower(cell), "total sum 合计 总计"); }

// As people mark one, though SCALE-Sim does not.
bool hints_at_depthwise(const std::string& text) { return has_any_text(lower(text), "dw dp depthwise"); }

// A whole row in one cell, because it has another separator than the rest.
bool is_unsplit_row(std::string cell) {
  std::ranges::replace_if(cell, [](char c) { return c == ',' || c == ';' || c == '\t' || c == '|'; }, ' ');
  return std::ranges::count_if(split(cell, ' '), looks_numeric) >= std::ssize(size_headings(true));
}

class RowReader {
 public:
  RowReader(const Topology& table, const SourceFile& file, Count batch, Reading& reading)
      : table_(table), columns_(table.columns), where_{file.name}, batch_(batch), reading_(reading) {}

  void read() {
    for (std::size_t at = 0; at < table_.rows.size(); ++at) read_row(table_.rows[at], at >= table_.first);
    if (layers_ == 0) {
      fail("topology_empty", "{file} has a header and no layers; add a row for each layer",
           {{"file", std::string(where_.file)}});
    }
    if (rounded_up_) {
      reading_.warn(
          message("output_rounded_up",
                  "{file}, line {line}: the output is {height} × {width}. Here and in any like row, SCALE-Sim "
                  "rounds (input − filter) / stride up, where PyTorch rounds down",
                  *rounded_up_));
    }
  }

 private:
  void read_row(const SheetRow& row, bool in_table) {
    where_.line = row.line;
    if (row.cells == table_.header.cells) return;
    const bool remark = is_remark(row.cells.front()) || is_remark(cell_at(row.cells, columns_.name));
    const bool numbers = numbers_in(row) > 0;
    if (in_table && !remark && !numbers && is_unsplit_row(row.cells.front())) {
      fail("row_unsplit", "{file}, line {line}: \"{text}\" is a single cell; give it the separator of the other rows",
           where_.with({{"text", excerpt(row.cells.front())}}));
    }
    if (!numbers && (!in_table || row.cells.size() <= columns_.sizes.size())) return;
    if (!in_table || !numbers || remark) {
      reading_.warn(message("row_not_a_layer", "{file}, line {line}: \"{text}\" is not read as a layer",
                            where_.with({{"text", excerpt(joined(row.cells))}})));
      return;
    }
    add_layer(mended(row.cells));
  }

  void add_layer(const std::vector<std::string>& cells) {
    ++layers_;
    const std::string name(cell_at(cells, columns_.name));
    const Count batch = batch_ * (columns_.batch ? size_at(cells, *columns_.batch, "Batch Size") : 1);
    Layer layer{.name = name.empty() ? std::to_string(layers_) : name,
                .workload = table_.gemm ? gemm(cells, batch) : conv(cells, name, batch),
                .count = columns_.count ? size_at(cells, *columns_.count, "Count") : 1};
    read_further_cells(cells, layer.workload.elements);
    reading_.add(std::move(layer));
  }

  // A comma typed on the wrong side of a number, as in "1, ,1 2", leaves an empty cell and then one with two numbers.
  std::vector<std::string> mended(std::vector<std::string> cells) {
    for (std::size_t at = 2; at < cells.size() && at <= std::ranges::max(columns_.sizes); ++at) {
      const std::vector<std::string_view> parts = split(cells[at], ' ');
      if (!cells[at - 1].empty() || parts.size() != 2 || !whole_number(parts[0]) || !whole_number(parts[1])) continue;
      cells[at - 1] = parts[0];
      cells[at] = std::string(parts[1]);
      reading_.warn(message("comma_misplaced",
                            "{file}, line {line}: a comma seems misplaced, so the row is read as {row}",
                            where_.with({{"row", excerpt(joined(cells))}})));
    }
    return cells;
  }

  [[nodiscard]] Count size_at(const std::vector<std::string>& cells, std::size_t at, std::string_view heading,
                              Count most = max_size) const {
    const MessageArgs::value_type column{"column", std::string(heading)};
    if (cell_at(cells, at).empty()) {
      fail("cell_missing", "{file}, line {line}: {column} is missing; write it in column {place}",
           where_.with({column, {"place", static_cast<Count>(at + 1)}}));
    }
    const std::optional<Count> size = whole_cell(cells[at], table_.separator);
    if (size && *size >= 1 && *size <= most) return *size;
    fail("cell_not_a_size",
         "{file}, line {line}: {column} is \"{text}\"; write a whole number from 1 to {max}, in plain digits",
         where_.with({column, {"text", excerpt(cells[at])}, {"max", most}}));
  }

  // SCALE-Sim's rule, without padding: ⌈(input − filter) / stride⌉ + 1.
  [[nodiscard]] Count output_size(Count input, Count filter, Count stride) const {
    if (filter - input < stride) return ceil_div(input - filter, stride) + 1;
    fail("file_filter_exceeds_input",
         "{file}, line {line}: a filter of {filter} exceeds the input of {input}; add the padding to the input",
         where_.with({{"filter", filter}, {"input", input}}));
  }

  // `index` counts in size_headings.
  [[nodiscard]] Count size(const std::vector<std::string>& cells, std::size_t index, Count most = max_size) const {
    return size_at(cells, columns_.sizes[index], size_headings(table_.gemm)[index], most);
  }

  [[nodiscard]] HeightWidth strides(const std::vector<std::string>& cells) const {
    const Count height = size(cells, 6, max_coefficient);
    const std::optional<std::size_t> at = columns_.stride_width;
    return {height, at ? size_at(cells, *at, "Stride Width", max_coefficient) : height};
  }

  Workload gemm(const std::vector<std::string>& cells, Count batch) {
    if (batch > 1) {
      reading_.warn(
          message("batch_in_rows", "{file}: the batch multiplies each GEMM's M", {{"file", std::string(where_.file)}}));
    }
    const std::vector<Dimension> sizes{
        {"M", saturating_product(batch, size(cells, 0))}, {"N", size(cells, 1)}, {"K", size(cells, 2)}};
    return workload_at(where_, [&] { return make_gemm(sizes); });
  }

  Workload conv(const std::vector<std::string>& cells, const std::string& name, Count batch) {
    const HeightWidth input{size(cells, 0), size(cells, 1)};
    const HeightWidth filter{size(cells, 2), size(cells, 3)};
    const bool depthwise = has_text(name, "DP");
    std::vector<Dimension> sizes{{"N", batch},
                                 {depthwise ? "G" : "C", size(cells, 4)},
                                 {"K", size(cells, 5)},
                                 {"R", filter[0]},
                                 {"S", filter[1]}};
    if (!depthwise && size(cells, 5) == 1 && hints_at_depthwise(name + " " + cells.back()) &&
        !std::exchange(hinted_, true)) {
      reading_.warn(message("depthwise_unmarked",
                            "{file}, line {line}: only DP in a name marks a depthwise layer, so this row and any like "
                            "it are ordinary convolutions",
                            where_.with()));
    }
    const HeightWidth stride = strides(cells);
    const HeightWidth output{output_size(input[0], filter[0], stride[0]), output_size(input[1], filter[1], stride[1])};
    sizes.insert(sizes.end(), {{"P", output[0]}, {"Q", output[1]}});
    if (!rounded_up_ && ((input[0] - filter[0]) % stride[0] != 0 || (input[1] - filter[1]) % stride[1] != 0)) {
      rounded_up_ = where_.with({{"height", output[0]}, {"width", output[1]}});
    }
    return workload_at(where_, [&] { return make_conv(sizes, {.stride = stride}); });
  }

  // Whether a cell that is not read may be a size of the layer. Versions of SCALE-Sim take a number after the sizes for
  // a second stride or for a batch, so without a heading it must make no difference as either.
  [[nodiscard]] bool may_be_size(const std::vector<std::string>& cells, std::size_t at) const {
    const std::string_view heading = cell_at(table_.header.cells, at);
    const std::optional<Count> value = whole_cell(cells[at], table_.separator);
    const bool one_stride = !table_.gemm && !columns_.stride_width;
    if (const std::optional<Count> neutral = neutral_value(heading, table_.gemm)) {
      return value != (one_stride && has_text(lower(heading), "stride") ? strides(cells)[0] : *neutral);
    }
    const bool aside = at > std::ranges::max(columns_.sizes) && (!heading.empty() || cells[at - 1].empty());
    return value && !aside && (value != 1 || (one_stride && strides(cells)[0] != 1));
  }

  void read_further_cells(const std::vector<std::string>& cells, Elements& elements) {
    const std::size_t first = std::min(columns_.name.value_or(0), std::ranges::min(columns_.sizes));
    for (std::size_t at = 0; at < cells.size() && !cells[at].starts_with('#'); ++at) {
      if (cells[at].empty() || columns_.reads(at) || cells[at] == "1:1") continue;
      const bool index = at < first && !neutral_value(cell_at(table_.header.cells, at), table_.gemm);
      if (index) continue;
      const auto cell = [&] {
        return where_.with({{"text", excerpt(cells[at])}, {"column", static_cast<Count>(at + 1)}});
      };
      if (const std::optional<double> share = kept_share(cells[at]); share && elements.density.empty()) {
        if (*share < 1) elements.density.emplace_back("weight", *share);
      } else if (may_be_size(cells, at)) {
        fail("cell_unclear",
             "{file}, line {line}: \"{text}\" in column {column} may change the layer, and is not understood. Head the "
             "column Stride Width, Batch Size or Count, or work it into the sizes and remove it",
             cell());
      } else if (ignored_columns_.insert(at).second) {
        reading_.warn(message("column_ignored",
                              "{file}, line {line}: \"{text}\" is ignored, as is the rest of column {column}", cell()));
      }
    }
  }

  const Topology& table_;
  const Columns& columns_;
  FileLine where_;
  Count batch_;
  Reading& reading_;
  Count layers_ = 0;
  bool hinted_ = false;
  std::optional<MessageArgs> rounded_up_;  // about the first such row
  std::set<std::size_t> ignored_columns_;
};

}  // namespace

bool read_scalesim(const SourceFile& file, Count batch, Reading& reading) {
  const std::vector<Topology> tables = find_topologies(file, reading);
  if (tables.empty()) return false;
  for (const Topology& table : tables) RowReader(table, file, batch, reading).read();
  reading.use({.batch = true});
  return true;
}

}  // namespace loopnest::inline formats
