#include "ui/explore/headline_tools.hpp"

#include <algorithm>
#include <vector>

#include "base/names.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float tool_height = 24;

float switch_width(const Ui& ui, const Practice& practice) {
  if (practice.homework || !(practice.mapping || practice.show_own)) return 0;
  return text_width(ui.text("show.best") + ui.text("show.own"), font::small_strong) + 40;
}

float pin_width(const Ui& ui) {
  return std::max(button_width(ui.text("pin")), button_width(ui.text("pin.remove"))) - 6;
}

void pin_button(Ui& ui, const Box& box, App& app) {
  const bool pinned = app.state().view.practice.pin.has_value();
  const Choice choice{"pin", ui.text(pinned ? "pin.remove" : "pin"), pinned, pinned ? "" : ui.text("pin.hint")};
  if (!button(ui, box, choice)) return;
  const auto& shown = *app.shown().last;
  app.edit([&](State& state) {
    state.view.practice.pin = {shown.request, without_unit_loops(shown.result.best.mapping)};
    if (pinned) state.view.practice.pin.reset();
  });
}

}  // namespace

float tools_width(const Ui& ui, App& app, bool stacked) {
  const float choice = switch_width(ui, app.state().view.practice);
  return stacked || choice == 0 ? std::max(choice, pin_width(ui)) : choice + control_gap + pin_width(ui);
}

void headline_tools(Ui& ui, Box box, App& app, bool stacked) {
  if (const float width = switch_width(ui, app.state().view.practice); width > 0) {
    const Box place = stacked ? cut_top(box, box.height / 2) : cut_left(box, width, control_gap);
    const std::vector<Choice> choices{hinted_choice(ui, "show.best", !app.showing_own()),
                                      hinted_choice(ui, "show.own", app.showing_own())};
    if (const auto pressed = segmented(ui, middle(place, tool_height + 2), choices)) {
      app.edit([&](State& state) { state.view.practice.show_own = *pressed == 1; });
    }
  }
  pin_button(ui, middle(box, tool_height), app);
}

void pin_note(Ui& ui, const Box& box, const Solution& pin) {
  const auto& [workload, arch, dataflow, options] = pin.request;
  const std::string mapping = mapping_text(pin.mapping, workload, arch);
  std::vector<std::string> lines{statement(workload), equations(workload.dims)};
  for (const Level& level : arch.levels) {
    if (level.bytes) lines.push_back(level.name + " " + bytes_text(*level.bytes));
    if (level.has_array()) lines.push_back(ui.text("array") + " " + grouped(level.rows) + " × " + grouped(level.cols));
  }
  const std::string text = ui.text("pin.note", {{"mapping", mapping}});
  ui.record({.id = "pin.note", .value = text, .box = box, .hint = joined(lines, "\n")});
  ui.draw.text(box, text, font::small, ui.theme().muted);
  if (ui.pointing(box)) ui.explain(text, joined(lines, "\n"));
}

}  // namespace loopnest::inline ui
