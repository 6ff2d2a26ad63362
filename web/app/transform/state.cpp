#include "app/transform/state.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "api/codec.hpp"
#include "api/codec/transform.hpp"
#include "app/navigation.hpp"
#include "app/pages.hpp"
#include "transform/examples.hpp"

namespace loopnest::inline app {
namespace {

Json encode_transform_question(const State& state) {
  return encode(TransformRequest{state.transform.source, state.transform.steps});
}

void decode_transform_question(const Field& request, State& state) {
  TransformRequest asked = decode_transform_request(request);
  state.transform = {std::move(asked.source), std::move(asked.steps)};
}

void add_transform_defaults(Json& request, const State& /*state*/) {
  set_default(request, {"source"}, std::ranges::find(nest_examples(), "stencil", &NestExample::name)->source);
}

constexpr auto transformed = [](auto& state) { return std::tie(state.transform, state.view.transform); };

}  // namespace

void open_nest(State& state, TransformState nest) {
  turn_unless_in_lesson(state, "transform");
  state.transform = std::move(nest);
  TransformView& view = state.view.transform;
  view.selected.clear();
  view.played.reset();
  view.playing = false;
}

PageRow transform_row() {
  return {.name = "transform",
          .questions = {{"transform", encode_transform_question, decode_transform_question, add_transform_defaults}},
          .parts = {{"transform", encode_transform_question, decode_transform_question, differ_in<&State::transform>}},
          .take_back = take_back<transformed>,
          .panel_ids =
              "transform.headline transform.examples transform.source transform.apply transform.steps transform.code "
              "transform.tree transform.space transform.dependences"};
}

}  // namespace loopnest::inline app
