#include "search/constraints/first_mapping.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"
#include "search/constraints/bypass.hpp"
#include "search/costs/tiles.hpp"

namespace loopnest::inline search {
namespace {

constexpr Count most_placings = 2'000'000;

// Tiles only shrink as a loop moves outwards. So a dimension needs no loop but its pinned ones, one in the outermost
// level that leaves it free, and those of the arrays outside that. Only the last leave a choice.
class Placer {
 public:
  explicit Placer(const Space& space) : space_(space), tiles_(space), mapping_(space.fixed), slots_(space.dims) {
    for (Dim dim = 0; dim < space.dims; ++dim) {
      LevelId free = 0;
      while (free < space.levels && has(space.pins[free].pinned, dim)) ++free;
      for (const auto& [level, rows, cols] : space.free_arrays) {
        const Level& array = space.request.arch.levels[level];
        const auto add = [&](const std::vector<Dim>& side, std::vector<Loop>& loops, Count pin, Count room) {
          if (contains(side, dim) && (pin > 0 || level < free)) slots_[dim].push_back({&loops, pin, room});
        };
        add(rows, mapping_[level].rows, space.pins[level].rows[dim], array.rows);
        add(cols, mapping_[level].cols, space.pins[level].cols[dim], array.cols);
      }
      for (LevelId level = space.levels; level-- > 1;) {
        const Count pin = space.pins[level].factors[dim];
        if (pin > 0 || level == free)
          slots_[dim].push_back({&mapping_[level].loops, pin, space.largest_bound(level), false});
      }
    }
  }

  std::optional<Evaluation> run() {
    place_from(0);
    return std::move(found_);
  }

 private:
  struct Slot {
    std::vector<Loop>* loops;
    Count pin;
    Count room;
    bool spatial = true;
  };

  [[nodiscard]] bool tiles_fit() const {
    Extents extents = unit_extents;
    for (LevelId level = space_.levels; level-- > 1;) {
      const LevelMapping& entry = mapping_[level];
      for (const std::vector<Loop>* loops : {&entry.loops, &entry.rows, &entry.cols}) {
        for (const auto& [dim, bound] : *loops) extents[dim] *= bound;
      }
      if (!tiles_.fits(level, extents)) return false;
    }
    return true;
  }

  void place_from(Dim dim) {
    const SearchRequest& request = space_.request;
    if (request.options.one_side && on_both_sides(mapping_)) return;
    if (dim < space_.dims) {
      if (tiles_fit()) place(dim, 0, space_.rest[dim]);
      return;
    }
    const Mapping mapping = space_.pins.in_order(mapping_);
    if (padded_macs(flatten(mapping)) > max_macs || !broken_constraints(request, mapping).empty()) return;
    Evaluation evaluation = evaluate(request.workload, request.arch, mapping);
    if (evaluation.fits) found_ = std::move(evaluation);
  }

  // Says whether the slots from this one on could cover the dimension.
  bool place(Dim dim, std::size_t index, Count trips) {
    if (++placings_ > most_placings) {
      fail("constraints_too_tangled",
           "The constraints fix so many outer loops that no mapping was found for them in time; free the outermost "
           "level's",
           {}, "search.constraints");
    }
    if (index == slots_[dim].size()) {
      if (has(space_.pins[0].pinned, dim) && trips != space_.pins[0].factors[dim]) return false;
      return with_loop(mapping_[0].loops, {dim, trips}, [&] { return place_from(dim + 1), true; });
    }
    const Slot& slot = slots_[dim][index];
    const Count most = slot.spatial ? slot.room / bounds_product(*slot.loops) : slot.room;
    bool covered = false;
    space_.for_each_bound(dim, trips, slot.pin, [&](Count factor, Count left) {
      if (factor > most) return false;
      if (with_loop(*slot.loops, {dim, factor}, [&] { return place(dim, index + 1, left); })) covered = true;
      return !found_ && (slot.spatial || !covered);
    });
    return covered;
  }

  static bool with_loop(std::vector<Loop>& loops, Loop loop, const auto& go_on) {
    if (loop.bound > 1) loops.push_back(loop);
    const bool result = go_on();
    if (loop.bound > 1) loops.pop_back();
    return result;
  }

  const Space& space_;
  Tiles tiles_;
  Mapping mapping_;
  std::vector<std::vector<Slot>> slots_;  // by dimension, in the sequence of the padded space
  Count placings_ = 0;
  std::optional<Evaluation> found_;
};

std::optional<Evaluation> first_with(const Space& space) {
  if (space.pins.named != 0) return Placer(space).run();
  Evaluation smallest = evaluate_valid(space.request.workload, space.request.arch, space.smallest_mapping());
  return smallest.fits ? std::optional(std::move(smallest)) : std::nullopt;
}

// Without constraints, so it is the mapping with the smallest tiles that does not fit.
[[noreturn]] void refuse_memory(const Space& whole) {
  const std::vector<Keeps> sparest = sparest_choices(whole);
  const Space space = sparest.empty() ? whole : whole.keeping(sparest.front());
  const auto& [workload, arch, dataflow, options] = space.request;
  const Evaluation smallest = evaluate(workload, arch, space.smallest_mapping());
  LevelId id = space.levels - 1;
  while (id > 0 && smallest.levels[id].bytes_used <= arch.levels[id].bytes.value_or(max_bytes)) --id;
  const Count needed = smallest.levels[id].bytes_used;
  const Count bytes = arch.levels[id].bytes.value_or(0);
  fail("nothing_fits",
       "Nothing fits: the smallest {level} tiles need {needed:bytes} ({tiles}) and {level} holds {bytes:bytes}, "
       "{lacking:bytes} too few; enlarge {level}, or use fewer bits",
       {{"level", arch.levels[id].name},
        {"needed", needed},
        {"tiles", tile_bytes_text(workload, arch, smallest, id)},
        {"bytes", bytes},
        {"lacking", needed - bytes}},
       level_path(id, "bytes"));
}

// Drops each constraint in turn, and puts it back if the rest can then be met. Those left are all part of the conflict.
class ConflictFinder {
 public:
  explicit ConflictFinder(const SearchRequest& request) : request_(request) {
    for (LevelId id = 0; id < request.arch.levels.size(); ++id)
      request_.arch.levels[id].constraints = wiring_for(request.arch, id, request.workload);
  }

  [[noreturn]] void refuse() {
    for (auto& [name, constraints] : request_.options.constraints) {
      thin_out(request_.arch.levels[level_named(request_.arch, name, {})].name + ".", constraints);
    }
    const bool asked = !conflict_.empty();
    for (Level& level : request_.arch.levels) thin_out(level.name + ".constraints.", level.constraints);
    if (conflict_.empty()) refuse_memory(Space(request_));
    const std::string path = asked ? "search.constraints" : "arch.levels";
    const std::string dataflow = dataflow_text(std::exchange(request_.dataflow, {}), request_.workload);
    if (can_be_met()) {
      fail("constraints_against_dataflow",
           "No mapping of the dataflow {dataflow} that fits has {constraints}; change the dataflow, or loosen that",
           {{"dataflow", dataflow}, {"constraints", joined(conflict_, " & ")}}, path);
    }
    fail("constraints_conflict",
         "No mapping that fits the machine and covers the sizes has {constraints}; loosen that or leave it out",
         {{"constraints", joined(conflict_, " & ")}}, path);
  }

 private:
  [[nodiscard]] bool can_be_met() const { return first_mapping(Space(request_)).has_value(); }

  void thin_out(const std::string& prefix, LevelConstraints& constraints) {
    thin_out(prefix + "factors", constraints.factors);
    thin_out(prefix + "rows", constraints.rows);
    thin_out(prefix + "cols", constraints.cols);
    for (const std::string& tensor : std::vector(constraints.keeps)) {
      std::erase(constraints.keeps, tensor);
      if (!can_be_met()) continue;
      conflict_.push_back(prefix + keeps_text(tensor));
      constraints.keeps.push_back(tensor);
    }
    if (constraints.innermost.empty()) return;
    std::vector<std::string> order = std::exchange(constraints.innermost, {});
    if (!can_be_met()) return;
    conflict_.push_back(prefix + constraint_text(order));
    constraints.innermost = std::move(order);
  }

  void thin_out(const std::string& list, Named<FixedBound>& entries) {
    for (const auto& [dim, fixed] : Named<FixedBound>(entries)) {
      std::erase_if(entries, [&](const auto& entry) { return entry.first == dim; });
      if (!can_be_met()) continue;
      conflict_.push_back(constraint_text(list, dim, fixed));
      entries.emplace_back(dim, fixed);
    }
  }

  SearchRequest request_;
  std::vector<std::string> conflict_;
};

}  // namespace

std::optional<Evaluation> first_mapping(const Space& space) {
  if (space.pins.contradictory) return std::nullopt;
  std::optional<Evaluation> first = first_with(space);
  for (const Keeps& kept : sparest_choices(space)) {
    if (!first) first = first_with(space.keeping(kept));
  }
  return first;
}

Evaluation required_first_mapping(const Space& space) {
  std::optional<Evaluation> first = first_mapping(space);
  if (!first) ConflictFinder(space.request).refuse();
  return std::move(*first);
}

}  // namespace loopnest::inline search
