// The menu in a panel's corner that saves its picture or its numbers.
#include <array>
#include <cstdint>

#include "ui/kit/picture.hpp"
#include "ui/kit/widgets.hpp"
#include "ui/page.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float button_size = 24;
constexpr float menu_width = 210;
constexpr int picture_scale = 2;  // sharp on a slide

enum class Format : std::uint8_t { svg, png, csv };
constexpr std::array format_names{"svg", "png", "csv"};

void menu_button(Ui& ui, const Box& box, const std::string& id, const std::string& label) {
  const auto arrow = [&](Colour ink, Colour /*ground*/) {
    const auto [x, y] = centre(box);
    ui.draw.line({{x, y - 6}, {x, y + 2}}, ink, 1.4F);
    ui.draw.line({{x - 3.5F, y - 1.5F}, {x, y + 2}, {x + 3.5F, y - 1.5F}}, ink, 1.4F);
    ui.draw.line({{x - 6, y + 3}, {x - 6, y + 6}, {x + 6, y + 6}, {x + 6, y + 3}}, ink, 1.4F);
  };
  if (icon_button(ui, box, {id, label, ui.popup_open(id), ui.text("export.hint")}, arrow)) ui.toggle_popup(id);
}

}  // namespace

void with_export_menu(Ui& ui, Column top, App& app, const Panel& panel, const std::function<void()>& body) {
  if (!panel.exports.picture) {
    body();
    return;
  }
  const Box corner{top.x + top.width - button_size, top.y, button_size, control_height};
  const std::size_t first = ui.draw.shapes().size();
  const std::size_t first_widget = ui.draw.widgets().size();
  ui.corner = corner;
  body();
  ui.corner = {};
  const std::size_t count = ui.draw.shapes().size() - first;
  const std::size_t widget_count = ui.draw.widgets().size() - first_widget;

  const std::string id = "export." + panel.id;
  const std::string title = ui.text("panel." + panel.id);
  const std::string label = ui.text("export", {{"panel", title}});
  menu_button(ui, corner, id, label);
  std::optional<Format> chosen;
  DataTable table;
  ui.popup(id, label, {right(corner) - menu_width, corner.y, 0, corner.height}, menu_width, [&](Column& column) {
    if (panel.exports.table != nullptr) table = panel.exports.table(app);
    for (const Format format : {Format::svg, Format::png, Format::csv}) {
      if (format == Format::csv && panel.exports.table == nullptr) continue;
      const std::string item = std::string("export.") + format_names.at(static_cast<std::size_t>(format));
      const bool waiting = format == Format::csv && table.empty();
      if (list_item(ui, column, hinted_choice(ui, item).disabled_if(waiting))) chosen = format;
    }
  });
  if (!chosen) return;

  ui.close_popup();
  // While a pop-up is open nothing under it is pointed at, so these shapes show the panel at rest.
  const std::vector<Shape> shapes =
      without_widgets(ui.draw.shapes().subspan(first, count), ui.draw.widgets().subspan(first_widget, widget_count));
  const Picture picture{shapes, ui.theme.card, title};
  const std::string name = "loopnest-" + panel.id + "." + format_names.at(static_cast<std::size_t>(*chosen));
  if (chosen == Format::svg) app.host().save_file(name, svg_text(picture));
  if (chosen == Format::png) app.host().save_picture(name, rasterized(picture, picture_scale));
  if (chosen == Format::csv) app.host().save_file(name, table.csv());
}

}  // namespace loopnest::inline ui
