// Requests small enough for the exhaustive search.
#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "base/job.hpp"
#include "search/space.hpp"
#include "support/problems.hpp"

namespace loopnest {

// Instrumented code is ten times slower, and there it is the paths that count, not the rare tie.
#ifdef LOOPNEST_SANITIZED
constexpr std::uint64_t seeds(std::uint64_t usual) { return usual / 4; }
#else
constexpr std::uint64_t seeds(std::uint64_t usual) { return usual; }
#endif

inline SearchRequest request_for(const Workload& workload, const char* dataflow, const char* arch = "lecture") {
  return {workload, arch_preset(arch), parse_dataflow(dataflow, workload), {}};
}

// Runs a job to its end, and checks that its progress never falls.
template <typename AnyJob>
auto answer(const auto& request, unsigned threads = 1) {
  AnyJob job(request, threads);
  for (double progress = 0; !job.advance(slice_work); progress = job.progress()) CHECK(job.progress() >= progress);
  return job.result();
}

inline Workload random_workload(Random& random, Count most_macs) {
  const std::size_t kind = random.below(4);
  Workload workload = kind == 0   ? gemm(1, 1, 1)
                      : kind == 1 ? parse_statement(random.below(2) == 0 ? "O[k,p] += I[c,p+r] * W[k,c,r]"
                                                                         : "O[k,p] += I[2*p+r] * W[k,r]")
                                  : random_einsum(random, 2 + random.below(3));
  for (int tries = 0; tries < 12; ++tries) {
    Count& size = workload.dims[random.below(workload.dims.size())].size;
    const Count before = size;
    size = random.below(2) == 0 ? size * 2 : size + random.between(1, 3);
    if (workload.macs() > most_macs) size = before;
  }
  return workload;
}

inline SearchRequest random_request(Random& random, Count effort) {
  SearchRequest request;
  const std::size_t levels = 2 + random.below(4);
  const bool padded = random.below(4) == 0;
  request.options.padding = padded ? Padding::any : static_cast<Padding>(2 * random.below(2));
  request.options.slack = std::to_array({0.0, default_slack, 0.2}).at(random.below(3));
  const Count most_macs = effort / static_cast<Count>(levels) / (padded ? 2 : 1);
  const bool awkward = !padded && most_macs > 40 && random.below(3) == 0;
  request.workload = random_workload(random, awkward ? most_macs / 8 : most_macs);
  if (awkward) std::ranges::max_element(request.workload.dims, {}, &Dimension::size)->size = random.between(17, 23);
  request.arch = random_arch(random, request.workload, levels);
  request.options.objective = static_cast<Objective>(random.below(3));
  request.options.fill = static_cast<Fill>(random.below(2));
  if (random.below(6) == 0) request.options.max_rf_factor = random.between(1, 3);
  const auto side = [&] {
    std::vector<Dim> dims = all_dims(request.workload);
    random.shuffle(dims);
    dims.resize(std::min(dims.size(), random.below(3)));
    return dims;
  };
  for (const Level& level : request.arch.levels) {
    if (level.has_array()) request.dataflow.push_back({level.name, random.below(3) == 0, side(), side()});
  }
  request.options.one_side = request.workload.macs() % 5 == 0;
  return request;
}

// Mostly such as some mapping meets.
inline LevelConstraints random_constraints(Random& random, const Workload& workload, const Level& level) {
  LevelConstraints constraints;
  const auto pin = [&](Named<FixedBound>& list, const Dimension& dim, Count most) {
    const std::vector<Count> divisors = divisors_of(dim.size);
    const Count bound = random.below(5) == 0 ? random.between(1, 3) : divisors[random.below(divisors.size())];
    list.emplace_back(dim.name, random.below(12) == 0 ? FixedBound{} : FixedBound{bound <= most ? bound : 1});
  };
  for (const Dimension& dim : workload.dims) {
    if (random.below(7) == 0) pin(constraints.factors, dim, 4);
    if (level.has_array() && random.below(8) == 0) pin(constraints.rows, dim, level.rows);
    if (level.has_array() && random.below(8) == 0) pin(constraints.cols, dim, level.cols);
    if (random.below(4) == 0) constraints.innermost.push_back(dim.name);
  }
  random.shuffle(constraints.innermost);
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (random.below(keeps(level, workload, id) ? 5 : 60) == 0) constraints.keeps.push_back(workload.tensors[id].name);
  }
  return constraints;
}

// With the fields of real chips, constraints and bypass drawn at random too.
inline SearchRequest random_chip_request(Random& random, Count effort) {
  const bool bypass = random.below(6) == 0;
  SearchRequest request = random_request(random, bypass ? effort / 3 : effort);
  auto& [workload, arch, dataflow, options] = request;
  options.bypass = bypass && (arch.levels.size() - 1) * workload.tensors.size() <= 8;
  if (random.below(20) == 0) {
    arch.levels.resize(1);
    std::erase_if(dataflow, [&](const Unrolling& unrolling) { return unrolling.level != arch.levels[0].name; });
  }
  add_chip_fields(random, workload, arch);
  if (const std::optional<SystolicArray> array = systolic_array(arch, workload)) {
    Unrolling& wired = *std::ranges::find(dataflow, arch.levels[array->level].name, &Unrolling::level);
    std::erase_if(wired.rows, [&](Dim dim) { return workload.tensors[array->down_rows].relevant(dim); });
    std::erase_if(wired.cols, [&](Dim dim) { return workload.tensors[array->along_cols].relevant(dim); });
  }
  if (random.below(2) == 0) return request;
  for (Level& level : arch.levels) {
    if (random.below(2) == 0) options.constraints.emplace_back(level.name, random_constraints(random, workload, level));
    if (random.below(8) == 0) level.constraints = random_constraints(random, workload, level);
  }
  return request;
}

// Every other seed has the fields of real chips.
inline SearchRequest any_request(std::uint64_t seed, Random& random, Count effort) {
  return seed % 2 == 0 ? random_request(random, effort) : random_chip_request(random, effort);
}

inline std::string describe(const SearchRequest& request, const Evaluation& evaluation) {
  return statement(request.workload) + " " + mapping_text(evaluation.mapping, request.workload, request.arch);
}

}  // namespace loopnest
