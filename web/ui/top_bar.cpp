#include <cmath>
#include <numbers>

#include "app/navigation.hpp"
#include "app/pages.hpp"
#include "app/saved/saved_state.hpp"
#include "base/lists.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/page.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float icon_width = 32;
constexpr float progress_width = 38;  // the least: its button alone
constexpr float narrow_width = 640;   // below this, the controls close up
constexpr float named_width = 900;    // below this, the name gives way to the pages

// Three nested loops, in the tensors' colours.
void logo(Ui& ui, const Box& box) {
  float indent = 0;
  Box rest = middle(box, 18);
  for (const Colour colour : {ui.theme.inputs[0], ui.theme.inputs[1], ui.theme.output}) {
    Box line = cut_top(rest, 4, 3);
    cut_left(line, indent);
    ui.draw.fill(line, colour, 2);
    indent += 6;
  }
}

Point on_circle(Point at, float radius, float turns) {
  const float angle = 2 * std::numbers::pi_v<float> * turns;
  return {at.x + radius * std::cos(angle), at.y + radius * std::sin(angle)};
}

void theme_button(Ui& ui, const Box& box, App& app) {
  const bool dark = is_dark(app.state().view, app.host());
  const Point at = centre(box);
  const auto sun = [&](Colour ink, Colour /*ground*/) {
    ui.draw.dot(at, 4, ink);
    for (int ray = 0; ray < 8; ++ray) {
      const float turns = static_cast<float>(ray) / 8;
      ui.draw.line({on_circle(at, 6, turns), on_circle(at, 9, turns)}, ink, 1.5F);
    }
  };
  const auto moon = [&](Colour ink, Colour ground) {
    ui.draw.dot(at, 8, ink);
    ui.draw.dot({at.x + 4, at.y - 4}, 7, ground);
  };
  if (dark ? icon_button(ui, box, {"theme", ui.text("theme.light")}, sun)
           : icon_button(ui, box, {"theme", ui.text("theme.dark")}, moon)) {
    app.edit([&](State& state) { state.view.theme = dark ? ThemeChoice::light : ThemeChoice::dark; });
  }
}

// It names the other language in that language, which is what its readers look for.
void language_button(Ui& ui, const Box& box, App& app) {
  const auto name = [&](Colour ink, Colour /*ground*/) {
    ui.draw.text(box, ui.text("language.other"), font::strong, ink, Align::centre);
  };
  if (icon_button(ui, box, {"language", ui.text("language.switch")}, name)) {
    app.edit([&](State& state) { state.view.language = ui.language() == "zh" ? "en" : "zh"; });
  }
}

// An arrow that turns back to the left where `side` is -1, and to the right where it is 1.
bool history_button(Ui& ui, const Box& box, const std::string& id, float side, bool possible) {
  return icon_button(ui, box, {.id = id, .label = ui.text(id), .disabled = !possible, .repeats = true},
                     [&](Colour ink, Colour /*ground*/) {
                       const auto at = [&](Point from) {
                         return Point{centre(box).x + side * from.x, centre(box).y + from.y};
                       };
                       std::vector<Point> shaft{at({7, -3})};
                       for (int step = 0; step <= 8; ++step) {
                         shaft.push_back(at(on_circle({-2, 1.5F}, 4.5F, 0.75F - static_cast<float>(step) / 16)));
                       }
                       shaft.push_back(at({3, 6}));
                       ui.draw.line(shaft, ink, 1.6F);
                       ui.draw.line({at({3, -7}), at({7, -3}), at({3, 1})}, ink, 1.6F);
                     });
}

// Tabs, or a list where they do not fit.
void page_choice(Ui& ui, const Box& bar, Box& row, App& app) {
  const auto choices = choices_of(ui, "page.", page_names(), index_of(page_names(), app.state().page));
  const float room = row.width - (bar.width < narrow_width ? 0 : progress_width);
  std::optional<std::size_t> pressed;
  if (labels_width(choices, font::strong, 10) <= room) {
    const Box place = cut_left(row, std::min(room, labels_width(choices, font::strong, 28)), 10);
    const Box box{place.x, bar.y, place.width, bar.height};
    ui.group({.id = "pages", .label = ui.text("pages"), .box = box}, [&] { pressed = tabs(ui, box, choices); });
  } else {
    pressed = select(ui, cut_left(row, std::min(row.width - 4, 140.0F), 10), "pages", ui.text("pages"), choices, {});
  }
  if (!pressed || choices[*pressed].selected) return;
  app.edit([&](State& state) {
    turn_to(state, page_names().at(*pressed));
    // A lesson's challenge hides the optimum only while the lesson is open.
    state.view.practice.homework = false;
  });
}

// At the right of `room`. Says whether there is anything to show.
bool progress(Ui& ui, const Box& bar, Box room, App& app) {
  Answers& answers = app.answers();
  const std::optional<double> fraction = answers.slow_progress();
  if (!fraction && !answers.any_stopped()) return false;
  const std::string id = fraction ? "progress.stop" : "progress.resume";
  const Choice choice = named_choice(ui, id);
  const auto sign = [&](Colour /*ink*/, Colour /*ground*/) {
    const auto [x, y] = centre(room);
    if (fraction) ui.draw.fill({x - 5, y - 5, 10, 10}, ui.theme.accent, 2);
    if (!fraction) ui.draw.polygon({{x - 4, y - 6}, {x + 6, y}, {x - 4, y + 6}}, ui.theme.accent);
  };
  const bool roomy = room.width >= button_width(choice.label) + 50;
  if (roomy ? right_button(ui, room, choice, 10) : icon_button(ui, room, choice, sign)) {
    fraction ? answers.stop() : answers.resume();
  }
  if (!fraction) return true;
  const std::string done = std::to_string(static_cast<int>(*fraction * 100)) + "%";
  const std::string sentence = ui.text("progress.searching", {{"percent", done}});
  const bool fits = text_width(sentence, font::small) <= room.width;
  if (roomy) ui.draw.text(room, fits ? sentence : done, font::small, ui.theme.muted, Align::right);
  const Box line{bar.x, bottom(bar) - 2, bar.width, 2};
  ui.record({.id = "progress", .value = sentence, .box = roomy ? room : line});
  ui.draw.fill({line.x, line.y, line.width * static_cast<float>(*fraction), line.height}, ui.theme.accent);
  return true;
}

void brand(Ui& ui, Box& row, Font font, bool named) {
  const std::string name = ui.text("app.name");
  Box box = cut_left(row, named ? 31 + text_width(name, font) : 22, named ? 14 : 6);
  ui.record({.id = "app.name", .role = Role::heading, .label = name, .box = box});
  logo(ui, cut_left(box, 22, 9));
  if (named) ui.draw.text(box, name, font, ui.theme.ink);
}

}  // namespace

bool is_dark(const View& view, const Host& host) {
  return view.theme == ThemeChoice::system ? host.prefers_dark() : view.theme == ThemeChoice::dark;
}

void top_bar(Ui& ui, const Box& box, App& app, ShareDialog& share) {
  ui.draw.fill(box, ui.theme.card);
  ui.draw.horizontal(box.x, right(box), bottom(box) - 1, ui.theme.rule);
  const bool narrow = box.width < narrow_width;
  const float gap = narrow ? 0 : 4;
  Box row = middle(inset(box, narrow ? 10 : 16, 0), 30);
  const Box share_box = cut_right(row, button_width(ui.text("share")), 4 + gap);
  const Box theme_box = cut_right(row, icon_width, gap);
  const Box language_box = cut_right(row, icon_width + 6, 3 * gap);
  const Box redo_box = cut_right(row, icon_width);
  const Box undo_box = cut_right(row, icon_width, 2 * gap);

  // On a phone, slow work takes the logo's place.
  if (narrow && progress(ui, box, {row.x, row.y, 28, row.height}, app)) {
    cut_left(row, 28);
  } else {
    brand(ui, row, font::brand, box.width >= named_width);
  }
  // The other pages would show a student the optimum.
  if (!is_homework(app.state())) page_choice(ui, box, row, app);
  const std::string tagline = ui.text("tagline." + app.state().page);
  if (text_width(tagline, font::small) + 210 < row.width) {
    ui.draw.vertical(cut_left(row, 18).x, row.y + 6, bottom(row) - 6, ui.theme.rule);
    ui.draw.text(row, tagline, font::small, ui.theme.muted);
  }
  if (!narrow) progress(ui, box, row, app);

  if (history_button(ui, undo_box, "undo", -1, app.can_undo())) app.undo();
  if (history_button(ui, redo_box, "redo", 1, app.can_redo())) app.redo();
  language_button(ui, language_box, app);
  theme_button(ui, theme_box, app);
  share.draw(ui, share_box, app);
}

void embed_bar(Ui& ui, const Box& box, App& app) {
  ui.draw.fill(box, ui.theme.card);
  ui.draw.horizontal(box.x, right(box), box.y, ui.theme.rule);
  Box row = middle(inset(box, 10, 0), 26);
  brand(ui, row, font::small_strong, false);
  const std::string label = ui.text("embed.open");
  const Box link = cut_right(row, text_width(label, font::small) + 30, control_gap);
  // A frame of a fixed height may end just where a panel does, and so look complete.
  if (const std::string& area = ui.overflowing(); !area.empty()) {
    const Choice more{.id = "embed.more", .label = ui.text("embed.more"), .selected = true, .repeats = true};
    if (left_button(ui, row, more, control_gap)) ui.page_down(area);
  }
  progress(ui, box, row, app);
  const auto paint = [&](Colour /*ink*/, Colour /*ground*/) {
    Box rest = inset(link, 6, 0);
    const auto [x, y] = centre(cut_right(rest, 12));
    ui.draw.text(rest, label, font::small, ui.theme.accent);
    ui.draw.line({{x - 3.5F, y + 3.5F}, {x + 3.5F, y - 3.5F}}, ui.theme.accent, 1.3F);
    ui.draw.line({{x - 2, y - 3.5F}, {x + 3.5F, y - 3.5F}, {x + 3.5F, y + 2}}, ui.theme.accent, 1.3F);
  };
  if (icon_button(ui, link, {"embed.open", label}, paint)) {
    State whole = app.state();
    whole.view.embed = {};
    app.host().open_page(link_fragment(whole));
  }
}

}  // namespace loopnest::inline ui
