#include "ui/kit/table.hpp"

#include "ui/kit/chart.hpp"
#include "ui/kit/widgets.hpp"

namespace loopnest::inline ui {

void table_head(Ui& ui, const Box& row, std::initializer_list<ColumnTitle> titles) {
  for (const auto& [place, text, align] : titles) {
    if (place.width > 0)
      ui.draw.text({place.x, row.y, place.width, row.height}, text, font::small, ui.theme.muted, align);
  }
  ui.draw.horizontal(row.x, right(row), bottom(row), ui.theme.rule);
}

void row_wash(Ui& ui, const Box& row, bool selected, bool pointed) {
  if (!selected && !pointed) return;
  ui.draw.fill(inset(row, -6, 0), faded(selected ? ui.theme.accent : ui.theme.muted, 0.09F), control_radius);
}

void value_bar(Ui& ui, Box box, const std::string& value, double fraction, Colour colour) {
  ui.draw.text(cut_left(box, 48, 2), value, fitted(font::small_strong, value, 48), ui.theme.ink);
  meter(ui, middle(box, 10), fraction, colour);
}

void counted_name(Ui& ui, Box box, const std::string& name, Count count, Colour ink) {
  const std::string runs = count > 1 ? "×" + grouped(count) : "";
  const float room = box.width - (runs.empty() ? 0 : text_width(runs, font::small) + 6);
  cut_left(box,
           ui.draw.text({box.x, box.y, room, box.height}, elided_name(name, font::small_strong, room),
                        font::small_strong, ink),
           5);
  ui.draw.text(box, runs, font::small, ui.theme.muted);
}

}  // namespace loopnest::inline ui
