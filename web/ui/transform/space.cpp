// The statement instances at a small size: where they lie, when they run, and what they depend on.

#include <numeric>

#include "app/transform/steps.hpp"
#include "ui/transform/panels.hpp"
#include "ui/transform/space_layout.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float picture_height = 280;
constexpr Count max_side = 64;
constexpr std::size_t most_keyed_statements = 8;
// When the playing began. Its place stays out of the State until it stops, and so out of the link.
constexpr const char* started_key = "space started";

std::string instance_at(const TransformResult& result, const IterationSpace& space, std::size_t point) {
  return instance_text({space.points[point].statement, space.points[point].iterators}, result);
}

void choices(Ui& ui, Column& column, App& app) {
  const TransformView& view = app.state().view.transform;
  const auto toggle = [&](const Box& box, const std::string& off, const std::string& on, bool TransformView::* flag,
                          bool on_first) {
    std::vector<Choice> pair{hinted_choice(ui, off, !(view.*flag)), hinted_choice(ui, on, view.*flag)};
    if (on_first) std::swap(pair[0], pair[1]);
    if (const auto pressed = segmented(ui, box, pair)) {
      app.edit([&](State& state) { state.view.transform.*flag = pair[*pressed].id == on; });
    }
  };
  const bool stacked = column.width < 330;
  const Box row = column.take(control_height, stacked ? 4 : 8);
  toggle(stacked ? row : cell(row, 0, 2, 8), "space.axes.source", "space.axes.new", &TransformView::new_axes, false);
  toggle(stacked ? column.take(control_height, 8) : cell(row, 1, 2, 8), "space.arrows.order",
         "space.arrows.dependences", &TransformView::arrows, true);
}

void size_stepper(Ui& ui, Box beside, App& app) {
  const Count side = app.state().view.transform.side;
  const std::string label = ui.text("space.side");
  const auto resize = [](State& state, Count wanted) {
    state.view.transform.side = wanted;
    state.view.transform.played.reset();
    state.view.transform.playing = false;
  };
  const int steps = stepper(ui, cut_right(beside, 92, 8),
                            {"space.side", label, std::to_string(side), ui.text("space.side.hint"), Align::centre},
                            editing(app, [&](State& state, const std::string& text) {
                              resize(state, parse_count(text, label, 1, max_side));
                            }));
  if (beside.width >= text_width(label, font::small))
    ui.draw.text(beside, label, font::small, ui.theme.muted, Align::right);
  constexpr auto stops = std::to_array<Count>({1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, max_side});
  if (steps != 0) app.edit([&](State& state) { resize(state, stepped(stops, side, steps)); });
}

// How many instances have run by now.
Count played_now(Ui& ui, const TransformView& view, Count count) {
  const Count from = std::min(view.played.value_or(count), count);
  if (!view.playing) return from;
  ui.request_frame();
  const double each_second = std::max(3.0, real(count) / 24);
  const double seconds = std::max(0.0, ui.seconds() - ui.recalled(started_key));
  return std::min(count, from + 1 + static_cast<Count>(seconds * each_second));
}

void transport(Ui& ui, Box row, App& app, Count played, Count count) {
  const bool playing = app.state().view.transform.playing;
  const auto go = [&](Count place, bool play) {
    app.edit([&](State& state) {
      state.view.transform.playing = play;
      state.view.transform.played = std::max<Count>(place, 0);
      if (place >= count) state.view.transform.played.reset();
    });
    ui.request_frame();
  };
  if (playing && played == count) go(count, false);
  if (arrow_button(ui, cut_left(row, 30, 4), named_choice(ui, "space.back"), -1)) go(played - 1, false);
  if (primary_button(ui, cut_left(row, 60, 4), {"space.play", ui.text(playing ? "replay.pause" : "replay.play")})) {
    ui.remember(started_key, static_cast<float>(ui.seconds()));
    go(played == count ? 0 : played, !playing);
  }
  if (arrow_button(ui, cut_left(row, 30, 8), named_choice(ui, "space.next"), 1))
    go(played == count ? 1 : played + 1, false);

  const std::string whole = grouped(count) + " / " + grouped(count);
  const std::string place = grouped(played) + " / " + grouped(count);
  ui.draw.text(cut_right(row, text_width(whole, font::small) + 2, 6), place, font::small, ui.theme.muted, Align::right);
  std::vector<Count> stops(static_cast<std::size_t>(count) + 1);
  std::iota(stops.begin(), stops.end(), 0);
  if (const auto stop = slider(ui, row, {"space.scrub", ui.text("space.scrub"), place}, stops, played))
    go(*stop, false);
}

void key(Ui& ui, Column& column, const SpaceScene& scene, std::optional<Colour> broken) {
  Legend legend(ui, column);
  const auto arrow = [&](const std::string& text, Colour colour, float stroke) {
    const Box box = legend.entry(text, 20);
    draw_arrow(ui, {box.x, centre(box).y}, {right(box), centre(box).y}, 0, 0, colour, stroke);
  };
  const std::size_t statements = scene.result.statements.size();
  for (std::size_t i = 0; statements > 1 && i < std::min(statements, most_keyed_statements); ++i) {
    ui.draw.dot(centre(legend.entry(statement_name(i), 10)), 5, statement_colour(ui.theme, scene.result, i));
  }
  if (!scene.arrows) arrow(ui.text("space.key.next"), faded(ui.theme.ink, 0.75F), 1.2F);
  if (scene.arrows && !scene.space.arrows.empty()) arrow(ui.text("space.key.kept"), faded(ui.theme.ink, 0.42F), 1.1F);
  if (scene.arrows && broken) arrow(ui.text("space.key.broken"), *broken, 2);
  if (std::ranges::any_of(scene.layout.seats, &SpaceSeat::tile)) {
    ui.draw.fill(middle(legend.entry(ui.text("space.key.tile"), 16), 12), faded(ui.theme.accent, 0.2F), 3);
  }
}

std::string size_note(const Ui& ui, const IterationSpace& space) {
  const MessageArgs args{{"sizes", equations(space.parameters)}, {"side", space.side}};
  if (space.parameters.empty()) return ui.text(space.cut ? "space.size.cut" : "space.size.whole", args);
  return ui.text(space.cut ? "space.size.both" : "space.size.at", args);
}

std::string story(const Ui& ui, const SpaceScene& scene, std::size_t point) {
  const IterationPoint& instance = scene.space.points[point];
  const std::vector<std::string> loops = loops_around(scene.result)[instance.statement];
  std::vector<std::string> values;
  values.reserve(loops.size());
  for (std::size_t depth = 0; depth < loops.size(); ++depth)
    values.push_back(loops[depth] + " = " + std::to_string(instance.time[depth]));
  std::string text = scene.result.statements[instance.statement].text + "\n" +
                     ui.text(values.empty() ? "space.point.bare" : "space.point",
                             {{"place", static_cast<Count>(point + 1)}, {"loops", joined(values)}});
  const auto early = std::ranges::find_if(
      scene.space.arrows, [&](const IterationArrow& arrow) { return arrow.to == point && arrow.from > point; });
  if (early == scene.space.arrows.end()) return text;
  return text + "\n" +
         ui.text("space.point.early", {{"other", instance_at(scene.result, scene.space, early->from)},
                                       {"place", static_cast<Count>(early->from + 1)}});
}

}  // namespace

void space_panel(Ui& ui, Column& column, App& app) {
  const std::string title = ui.text("panel.transform.space");
  size_stepper(ui, heading(ui, column, "space", title), app);
  field_errors(ui, column);
  choices(ui, column, app);
  const TransformAnswer::Solved* const solved = shown(ui, column, app, transform_answer(app), picture_height + 80);
  if (solved == nullptr || !solved->result.space) return;
  const TransformResult& result = solved->result;
  const IterationSpace& space = *solved->result.space;
  if (space.points.empty()) {
    paragraph(ui, column, "space.summary", ui.text("space.empty", {{"size", size_note(ui, space)}}));
    column.take(picture_height);
    return;
  }

  const TransformView& view = app.state().view.transform;
  const Count count = std::ssize(space.points);
  const Count played = played_now(ui, view, count);
  const SpaceLayout layout = space_layout(solved->request, result, space, view.new_axes);
  const SpaceScene scene{result, space, layout, static_cast<std::size_t>(played), view.arrows};
  std::optional<Colour> broken;
  for (const IterationArrow& arrow : space.arrows) {
    const Dependence& dependence = result.dependences[arrow.dependence];
    if (arrow.to < arrow.from && (!broken || !dependence.reduction)) broken = broken_colour(ui.theme, dependence);
  }
  const std::string summary =
      ui.text(broken || result.legal() ? "space.summary" : "space.summary.beyond", {{"size", size_note(ui, space)}});
  paragraph(ui, column, "space.summary", summary);
  column.y += 2;
  key(ui, column, scene, broken);
  column.y += 4;

  Box box = column.take_rest(picture_height + control_height + 4);
  const Box foot = cut_bottom(box, control_height, 4);
  const MessageArgs args{
      {"count", count}, {"played", played}, {"last", instance_at(result, space, scene.played - (played > 0 ? 1 : 0))}};
  const char* const state_id = played > 0 ? "space.picture" : "space.picture.start";
  describe_chart(
      ui, "space.picture", box, title,
      broken ? ui.text("space.picture.broken", {{"picture", ui.text(state_id, args)}}) : ui.text(state_id, args));
  if (const auto pointed = draw_space(ui, box, scene))
    ui.explain(instance_at(result, space, *pointed), story(ui, scene, *pointed));
  transport(ui, foot, app, played, count);
}

DataTable space_table(App& app) {
  const TransformAnswer& answer = transform_answer(app);
  if (!answer.current || !answer.last || !answer.last->result.space) return {};
  const TransformResult& result = answer.last->result;
  const IterationSpace& space = *result.space;
  DataTable table{"order", "statement", "instance"};
  for (std::size_t point = 0; point < space.points.size(); ++point) {
    table.row(static_cast<Count>(point + 1), statement_name(space.points[point].statement),
              instance_at(result, space, point));
  }
  return table;
}

}  // namespace loopnest::inline ui
