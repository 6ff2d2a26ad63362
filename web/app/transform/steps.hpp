// The Transform page's answer, and the making of its next step.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/codec/transform.hpp"
#include "app/app.hpp"

namespace loopnest::inline app {

using TransformAnswer = Answer<TransformRequest>;

// With the iteration space, unless an embed leaves out its panel. Where a step cannot be applied at all, this is the
// answer for the steps before it.
const TransformAnswer& transform_answer(App& app);

struct RefusedStep {
  std::size_t step = 0;
  Message reason;
};

std::optional<RefusedStep> refused_step(App& app);

// Those of the view's that the result still has, in the order in which they were chosen.
std::vector<std::string> selected_loops(const TransformView& view, const TransformResult& result);
// Selects these loops or, if all of them are selected, lets them go.
void toggle_loops(TransformView& view, const TransformResult& result, const std::vector<std::string>& ids);

// How many loops a step can name.
struct LoopsTaken {
  std::size_t least = 1;
  std::size_t most = 1;
};

LoopsTaken loops_taken(StepOp op);

// The view's argument, or the usual one. Empty for a step that takes none.
std::string step_argument(const TransformView& view);

// The view's step on these loops. One tile size serves them all. Throws Error for an argument that it cannot read.
TransformStep planned_step(const TransformView& view, std::vector<std::string> loops);

}  // namespace loopnest::inline app
