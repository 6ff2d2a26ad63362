#include "app/transform_state.hpp"

#include <utility>

#include "api/codec.hpp"
#include "api/codec/transform.hpp"
#include "app/pages.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_selected = 64;
constexpr Count max_side = 64;

}  // namespace

void open_nest(State& state, TransformState nest) {
  turn_unless_in_lesson(state, "transform");
  state.transform = std::move(nest);
  TransformView& view = state.view.transform;
  view.selected.clear();
  view.played.reset();
  view.playing = false;
}

Json encode_transform_question(const State& state) {
  return encode(TransformRequest{state.transform.source, state.transform.steps});
}

void decode_transform_question(const Field& request, State& state) {
  TransformRequest asked = decode_transform_request(request);
  state.transform = {std::move(asked.source), std::move(asked.steps)};
}

Json encode(const TransformView& view) {
  const TransformView usual;
  Json json = Json::object();
  if (!view.selected.empty()) {
    json.set("selected", Json::array(view.selected, [](const std::string& id) { return Json(id); }));
  }
  if (view.op != usual.op) json.set("op", name_of(view.op, step_op_names));
  if (!view.argument.empty()) json.set("argument", view.argument);
  if (view.isl_text) json.set("isl_text", true);
  if (view.side != usual.side) json.set("side", view.side);
  if (view.played) json.set("played", *view.played);
  if (view.new_axes) json.set("new_axes", true);
  if (!view.arrows) json.set("arrows", false);
  return json;
}

TransformView decode_transform_view(const Field& field) {
  field.allow({"selected", "op", "argument", "isl_text", "side", "played", "new_axes", "arrows"});
  TransformView view;
  if (const auto selected = field.find("selected")) {
    for (const Field& id : selected->items(max_selected)) view.selected.push_back(id.text());
  }
  if (const auto op = field.find("op")) view.op = static_cast<StepOp>(op->choice(step_op_names));
  if (const auto argument = field.find("argument")) view.argument = argument->text();
  if (const auto isl_text = field.find("isl_text")) view.isl_text = isl_text->flag();
  if (const auto side = field.find("side")) view.side = side->whole(1, max_side);
  if (const auto played = field.find("played")) view.played = played->whole(0, max_size);
  if (const auto new_axes = field.find("new_axes")) view.new_axes = new_axes->flag();
  if (const auto arrows = field.find("arrows")) view.arrows = arrows->flag();
  return view;
}

}  // namespace loopnest::inline app
