// The steps that change only the tree, and nothing that a loop counts: fuse, distribute, split_band, combine_bands,
// mark.
#include <algorithm>
#include <iterator>

#include "base/lists.hpp"
#include "transform/steps/steps.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

constexpr std::size_t max_mark_bytes = 200;

auto iterator_to(const TreePlace& place) {
  return place.parent->body.begin() + static_cast<std::ptrdiff_t>(place.position);
}

void fuse(std::vector<TreePlace> loops) {
  std::ranges::stable_sort(loops, {}, &TreePlace::position);
  const TreePlace first = loops.front();
  std::vector<TreeNode>& siblings = first.parent->body;
  if (loops.size() == 1) {
    if (first.position + 1 == siblings.size() || siblings[first.position + 1].statement) {
      fail("fuse_nothing", "No loop follows {loop} directly, so there is none to fuse it with",
           {{"loop", first.loop().id}}, "loops");
    }
    loops.push_back({first.parent, first.position + 1, first.depth});
  }
  for (std::size_t at = 1; at < loops.size(); ++at) {
    if (loops[at].parent == first.parent && loops[at].position == first.position + at) continue;
    fail("fuse_apart",
         "{first} and {second} do not follow each other in one body; first fuse the loops around or between them",
         {{"first", loops[at - 1].loop().id}, {"second", loops[at].loop().id}}, "loops");
  }
  TreeNode& fused = first.loop();
  for (TreeNode& inside : fused.body) inside.joined = false;
  for (std::size_t at = 1; at < loops.size(); ++at) {
    TreeNode& other = loops[at].loop();
    for (TreeNode& inside : other.body) {
      inside.joined = false;
      fused.body.push_back(std::move(inside));
    }
    for (std::string& mark : other.marks) {
      if (!contains(fused.marks, mark)) fused.marks.push_back(std::move(mark));
    }
  }
  siblings.erase(iterator_to(first) + 1, iterator_to(loops.back()) + 1);
}

// Each part of the first body with several gets its own copy of the loops from this one down to that body.
std::vector<std::string> distribute(const TreePlace& top, Schedule& schedule) {
  std::vector<TreePlace> nest{top};
  while (const auto next = nest.back().only_loop_inside()) nest.push_back(*next);
  if (nest.back().loop().body.size() == 1) {
    fail("distribute_nothing", "{loop} holds only one statement, so there is nothing to distribute it over",
         {{"loop", top.loop().id}}, "loops");
  }
  std::vector<std::string> made;
  std::vector<TreeNode> copies;
  copies.reserve(nest.back().loop().body.size());
  for (TreeNode& part : nest.back().loop().body) {
    TreeNode* node = &copies.emplace_back();
    for (const TreePlace& place : nest) {
      const TreeNode& loop = place.loop();
      *node = {.id = copies.size() == 1 ? loop.id : made.emplace_back(schedule.fresh_id(loop.id, "_")),
               .joined = loop.joined && place.depth > top.depth,
               .marks = loop.marks};
      node = &node->body.emplace_back();
    }
    *node = std::move(part);
  }
  std::vector<TreeNode>& siblings = top.parent->body;
  siblings.insert(siblings.erase(iterator_to(top)), std::make_move_iterator(copies.begin()),
                  std::make_move_iterator(copies.end()));
  return made;
}

// The band breaks above the innermost loop named or, if that loop is its first, below it.
void split_band(const std::vector<TreePlace>& loops) {
  const TreePlace named_loop = nested(loops).back();
  const std::optional<TreePlace> place =
      named_loop.loop().continues_band() ? named_loop : named_loop.only_loop_inside();
  if (!place || !place->loop().continues_band()) {
    fail("split_nothing", "{loop} is alone in its band, so there is nothing to split; combine_bands makes a longer one",
         {{"loop", named_loop.loop().id}}, "loops");
  }
  place->loop().joined = false;
}

void combine_bands(std::vector<TreePlace> loops) {
  if (loops.size() == 1) {
    std::optional<TreePlace> next = loops.front().only_loop_inside();
    while (next && next->loop().continues_band()) next = next->only_loop_inside();
    if (!next) {
      fail("combine_nothing",
           "No band stands alone inside that of {loop}; first distribute it, or fuse the loops inside it",
           {{"loop", loops.front().loop().id}}, "loops");
    }
    loops.push_back(*next);
  }
  const std::vector<TreePlace> nest = perfect_nest(loops);
  for (std::size_t at = 1; at < nest.size(); ++at) {
    TreeNode& loop = nest[at].loop();
    if (!loop.marks.empty()) {
      fail("combine_marked", "A mark stands above {loop}; combine the bands before marking", {{"loop", loop.id}},
           "loops");
    }
    loop.joined = true;
  }
}

void mark(const std::vector<TreePlace>& loops, const std::string& text) {
  if (text.size() > max_mark_bytes || std::ranges::any_of(text, [](char c) { return c >= 0 && c < ' '; })) {
    fail("mark_text", "A mark is one line of at most {max} bytes; shorten it", {{"max", Count{max_mark_bytes}}},
         "text");
  }
  for (const TreePlace& place : loops) place.loop().marks.push_back(text.empty() ? "mark" : text);
}

}  // namespace

std::vector<std::string> regroup(const TransformStep& step, const std::vector<TreePlace>& loops, Schedule& schedule) {
  if (step.op == StepOp::distribute) return distribute(perfect_nest(loops).front(), schedule);
  if (step.op == StepOp::fuse) fuse(loops);
  if (step.op == StepOp::split_band) split_band(loops);
  if (step.op == StepOp::combine_bands) combine_bands(loops);
  if (step.op == StepOp::mark) mark(loops, step.text);
  return {};
}

}  // namespace loopnest::inline transform::polyhedral
