// The decisions that follow the arrays: from the innermost level outwards, each dimension's bound and then the order.
#pragma once

#include <optional>
#include <vector>

#include "search/bounds/array_tree.hpp"
#include "search/bounds/ledger.hpp"

namespace loopnest::inline search {

class LoopTree {
 public:
  // Dimension `dims` stands for the level's order.
  struct Step {
    LevelId level = 0;
    Dim dim = 0;
  };

  LoopTree(Problem& problem, const OuterTable& table)
      : problem_(problem), space_(problem.space), table_(table), visited_(problem.exact.channels) {}

  // Gives the first step.
  Step start(const Spread& spread);
  void list_choices(Step step, std::vector<Branch>& choices);
  // Gives the next step, or none at a dead end. Not for the last step.
  std::optional<Step> take(Step step, Count value);

  [[nodiscard]] bool is_last(Step step) const { return step.level == 0 && step.dim == space_.dims; }
  // Adds the temporal loops, with this value for the last step.
  [[nodiscard]] Mapping completed(Mapping spatial_loops, Count value);

 private:
  // Part-way through a level's dimensions.
  struct Partial {
    std::size_t cell = 0;
    double growth = 1;                            // of the MACs, by this level's padding
    PerTensor<double> own_growth{1, 1, 1, 1};     // the same, over each tensor's own dimensions
    PerTensor<double> trips_outside{1, 1, 1, 1};  // what the level leaves of the dimensions irrelevant to it
    TensorSet moved = 0;                          // by a loop of this level
  };
  // A level being decided.
  struct Stage {
    Ledgers inside{};                // the levels inside it
    Extents trips{};                 // left by those
    PerTensor<double> per_reload{};  // one over the product of the trips that are irrelevant to each tensor
    double cycles = 0;               // all temporal bounds, if nothing more is padded
    TensorSet open = 0;
    std::vector<const Link*> guessed;  // links priced by a lower bound, because their children's spacing is undecided
    std::array<Partial, max_dims + 1> partials{};  // before each dimension
    Extents left{};                                // the trips that the level leaves
    Ledgers filling{};                             // its own tiles, once its bounds are known
    std::vector<const Link*> still_guessed;
    PerTensor<DimSet> stays{};
  };

  Step enter(LevelId level);
  Step next_step(LevelId level, Dim dim);
  [[nodiscard]] Partial extended(Step step, Count bound, Count left) const;
  [[nodiscard]] Cost bound_of(Step step, const Partial& partial) const;
  [[nodiscard]] bool better_further_out(Step step) const;
  void list_bounds(Step step, std::vector<Branch>& choices);
  void list_orders(LevelId level, std::vector<Branch>& choices);
  void price_tiles(LevelId level, double loads, Ledgers& ledgers, std::vector<const Link*>& guessed) const;
  void settle_guesses(LevelId level);
  void after_order(LevelId level, const PerTensor<DimSet>& stays, Ledgers& ledgers) const;
  [[nodiscard]] PerChannel<double> totals_after(LevelId level, const PerTensor<DimSet>& stays) const;
  [[nodiscard]] std::uint64_t tile_key(LevelId level) const;

  Problem& problem_;
  const Space& space_;
  const OuterTable& table_;
  const Tariff* tariff_ = nullptr;
  Spread spread_;
  PerLevel<double> instances_{};
  PerLevel<PerTensor<Feed>> feeds_{};
  // A smaller bound with the same trips never costs more, so moving a loop outwards cannot leave the padded space
  // for something better than it holds.
  bool shrinking_is_free_ = true;
  PerLevel<Stage> stages_{};
  Factors bounds_ = unit_factors;
  Factors extents_ = unit_factors;
  Visited visited_;
  std::vector<PerChannel<double>> listed_;  // scratch, beside the choices of order
};

}  // namespace loopnest::inline search
