// The first decisions of a search: each dimension's factor on each free array, from the outermost array inwards.
// A factor's cost does not depend on which side it lies, so rows and columns only decide what fits.
#pragma once

#include <span>
#include <vector>

#include "search/bounds/floors.hpp"
#include "search/bounds/outer_table.hpp"

namespace loopnest::inline search {

// All spatial factors, and what the temporal search needs to know of them.
struct Spread {
  Factors spatial = unit_factors;
  Extents trips = unit_extents;
  bool exact = true;                      // priced by the exact tariff; if not, by the lenient one
  PerLevel<PerChannel<double>> floors{};  // for the levels from the table's last, not included, down to this one
};

class ArrayTree {
 public:
  explicit ArrayTree(Problem& problem);

  [[nodiscard]] std::size_t steps() const { return steps_.size(); }
  void list_choices(std::size_t step, std::vector<Branch>& choices);
  void take(std::size_t step, Count factor);

  // These three need every step taken.
  [[nodiscard]] Spread spread();
  [[nodiscard]] Mapping spatial_loops() const;
  [[nodiscard]] const OuterTable& table() const { return table_; }

 private:
  // One way to have laid the factors so far on the current array.
  struct Layout {
    Count rows_left = 1;
    Count cols_left = 1;
    Count rows = 1;  // the last factor's parts
    Count cols = 1;
    int splits = 0;  // dimensions on both sides, which are harder to read
    std::size_t previous = 0;
  };
  struct Step {
    const FreeArray* array = nullptr;
    Dim dim = 0;
    bool on_rows = false;
    bool on_cols = false;
    bool first = false;  // of its array
    DimSet later = 0;    // the dimensions that its array still has to place
    Layout empty;        // its array before any factor
  };
  struct Node {
    Factors spatial = unit_factors;
    Extents trips = unit_extents;
    std::vector<Layout> layouts;
  };

  void add_steps(const FreeArray& array);
  [[nodiscard]] std::span<const Layout> layouts_before(std::size_t step) const;
  template <typename Visit>
  void for_each_split(std::size_t step, const Layout& layout, Visit visit) const;
  void build_table(const Node& node);
  [[nodiscard]] Cost bound(std::size_t step, Count factor, double room);
  [[nodiscard]] WordSharing sharing(const Factors& spatial) const;
  [[nodiscard]] const Tariff& tariff_for(const WordSharing& sharing, LevelId last) const;

  Problem& problem_;
  const Space& space_;
  std::vector<Step> steps_;
  std::vector<Node> nodes_;  // before each step, and after the last
  LevelId table_last_ = 0;
  std::size_t table_step_ = 0;  // the table is built before this step, once the arrays outside it are decided
  OuterTable table_;
  std::optional<Floors> floors_;
  std::vector<std::pair<Count, Count>> factors_;  // scratch: a factor, and the PEs that it leaves
};

}  // namespace loopnest::inline search
