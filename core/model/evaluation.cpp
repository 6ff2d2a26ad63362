#include "model/evaluation.hpp"

#include <cmath>

#include "base/names.hpp"
#include "base/numbers.hpp"

namespace loopnest::inline model {
namespace {

LevelCost level_cost(const Arch& arch, LevelId id, const Nest& nest, const Evaluation& result) {
  const Level& level = arch.levels[id];
  LevelCost cost;
  cost.instances = instances_in_use(nest, id);
  cost.access_pj = access_pj(arch, level);
  Count words = 0;
  for (const std::optional<TileCounts>& tile : result.counts.tiles[id]) {
    const Count accesses = tile ? tile->reads() + tile->writes() : 0;
    words += tile ? tile->tile : 0;
    cost.accesses += accesses;
    cost.tensor_pj.push_back(real(accesses) * cost.access_pj);
  }
  cost.bytes_used = saturating_product(words, arch.word_bytes * level.buffers());
  cost.energy_pj = real(cost.accesses) * cost.access_pj;
  if (cost.accesses > 0) cost.intensity = real(result.macs) / real(cost.accesses);
  if (level.words_per_cycle) {
    constexpr double most_cycles = 0x1p62;
    const double cycles = transfer_cycles(real(cost.accesses), real(cost.instances), *level.words_per_cycle);
    cost.cycles = static_cast<Count>(std::min(cycles, most_cycles));
    cost.bandwidth = *level.words_per_cycle * real(cost.instances);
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
  const auto path = [&] { return "mapping[" + std::to_string(id) + "]"; };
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

void add_up_energy(const Arch& arch, Evaluation& result) {
  result.mac_pj = real(result.padded_macs) * mac_pj(arch);
  for (const Count hops : result.counts.hops) {
    result.tensor_array_pj.push_back(real(hops) * hop_pj(arch));
    result.array_pj += result.tensor_array_pj.back();
  }
  result.total_pj = result.mac_pj + result.array_pj;
  for (const LevelCost& level : result.levels) result.total_pj += level.energy_pj;
  result.pj_per_mac = result.total_pj / real(result.macs);
}

void add_up_time(const Arch& arch, Evaluation& result) {
  result.compute_cycles = result.padded_macs / result.pes_used;
  result.cycles = result.compute_cycles;
  for (LevelId id = 0; id < result.levels.size(); ++id) {
    const Count cycles = result.levels[id].cycles.value_or(0);
    if (cycles > result.cycles) {
      result.cycles = cycles;
      result.bottleneck = id;
    }
  }
  result.utilization = real(result.macs) / (real(result.compute_cycles) * real(arch.mac_units()));
  result.throughput = real(result.macs) / (real(result.cycles) * real(arch.mac_units()));
}

}  // namespace

double transfer_cycles(double words, double instances, double words_per_cycle) {
  const double quotient = words / instances / words_per_cycle;
  const double whole = std::floor(quotient);
  // The rate and each division are off by at most 2^-53 of their value; what exceeds a whole number by less is noise.
  return quotient - whole <= whole * 0x1p-51 ? whole : whole + 1;
}

std::string tile_bytes_text(const Workload& workload, const Arch& arch, const Evaluation& evaluation, LevelId level) {
  const bool bare = evaluation.levels[level].bytes_used < kb;
  std::vector<std::string> parts;
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (const std::optional<TileCounts>& tile = evaluation.counts.tiles[level][id]) {
      const Count bytes = saturating_product(tile->tile, arch.word_bytes * arch.levels[level].buffers());
      parts.push_back(workload.tensors[id].name + " " + (bare ? std::to_string(bytes) : rounded_bytes(bytes)));
    }
  }
  return joined(parts);
}

Evaluation evaluate(const Workload& workload, const Arch& arch, const Mapping& mapping) {
  validate(arch, workload);
  validate(mapping, workload, arch);
  const Nest nest = flatten(mapping);
  Evaluation result;
  result.mapping = mapping;
  result.counts = count_accesses(workload, arch, mapping);
  result.macs = workload.macs();
  result.padded_macs = padded_macs(nest);
  result.pes_used = instances_in_use(nest, arch.levels.size());
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    result.levels.push_back(level_cost(arch, id, nest, result));
    find_problems(workload, arch, id, result);
  }
  result.fits = result.problems.empty();
  result.warnings = arch_warnings(arch);
  warn_of_padding(workload, nest, result);
  add_up_energy(arch, result);
  add_up_time(arch, result);
  return result;
}

}  // namespace loopnest::inline model
