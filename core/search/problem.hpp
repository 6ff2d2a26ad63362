// A request with all that is worked out from it once, shared by the parts of one search.
#pragma once

#include <cmath>

#include "search/bounds/feed.hpp"
#include "search/bounds/orders.hpp"
#include "search/bounds/tariff.hpp"
#include "search/bounds/tiles.hpp"
#include "search/goal.hpp"

namespace loopnest::inline search {

inline constexpr std::size_t default_table_cells = 300'000;

struct Problem {
  explicit Problem(Space whole, std::size_t most_cells = default_table_cells)
      : space(std::move(whole)), table_cells(most_cells) {}
  Problem(const Problem&) = delete;
  Problem(Problem&&) = delete;
  Problem& operator=(const Problem&) = delete;
  Problem& operator=(Problem&&) = delete;
  ~Problem() = default;

  // Turns lower bounds on the channels into one on energy and cycles, given the most copies of each level in use.
  [[nodiscard]] Cost cost(const PerChannel<double>& totals, double compute_cycles,
                          const PerLevel<double>& instances) const {
    constexpr double rounding = 1 - 1e-13;  // so that an error in the last digits cannot add a cycle
    double cycles = compute_cycles;
    for (std::size_t channel = 1; channel < exact.channels; ++channel) {
      const LevelId level = exact.limited[channel];
      cycles =
          std::max(cycles, totals[channel] / (instances[level] * *space.request.arch.levels[level].words_per_cycle));
    }
    return {totals[0], std::ceil(cycles * rounding)};
  }

  Space space;
  std::size_t table_cells;  // at most; fewer make the outer table coarser, and the search slower
  Tiles tiles{space};
  OrderClasses orders{space};
  Tariff exact{space, Tariff::Kind::exact};
  Tariff lenient{space, Tariff::Kind::lenient};
  Count work = 0;  // steps done so far
};

// One way to go on from a partial mapping, with a lower bound on all that it leads to.
struct Branch {
  Count value = 0;
  Cost bound;
};

// The least that some tiles cost when one family of tensors stays put and the others are loaded again and again.
template <typename Surcharge>
double with_best_family(const Space& space, const PerTensor<double>& moving, const PerTensor<double>& staying,
                        Surcharge surcharge) {
  double least = HUGE_VAL;
  for (const TensorSet family : space.families) {
    double total = surcharge(family);
    for (TensorId id = 0; id < max_tensors; ++id) total += has(family, id) ? staying[id] : moving[id];
    least = std::min(least, total);
  }
  return least;
}

inline double with_best_family(const Space& space, const PerTensor<double>& moving, const PerTensor<double>& staying) {
  return with_best_family(space, moving, staying, [](TensorSet /*family*/) { return 0.0; });
}

}  // namespace loopnest::inline search
