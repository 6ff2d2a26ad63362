// The levels that a search has decided, from the MAC unit outwards, and what they cost.
#pragma once

#include "search/bounds/stages.hpp"

namespace loopnest::inline search {

// The cost of the links into the decided levels, in one channel.
struct Account {
  double settled = 0;  // before padding, of tiles whose loads are known
  double refund = 0;   // before padding
  // Of tiles that still stay put, as if every loop outside reloaded them.
  PerTensor<double> waiting{};
  // Of words that cross arrays which are not yet decided, as if those shared none but along sliding axes.
  PerTensor<double> shared{};
  // `waiting` lets a window slide over all the trips that are left. Over b of them, this / b is to be paid again.
  PerTensor<double> overlap{};
};

struct Ledger {
  PerChannel<Account> accounts{};
  Growth growth;
  PerTensor<double> sliding_words{1, 1, 1, 1};  // the factor of `shared` that comes from those axes
  double pes = 1;                               // in use: the fixed ones, and the free ones so far
  Pace pace;                                    // without its steps, and the copies that an open array adds
};

class Prefix {
 public:
  explicit Prefix(const Hierarchy& hierarchy);

  // A level's array is decided before its loops.
  void set_array(LevelId level, const Extents& factors) { spatial_[level] = factors; }
  void set_factor(LevelId level, Dim dim, Count factor) { spatial_[level][dim] = factor; }
  void set_tile(const Stage& stage, const Cut& cut);

  // Of all that lies inside the stage's loops. `cut` is what that covers, and `open` what its array has yet to decide.
  void price(const Stage& stage, const Cut& cut, DimSet open, Ledger& ledger) const;

  // At most the words that cross this level's array along a tensor's sliding axes, if the `open` dimensions may
  // still take `pes` of it. Says whether the arrays leave no more choice.
  struct Opening {
    DimSet open = 0;
    double pes = 1;
    DimSet left_out = 0;  // open too, but the caller accounts for what their PEs share
  };
  std::pair<double, bool> sliding_words(const Stage& stage, TensorId tensor, const Cut& cut,
                                        const Opening& opening) const;

  [[nodiscard]] const Factors& spatial() const { return spatial_; }
  [[nodiscard]] const Factors& extents() const { return extents_; }
  [[nodiscard]] const Staying& staying(LevelId level) const { return stages_[level]->staying; }
  [[nodiscard]] Extents bounds(LevelId level) const;

 private:
  // For each MAC. Without the tensor's sliding axes, and with them.
  struct Flow {
    double plain = 1;
    double placed = 1;
  };
  using Flows = PerLevel<PerTensor<Flow>>;  // by child

  // The loop that a link's window slides over.
  struct Sweep {
    DimSet dims = 0;  // any one of these
    Count step = 0;   // 0 until it is known
    Count steps = 0;  // 0 for as many as there are trips left
  };
  // For each MAC, and whether the arrays leave no more choice.
  struct Words {
    Moved<double> moved;
    bool decided = true;
  };

  [[nodiscard]] double sharers(const Supply& supply) const;
  [[nodiscard]] Sweep sweep_of(const Supply& supply, const Stage& stage, const Cut& cut, DimSet open) const;
  [[nodiscard]] double swept_share(const Supply& supply, LevelId parent, const Sweep& sweep, const Cut& cut) const;
  [[gnu::always_inline]] inline std::pair<double, bool> axis_words(const SlidingAxis& axis, const Supply& supply,
                                                                   LevelId level, const Cut& cut,
                                                                   const Opening& opening, const Sweep& sweep) const;
  std::pair<double, bool> sliding_words(const Supply& supply, LevelId level, const Cut& cut, const Opening& opening,
                                        const Sweep& sweep) const;
  Words words_of(const Supply& supply, LevelId level, const Cut& cut, DimSet open, const Sweep& sweep,
                 Ledger& ledger) const;
  void price_link(const Supply& supply, const Stage& stage, const Cut& cut, DimSet open, Ledger& ledger) const;
  void count_copies(LevelId level, Ledger& ledger) const;

  const Hierarchy& hierarchy_;
  const Space& space_;
  Factors spatial_;
  Factors extents_ = unit_factors;
  PerLevel<const Stage*> stages_{};
  PerLevel<Flows> flows_{};                       // once each level is decided
  PerLevel<PerTensor<double>> crossing_share_{};  // of the words placed, by child, once the parent is decided
};

}  // namespace loopnest::inline search
