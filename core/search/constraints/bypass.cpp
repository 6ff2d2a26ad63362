#include "search/constraints/bypass.hpp"

namespace loopnest::inline search {

Count bypass_count(const Space& space) {
  Count count = 1;
  for (LevelId level = 1; space.request.options.bypass && level < space.levels; ++level) {
    count <<= std::popcount(space.optional_keeps(level));
  }
  return count;
}

std::optional<Keeps> bypass_choice(const Space& space, Count index) {
  Keeps kept = space.kept;
  bool held = !space.systolic;
  for (LevelId level = 1; level < space.levels; ++level) {
    for (const TensorId id : members(space.optional_keeps(level))) {
      if (index % 2 == 1) kept[level] &= ~bit(id);
      index /= 2;
    }
    held = held || (level > space.systolic->level && has(kept[level], space.systolic->stays));
  }
  return held ? std::optional(kept) : std::nullopt;
}

std::vector<Keeps> sparest_choices(const Space& space) {
  if (!space.request.options.bypass) return {};
  Keeps needed{space.kept[0]};
  for (LevelId level = 1; level < space.levels; ++level) needed[level] = space.kept[level] & space.pins[level].kept;
  if (!space.systolic) return {needed};
  std::vector<Keeps> choices;
  for (LevelId level = space.systolic->level + 1; level < space.levels; ++level) {
    if (!has(space.kept[level], space.systolic->stays)) continue;
    choices.emplace_back(needed)[level] |= bit(space.systolic->stays);
  }
  return choices;
}

Keeps keeps_of(const Space& space, const Mapping& mapping) {
  Keeps kept{};
  for (TensorId id = 0; id < space.tensors; ++id) {
    for (const LevelId level : keepers(space.request.workload, space.request.arch, mapping, id)) {
      kept[level] |= level < space.levels ? bit(id) : 0;
    }
  }
  return kept;
}

}  // namespace loopnest::inline search
