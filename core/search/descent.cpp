#include "search/descent.hpp"

#include <algorithm>

namespace loopnest::inline search {

Descent::Descent(Space space, SearchGoal& goal, double margin, std::size_t table_cells)
    : problem_(std::move(space), table_cells), goal_(goal), margin_(margin) {
  frames_.resize(arrays_.steps() + (problem_.space.levels * (problem_.space.dims + 1)));
  taken_.resize(frames_.size());
  descend(std::nullopt);
}

bool Descent::worth_trying(const Cost& bound) {
  if (goal_.improved_by(bound, margin_)) return true;
  passed_over_ = std::min(passed_over_, goal_.rank(bound).first);
  return false;
}

void Descent::descend(std::optional<LoopTree::Step> step) {
  Frame& frame = frames_[depth_];
  if (depth_ < arrays_.steps()) {
    arrays_.list_choices(depth_, frame.choices);
  } else {
    frame.step = step ? *step : loops_.start(arrays_.spread());
    loops_.list_choices(frame.step, frame.choices);
  }
  problem_.work += problem_.tiles.take_work();
  std::erase_if(frame.choices, [&](const Branch& choice) { return !worth_trying(choice.bound); });
  if (frame.choices.empty()) return;
  // A total order, so that every library's sort agrees. Among equal bounds the larger factor comes first.
  std::ranges::sort(frame.choices, std::greater{},
                    [&](const Branch& choice) { return std::pair(goal_.rank(choice.bound), -choice.value); });
  ++depth_;
}

// The search's own arithmetic only ever rules mappings out. What it keeps is evaluated by the plain model.
void Descent::offer(Count last_value) {
  const Mapping mapping = loops_.completed(arrays_.spatial_loops(), last_value);
  const SearchRequest& request = problem_.space.request;
  problem_.work += 200 * static_cast<Count>(mapping.size());
  if (padded_macs(flatten(mapping)) > max_macs) return;
  Evaluation found = evaluate(request.workload, request.arch, mapping);
  if (witness_) witness_(found, std::span(taken_).first(depth_));
  goal_.offer(std::move(found));
}

void Descent::step() {
  Frame& frame = frames_[depth_ - 1];
  ++problem_.work;
  if (frame.choices.empty()) {
    --depth_;
    return;
  }
  const Branch choice = frame.choices.back();
  frame.choices.pop_back();
  if (!worth_trying(choice.bound)) return;
  taken_[depth_ - 1] = choice.bound;
  if (depth_ <= arrays_.steps()) {
    arrays_.take(depth_ - 1, choice.value);
    descend(std::nullopt);
  } else if (loops_.is_last(frame.step)) {
    offer(choice.value);
  } else if (const auto next = loops_.take(frame.step, choice.value)) {
    descend(next);
  }
}

double Descent::lower_bound() const {
  double least = passed_over_;
  for (std::size_t i = 0; i < depth_; ++i) {
    if (!frames_[i].choices.empty()) least = std::min(least, goal_.rank(frames_[i].choices.back().bound).first);
  }
  return least;
}

}  // namespace loopnest::inline search
