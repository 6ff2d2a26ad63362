#include "ui/kit/icon_buttons.hpp"

namespace loopnest::inline ui {

bool icon_button(Ui& ui, const Box& box, const Choice& choice, const std::function<void(Colour, Colour)>& paint) {
  const Theme& theme = ui.theme();
  const Response response = ui.control({.id = choice.id,
                                        .role = Role::button,
                                        .label = choice.label,
                                        .box = box,
                                        .selected = choice.selected,
                                        .disabled = choice.disabled,
                                        .repeats = choice.repeats});
  const Colour ground = response.hovered || choice.selected ? theme.well : theme.card;
  ui.draw.note_widget(box);
  ui.draw.fill(box, ground, control_radius);
  paint(choice.disabled ? mixed(theme.muted, theme.card, 0.62F) : theme.muted, ground);
  if (response.hovered && !ui.touch()) ui.explain({}, choice.hint.empty() ? choice.label : choice.hint);
  return response.pressed;
}

bool sign_button(Ui& ui, const Box& box, const Choice& choice, const char* sign) {
  return icon_button(ui, box, choice, [&](Colour ink, Colour /*ground*/) {
    ui.draw.text(centre(box), sign, font::title, ink, Align::centre);
  });
}

bool arrow_button(Ui& ui, const Box& box, const Choice& choice, float direction, bool to_end) {
  Choice step = choice;
  step.repeats = true;
  return icon_button(ui, box, step, [&](Colour pale, Colour /*ground*/) {
    const Colour ink = choice.disabled ? pale : ui.theme().ink;
    const Point at{centre(box).x - (to_end ? 2 * direction : 0), centre(box).y};
    const float tip = 2.5F * direction;
    ui.draw.outline(box, ui.theme().border, control_radius);
    ui.draw.line({{at.x - tip, at.y - 5}, {at.x + tip, at.y}, {at.x - tip, at.y + 5}}, ink, 1.8F);
    if (to_end) ui.draw.fill({at.x + 7 * direction - 1, at.y - 5.5F, 2, 11}, ink);
  });
}

}  // namespace loopnest::inline ui
