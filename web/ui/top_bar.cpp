#include <cmath>
#include <numbers>

#include "app/link.hpp"
#include "app/numbers.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/page.hpp"

namespace loopnest {
namespace {

constexpr double copied_seconds = 1.6;

// Three nested loops, in the tensors' colours.
void logo(Ui& ui, const Box& box) {
  const Theme& theme = ui.theme();
  float indent = 0;
  Box rest = middle(box, 18);
  for (const Colour colour : {theme.inputs[0], theme.inputs[1], theme.output}) {
    Box line = cut_top(rest, 4, 3);
    cut_left(line, indent);
    ui.draw.fill(line, colour, 2);
    indent += 6;
  }
}

void theme_button(Ui& ui, const Box& box, App& app) {
  const Theme& theme = ui.theme();
  const bool dark = is_dark(app.state().view, app.host());
  const std::string label = ui.text(dark ? "theme.light" : "theme.dark");
  const Response response = ui.control({.id = "theme", .role = Role::button, .label = label, .box = box});
  const Colour ground = response.hovered ? theme.well : theme.card;
  ui.draw.fill(box, ground, control_radius);
  const Point at = centre(box);
  if (dark) {
    ui.draw.dot(at, 4, theme.muted);
    for (int ray = 0; ray < 8; ++ray) {
      const float angle = static_cast<float>(ray) * std::numbers::pi_v<float> / 4;
      const auto out = [&](float by) { return Point{at.x + by * std::cos(angle), at.y + by * std::sin(angle)}; };
      ui.draw.line({out(6), out(9)}, theme.muted, 1.5F);
    }
  } else {
    ui.draw.dot(at, 8, theme.muted);
    ui.draw.dot({at.x + 4, at.y - 4}, 7, ground);
  }
  if (response.hovered) ui.explain({}, label);
  if (response.pressed)
    app.edit([&](State& state) { state.view.theme = dark ? ThemeChoice::light : ThemeChoice::dark; });
}

void share_button(Ui& ui, const Box& box, App& app) {
  const bool copied = ui.seconds() < ui.recalled("share.until");
  if (copied) {
    ui.request_frame();
    ui.record({.id = "share.done", .role = Role::status, .value = ui.text("share.copied"), .box = box});
  }
  if (primary_button(ui, box, {"share", ui.text(copied ? "share.copied" : "share"), false, ui.text("share.hint")})) {
    app.host().copy_text(app.host().link_to(link_fragment(app.state())));
    ui.remember("share.until", static_cast<float>(ui.seconds() + copied_seconds));
  }
}

void progress(Ui& ui, const Box& bar, Box room, App& app) {
  Answers& answers = app.answers();
  const std::optional<double> fraction = answers.slow_progress();
  if (!fraction && !answers.any_stopped()) return;
  const std::string label = ui.text(fraction ? "progress.stop" : "progress.resume");
  if (button(ui, cut_right(room, button_width(label), 10), {fraction ? "progress.stop" : "progress.resume", label})) {
    fraction ? answers.stop() : answers.resume();
  }
  if (!fraction) return;
  const std::string done = std::to_string(static_cast<int>(*fraction * 100)) + "%";
  const std::string sentence = ui.text("progress.searching", {{"percent", done}});
  const bool fits = text_width(sentence, font::small) <= room.width;
  ui.draw.text(room, fits ? sentence : done, font::small, ui.theme().muted, Align::right);
  ui.record({.id = "progress", .value = sentence, .box = room});
  ui.draw.fill({bar.x, bottom(bar) - 2, bar.width * static_cast<float>(*fraction), 2}, ui.theme().accent);
}

}  // namespace

bool is_dark(const View& view, const Host& host) {
  return view.theme == ThemeChoice::system ? host.prefers_dark() : view.theme == ThemeChoice::dark;
}

void top_bar(Ui& ui, const Box& box, App& app) {
  const Theme& theme = ui.theme();
  ui.draw.fill(box, theme.card);
  ui.draw.horizontal(box.x, right(box), bottom(box) - 1, theme.rule);
  Box row = middle(inset(box, 16, 0), 30);
  logo(ui, cut_left(row, 22, 9));
  const std::string name = ui.text("app.name");
  const float name_width = ui.draw.text(row, name, font::brand, theme.ink);
  ui.record({.id = "app.name", .role = Role::heading, .label = name, .box = cut_left(row, name_width, 16)});

  const Box share = cut_right(row, button_width(ui.text("share.copied")) + 2, 6);
  const Box theme_box = cut_right(row, 32, 6);
  const std::string tagline = ui.text("app.tagline");
  if (text_width(tagline, font::body) + 190 < row.width) {
    ui.draw.text(Point{row.x, centre(row).y + 2}, tagline, font::body, theme.muted);
  }
  progress(ui, box, row, app);
  theme_button(ui, theme_box, app);
  share_button(ui, share, app);
}

}  // namespace loopnest
