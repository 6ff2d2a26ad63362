#include "ui/page.hpp"

#include <optional>
#include <span>

#include "ui/parts/common.hpp"
#include "ui/sheet.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float pinning_height = 600;  // from here on, there is room to keep the headline in sight
constexpr float widest_results = 1560;
constexpr float tab_height = 42;

Panels panels_at(std::initializer_list<Place> places, const State& state) {
  Panels found;
  for (const Panel& panel : panels(state.page)) {
    if (contains(places, panel.place) && panel.shown_in(state)) found.push_back(&panel);
  }
  return found;
}

void draw_panel(Ui& ui, Column& column, App& app, const Panel& panel) {
  const std::string id = "panel." + panel.id;
  const float top = column.y;
  const auto body = [&] {
    panel.draw(ui, column, app);
    ui.draw.set_opacity(1);
  };
  const bool controls = panel.place == Place::question || panel.place == Place::settings ||
                        (panel.tab == "machine" && panel.id != "hierarchy");
  ui.group({.id = id, .label = ui.text(id), .box = {column.x, top, column.width, ui.recalled(id)}},
           [&] { controls ? ui.problem_controls(body) : with_export_menu(ui, column, app, panel, body); });
  ui.remember(id, column.y - top);
}

// Side by side and equally tall, each on a card if `carded`.
void draw_row(Ui& ui, Column& column, App& app, std::span<const Panel* const> row, bool carded, float floor) {
  const float pad_x = carded ? card_pad_x : 0;
  const float pad_y = carded ? card_pad_y : 0;
  const float between = carded ? card_gap : 32;
  float total = 0;
  float height = 0;
  for (const Panel* panel : row) {
    total += panel->width;
    height = std::max(height, ui.recalled("panel." + panel->id) + 2 * pad_y);
  }
  Box rest = column.take(height);
  rest.height = std::max(height, floor - rest.y);
  const float room = rest.width - between * static_cast<float>(row.size() - 1);
  for (const Panel* panel : row) {
    const Box box = cut_left(rest, std::floor(room * panel->width / total), between);
    if (carded) card(ui, box);
    Column inside{box.x + pad_x, box.y + pad_y, box.width - 2 * pad_x, bottom(box) - pad_y};
    draw_panel(ui, inside, app, *panel);
  }
}

// In as many rows as it takes. The last may stretch to the column's floor.
void draw_rows(Ui& ui, Column& column, App& app, std::span<const Panel* const> rest, bool carded) {
  while (!rest.empty()) {
    std::size_t count = 1;
    for (float used = rest[0]->width; count < rest.size(); ++count) {
      used += rest[count]->width + 32;
      if (used > column.width) break;
    }
    draw_row(ui, column, app, rest.first(count), carded, count == rest.size() && !carded ? column.floor : 0);
    rest = rest.subspan(count);
    if (!rest.empty()) column.y += card_gap;
  }
}

// In as few rows as hold them, with about as many in each.
std::optional<std::size_t> tab_rows(Ui& ui, Column& column, const std::vector<Choice>& choices) {
  const float rows = std::ceil(labels_width(choices, font::strong, 12) / std::max(column.width, 200.0F));
  const auto per_row = static_cast<std::size_t>(std::ceil(static_cast<float>(choices.size()) / rows));
  std::optional<std::size_t> pressed;
  ui.group({.id = "tabs", .label = ui.text("tabs"), .box = {column.x, column.y, column.width, rows * tab_height}}, [&] {
    for (std::size_t first = 0; first < choices.size(); first += per_row) {
      const auto row = std::span(choices).subspan(first, std::min(per_row, choices.size() - first));
      if (const auto index = tabs(ui, column.take(tab_height), {row.begin(), row.end()})) pressed = first + *index;
    }
  });
  return pressed;
}

void tabbed_card(Ui& ui, Column& column, App& app) {
  Panels shown = panels_at({Place::tab}, app.state());
  if (shown.empty()) return;
  std::vector<std::string> names;
  for (const Panel* panel : shown) {
    if (!contains(names, panel->tab)) names.push_back(panel->tab);
  }
  const std::string current = contains(names, app.state().view.tab) ? app.state().view.tab : names.front();
  std::erase_if(shown, [&](const Panel* panel) { return panel->tab != current; });
  const auto choices =
      mapped(names, [&](const std::string& name) { return named_choice(ui, "tab." + name, name == current); });

  // It reaches the bottom of the window, unless that is so far that its charts would be drawn out.
  const float natural = ui.recalled("tabs");
  const Box box{column.x, column.y, column.width, std::clamp(column.floor - column.y, natural, natural + 220)};
  card(ui, box);
  Column bar{box.x + 3, box.y, box.width - 6};
  if (const auto pressed = tab_rows(ui, bar, choices)) {
    app.edit([&](State& state) { state.view.tab = names[*pressed]; });
  }
  ui.draw.horizontal(box.x, right(box), bar.y, ui.theme.rule);
  Column inside{box.x + card_pad_x, bar.y + 8, box.width - 2 * card_pad_x, bottom(box) - card_pad_y};
  draw_rows(ui, inside, app, shown, false);
  ui.remember("tabs", inside.y + card_pad_y - box.y);
  column.y += natural;
}

void controls(Ui& ui, Column& column, App& app, const Panels& shown) {
  for (const Panel* panel : shown) {
    if (panel != shown.front()) divider(ui, column);
    draw_panel(ui, column, app, *panel);
    column.y += 8;
  }
}

void bare_panels(Ui& ui, Column& column, App& app, Place place) {
  for (const Panel* panel : panels_at({place}, app.state())) {
    panel->draw(ui, column, app);
    ui.draw.set_opacity(1);
  }
}

void results(Ui& ui, Column& column, App& app, const Panels& cards) {
  draw_rows(ui, column, app, cards, true);
  if (!cards.empty() && !panels_at({Place::tab}, app.state()).empty()) column.y += card_gap;
  tabbed_card(ui, column, app);
}

Column within_margin(const Column& column, float margin) {
  const float width = std::min(column.width - 2 * margin, widest_results);
  return {column.x + std::floor((column.width - width) / 2), column.y, width, column.floor - margin};
}

void side_by_side(Ui& ui, Box box, App& app) {
  const Box side = cut_left(box, box.width < 1000 ? 284 : 312);
  ui.draw.fill(side, ui.theme.card);
  ui.draw.vertical(right(side), side.y, bottom(side), ui.theme.rule);
  ui.scroll_area(app.state().page + " controls", side, [&](Column& area) {
    Column column = within_margin(area, 16);
    column.y += 8;
    controls(ui, column, app, panels_at({Place::question}, app.state()));
    const Panels settings = panels_at({Place::settings}, app.state());
    if (!settings.empty()) divider(ui, column);
    controls(ui, column, app, settings);
    area.y = column.y;
  });
  const bool pinned = box.height >= pinning_height;
  if (pinned) {
    Column top = within_margin({box.x, box.y + 12, box.width}, 16);
    bare_panels(ui, top, app, Place::top);
    cut_top(box, top.y - box.y);
  }
  ui.scroll_area(results_area(app.state()), box, [&](Column& area) {
    Column column = within_margin(area, 16);
    if (!pinned) {
      column.y += 12;
      bare_panels(ui, column, app, Place::top);
    }
    page_notices(ui, column, app);
    results(ui, column, app, panels_at({Place::subject, Place::card}, app.state()));
    area.y = column.y + 16;
  });
}

// The page's first panel says what it is about, and leads the results. The other controls are in a sheet, so that any
// of them can be on screen with any figure. An embed is as tall as its content, and has them above the results.
void stacked(Ui& ui, Box box, App& app) {
  Panels others = panels_at({Place::question, Place::subject, Place::settings}, app.state());
  const Panel& first = *others.front();
  others.erase(others.begin());
  const Sheet sheet{app.state().page, others,
                    [&](Column& column, const Panel& panel) { draw_panel(ui, column, app, panel); }};
  const bool embedded = app.state().view.embed.embedded();

  Column top{box.x + 16, box.y + 8, box.width - 32};
  bare_panels(ui, top, app, Place::top);
  cut_top(box, top.y - box.y);
  ui.draw.horizontal(box.x, right(box), box.y - 1, ui.theme.rule);
  if (!embedded) sheet.dock(ui, box);
  ui.scroll_area(results_area(app.state()), box, [&](Column& area) {
    Column column = within_margin(area, 10);
    column.y += 10;
    column.floor = 0;
    page_notices(ui, column, app);
    on_card(ui, column, "controls.first", [&](Column& inside) { draw_panel(ui, inside, app, first); });
    if (embedded) on_card(ui, column, "controls.others", [&](Column& inside) { sheet.in_column(ui, inside); });
    results(ui, column, app, panels_at({Place::card}, app.state()));
    area.y = column.y + card_gap;
  });
}

// What was assumed in reading another tool's machine, until that is dismissed or the machine is another.
void machine_notes(Ui& ui, Column& column, App& app) {
  MachineFiles& files = app.machine_files();
  if (files.notes.empty() || files.noted != app.state().request.arch) return;
  const std::string mark = files.notes.size() > 1 ? "–\u00a0" : "";
  const std::string text = joined(mapped(files.notes, [&](const Message& note) { return mark + ui.text(note); }), "\n");
  if (banner(ui, column, "machine.notes", text, Tone::plain, ui.text("notice.dismiss"))) files.notes.clear();
}

void base_question(Ui& ui, Column& column, App& app) {
  NetworkFiles& files = app.network_files();
  if (!files.missing_base) return;
  const MessageArgs args{{"base", *files.missing_base}};
  column.y += 2;
  const bool cancelled =
      banner(ui, column, "network.base", ui.text("network.base", args), Tone::plain, ui.text("network.base.cancel"));
  const Choice choose{"network.base.choose", ui.text("network.base.choose", args)};
  Box row = column.take(control_height, 12);
  if (primary_button(ui, cut_left(row, std::min(row.width, button_width(choose.label) + 8)), choose)) {
    app.host().choose_file();
  }
  if (cancelled) files = {.pasted = files.pasted};
}

}  // namespace

void edit_notice(Ui& ui, Column& column, App& app) {
  if (app.notice() &&
      banner(ui, column, "notice", notice_text(ui, *app.notice()), Tone::danger, ui.text("notice.dismiss"))) {
    app.dismiss_notice();
  }
  const std::optional<Message>& mishap = app.answers().mishap();
  if (mishap && banner(ui, column, "mishap", ui.text(*mishap), Tone::danger, ui.text("notice.retry"))) {
    app.answers().retry();
  }
  base_question(ui, column, app);
}

void page_notices(Ui& ui, Column& column, App& app) {
  edit_notice(ui, column, app);
  machine_notes(ui, column, app);
  bare_panels(ui, column, app, Place::notice);
}

void chosen_panels(Ui& ui, Column& column, App& app, const std::vector<std::string>& ids) {
  Panels chosen;
  for (const std::string& id : ids) {
    const Panel* const panel = find_panel(id);
    if (panel != nullptr && !contains(chosen, panel) && panel->shown_in(app.state())) chosen.push_back(panel);
  }
  draw_rows(ui, column, app, chosen, true);
}

void panel_page(Ui& ui, const Box& box, App& app) {
  // What answers a file or an edit stands above the results, where it could go unseen.
  const bool noticed = app.notice() || app.network_files().missing_base;
  if (noticed && ui.recalled("noticed") == 0) ui.rewind(results_area(app.state()));
  ui.remember("noticed", noticed ? 1 : 0);
  if (box.width < stacking_width) {
    stacked(ui, box, app);
  } else {
    side_by_side(ui, box, app);
  }
}

// The chosen panels alone, for a frame in someone's notes.
void embed_page(Ui& ui, const Box& box, App& app) {
  constexpr float margin = 10;
  ui.scroll_area("embed", box, [&](Column& area) {
    Column column{area.x + margin, area.y + margin, area.width - 2 * margin};
    page_notices(ui, column, app);
    const std::vector<std::string>& ids = app.state().view.embed.panels;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (find_panel(ids[i]) != nullptr) continue;
      banner(ui, column, "embed.unknown." + std::to_string(i), ui.text("embed.unknown", {{"id", ids[i]}}),
             Tone::warning);
    }
    const auto absent = [&](const std::string& id) {
      const Panel* const panel = find_panel(id);
      return panel != nullptr && !panel->shown_in(app.state());
    };
    if (std::ranges::all_of(ids, absent)) banner(ui, column, "embed.absent", ui.text("embed.absent"), Tone::warning);
    chosen_panels(ui, column, app, ids);
    area.y = column.y + margin;
  });
}

}  // namespace loopnest::inline ui
