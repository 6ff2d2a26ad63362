#include "npu/planner.hpp"

#include <cmath>

#include "base/names.hpp"
#include "npu/matmul_model.hpp"

namespace loopnest::inline npu {
namespace {

// Far above rounding, and far below any difference that a result shows.
constexpr double same_time = 1e-12;

// Of tm and tn in fractals, and of split_k; both ends included.
struct Ranges {
  std::array<Count, 3> least{};
  std::array<Count, 3> most{};
};

// The total, and then what settles its ties.
struct Rank {
  double total = HUGE_VAL;
  double sum = HUGE_VAL;
  [[nodiscard]] bool beats(const Rank& other) const {
    if (total > other.total * (1 + same_time)) return false;
    return total * (1 + same_time) < other.total || sum * (1 + same_time) < other.sum;
  }
};

class Planner {
 public:
  Planner(const MatmulModel& model, Count most_bounds) : model_(model), most_bounds_(most_bounds) {}

  void search() {
    const auto [g, m, n, k] = model_.shape;
    const Count unit = model_.chip.fractal;
    const Ranges all{{1, 1, 1},
                     {ceil_div(m, unit), ceil_div(n, unit), std::min(model_.chip.aic_num, ceil_div(k, unit))}};
    // With one plan in hand, there is an answer wherever the budget ends.
    const Ranges smallest{all.least, all.least};
    visit(smallest, bound(smallest));
    visit(all, bound(all));
  }

  MatmulPlan best;
  Count bounds = 0;
  bool proven = true;

 private:
  // A deeper tk only makes moves larger and fewer, so the best is the deepest that fits. 0 if none does.
  [[nodiscard]] MatmulPlan smallest_tiles(const Ranges& ranges) const {
    const Count unit = model_.chip.fractal;
    MatmulPlan plan{ranges.least[0] * unit, ranges.least[1] * unit, unit, ranges.least[2]};
    const std::array<BufferUse, 4> buffers = model_.buffers(plan);
    const bool fits = std::ranges::all_of(buffers, &BufferUse::fits);
    const auto deepest = static_cast<Count>(real(buffers[0].capacity) / buffers[0].bytes());
    plan.tk = fits ? std::min(deepest, model_.depth(plan.split_k) / unit) * unit : 0;
    return plan;
  }

  // Each term takes the ends of the ranges that suit it best, so no plan in them is faster. For one plan it is exact.
  Rank bound(const Ranges& ranges) {
    ++bounds;
    const MatmulPlan small = smallest_tiles(ranges);
    const Count most_split = ranges.most[2];
    if (small.tk == 0 || (small.split_k == most_split && model_.has_empty_slice(most_split))) return {};
    const Chip& chip = model_.chip;
    // The largest tiles are read the least often and move best, and the smallest leave the most room for tk.
    const MatmulPlan large{ranges.most[0] * chip.fractal, ranges.most[1] * chip.fractal, small.tk, small.split_k};
    const double share = model_.share(model_.tasks(small.tm, small.tn, most_split));
    const double waves = real(ceil_div(model_.tasks(large.tm, large.tn, small.split_k), chip.aic_num));
    const Count depth = model_.depth(most_split);
    // The cores that work must at least share the whole product, padded to fractals.
    const auto [g, m, n, k] = model_.shape;
    const double whole = real(g) * model_.task_seconds(model_.rounded(m), model_.rounded(n), model_.rounded(k));
    const MatmulSeconds seconds = with_total(
        {.cube = std::max(waves * model_.task_seconds(small.tm, small.tn, depth), whole / (share * real(chip.aic_num))),
         .l2 = model_.l2_seconds(large, share, waves * real(ceil_div(depth, small.tk))),
         .gm = model_.gm_seconds(share),
         .reduce = model_.reduce_seconds(small.split_k)});
    return {seconds.total, seconds.cube + seconds.l2 + seconds.gm};
  }

  // Halves the range whose ends are furthest apart as a ratio, and takes the more promising half first.
  void visit(const Ranges& ranges, const Rank& rank) {
    if (rank.total == HUGE_VAL || !rank.beats(held_)) return;
    if (ranges.least == ranges.most) {
      best = smallest_tiles(ranges);
      held_ = rank;
      return;
    }
    if (bounds >= most_bounds_) {
      proven = false;
      return;
    }
    const auto ratio = [&](std::size_t axis) { return real(ranges.most[axis]) / real(ranges.least[axis]); };
    const std::size_t axis = std::ranges::max({std::size_t{2}, std::size_t{0}, std::size_t{1}}, {}, ratio);
    const auto middle = static_cast<Count>(std::sqrt(real(ranges.least[axis]) * real(ranges.most[axis])));
    std::array<Ranges, 2> halves{ranges, ranges};
    halves[0].most[axis] = std::clamp(middle, ranges.least[axis], ranges.most[axis] - 1);
    halves[1].least[axis] = halves[0].most[axis] + 1;
    const std::array<Rank, 2> ranks{bound(halves[0]), bound(halves[1])};
    const std::size_t first = ranks[1].beats(ranks[0]) ? 1 : 0;
    visit(halves[first], ranks[first]);
    visit(halves[1 - first], ranks[1 - first]);
  }

  const MatmulModel& model_;
  Count most_bounds_;
  Rank held_;
};

}  // namespace

Planning find_best_plan(const Chip& chip, const MatmulTypes& types, const GemmShape& shape, Count most_bounds) {
  const MatmulModel model(chip, types, shape);
  for (const BufferUse& buffer : model.buffers({chip.fractal, chip.fractal, chip.fractal, 1})) {
    if (buffer.fits()) continue;
    fail("no_plan_fits",
         "No plan fits: the smallest tiles need {needed:bytes} of {buffer}, {excess:bytes} more than its "
         "{bytes:bytes}; enlarge it",
         buffer.overflow_args(), "chip." + lower(buffer.name) + "_bytes");
  }
  Planner planner(model, most_bounds);
  planner.search();
  return {{score_plan(chip, types, shape, planner.best), planner.proven}, planner.bounds};
}

}  // namespace loopnest::inline npu
