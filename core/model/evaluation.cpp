#include "model/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "base/names.hpp"
#include "base/numbers.hpp"
#include "model/chips/ports.hpp"
#include "model/chips/slices.hpp"

namespace loopnest::inline model {
namespace {

// Decimals such as 0.7, and each operation on them, are off by at most 2^-53 of their value. What exceeds a whole
// number by no more than so many such errors is noise.
double rounded_up(double value, double errors = 4) {
  const double whole = std::floor(value);
  return value - whole <= whole * errors * 0x1p-53 ? whole : whole + 1;
}

Count as_count(double whole) { return static_cast<Count>(std::min(whole, 0x1p62)); }

Count whole_bytes(double bytes) { return as_count(rounded_up(bytes, 16)); }

LevelCost level_cost(const Workload& workload, const Arch& arch, LevelId id, const Nest& nest,
                     const Evaluation& result) {
  const Level& level = arch.levels[id];
  LevelCost cost{.instances = instances_in_use(nest, id), .access_pj = access_pj(arch, level)};
  cost.write_pj = level.write_pj.value_or(cost.access_pj);
  cost.tensor_pj.resize(workload.tensors.size());
  double bytes = id == buffer_level ? workload.slicing.held_bytes : 0;
  WordsAccessed all;
  for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
    const std::optional<TileCounts>& tile = result.counts.tiles[id][tensor];
    if (!tile) continue;
    const WordsAccessed words = words_accessed(workload, arch, result.counts, id, tensor);
    if (id != buffer_level || !workload.slicing.holds(tensor))
      bytes += tile_bytes(workload, arch, result.counts, id, tensor);
    all = {all.read + words.read, all.written + words.written};
    cost.accesses += tile->reads() + tile->writes();
    cost.tensor_pj[tensor] = energy_of(words, cost);
  }
  cost.bytes_used = whole_bytes(bytes);
  cost.words = all.read + all.written;
  cost.energy_pj = energy_of(all, cost);
  if (cost.accesses > 0) cost.intensity = real(result.macs) / cost.words;
  for (const Port& port : ports) {
    const std::optional<double>& rate = level.*port.words_per_cycle;
    if (!rate) continue;
    const double words = (port.reads * all.read) + (port.writes * all.written);
    cost.cycles = std::max(cost.cycles.value_or(0), as_count(transfer_cycles(words, real(cost.instances), *rate)));
    if (words == 0 && cost.words > 0) continue;
    const double served = *rate * real(cost.instances) * (words > 0 ? cost.words / words : 1);
    cost.bandwidth = std::min(cost.bandwidth.value_or(served), served);
  }
  return cost;
}

// "K 16 × M 2"
std::string side_text(const std::vector<Loop>& loops, const Workload& workload) {
  std::vector<std::string> factors;
  for (const auto& [dim, bound] : loops) {
    if (bound > 1) factors.push_back(workload.dims[dim].name + " " + std::to_string(bound));
  }
  return joined(factors, " × ");
}

void find_problems(const Workload& workload, const Arch& arch, LevelId id, Evaluation& result) {
  const Level& level = arch.levels[id];
  const auto path = [&] { return item_path("mapping", id); };
  const Count needed = result.levels[id].bytes_used;
  if (level.bytes && needed > *level.bytes) {
    result.problems.push_back(
        message("memory_overflow",
                "The {level} tiles need {needed:bytes} ({tiles}) and {level} holds {bytes:bytes}, "
                "{excess:bytes} too few; move a factor further out",
                {{"level", level.name},
                 {"needed", needed},
                 {"tiles", tile_bytes_text(workload, arch, result, id)},
                 {"bytes", *level.bytes},
                 {"excess", needed - *level.bytes}},
                path()));
  }
  const auto side_args = [&](const std::vector<Loop>& loops, Count available) -> MessageArgs {
    return {{"level", level.name},
            {"factors", side_text(loops, workload)},
            {"needed", bounds_product(loops)},
            {"available", available}};
  };
  const LevelMapping& entry = result.mapping[id];
  if (bounds_product(entry.rows) > level.rows) {
    result.problems.push_back(
        message("rows_overflow", "{factors} needs {needed} rows and {level} has {available}; unroll less on its rows",
                side_args(entry.rows, level.rows), path() + ".rows"));
  }
  if (bounds_product(entry.cols) > level.cols) {
    result.problems.push_back(message(
        "cols_overflow", "{factors} needs {needed} columns and {level} has {available}; unroll less on its columns",
        side_args(entry.cols, level.cols), path() + ".cols"));
  }
  for (const std::string& constraint : broken_constraints(wiring_for(arch, id, workload), entry, workload)) {
    result.problems.push_back(message("wiring_not_followed", "{level} is wired with {constraint}; keep to that",
                                      {{"level", level.name}, {"constraint", constraint}}, path()));
  }
}

void warn_of_padding(const Workload& workload, const Nest& nest, Evaluation& result) {
  const std::vector<Count> sizes = padded_sizes(nest, workload);
  for (Dim dim = 0; dim < sizes.size(); ++dim) {
    const auto& [name, size] = workload.dims[dim];
    if (sizes[dim] == size) continue;
    const double percent = std::round(10000 * real(sizes[dim] - size) / real(sizes[dim])) / 100;
    result.warnings.push_back(
        message("dimension_padded", "{dim} is padded from {size} to {padded}, so {percent}% of the work is wasted",
                {{"dim", name}, {"size", size}, {"padded", sizes[dim]}, {"percent", percent}}, "mapping"));
  }
}

void add_up_energy(const Workload& workload, const Arch& arch, Evaluation& result) {
  result.mac_pj = real(result.padded_macs) * mac_pj(workload, arch);
  result.tensor_array_pj.resize(workload.tensors.size());
  for (const Transfer& transfer : result.counts.transfers) {
    result.tensor_array_pj[transfer.tensor] += hops_pj(workload, arch, transfer);
  }
  result.array_pj = sum_of(result.tensor_array_pj);
  result.static_pj = real(result.cycles) * static_pj_per_cycle(arch);
  result.total_pj = result.mac_pj + result.array_pj + result.static_pj;
  for (const LevelCost& level : result.levels) result.total_pj += level.energy_pj;
  result.pj_per_mac = result.total_pj / real(result.macs);
}

void add_up_time(const Workload& workload, const Arch& arch, Evaluation& result) {
  const double timed = timed_share(workload, arch);
  result.steps = result.padded_macs / result.pes_used;
  result.compute_cycles = std::max(Count{1}, as_count(rounded_up(real(result.steps) * timed)));
  if (const std::optional<SystolicArray> array = systolic_array(arch, workload)) {
    result.systolic = systolic_time(*array, arch, result.counts, result.compute_cycles);
    append(result.problems, systolic_problems(*array, workload, arch, result.mapping));
  }
  result.cycles = result.array_cycles();
  for (LevelId id = 0; id < result.levels.size(); ++id) {
    const Count cycles = result.levels[id].cycles.value_or(0);
    if (cycles > result.cycles) {
      result.cycles = cycles;
      result.bottleneck = id;
    }
  }
  if (arch.clock_mhz) result.seconds = real(result.cycles) / (*arch.clock_mhz * 1e6);
  result.utilization = real(result.macs) / (real(result.steps) * real(arch.mac_units()));
  result.throughput = real(result.macs) * timed / (real(result.cycles) * real(arch.mac_units()));
}

}  // namespace

WordsAccessed words_accessed(const Workload& workload, const Arch& arch, const Counts& counts, LevelId level,
                             TensorId tensor) {
  const TileCounts& tile = *counts.tiles[level][tensor];
  const double width = moved_width(workload, arch, level, tensor);
  const Count last = level == 0 && tensor == workload.output() ? counts.last_writes : 0;
  const double finished = last > 0 ? real(last) * stored_width(workload, arch, level, tensor) : 0;
  return {real(tile.reads()) * width, (real(tile.writes() - last) * width) + finished};
}

double hops_pj(const Workload& workload, const Arch& arch, const Transfer& transfer) {
  return real(transfer.hops()) * moved_width(workload, arch, transfer.parent, transfer.tensor) * hop_pj(arch);
}

double tile_bytes(const Workload& workload, const Arch& arch, const Counts& counts, LevelId level, TensorId tensor) {
  return room_bytes(workload, arch, level, tensor, real(counts.tiles[level][tensor]->tile));
}

double transfer_cycles(double words, double instances, double words_per_cycle) {
  return rounded_up(words / instances / words_per_cycle);
}

std::string tile_bytes_text(const Workload& workload, const Arch& arch, const Evaluation& evaluation, LevelId level) {
  const bool bare = evaluation.levels[level].bytes_used < kb;
  std::vector<std::string> parts;
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (evaluation.counts.tiles[level][id]) {
      const Count bytes = whole_bytes(tile_bytes(workload, arch, evaluation.counts, level, id));
      parts.push_back(workload.tensors[id].name + " " + (bare ? std::to_string(bytes) : rounded_bytes(bytes)));
    }
  }
  return joined(parts);
}

Evaluation evaluate(const Workload& workload, const Arch& arch, const Mapping& mapping) {
  validate(arch, workload);
  validate(mapping, workload, arch);
  return evaluate_valid(workload, arch, mapping);
}

Evaluation evaluate_valid(const Workload& workload, const Arch& arch, const Mapping& mapping) {
  const Nest nest = flatten(mapping);
  Evaluation result;
  result.mapping = mapping;
  result.counts = count_accesses(workload, arch, mapping);
  result.macs = whole_macs(workload);
  result.padded_macs = padded_macs(nest) * slice_count(workload.slicing);
  result.pes_used = instances_in_use(nest, arch.levels.size());
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    result.levels.push_back(level_cost(workload, arch, id, nest, result));
    find_problems(workload, arch, id, result);
  }
  add_up_time(workload, arch, result);
  add_up_energy(workload, arch, result);
  result.fits = result.problems.empty();
  result.warnings = arch_warnings(arch);
  warn_of_padding(workload, nest, result);
  return result;
}

}  // namespace loopnest::inline model
