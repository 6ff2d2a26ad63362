#include "app/transform/steps.hpp"

#include <algorithm>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t any_number = 64;

bool may_show_space(const State& state) {
  const std::vector<std::string>& panels = state.view.embed.panels;
  return state.page == "lessons" || panels.empty() || contains(panels, "transform.space");
}

TransformRequest request_of(const State& state) {
  TransformRequest request{state.transform.source, state.transform.steps};
  if (may_show_space(state)) request.space = state.view.transform.side;
  return request;
}

const TransformAnswer& whole_answer(App& app) {
  return app.answers().ask("transform", request_of(app.state()), Priority::headline);
}

std::vector<Count> sizes_in(std::string text) {
  for (char& letter : text) letter = letter == ',' || letter == 'x' || letter == '*' ? ' ' : letter;
  std::vector<Count> sizes;
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) sizes.push_back(whole_number(word).value_or(0));
  }
  if (sizes.empty() || std::ranges::min(sizes) < 1 || std::ranges::max(sizes) > max_size) {
    fail("typed_tile_sizes", "Write a whole number of at least 1, or one for each loop, as in 32 8");
  }
  return sizes;
}

Count factor_in(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::optional<Count> number = whole_number(text);
  if (!number || *number > max_size) fail("typed_factor", "Write a whole number, such as 2 or -1");
  return negative ? -*number : *number;
}

}  // namespace

std::optional<RefusedStep> refused_step(App& app) {
  constexpr std::string_view prefix = "steps[";
  const std::optional<Message>& error = whole_answer(app).error;
  if (!error || !error->path.starts_with(prefix)) return std::nullopt;
  const std::string_view rest = std::string_view(error->path).substr(prefix.size());
  const std::optional<Count> step = whole_number(rest.substr(0, rest.find(']')));
  if (!step || *step >= std::ssize(app.state().transform.steps)) return std::nullopt;
  return RefusedStep{static_cast<std::size_t>(*step), *error};
}

const TransformAnswer& transform_answer(App& app) {
  const std::optional<RefusedStep> refused = refused_step(app);
  if (!refused) return whole_answer(app);
  TransformRequest request = request_of(app.state());
  request.steps.resize(refused->step);
  return app.answers().ask("transform so far", request, Priority::headline);
}

std::vector<std::string> selected_loops(const TransformView& view, const TransformResult& result) {
  const std::vector<ScheduleLoop> loops = schedule_loops(result);
  return filtered(view.selected, [&](const std::string& id) { return contains(loops, id, &ScheduleLoop::id); });
}

void toggle_loops(TransformView& view, const TransformResult& result, const std::vector<std::string>& ids) {
  view.selected = selected_loops(view, result);
  std::size_t removed = 0;
  for (const std::string& id : ids) removed += std::erase(view.selected, id);
  if (removed == ids.size()) return;
  // A step on one loop moves the selection, where a step on several adds to it.
  if (loops_taken(view.op).most == 1) view.selected.clear();
  append(view.selected, ids);
}

LoopsTaken loops_taken(StepOp op) {
  if (op == StepOp::skew) return {2, 2};
  if (op == StepOp::interchange || op == StepOp::coalesce) return {2, any_number};
  if (op == StepOp::combine_bands) return {1, 2};
  if (op == StepOp::distribute || op == StepOp::split_band || op == StepOp::mark) return {1, 1};
  return {1, any_number};
}

std::string step_argument(const TransformView& view) {
  const bool takes = takes_by(view.op) || view.op == StepOp::tile || view.op == StepOp::mark;
  if (!takes) return {};
  if (!view.argument.empty()) return view.argument;
  if (view.op == StepOp::mark) return "simd";
  // Small enough to be seen in the iteration space.
  if (view.op == StepOp::tile) return "4";
  return view.op == StepOp::scale || view.op == StepOp::scale_down ? "2" : "1";
}

TransformStep planned_step(const TransformView& view, std::vector<std::string> loops) {
  TransformStep step{view.op, std::move(loops)};
  const std::string argument = ascii_punctuation(step_argument(view));
  if (step.op == StepOp::mark) step.text = step_argument(view);
  if (takes_by(step.op)) step.by = factor_in(trimmed(argument));
  if (step.op == StepOp::tile) step.sizes = sizes_in(argument);
  if (step.sizes.size() == 1) step.sizes.resize(step.loops.size(), Count{step.sizes.front()});
  return step;
}

}  // namespace loopnest::inline app
