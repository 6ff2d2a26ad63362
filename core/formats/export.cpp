#include "formats/export.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "base/names.hpp"
#include "document/json.hpp"
#include "formats/reading.hpp"
#include "formats/timeloop/extras.hpp"
#include "formats/timeloop/layout.hpp"
#include "model/chips/systolic.hpp"
#include "model/chips/widths.hpp"

namespace loopnest::inline formats {
namespace {

using YAML::BeginMap;
using YAML::BeginSeq;
using YAML::DoubleQuoted;
using YAML::EndMap;
using YAML::EndSeq;
using YAML::Flow;

// What the emitter leaves raw in a quoted name, and no other text holds. Timeloop runs its files through Jinja, which
// would read a brace; YAML forbids DEL, and folds the spaces around the two separators as it does around a new line.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> escapes{
    {{"{", "\\x7B"}, {"\x7F", "\\x7F"}, {"\u2028", "\\u2028"}, {"\u2029", "\\u2029"}}};

std::string finished(const YAML::Emitter& out) {
  std::string text = out.c_str();
  for (const auto& [raw, escaped] : escapes) text = replaced(text, raw, escaped);
  return text + '\n';
}

class Exporter {
 public:
  explicit Exporter(const ExportRequest& request) : request_(request), workload_(request.workload) { choose_letters(); }

  ExportResult run() && {
    validate(request_.arch, workload_);
    if (request_.mapping) {
      validate(*request_.mapping, workload_, request_.arch);
      result_.mapping = mapping(*request_.mapping);
    }
    result_.problem = problem();
    result_.architecture = architecture();
    warn_of_omissions();
    return std::move(result_);
  }

 private:
  void warn_of_omissions() {
    const std::vector<Level>& levels = request_.arch.levels;
    if (mixed_widths_) {
      result_.warnings.push_back(message(
          "export_widths",
          "Timeloop gives a memory one width. It gets that of its narrowest tensor, so room and energy differ there"));
    }
    if (effectual_share(workload_) < 1 &&
        (request_.arch.zeros != Zeros::compute || std::ranges::any_of(levels, &Level::compressed))) {
      result_.warnings.push_back(message(
          "export_zeros", "Gating, skipping and compression are left out; give Timeloop its sparse_optimizations"));
    }
    const auto inside = levels | std::views::drop(1);
    if (request_.mapping && has_window() && !std::ranges::all_of(inside, &Level::slides)) {
      result_.warnings.push_back(
          message("export_slides",
                  "In Timeloop every level keeps the overlap of sliding windows, so it may count fewer reads"));
    }
    if (std::ranges::any_of(levels, [](const Level& level) { return limits_loops(level.constraints); })) {
      result_.warnings.push_back(
          message("export_wiring", "The machine's wiring is left out, so Timeloop's mapper will not keep to it"));
    }
    if (request_.mapping && systolic_array(request_.arch, workload_)) {
      result_.warnings.push_back(message(
          "export_systolic",
          "Timeloop does not count the cycles that fill and drain a systolic array, so its time will be shorter"));
    }
  }

  [[nodiscard]] bool has_window() const {
    return std::ranges::any_of(workload_.tensors, [&](const Tensor& tensor) {
      return std::ranges::any_of(tensor.axes, [&](const Axis& axis) {
        return std::ranges::count_if(axis, [&](const Term& term) { return workload_.dims[term.dim].size > 1; }) > 1;
      });
    });
  }

  // A permutation is a string of letters, so each dimension needs one of its own.
  void choose_letters() {
    std::vector<std::string> changes;
    char spare = 'A';
    for (const Dimension& dim : workload_.dims) {
      if (dim.name.size() == 1) {
        letters_.push_back(dim.name);
        continue;
      }
      while (workload_.find_dim(std::string(1, spare))) ++spare;
      letters_.emplace_back(1, spare++);
      changes.push_back(dim.name + " → " + letters_.back());
    }
    if (changes.empty()) return;
    result_.warnings.push_back(message("export_renamed",
                                       "Timeloop's mappings need one letter for a dimension: {changes}",
                                       {{"changes", joined(changes)}}));
  }

  // A convolution's have the names that Timeloop's own files use.
  [[nodiscard]] std::string coefficient_name(const Axis& axis, const Term& term) const {
    if (workload_.kind != WorkloadKind::conv || axis.size() == 1) {
      return term.coefficient == 1 ? "" : "Times" + std::to_string(term.coefficient);
    }
    const std::string& name = letters_[term.dim];
    return std::string(name == "P" || name == "R" ? "W" : "H") + (name == "P" || name == "Q" ? "stride" : "dilation");
  }

  void write_space(YAML::Emitter& out, const Tensor& tensor, std::vector<Dimension>& coefficients) const {
    out << BeginMap << "name" << DoubleQuoted << tensor.name << "projection" << BeginSeq;
    for (const Axis& axis : tensor.axes) {
      out << Flow << BeginSeq;
      for (const Term& term : axis) {
        const Dimension coefficient{coefficient_name(axis, term), term.coefficient};
        out << BeginSeq << letters_[term.dim];
        if (!coefficient.name.empty()) {
          out << coefficient.name;
          if (!contains(coefficients, coefficient)) coefficients.push_back(coefficient);
        }
        out << EndSeq;
      }
      out << EndSeq;
    }
    out << EndSeq;
    if (&tensor == &workload_.tensors.back()) out << "read_write" << true;
    out << EndMap;
  }

  // Timeloop's factors must multiply to the sizes.
  std::vector<Dimension> instance() {
    std::vector<Dimension> sizes = workload_.dims;
    for (Dim dim = 0; dim < sizes.size(); ++dim) sizes[dim].name = letters_[dim];
    if (!request_.mapping) return sizes;
    const std::vector<Count> padded = padded_sizes(flatten(*request_.mapping), workload_);
    for (Dim dim = 0; dim < sizes.size(); ++dim) {
      if (padded[dim] == sizes[dim].size) continue;
      result_.warnings.push_back(
          message("export_padded",
                  "The mapping pads {dim} from {size} to {padded}, so the exported problem has the padded size",
                  {{"dim", workload_.dims[dim].name}, {"size", sizes[dim].size}, {"padded", padded[dim]}}));
      sizes[dim].size = padded[dim];
    }
    return sizes;
  }

  std::string problem() {
    YAML::Emitter out;
    out << BeginMap << "problem" << BeginMap << "version" << "0.4" << "shape" << BeginMap;
    out << "name" << DoubleQuoted << (request_.name.empty() ? "layer" : request_.name);
    out << "dimensions" << Flow << BeginSeq;
    for (const std::string& letter : letters_) out << letter;
    out << EndSeq << "data_spaces" << BeginSeq;
    std::vector<Dimension> coefficients;
    for (const Tensor& tensor : workload_.tensors) write_space(out, tensor, coefficients);
    out << EndSeq;
    if (!coefficients.empty()) {
      out << "coefficients" << BeginSeq;
      for (const Dimension& entry : coefficients) out << BeginMap << "name" << entry.name << "default" << 1 << EndMap;
      out << EndSeq;
    }
    out << EndMap << "instance" << BeginMap;
    for (const auto& [name, size] : instance()) out << name << size;
    for (const auto& [name, value] : coefficients) out << name << value;
    if (!workload_.elements.density.empty()) write_densities(out);
    out << EndMap << EndMap << EndMap;
    return finished(out);
  }

  void write_densities(YAML::Emitter& out) const {
    out << "densities" << BeginMap;
    for (TensorId tensor = 0; tensor < workload_.output(); ++tensor) {
      out << DoubleQuoted << workload_.tensors[tensor].name << BeginMap << "distribution" << "fixed_structured";
      out << "density" << Json(density(workload_, tensor)).text() << EndMap;
    }
    out << EndMap;
  }

  // The dimensions of these loops, innermost first, with their bounds multiplied into `factors`.
  std::string permutation(const std::vector<Loop>& loops, const Level& level, std::vector<Count>& factors) const {
    // Two neighbours make one loop, but a window slides further in that than in the inner of the two.
    const bool joins = !has_window() || std::ranges::none_of(request_.arch.levels, &Level::slides);
    std::string order;
    for (const auto& [dim, bound] : loops) {
      if (bound == 1) continue;
      if (factors[dim] > 1 && !(joins && order.starts_with(letters_[dim]))) {
        fail("export_loop_repeated",
             "Timeloop gives a dimension one loop at a level, and {level} has two of {dim}; join them",
             {{"level", level.name}, {"dim", workload_.dims[dim].name}}, "mapping");
      }
      if (factors[dim] == 1) order.insert(0, letters_[dim]);
      factors[dim] *= bound;
    }
    return order;
  }

  // Timeloop chooses for itself whatever a directive leaves out, so every dimension is listed.
  void write_loops(YAML::Emitter& out, const std::string& target, const char* type, std::string order,
                   const std::vector<Count>& factors) const {
    std::vector<std::string> terms;
    terms.reserve(factors.size());
    for (Dim dim = 0; dim < factors.size(); ++dim) {
      terms.push_back(letters_[dim] + "=" + std::to_string(factors[dim]));
      if (factors[dim] == 1) order += letters_[dim];
    }
    out << "target" << DoubleQuoted << target << "type" << type;
    out << "factors" << joined(terms, " ") << "permutation" << DoubleQuoted << order;
  }

  // Columns are Timeloop's X, and rows its Y.
  void write_spatial(YAML::Emitter& out, LevelId id, const LevelMapping& loops) const {
    const Level& level = request_.arch.levels[id];
    std::vector<Count> across(letters_.size(), 1);
    std::vector<Count> down = across;
    const std::string x = permutation(loops.cols, level, across);
    const std::string y = permutation(loops.rows, level, down);
    for (Dim dim = 0; dim < across.size(); ++dim) {
      if (across[dim] > 1 && down[dim] > 1) {
        fail("export_both_sides",
             "Timeloop cannot put {dim} on both the rows and the columns of {level}; keep it to one side",
             {{"dim", workload_.dims[dim].name}, {"level", level.name}}, "mapping");
      }
      across[dim] *= down[dim];
    }
    out << BeginMap;
    write_loops(out, mesh_name(id), "spatial", x + y, across);
    out << "split" << static_cast<Count>(x.size()) << EndMap;
  }

  [[nodiscard]] Mapping given_mapping() const { return request_.mapping.value_or(Mapping()); }

  [[nodiscard]] bool holds(LevelId level, TensorId tensor, const Mapping& loops) const {
    return contains(keepers(workload_, request_.arch, loops, tensor), level);
  }

  // The front end joins the architecture's lists to the mapping's, so neither keeps what the mapping bypasses.
  void write_keeping(YAML::Emitter& out, LevelId level, const Mapping& bypassing) const {
    for (const bool kept : {true, false}) {
      out << (kept ? "keep" : "bypass") << Flow << BeginSeq;
      for (TensorId tensor = 0; tensor < workload_.tensors.size(); ++tensor) {
        if (holds(level, tensor, kept ? given_mapping() : bypassing) == kept) {
          out << DoubleQuoted << workload_.tensors[tensor].name;
        }
      }
      out << EndSeq;
    }
  }

  [[nodiscard]] std::string mapping(const Mapping& loops) const {
    YAML::Emitter out;
    out << YAML::Comment("Permutations are innermost first. An array's columns are X, and its rows Y.");
    out << BeginMap << "mapping" << BeginSeq;
    for (LevelId id = 0; id < loops.size(); ++id) {
      const Level& level = request_.arch.levels[id];
      std::vector<Count> factors(letters_.size(), 1);
      const std::string order = permutation(loops[id].loops, level, factors);
      out << BeginMap;
      write_loops(out, level.name, "temporal", order, factors);
      out << EndMap;
      if (has_mesh(id)) write_spatial(out, id, loops[id]);
      out << BeginMap << "target" << DoubleQuoted << level.name << "type" << "dataspace";
      write_keeping(out, id, loops);
      out << EndMap;
    }
    out << EndSeq << EndMap;
    return finished(out);
  }

  // That of a node other than a level.
  [[nodiscard]] std::string free_name(std::string name) const {
    const auto taken = [&](const Level& level) { return same_name(level.name, name); };
    while (std::ranges::any_of(request_.arch.levels, taken)) name += '_';
    return name;
  }

  [[nodiscard]] bool has_mesh(LevelId id) const {
    if (request_.arch.levels[id].has_array()) return true;
    return request_.mapping &&
           bounds_product((*request_.mapping)[id].rows) * bounds_product((*request_.mapping)[id].cols) > 1;
  }

  // The innermost is "PE", and those around it are "Cluster1" and so on.
  [[nodiscard]] std::string mesh_name(LevelId id) const {
    int inside = 0;
    for (LevelId other = id + 1; other < request_.arch.levels.size(); ++other) inside += has_mesh(other) ? 1 : 0;
    return free_name(inside == 0 ? "PE" : "Cluster" + std::to_string(inside));
  }

  // A memory has one width in Timeloop. With that of its narrowest tensor, what fits here fits there.
  Count entry_bits(LevelId id) {
    std::vector<Count> widths;
    for (TensorId tensor = 0; tensor < workload_.tensors.size(); ++tensor) {
      if (!holds(id, tensor, given_mapping())) continue;
      const bool sums = tensor == workload_.output();
      if (sums) widths.push_back(sum_bits(workload_, request_.arch));
      if (!sums || id == 0) widths.push_back(element_bits(workload_, request_.arch, tensor));
    }
    if (widths.empty()) return 8;
    const auto [least, most] = std::ranges::minmax(widths);
    mixed_widths_ = mixed_widths_ || least != most;
    return least;
  }

  // Gives what is left for the extras to say of it.
  Level write_memory(YAML::Emitter& out, LevelId id) {
    constexpr std::array classes{"DRAM", "SRAM", "regfile"};
    Level level = request_.arch.levels[id];
    const Count bits = entry_bits(id);
    out << YAML::LocalTag("Component") << BeginMap << "name" << DoubleQuoted << level.name;
    out << "class" << classes.at(static_cast<std::size_t>(level.kind));
    out << "attributes" << BeginMap << "width" << bits << "datawidth" << bits;
    if (level.bytes) {
      const Count depth = std::max(*level.bytes * 8 / bits, Count{1});
      out << "depth" << depth;
      if (depth * bits == *level.bytes * 8) level.bytes.reset();
    }
    if (level.double_buffered) out << "multiple_buffering" << 2;
    const auto write_port = [&](const char* name, const std::optional<double>& words) {
      if (words) out << name << Json(*words * real(8 * request_.arch.word_bytes) / real(bits)).text();
    };
    write_port("shared_bandwidth", level.words_per_cycle);
    write_port("read_bandwidth", level.reads_per_cycle);
    write_port("write_bandwidth", level.writes_per_cycle);
    out << EndMap << "constraints" << BeginMap << "dataspace" << BeginMap;
    write_keeping(out, id, {});
    out << EndMap << EndMap << EndMap;
    return level;
  }

  std::string architecture() {
    const Arch& arch = request_.arch;
    constexpr double usual_mhz = 1000;
    Extras extras{arch, workload_.elements.bits};
    YAML::Emitter out;
    out << BeginMap << "architecture" << BeginMap << "version" << "0.4" << "nodes" << BeginSeq;
    out << YAML::LocalTag("Container") << BeginMap << "name" << free_name("system") << "attributes" << BeginMap;
    out << "technology" << DoubleQuoted << "28nm";
    out << "global_cycle_seconds" << Json(1 / (arch.clock_mhz.value_or(usual_mhz) * 1e6)).text() << EndMap << EndMap;
    for (LevelId id = 0; id < arch.levels.size(); ++id) {
      extras.arch.levels[id] = write_memory(out, id);
      if (!has_mesh(id)) continue;
      out << YAML::LocalTag("Container") << BeginMap << "name" << mesh_name(id) << "spatial" << BeginMap;
      out << "meshX" << arch.levels[id].cols << "meshY" << arch.levels[id].rows << EndMap << EndMap;
    }
    out << YAML::LocalTag("Component") << BeginMap << "name" << "MAC" << "class" << "intmac" << "attributes";
    out << BeginMap << "width" << element_bits(workload_, arch, 0) << EndMap << EndMap;
    out << EndSeq << EndMap << EndMap;
    return finished(out) + "# What Timeloop does not model. It skips this, and loopnest reads it back.\n" +
           extras_text(extras);
  }

  const ExportRequest& request_;
  const Workload& workload_;
  bool mixed_widths_ = false;
  std::vector<std::string> letters_;  // by Dim
  ExportResult result_;
};

}  // namespace

ExportResult export_timeloop(const ExportRequest& request) { return Exporter(request).run(); }

}  // namespace loopnest::inline formats
