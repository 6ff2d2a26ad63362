#include "formats/scalesim.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "formats/cells.hpp"
#include "formats/topology.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

// "2:4"
bool is_ratio(std::string_view cell) {
  const std::vector<std::string_view> parts = split(cell, ':');
  return parts.size() == 2 && whole_number(trimmed(parts[0])) && whole_number(trimmed(parts[1]));
}

bool is_remark(const SheetRow& row) {
  const std::string name = lower(row.cells.front());
  return name.starts_with('#') || name == "total" || name == "sum" || name == "合计" || name == "总计";
}

// As people mark one, though SCALE-Sim does not.
bool hints_at_depthwise(const std::vector<std::string>& cells) {
  const std::string words = lower(cells.front() + " " + cells.back());
  return std::ranges::any_of(std::array{"dw", "dp", "depthwise"},
                             [&](const char* hint) { return words.find(hint) != std::string::npos; });
}

class RowReader {
 public:
  RowReader(const Topology& table, const SourceFile& file, Count batch, Reading& reading)
      : table_(table), where_{file.name}, batch_(batch), reading_(reading) {}

  void read() {
    for (std::size_t at = 0; at < table_.rows.size(); ++at) read_row(table_.rows[at], at >= table_.first);
    if (layers_ == 0 && first_fault_) throw Error(*first_fault_);
    const std::string file(where_.file);
    if (layers_ == 0) {
      fail("topology_empty", "{file} has a header and no layers; add a row for each layer", {{"file", file}});
    }
    if (faults_ > 0) {
      reading_.warn(message("rows_left_out",
                            "{file}: the totals lack the rows that could not be read, {count} of {rows}",
                            {{"file", file}, {"count", faults_}, {"rows", faults_ + layers_}}));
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
    const bool repeats_header = table_.header && row.cells == table_.header->cells;
    const bool numbers = numbers_in(row) > 0;
    // Such as a row with another separator than the rest.
    const bool unsplit = in_table && std::ranges::count_if(row.cells.front(), is_digit) >= 3 &&
                         row.cells.front().find_first_of(" ,;\t|") != std::string::npos;
    if (repeats_header || (!numbers && !unsplit && (!in_table || row.cells.size() <= table_.columns().size()))) return;
    if (!in_table || !numbers || is_remark(row)) {
      reading_.warn(message("row_not_a_layer", "{file}, line {line}: \"{text}\" is not read as a layer",
                            where_.with({{"text", excerpt(joined(row.cells))}})));
      return;
    }
    std::optional<Layer> read = layer_or_warning(mended(row.cells));
    if (!read) return;
    reading_.add(std::move(*read));
    ++layers_;
  }

  std::optional<Layer> layer_or_warning(const std::vector<std::string>& cells) {
    try {
      Layer layer{.name = cells.front().empty() ? std::to_string(layers_ + 1) : cells.front(),
                  .workload = workload(cells)};
      check_further_cells(cells);
      return layer;
    } catch (const Error& error) {
      if (!first_fault_) first_fault_ = error.detail();
      reading_.warn(error.detail());
      ++faults_;
      return std::nullopt;
    }
  }

  // A comma typed on the wrong side of a number, as in "1, ,1 2", leaves an empty cell and then one with two numbers.
  std::vector<std::string> mended(std::vector<std::string> cells) {
    for (std::size_t at = 2; at < cells.size() && at <= table_.columns().size(); ++at) {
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
    if (at >= cells.size() || cells[at].empty()) {
      fail("cell_missing", "{file}, line {line}: {column} is missing; a row is the name, then {columns}",
           where_.with({column, {"columns", joined({table_.columns().begin(), table_.columns().end()})}}));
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

  Workload workload(const std::vector<std::string>& cells) {
    const auto size = [&](std::size_t at, Count most = max_size) {
      return size_at(cells, at, table_.columns()[at - 1], most);
    };
    Count batch = batch_;
    if (const auto at = table_.batch_column; at && *at < cells.size() && !cells[*at].empty()) {
      batch *= size_at(cells, *at, "Batch Size");
    }
    if (table_.gemm) {
      const std::vector<Dimension> sizes{{"M", saturating_product(batch, size(1))}, {"N", size(2)}, {"K", size(3)}};
      if (batch > 1) {
        reading_.warn(message("batch_in_rows", "{file}: the batch multiplies each GEMM's M",
                              {{"file", std::string(where_.file)}}));
      }
      return checked(sizes, {});
    }
    const HeightWidth input{size(1), size(2)};
    const HeightWidth filter{size(3), size(4)};
    const bool depthwise = cells.front().find("DP") != std::string::npos;
    std::vector<Dimension> sizes{
        {"N", batch}, {depthwise ? "G" : "C", size(5)}, {"K", size(6)}, {"R", filter[0]}, {"S", filter[1]}};
    if (!depthwise && size(6) == 1 && hints_at_depthwise(cells) && !std::exchange(hinted_, true)) {
      reading_.warn(message("depthwise_unmarked",
                            "{file}, line {line}: only DP in a name marks a depthwise layer, so this row and any like "
                            "it are ordinary convolutions",
                            where_.with()));
    }
    const Count stride = size(7, max_coefficient);
    const HeightWidth output{output_size(input[0], filter[0], stride), output_size(input[1], filter[1], stride)};
    sizes.insert(sizes.end(), {{"P", output[0]}, {"Q", output[1]}});
    if (!rounded_up_ && ((input[0] - filter[0]) % stride != 0 || (input[1] - filter[1]) % stride != 0)) {
      rounded_up_ = where_.with({{"height", output[0]}, {"width", output[1]}});
    }
    return checked(sizes, {.stride = {stride, stride}});
  }

  [[nodiscard]] Workload checked(const std::vector<Dimension>& sizes, const Window& window) const {
    try {
      return table_.gemm ? make_gemm(sizes) : make_conv(sizes, window);
    } catch (const Error& error) {
      refuse_layer(where_, error.detail());
    }
  }

  void check_further_cells(const std::vector<std::string>& cells) {
    for (std::size_t at = table_.columns().size() + 1; at < cells.size() && !cells[at].starts_with('#'); ++at) {
      if (cells[at].empty() || at == table_.batch_column || cells[at] == "1:1") continue;
      if (is_ratio(cells[at])) {
        reading_.warn(sparsity_ignored(where_.file));
      } else if (ignored_columns_.insert(at).second) {
        reading_.warn(message("column_ignored",
                              "{file}, line {line}: \"{text}\" is ignored, as is the rest of column {column}",
                              where_.with({{"text", excerpt(cells[at])}, {"column", static_cast<Count>(at + 1)}})));
      }
    }
  }

  const Topology& table_;
  FileLine where_;
  Count batch_;
  Reading& reading_;
  Count layers_ = 0;
  Count faults_ = 0;
  bool hinted_ = false;
  std::optional<Message> first_fault_;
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

}  // namespace loopnest
