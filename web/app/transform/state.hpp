// The Transform page's part of the State.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "transform/steps/step.hpp"

namespace loopnest::inline app {

struct State;

// What the page asks.
struct TransformState {
  std::string source;
  std::vector<TransformStep> steps;
  bool operator==(const TransformState&) const = default;
};

// How the answer is looked at.
struct TransformView {
  std::vector<std::string> selected;  // loops, by id
  StepOp op = StepOp::tile;           // the step that is being made,
  std::string argument;               // and its sizes, factor or text as typed; the usual one if empty
  bool isl_text = false;              // the tree is shown as isl writes it
  Count side = 6;                     // the iteration space has about this many values of each loop
  std::optional<Count> played;        // how many of its instances have run; all of them if absent
  bool playing = false;               // no link holds this
  bool new_axes = false;              // its axes are the loops after the steps, and not the source's
  bool arrows = true;
  bool operator==(const TransformView&) const = default;
};

void list_fields(TransformView& view, auto& field) {
  field("selected", view.selected, {.most = 64});
  field("op", view.op, {.names = step_op_names});
  field("argument", view.argument);
  field("isl_text", view.isl_text);
  field("side", view.side, {.range = {1, 64}});
  field("played", view.played, {.range = {0, max_size}});
  field("new_axes", view.new_axes);
  field("arrows", view.arrows);
}

// Turns to the Transform page, unless a lesson is open, with this nest and these steps.
void open_nest(State& state, TransformState nest);

}  // namespace loopnest::inline app
