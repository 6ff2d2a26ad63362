#include "search/bounds/array_tree.hpp"

#include <algorithm>

namespace loopnest::inline search {

ArrayTree::ArrayTree(Problem& problem) : problem_(problem), space_(problem.space), table_last_(space_.levels - 1) {
  for (const FreeArray& array : space_.free_arrays) add_steps(array);
  nodes_.resize(steps() + 1);
  nodes_[0].spatial = spatial_factors(space_.fixed);
  nodes_[0].trips = space_.rest;
  if (!steps_.empty()) floors_.emplace(problem, table_step_ == 0 ? table_last_ + 1 : 1);
  if (table_step_ == 0) build_table(nodes_[0]);
}

void ArrayTree::add_steps(const FreeArray& array) {
  const std::size_t first = steps();
  const Level& level = space_.request.arch.levels[array.level];
  const Layout empty{.rows_left = level.rows, .cols_left = level.cols};
  for (Dim dim = 0; dim < space_.dims; ++dim) {
    const bool on_rows = std::ranges::count(array.rows, dim) > 0;
    const bool on_cols = std::ranges::count(array.cols, dim) > 0;
    if (space_.rest[dim] == 1 || !(on_rows || on_cols)) continue;
    for (std::size_t earlier = first; earlier < steps(); ++earlier) steps_[earlier].later |= bit(dim);
    steps_.push_back({&array, dim, on_rows, on_cols, steps() == first, 0, empty});
    table_last_ = array.level;
    table_step_ = first;
  }
}

std::span<const ArrayTree::Layout> ArrayTree::layouts_before(std::size_t step) const {
  if (!steps_[step].first) return nodes_[step].layouts;
  return {&steps_[step].empty, 1};
}

template <typename Visit>
void ArrayTree::for_each_split(std::size_t step, const Layout& layout, Visit visit) const {
  const Step& at = steps_[step];
  space_.for_each_factor(at.dim, nodes_[step].trips[at.dim], [&](Count rows, Count trips) {
    if (rows > (at.on_rows ? layout.rows_left : 1)) return false;
    const bool on_cols = at.on_cols && (rows == 1 || !space_.request.options.one_side);
    space_.for_each_factor(at.dim, trips, [&](Count cols, Count /*left*/) {
      if (cols > (on_cols ? layout.cols_left : 1)) return false;
      ++problem_.work;
      visit(rows, cols);
      return true;
    });
    return true;
  });
}

void ArrayTree::list_choices(std::size_t step, std::vector<Branch>& choices) {
  factors_.clear();
  for (const Layout& layout : layouts_before(step)) {
    for_each_split(step, layout, [&](Count rows, Count cols) {
      factors_.emplace_back(rows * cols, (layout.rows_left / rows) * (layout.cols_left / cols));
    });
    std::ranges::sort(factors_, std::greater{});
    factors_.erase(std::ranges::unique(factors_, {}, &std::pair<Count, Count>::first).begin(), factors_.end());
  }
  for (const auto& [factor, room] : factors_) choices.push_back({factor, bound(step, factor, real(room))});
}

void ArrayTree::take(std::size_t step, Count factor) {
  const Step& at = steps_[step];
  Node& next = nodes_[step + 1];
  next.spatial = nodes_[step].spatial;
  next.spatial[at.array->level][at.dim] = factor;
  next.trips = nodes_[step].trips;
  next.trips[at.dim] = ceil_div(next.trips[at.dim], factor);
  next.layouts.clear();
  const auto as_good = [](const Layout& a, const Layout& b) {
    return a.rows_left >= b.rows_left && a.cols_left >= b.cols_left && a.splits <= b.splits;
  };
  const std::span<const Layout> before = layouts_before(step);
  for (std::size_t i = 0; i < before.size(); ++i) {
    for_each_split(step, before[i], [&](Count rows, Count cols) {
      if (rows * cols != factor) return;
      const int splits = before[i].splits + (rows > 1 && cols > 1 ? 1 : 0);
      const Layout layout{before[i].rows_left / rows, before[i].cols_left / cols, rows, cols, splits, i};
      if (std::ranges::any_of(next.layouts, [&](const Layout& other) { return as_good(other, layout); })) return;
      std::erase_if(next.layouts, [&](const Layout& other) { return as_good(layout, other); });
      next.layouts.push_back(layout);
    });
  }
  if (step + 1 == table_step_) build_table(next);
}

void ArrayTree::build_table(const Node& node) {
  table_.build(problem_, tariff_for(sharing(node.spatial), table_last_), table_last_, node.spatial, node.trips);
}

WordSharing ArrayTree::sharing(const Factors& spatial) const {
  WordSharing sharing;
  for (LevelId level = 0; level < space_.levels; ++level) {
    if (!space_.request.arch.levels[level].has_array()) continue;
    for (TensorId id = 0; id < space_.tensors; ++id) {
      sharing.least[level][id] = product_over(space_.irrelevant(id), spatial[level]);
      const double overlap =
          std::min(product_over(space_.sliding[id], spatial[level]), problem_.tiles.most_overlap(id));
      sharing.most[level][id] = sharing.least[level][id] * overlap;
    }
  }
  return sharing;
}

const Tariff& ArrayTree::tariff_for(const WordSharing& sharing, LevelId last) const {
  PerLevel<double> reduction{};
  for (LevelId level = 0; level < space_.levels; ++level) reduction[level] = sharing.most[level][space_.output()];
  return problem_.exact.rises_with_loads(reduction, last) ? problem_.exact : problem_.lenient;
}

// Lets every tensor, and the cycles too, make the best use of the PEs that are still free.
Cost ArrayTree::bound(std::size_t step, Count factor, double room) {
  const Step& at = steps_[step];
  Factors spatial = nodes_[step].spatial;
  spatial[at.array->level][at.dim] = factor;
  Extents trips = nodes_[step].trips;
  trips[at.dim] = ceil_div(trips[at.dim], factor);
  WordSharing shared = sharing(spatial);
  auto instances = filled<PerLevel<double>>(1);
  double speedup = 1;
  for (LevelId level = 0; level < space_.levels; ++level) {
    const Level& machine = space_.request.arch.levels[level];
    const bool ahead = level > at.array->level && level <= table_last_;
    const DimSet free = level == at.array->level ? at.later : space_.all_dims() * (ahead ? 1 : 0);
    const double pes = ahead ? real(machine.rows * machine.cols) : room;
    // A factor split over both sides may be padded, though to less than twice its trips.
    const auto most = [&](DimSet dims) {
      const DimSet open = free & dims & loops_of(trips, space_.dims);
      return std::min(pes, product_over(open, trips) * bit(std::popcount(open & space_.padded)));
    };
    for (TensorId id = 0; free != 0 && id < space_.tensors; ++id) {
      const double overlap = (free & space_.sliding[id]) != 0 ? problem_.tiles.most_overlap(id) : 1;
      shared.most[level][id] *= std::min(pes, most(space_.irrelevant(id)) * overlap);
    }
    const double more = free == 0 ? 1 : most(space_.all_dims());
    instances[level + 1] = instances[level] * product_over(space_.all_dims(), spatial[level]) * more;
    speedup *= more;
  }
  const Tariff& tariff = tariff_for(shared, space_.levels);
  const bool tabled = step >= table_step_;
  const double* outside = tabled ? table_.least(table_last_, 0, table_.grid().cell(trips)) : table_.least(0, 0, 0);
  PerChannel<double> totals{real(space_.request.workload.macs()) * mac_pj(space_.request.arch)};
  for (std::size_t channel = 0; channel < tariff.channels; ++channel) {
    totals[channel] += outside[channel];
    for (LevelId level = tabled ? table_last_ + 1 : 1; level <= space_.levels; ++level) {
      totals[channel] += floors_->least(tariff, level, channel, shared);
    }
  }
  problem_.work += 20 + static_cast<Count>(10 * tariff.channels);
  return problem_.cost(totals, product_over(space_.all_dims(), trips) / speedup, instances);
}

Spread ArrayTree::spread() {
  const WordSharing shared = sharing(nodes_.back().spatial);
  const Tariff& tariff = tariff_for(shared, space_.levels);
  Spread spread{nodes_.back().spatial, nodes_.back().trips, &tariff == &problem_.exact};
  for (LevelId level = table_last_ + 1; level < space_.levels; ++level) {
    for (std::size_t channel = 0; channel < tariff.channels; ++channel) {
      spread.floors[level][channel] =
          spread.floors[level - 1][channel] + floors_->least(tariff, level, channel, shared);
    }
  }
  return spread;
}

Mapping ArrayTree::spatial_loops() const {
  Mapping mapping = space_.fixed;
  std::size_t index = 0;
  for (std::size_t step = steps(); step-- > 0;) {
    const Step& at = steps_[step];
    const std::vector<Layout>& layouts = nodes_[step + 1].layouts;
    if (at.later == 0)
      index = static_cast<std::size_t>(std::ranges::min_element(layouts, {}, &Layout::splits) - layouts.begin());
    LevelMapping& level = mapping[at.array->level];
    if (layouts[index].rows > 1) level.rows.insert(level.rows.begin(), {at.dim, layouts[index].rows});
    if (layouts[index].cols > 1) level.cols.insert(level.cols.begin(), {at.dim, layouts[index].cols});
    index = layouts[index].previous;
  }
  // In the order in which the dataflow names them.
  for (const FreeArray& array : space_.free_arrays) {
    const auto named_in = [](const std::vector<Dim>& side) {
      return [&side](const Loop& loop) { return std::ranges::find(side, loop.dim); };
    };
    std::ranges::sort(mapping[array.level].rows, {}, named_in(array.rows));
    std::ranges::sort(mapping[array.level].cols, {}, named_in(array.cols));
  }
  return mapping;
}

}  // namespace loopnest::inline search
