// Small random problems for property tests, and shorthands for fixed ones.
#pragma once

#include <string>
#include <vector>

#include "base/names.hpp"
#include "base/random.hpp"
#include "catalog/presets.hpp"
#include "model/mapping.hpp"
#include "model/workload.hpp"
#include "support/messages.hpp"

namespace loopnest {

inline Workload gemm(Count m, Count n, Count k) { return make_gemm({{"M", m}, {"N", n}, {"K", k}}); }

inline std::string random_tensor(Random& random, const std::string& name, std::size_t dims, bool sums) {
  std::string axes;
  for (std::size_t dim = 0; dim < dims; ++dim) {
    if (random.below(5) < 2) continue;
    if (!axes.empty()) axes += sums && random.below(2) == 0 ? "+" : ",";
    if (random.below(3) == 0) axes += std::to_string(random.between(2, 5)) + "*";
    axes += static_cast<char>('a' + dim);
  }
  return name + "[" + axes + "]";
}

// Two to four tensors over up to `dims` dimensions, with strides and sums. Every size is 1.
inline Workload random_einsum(Random& random, std::size_t dims) {
  for (;;) {
    std::string text = random_tensor(random, "O", dims, false) + " += ";
    text += random_tensor(random, "X", dims, true);
    if (random.below(8) > 0) text += " * " + random_tensor(random, "Y", dims, true);
    if (random.below(4) == 0) text += " * " + random_tensor(random, "Z", dims, true);
    if (error_of([&] { parse_statement(text); }).code.empty()) return parse_statement(text);
  }
}

// Tiny memories, any of which may have an array, a bypass or a bandwidth limit.
inline Arch random_arch(Random& random, const Workload& workload, std::size_t levels) {
  Arch arch;
  for (LevelId id = 0; id < levels; ++id) {
    Level& level = arch.levels.emplace_back();
    level.name = "L" + std::to_string(id);
    level.kind = id == 0 ? MemoryKind::dram : MemoryKind::rf;
    const auto depth = static_cast<Count>(levels - id);
    if (id > 0) level.bytes = 8 + (2 * random.between(0, 8 * depth * depth));
    // Mostly dearer outside, but the search must not count on it.
    level.energy_pj = static_cast<double>(random.between(0, random.below(4) == 0 ? 8 : 8 * depth * depth * depth)) / 4;
    if (random.below(3) == 0) {
      level.rows = random.between(1, 4);
      level.cols = random.between(1, 3);
    }
    if (random.below(4) == 0) level.words_per_cycle = static_cast<double>(random.between(1, 30)) / 10;
    if (id == 0 || random.below(3) > 0) continue;
    level.keeps.emplace();
    for (const Tensor& tensor : workload.tensors) {
      if (random.below(2) == 0) level.keeps->push_back(tensor.name);
    }
  }
  return arch;
}

// Gives a problem some of what real chips have: widths, zeros, write energies, sliding, a systolic array, static power.
inline void add_chip_fields(Random& random, Workload& workload, Arch& arch) {
  const auto one_in = [&](std::size_t ways) { return random.below(ways) == 0; };
  for (const char* role : {"input", "weight", "output", "sum"}) {
    if (one_in(3)) workload.elements.bits.emplace_back(role, 4 * random.between(1, 6));
  }
  for (const char* role : {"input", "weight"}) {
    if (one_in(3)) workload.elements.density.emplace_back(role, real(random.between(1, 10)) / 10);
  }
  arch.zeros = static_cast<Zeros>(random.below(3));
  if (one_in(3)) {
    arch.clock_mhz = 1000;
    arch.static_mw = real(random.between(0, 40));
  }
  for (Level& level : arch.levels) {
    level.slides = one_in(2);
    level.compressed = one_in(3);
    if (one_in(4)) level.write_pj = real(random.between(0, 60)) / 4;
    if (level.bytes && one_in(4)) {
      level.double_buffered = true;
      *level.bytes *= 2;
    }
  }
  for (Level& level : arch.levels) {
    if (one_in(2)) level.systolic = static_cast<Systolic>(random.below(3));
    if (!error_of([&] { validate(arch, workload); }).code.empty()) level.systolic.reset();
    for (std::optional<double>* rate : {&level.reads_per_cycle, &level.writes_per_cycle}) {
      if (one_in(6)) *rate = real(random.between(1, 8)) / 4;
      if (!error_of([&] { validate(arch, workload); }).code.empty()) rate->reset();
    }
  }
}

// Scatters small loops over the levels, and sizes the workload to match.
inline Mapping random_mapping(Random& random, Workload& workload, const Arch& arch) {
  Mapping mapping(arch.levels.size());
  while (workload.macs() < 100) {
    const Loop loop{.dim = random.below(workload.dims.size()), .bound = random.between(1, 3)};
    LevelMapping& level = mapping[random.below(mapping.size())];
    const std::array lists{&level.loops, &level.loops, &level.rows, &level.cols};
    lists.at(random.below(lists.size()))->push_back(loop);
    workload.dims[loop.dim].size *= loop.bound;
  }
  return mapping;
}

}  // namespace loopnest
