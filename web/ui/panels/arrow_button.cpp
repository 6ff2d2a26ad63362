#include "ui/panels/arrow_button.hpp"

#include "ui/kit/widgets.hpp"

namespace loopnest {

bool arrow_button(Ui& ui, const Box& box, const std::string& id, float direction, bool to_end) {
  const std::string label = ui.text(id);
  const Response response = ui.control({.id = id, .role = Role::button, .label = label, .box = box});
  if (response.hovered && !ui.touch()) ui.explain({}, label);
  const Theme& theme = ui.theme();
  ui.draw.fill(box, response.hovered ? theme.well : theme.card, control_radius);
  ui.draw.outline(box, theme.border, control_radius);
  const Point at{centre(box).x - (to_end ? 2 * direction : 0), centre(box).y};
  ui.draw.line(
      {{at.x - 2.5F * direction, at.y - 5}, {at.x + 2.5F * direction, at.y}, {at.x - 2.5F * direction, at.y + 5}},
      theme.ink, 1.8F);
  if (to_end) ui.draw.fill({at.x + 7 * direction - 1, at.y - 5.5F, 2, 11}, theme.ink);
  return response.pressed;
}

}  // namespace loopnest
