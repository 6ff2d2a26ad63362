#include "app/fusion/hand.hpp"

#include "base/lists.hpp"

namespace loopnest::inline app {
namespace {

Fusion fitted_fusion(const HandGroup& group, const Chain& part, const Arch& arch) {
  Fusion fusion;
  if (part.steps.size() == 1) return fusion;
  std::vector<Dim> free = mapped(offered_loops({}, part), &Loop::dim);
  for (const HandLoop& loop : group.shared) {
    const std::optional<Dim> dim = part.steps[0].find_dim(loop.dim);
    if (!dim || std::erase(free, *dim) == 0) continue;
    const Count size = part.steps[0].dims[*dim].size;
    // A loop that ran once was no loop, and does not become one.
    const bool stays = size == loop.size || loop.bound == 1;
    fusion.shared.push_back(
        {*dim, stays ? std::min(loop.bound, size) : ceil_div(size, ceil_div(loop.size, loop.bound))});
  }
  for (const StepTensor& place : part.outer_tensors()) {
    const bool chosen = contains(group.resident, part.name_of(place));
    if (chosen && keeps(arch.levels[buffer_level], part.steps[place.step], place.tensor))
      fusion.resident.push_back(place);
  }
  return fusion;
}

void add_missing_loops(std::vector<HandLoop>& loops, const std::vector<HandLoop>& more) {
  for (const HandLoop& loop : more) {
    if (!contains(loops, loop.dim, &HandLoop::dim)) loops.push_back(loop);
  }
}

}  // namespace

std::vector<HandGroup> hand_groups(const std::vector<OwnGroup>& groups, const Chain& chain) {
  std::size_t first = 0;
  return mapped(groups, [&](const OwnGroup& own) {
    const Chain part = chain.part(first, own.steps);
    first += own.steps;
    HandGroup group{std::ssize(part.steps)};
    set_loops(group, own.fusion.shared, part);
    group.resident = mapped(own.fusion.resident, [&](const StepTensor& place) { return part.name_of(place); });
    return group;
  });
}

std::vector<HandGroup> hand_groups(const Plan& plan, const Chain& chain) {
  return hand_groups(mapped(plan.groups, [](const Group& one) { return OwnGroup{one.mappings.size(), one.fusion}; }),
                     chain);
}

std::vector<HandGroup> covering(std::vector<HandGroup> groups, std::size_t steps) {
  auto left = static_cast<Count>(steps);
  for (HandGroup& group : groups) {
    group.steps = std::min(group.steps, left);
    left -= group.steps;
  }
  std::erase_if(groups, [](const HandGroup& group) { return group.steps == 0; });
  groups.resize(groups.size() + static_cast<std::size_t>(left));
  return groups;
}

std::vector<OwnGroup> own_groups(const std::vector<HandGroup>& groups, const Chain& chain, const Arch& arch) {
  std::size_t first = 0;
  return mapped(covering(groups, chain.steps.size()), [&](const HandGroup& group) {
    const Chain part = chain.part(first, static_cast<std::size_t>(group.steps));
    first += part.steps.size();
    return OwnGroup{part.steps.size(), fitted_fusion(group, part, arch)};
  });
}

Adaptation adaptation(const std::vector<HandGroup>& groups, const Chain& chain, const Arch& arch) {
  const std::vector<HandGroup> applied = hand_groups(own_groups(groups, chain, arch), chain);
  bool resized = false;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const HandGroup& entered = groups[i];
    if (entered.steps == 1) continue;
    if (i >= applied.size() || applied[i].steps != entered.steps) return Adaptation::left_out;
    for (const HandLoop& loop : entered.shared) {
      const auto now = std::ranges::find(applied[i].shared, loop.dim, &HandLoop::dim);
      if (loop.bound > 1 && now == applied[i].shared.end()) return Adaptation::left_out;
      resized = resized || (loop.bound > 1 && now->bound != loop.bound);
    }
    // With a cut, a group also remembers the tensors of its other half.
    if (groups.size() == 1 && applied[i].resident.size() < entered.resident.size()) return Adaptation::left_out;
  }
  return resized ? Adaptation::resized : Adaptation::none;
}

std::vector<Loop> offered_loops(const Fusion& fusion, const Chain& part) {
  std::vector<Loop> loops = fusion.shared;
  for (const std::vector<Dim>& thread : part.shareable()) {
    if (!contains(loops, thread[0], &Loop::dim)) loops.push_back({thread[0], 1});
  }
  return loops;
}

void set_loops(HandGroup& group, const std::vector<Loop>& loops, const Chain& part) {
  const std::vector<HandLoop> before = std::exchange(group.shared, mapped(loops, [&](const Loop& loop) {
                                                       const auto& [name, size] = part.steps[0].dims[loop.dim];
                                                       return HandLoop{name, loop.bound, size};
                                                     }));
  add_missing_loops(group.shared, before);
  group.shared.resize(std::min(group.shared.size(), max_steps * max_dims));
}

void toggle_cut(std::vector<HandGroup>& groups, std::size_t step) {
  auto group = groups.begin();
  auto head = static_cast<Count>(step) + 1;
  for (; head > group->steps; ++group) head -= group->steps;
  if (head < group->steps) {
    HandGroup tail = *group;
    tail.steps -= head;
    group->steps = head;
    groups.insert(group + 1, std::move(tail));
    return;
  }
  const HandGroup& next = *(group + 1);
  group->steps += next.steps;
  add_missing_loops(group->shared, next.shared);
  for (const std::string& name : next.resident) {
    if (!contains(group->resident, name)) group->resident.push_back(name);
  }
  groups.erase(group + 1);
}

}  // namespace loopnest::inline app
