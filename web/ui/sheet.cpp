#include "ui/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "base/lists.hpp"
#include "ui/kit/widgets.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float dock_height = 54;
constexpr float dock_button_height = 36;
constexpr float handle_height = 24;
constexpr float sheet_pad = 18;
constexpr float sheet_radius = 16;
constexpr float most_share = 0.6F;  // of the room that it has together with the results
constexpr float out_of_sight = -10'000;

std::string button_id(const Panel& panel) { return "sheet." + panel.id; }

// Null while the sheet is shut.
const Panel* open_panel(const Ui& ui, const Sheet& sheet) {
  const auto number = static_cast<std::size_t>(ui.recalled("sheet of " + sheet.page));
  return number == 0 || number > sheet.panels.size() ? nullptr : sheet.panels[number - 1];
}

void set_open_panel(Ui& ui, const Sheet& sheet, const Panel* panel) {
  ui.remember("sheet of " + sheet.page, panel == nullptr ? 0 : static_cast<float>(index_of(sheet.panels, panel) + 1));
}

// Three sliders, which say that the buttons beside them are controls and not pages.
void sliders_sign(Ui& ui, Point at) {
  float y = at.y - 6;
  for (const float knob : {-3.0F, 4.0F, -1.0F}) {
    ui.draw.fill({at.x - 9, y - 0.75F, 18, 1.5F}, ui.theme.muted);
    ui.draw.dot({at.x + knob, y}, 2.5F, ui.theme.muted);
    y += 6;
  }
}

// Gives the panel whose button was pressed.
const Panel* sheet_buttons(Ui& ui, Box row, const Panels& panels, const Panel* open) {
  constexpr float gap = 5;
  constexpr float sign_width = 28;
  const auto count = static_cast<float>(panels.size());
  const auto label = [&](const Panel* panel) { return ui.text("panel." + panel->id); };
  const auto padding = [&](Font font) {
    float spare = row.width - gap * (count - 1);
    for (const Panel* panel : panels) spare -= text_width(label(panel), font);
    return spare / count;
  };
  if (padding(font::body) >= 14 + sign_width / count) sliders_sign(ui, centre(cut_left(row, sign_width - 8, 8)));
  const Font font = padding(font::body) >= 12 ? font::body : font::small;
  const float each = padding(font);
  const Panel* pressed = nullptr;
  ui.group({.id = "sheet.buttons", .label = ui.text("sheet"), .box = row}, [&] {
    for (const Panel* panel : panels) {
      const Box box = cut_left(row, text_width(label(panel), font) + each, gap);
      if (option(ui, box, {button_id(*panel), label(panel), panel == open}, font)) pressed = panel;
    }
  });
  return pressed;
}

bool shut_button(Ui& ui, const Box& box) {
  return icon_button(ui, box, named_choice(ui, "sheet.close"), [&](Colour ink, Colour /*ground*/) {
    const auto [x, y] = centre(box);
    ui.draw.line({{x - 9, y - 2}, {x, y + 3}, {x + 9, y - 2}}, ink, 2);
  });
}

// A shut panel is drawn out of sight, so that a screen reader still finds it. Says whether the focus has come to it.
bool draw_shut(Ui& ui, const Sheet& sheet, const Panel& panel, Column column) {
  const std::size_t first = ui.elements().size();
  sheet.draw(column, panel);
  return std::ranges::any_of(std::span(ui.elements()).subspan(first), &Element::focused);
}

void sheet_ground(Ui& ui, const Box& whole, bool open) {
  // Its sides and its foot lie beyond the window.
  const Box box{whole.x - 1, whole.y, whole.width + 2, whole.height + sheet_radius};
  ui.draw.fill(box, ui.theme.card, open ? sheet_radius : 0);
  ui.draw.outline(box, ui.theme.border, open ? sheet_radius : 0);
  if (open) ui.draw.horizontal(whole.x, right(whole), bottom(whole) - dock_height, ui.theme.rule);
}

}  // namespace

void Sheet::dock(Ui& ui, Box& box) const {
  const Panel* const open = open_panel(ui, *this);
  const float wanted = open == nullptr ? 0 : handle_height + std::ceil(ui.recalled("panel." + open->id)) + 10;
  Box whole = cut_bottom(box, dock_height + std::min(wanted, std::floor(most_share * (box.height - dock_height))));
  sheet_ground(ui, whole, open != nullptr);
  const Box row = middle(inset(cut_bottom(whole, dock_height), 10, 0), dock_button_height);
  if (const Panel* const pressed = sheet_buttons(ui, row, panels, open)) {
    set_open_panel(ui, *this, pressed == open ? nullptr : pressed);
  }

  ui.group({.id = "sheet", .label = ui.text("sheet"), .box = whole}, [&] {
    Column shut{whole.x + sheet_pad, 0, whole.width - 2 * sheet_pad};
    const Box handle = cut_top(whole, handle_height);
    for (const Panel* panel : panels) {
      shut.y += out_of_sight;
      if (panel == open) {
        ui.scroll_area(button_id(*panel), whole, [&](Column& area) {
          Column column{shut.x, area.y, shut.width};
          draw(column, *panel);
          area.y = column.y + 10;
        });
      } else if (draw_shut(ui, *this, *panel, shut)) {
        set_open_panel(ui, *this, panel);
        ui.reveal_focus();
      }
    }
    if (open == nullptr || !(shut_button(ui, inset(handle, sheet_radius, 2)) || ui.escaped())) return;
    set_open_panel(ui, *this, nullptr);
    ui.act({ui.touch() && !ui.escaped() ? "" : button_id(*open), Action::Kind::focus});
  });
}

void Sheet::in_column(Ui& ui, Column& column) const {
  const Panel* open = open_panel(ui, *this);
  if (open == nullptr) open = panels.front();
  if (panels.size() > 1) {
    const Panel* const pressed = sheet_buttons(ui, column.take(dock_button_height, 8), panels, open);
    if (pressed != nullptr) set_open_panel(ui, *this, pressed);
  }
  draw(column, *open);
}

}  // namespace loopnest::inline ui
