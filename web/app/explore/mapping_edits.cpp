#include "app/explore/mapping_edits.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "base/lists.hpp"
#include "search/rules.hpp"

namespace loopnest::inline app {
namespace {

template <typename AnyMapping>
auto& list_of(AnyMapping& mapping, Shelf shelf) {
  auto& level = mapping.at(shelf.level);
  if (shelf.kind == LoopKind::temporal) return level.loops;
  return shelf.kind == LoopKind::row ? level.rows : level.cols;
}

auto at(std::vector<Loop>& loops, std::size_t index) { return loops.begin() + static_cast<std::ptrdiff_t>(index); }

// Takes the factor out of its loop, which stays in place even if nothing is left of it.
Loop take(Mapping& mapping, const Grip& grip) {
  Loop& loop = list_of(mapping, grip.place.shelf).at(grip.place.index);
  loop.bound /= grip.factor;
  return {loop.dim, grip.factor};
}

// The same as its level: by name, or else as far from the MAC unit.
LevelId counterpart(LevelId level, const Arch& from, const Arch& to) {
  const LevelId named = index_of(to.levels, from.levels[level].name, &Level::name);
  if (named < to.levels.size()) return named;
  const std::size_t depth = from.levels.size() - level;
  return level == 0 || depth > to.levels.size() ? 0 : to.levels.size() - depth;
}

// Every loop that has a place in the new problem, with its old bound.
Mapping renamed(const Mapping& mapping, const SearchRequest& from, const SearchRequest& to) {
  Mapping moved(to.arch.levels.size());
  for (const NestLoop& loop : flatten(mapping)) {
    const std::optional<Dim> dim = to.workload.find_dim(from.workload.dims[loop.dim].name);
    const LevelId level = counterpart(loop.level, from.arch, to.arch);
    if (!dim) continue;
    const LoopKind kind = to.arch.levels[level].has_array() ? loop.kind : LoopKind::temporal;
    list_of(moved, {level, kind}).push_back({*dim, loop.bound});
  }
  for (LevelId old = 1; to.options.bypass && old < mapping.size(); ++old) {
    const LevelId level = counterpart(old, from.arch, to.arch);
    if (!mapping[old].keeps || level == 0 || from.workload.output() != to.workload.output()) continue;
    moved[level].keeps = mapping[old].keeps;
    std::erase_if(*moved[level].keeps, [&](TensorId id) { return !keeps(to.arch.levels[level], to.workload, id); });
  }
  return moved;
}

// Makes the bounds of a dimension multiply to its size: the arrays have first call on it, then the inner levels.
// Where it may be padded, they keep their factors, and the outermost level takes the fewest steps that cover the size.
void refit(Mapping& mapping, Dim dim, Count size, bool padded) {
  const auto share_out = [&](std::vector<Loop>& loops, bool round_up) {
    for (Loop& loop : std::views::reverse(loops)) {
      if (loop.dim != dim) continue;
      loop.bound = round_up ? std::min(loop.bound, size) : std::gcd(loop.bound, size);
      size = ceil_div(size, loop.bound);
    }
  };
  for (LevelMapping& level : std::views::reverse(mapping)) {
    share_out(level.rows, padded);
    share_out(level.cols, padded);
  }
  for (LevelMapping& level : std::views::reverse(mapping)) share_out(level.loops, padded && &level != &mapping.front());
  std::vector<Loop>& outermost = mapping.front().loops;
  const auto loop = std::ranges::find(outermost, dim, &Loop::dim);
  if (loop == outermost.end()) {
    outermost.insert(outermost.begin(), {dim, size});
  } else {
    loop->bound *= size;
  }
}

// A padded dimension is left alone while its size stays and the problem allows it.
Mapping refitted(Mapping mapping, const Mapping& old, const SearchRequest& from, const SearchRequest& to) {
  const std::vector<Count> before = padded_sizes(flatten(old), from.workload);
  const std::vector<Count> covered = padded_sizes(flatten(mapping), to.workload);
  for (Dim dim = 0; dim < covered.size(); ++dim) {
    const auto& [name, size] = to.workload.dims[dim];
    const std::optional<Dim> was = from.workload.find_dim(name);
    const bool same = was && from.workload.dims[*was].size == size && before[*was] == covered[dim];
    const bool padded = may_pad(size, to.options.padding);
    if (!same || (may_pad(size, from.options.padding) && !padded)) refit(mapping, dim, size, padded);
  }
  return without_unit_loops(std::move(mapping));
}

bool arrays_suit(const Mapping& mapping, const SearchRequest& request) {
  for (LevelId id = 0; id < mapping.size(); ++id) {
    const Level& level = request.arch.levels[id];
    if (bounds_product(mapping[id].rows) > level.rows || bounds_product(mapping[id].cols) > level.cols) return false;
  }
  try {
    return std::ranges::none_of(broken_rules(request, mapping), is_array_rule);
  } catch (const Error&) {
    return true;  // no array would suit, and the search says why
  }
}

}  // namespace

std::vector<Shelf> shelves(const Mapping& mapping, const Arch& arch) {
  std::vector<Shelf> all;
  for (LevelId id = 0; id < mapping.size(); ++id) {
    all.push_back({id, LoopKind::temporal});
    if (arch.levels[id].rows > 1 || !mapping[id].rows.empty()) all.push_back({id, LoopKind::row});
    if (arch.levels[id].cols > 1 || !mapping[id].cols.empty()) all.push_back({id, LoopKind::col});
  }
  return all;
}

const std::vector<Loop>& loops_on(const Mapping& mapping, Shelf shelf) { return list_of(mapping, shelf); }

Grip pick_up(Mapping mapping, LoopPlace place) {
  const Count bound = loops_on(mapping, place.shelf).at(place.index).bound;
  return {std::move(mapping), place, bound};
}

Grip move_to_gap(const Grip& grip, LoopPlace gap) {
  Mapping mapping = grip.mapping;
  Loop moved = take(mapping, grip);
  std::vector<Loop>& source = list_of(mapping, grip.place.shelf);
  if (source[grip.place.index].bound == 1) {
    source.erase(at(source, grip.place.index));
    if (gap.shelf == grip.place.shelf && gap.index > grip.place.index) --gap.index;
  }
  std::vector<Loop>& loops = list_of(mapping, gap.shelf);
  const auto absorb = [&](std::size_t index) {
    if (index >= loops.size() || loops[index].dim != moved.dim) return false;
    moved.bound *= loops[index].bound;
    loops.erase(at(loops, index));
    return true;
  };
  absorb(gap.index);
  if (gap.index > 0 && absorb(gap.index - 1)) --gap.index;
  loops.insert(at(loops, gap.index), moved);
  return pick_up(std::move(mapping), gap);
}

Grip move_to_shelf(const Grip& grip, Shelf shelf) {
  if (shelf == grip.place.shelf) return grip;
  const std::vector<Loop>& loops = loops_on(grip.mapping, shelf);
  const Dim dim = loops_on(grip.mapping, grip.place.shelf).at(grip.place.index).dim;
  auto gap = std::ranges::find(loops, dim, &Loop::dim);
  if (gap == loops.end() && shelf > grip.place.shelf) gap = loops.begin();
  return move_to_gap(grip, {shelf, static_cast<std::size_t>(gap - loops.begin())});
}

Grip split_off(const Grip& grip) {
  Mapping mapping = grip.mapping;
  const Loop part = take(mapping, grip);
  std::vector<Loop>& loops = list_of(mapping, grip.place.shelf);
  if (loops[grip.place.index].bound == 1) return grip;
  loops.insert(at(loops, grip.place.index + 1), part);
  return pick_up(std::move(mapping), {grip.place.shelf, grip.place.index + 1});
}

Mapping without_unit_loops(Mapping mapping) {
  for (LevelMapping& level : mapping) {
    for (std::vector<Loop>* loops : {&level.loops, &level.rows, &level.cols}) {
      std::erase_if(*loops, [](const Loop& loop) { return loop.bound == 1; });
    }
  }
  return mapping;
}

Mapping first_mapping(const SearchRequest& request) {
  try {
    return starting_mapping(request);
  } catch (const Error&) {
    Mapping mapping(request.arch.levels.size());
    for (const Dim dim : all_dims(request.workload)) mapping[0].loops.push_back({dim, request.workload.dims[dim].size});
    return without_unit_loops(std::move(mapping));
  }
}

bool is_array_rule(const Message& rule) {
  return rule.code == "dataflow_not_followed" || rule.code == "array_not_followed";
}

void adopt_dataflow(SearchRequest& request, const Mapping& mapping) {
  request.dataflow = dataflow_of(mapping, request.arch);
  if (!arrays_suit(mapping, request)) request.options.fill = Fill::best;
}

Mapping carry_over(const Mapping& mapping, const SearchRequest& from, const SearchRequest& to) {
  if (from == to) return mapping;
  Mapping moved = renamed(mapping, from, to);
  Mapping kept = refitted(moved, mapping, from, to);
  // An array that the student had already taken off the dataflow is theirs to put right.
  if (arrays_suit(kept, to) || (from.dataflow == to.dataflow && !arrays_suit(mapping, from))) return kept;
  const Mapping start = first_mapping(to);
  for (LevelId level = 0; level < moved.size(); ++level) {
    moved[level].rows = start[level].rows;
    moved[level].cols = start[level].cols;
  }
  return refitted(std::move(moved), mapping, from, to);
}

}  // namespace loopnest::inline app
