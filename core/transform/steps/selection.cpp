#include "transform/steps/selection.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

void list_loops(TreeNode& parent, std::size_t depth, std::vector<TreePlace>& places) {
  for (std::size_t position = 0; position < parent.body.size(); ++position) {
    if (parent.body[position].statement) continue;
    places.push_back({&parent, position, depth});
    list_loops(parent.body[position], depth + 1, places);
  }
}

bool holds(const TreeNode& outer, const TreeNode& inner) {
  return std::ranges::any_of(outer.body,
                             [&](const TreeNode& child) { return &child == &inner || holds(child, inner); });
}

void check_count(const TransformStep& step) {
  const MessageArgs::value_type op{"op", std::string(step_op_names[static_cast<std::size_t>(step.op)])};
  const std::size_t count = step.loops.size();
  if (step.op == StepOp::skew && count != 2) fail("step_needs_two", "{op} takes two loops; name two", {op}, "loops");
  if ((step.op == StepOp::interchange || step.op == StepOp::coalesce) && count < 2) {
    fail("step_needs_several", "{op} takes two loops or more; name another", {op}, "loops");
  }
  if (count == 0) fail("step_needs_loop", "{op} names no loop; name one", {op}, "loops");
}

}  // namespace

std::optional<TreePlace> TreePlace::only_loop_inside() const {
  if (loop().body.size() != 1 || loop().body.front().statement) return std::nullopt;
  return TreePlace{&loop(), 0, depth + 1};
}

std::vector<TreePlace> select_loops(const TransformStep& step, Schedule& schedule) {
  check_count(step);
  std::vector<TreePlace> all;
  list_loops(schedule.root, 0, all);
  const auto ids = mapped(all, [](const TreePlace& place) { return place.loop().id; });
  std::vector<TreePlace> chosen;
  chosen.reserve(step.loops.size());
  for (const std::string& id : step.loops) {
    const std::string path = item_path("loops", chosen.size());
    const std::size_t found = index_of(ids, trimmed(id));
    if (found == ids.size()) {
      fail("unknown_loop", "There is no loop \"{loop}\" at this step; the loops are: {known}",
           {{"loop", excerpt(id)}, {"known", joined(ids)}}, path);
    }
    const TreePlace& place = all[found];
    if (std::ranges::any_of(chosen, [&](const TreePlace& other) { return &other.loop() == &place.loop(); })) {
      fail("step_loop_repeated", "The step names {loop} twice; name it once", {{"loop", ids[found]}}, path);
    }
    chosen.push_back(place);
  }
  return chosen;
}

std::vector<TreePlace> nested(std::vector<TreePlace> loops) {
  std::ranges::stable_sort(loops, {}, &TreePlace::depth);
  for (std::size_t at = 1; at < loops.size(); ++at) {
    if (holds(loops[at - 1].loop(), loops[at].loop())) continue;
    fail("loops_not_nested",
         "Neither of {first} and {second} is inside the other; choose loops of one nest, or fuse first",
         {{"first", loops[at - 1].loop().id}, {"second", loops[at].loop().id}}, "loops");
  }
  return loops;
}

std::vector<TreePlace> perfect_nest(const std::vector<TreePlace>& loops) {
  const std::vector<TreePlace> ordered = nested(loops);
  std::vector<TreePlace> nest{ordered.front()};
  while (nest.back().depth < ordered.back().depth) {
    const std::optional<TreePlace> next = nest.back().only_loop_inside();
    if (!next) {
      fail("nest_not_perfect",
           "{outer} holds more than the nest of {inner}; first distribute {outer}, or fuse the loops inside it",
           {{"outer", nest.back().loop().id}, {"inner", ordered.back().loop().id}}, "loops");
    }
    nest.push_back(*next);
  }
  return nest;
}

}  // namespace loopnest::inline transform::polyhedral
