#include "ui/kit/widgets.hpp"

#include <cmath>

namespace loopnest::inline ui {
namespace {

Colour ink_of(const Theme& theme, Tone tone) {
  return std::array{theme.ink, theme.muted, theme.warning, theme.danger}.at(static_cast<std::size_t>(tone));
}

Colour wash_of(const Theme& theme, Tone tone) {
  return std::array{theme.accent_wash, theme.well, theme.warning_wash, theme.danger_wash}.at(
      static_cast<std::size_t>(tone));
}

Response widget(Ui& ui, const Box& box, const Choice& choice, Role role) {
  ui.draw.note_widget(box);
  Response response = operate(ui, box, role, choice);
  if (response.hovered && !ui.touch() && !choice.hint.empty()) ui.explain({}, choice.hint);
  return response;
}

void bordered(Ui& ui, const Box& box, bool hovered, bool selected) {
  const Colour resting = hovered ? ui.theme.well : ui.theme.card;
  ui.draw.fill(box, selected ? ui.theme.accent_wash : resting, control_radius);
  ui.draw.outline(box, selected ? ui.theme.accent : ui.theme.border, control_radius);
}

void name_on_colour(Ui& ui, const Box& box, const std::string& name, TensorId tensor) {
  const bool paled = ui.lit().tensor.value_or(tensor) != tensor;
  ui.draw.text(box, name, font::small_strong, paled ? ui.theme.muted : ui.theme.on_tensor, Align::centre);
}

// Side by side, each as wide as its label and an equal share of what is left, up to `most_padding`.
std::vector<Box> spread(Box box, const std::vector<Choice>& choices, Font font, float most_padding) {
  const float spare = box.width - labels_width(choices, font);
  const float padding = std::min(most_padding, spare / static_cast<float>(choices.size()));
  return mapped(choices, [&](const Choice& choice) { return cut_left(box, text_width(choice.label, font) + padding); });
}

}  // namespace

Box heading(Ui& ui, Column& column, const std::string& id, const std::string& text) {
  Box row = column.take(control_height, control_gap);
  if (ui.corner.width > 0 && row.y == ui.corner.y) row.width = std::min(row.width, ui.corner.x - 4 - row.x);
  const float width = ui.draw.text(row, text, font::title, ui.theme.ink);
  ui.record({.id = id + ".title", .role = Role::heading, .label = text, .box = cut_left(row, width, 12)});
  return row;
}

Box heading(Ui& ui, Column& column, const std::string& id) { return heading(ui, column, id, ui.text("panel." + id)); }

Box beside_heading(Column& column, Box aside, float width) {
  if (aside.width < width) aside = column.take(control_height, control_gap);
  return cut_right(aside, width);
}

void caption(Ui& ui, Element element, Font font, Colour colour, Align align) {
  ui.draw.text(element.box, element.role == Role::heading ? element.label : element.value, font, colour, align);
  ui.record(std::move(element));
}

void write_lines(Ui& ui, Column& column, const std::vector<std::string_view>& lines, Font font, Colour colour) {
  for (const std::string_view line : lines) ui.draw.text(column.take(line_height(font)), line, font, colour);
}

Box paragraph(Ui& ui, Column& column, const std::string& id, const std::string& text, Tone tone, Font font) {
  Box box = column.take(0);
  write_lines(ui, column, wrap(text, font, column.width), font, ink_of(ui.theme, tone));
  box.height = column.y - box.y;
  ui.record({.id = id, .role = tone == Tone::danger ? Role::alert : Role::text, .value = text, .box = box});
  return box;
}

Box say(Ui& ui, Column& column, const std::string& id, const MessageArgs& args, Tone tone, Font font) {
  return paragraph(ui, column, id, ui.text(id, args), tone, font);
}

void bullet(Ui& ui, Column& column, const std::string& id, const std::string& text, Colour dot, Font font) {
  Column inside{column.x + 14, column.y + 2, column.width - 14};
  ui.draw.dot({column.x + 4, inside.y + line_height(font) / 2}, 2.25F, dot);
  paragraph(ui, inside, id, text, Tone::plain, font);
  column.y = inside.y;
}

bool banner(Ui& ui, Column& column, const std::string& id, const std::string& text, Tone tone,
            const std::string& action) {
  const float button_room = action.empty() ? 0 : button_width(action) + 12;
  const float width = column.width - 32 - button_room;
  const float height = line_height(font::body) * static_cast<float>(wrap(text, font::body, width).size());
  const Box box = column.take(height + 22, 12);
  ui.draw.fill(box, wash_of(ui.theme, tone), 10);
  Column inside{box.x + 16, box.y + 11, width};
  paragraph(ui, inside, id, text, tone, font::body);
  if (action.empty()) return false;
  Box row = middle(inset(box, 8, 0), control_height);
  return right_button(ui, row, {id + ".action", action});
}

float chip_width(const std::string& name) {
  return std::clamp(std::ceil(text_width(name, font::small_strong)) + 8, 17.0F, 64.0F);
}

float tensor_chip_width(const Workload& workload, TensorId tensor) {
  return chip_width(workload.tensors[tensor].name) + 5;
}

void tensor_chip(Ui& ui, Box& box, const std::string& name, Colour colour, TensorId tensor) {
  const Box chip = middle(cut_left(box, chip_width(name), 5), 17);
  ui.draw.fill(chip, colour, 4);
  name_on_colour(ui, chip, name, tensor);
  ui.pointing(chip, {.tensor = tensor});
}

void tensor_chip(Ui& ui, Box& box, const Workload& workload, TensorId tensor) {
  tensor_chip(ui, box, workload.tensors[tensor].name, ui.tensor_colour(workload, tensor), tensor);
}

void tensor_part(Ui& ui, const Box& box, const std::string& name, Colour colour, TensorId tensor) {
  ui.draw.fill({box.x, box.y, std::max(1.0F, box.width - 1), box.height}, colour, 2);
  if (text_width(name, font::small_strong) + 6 < box.width) name_on_colour(ui, box, name, tensor);
}

void card(Ui& ui, const Box& box) {
  ui.draw.fill(box, ui.theme.card, 12);
  ui.draw.outline(box, ui.theme.rule, 12);
}

void on_card(Ui& ui, Column& column, const std::string& key, const Ui::Body& body) {
  const Box box = column.take(ui.recalled(key), card_gap);
  card(ui, box);
  Column inside{box.x + card_pad_x, box.y + card_pad_y, box.width - 2 * card_pad_x};
  body(inside);
  ui.remember(key, inside.y + card_pad_y - box.y);
}

Choice named_choice(const Ui& ui, const std::string& id, bool selected) { return {id, ui.text(id), selected}; }

Choice hinted_choice(const Ui& ui, const std::string& id, bool selected) {
  return {id, ui.text(id), selected, ui.text(id + ".hint")};
}

std::vector<Choice> choices_of(const Ui& ui, const std::string& prefix, std::span<const std::string_view> names,
                               std::size_t selected, decltype(named_choice) make) {
  std::size_t at = 0;
  return mapped(names, [&](std::string_view name) { return make(ui, prefix + std::string(name), at++ == selected); });
}

float labels_width(const std::vector<Choice>& choices, Font font, float padding) {
  return sum_of(choices, [&](const Choice& choice) { return text_width(choice.label, font) + padding; });
}

Response operate(Ui& ui, const Box& box, Role role, const Choice& choice, std::string value) {
  return ui.control({.id = choice.id,
                     .role = role,
                     .label = choice.label,
                     .value = std::move(value),
                     .box = box,
                     .selected = choice.selected,
                     .disabled = choice.disabled,
                     .hint = choice.hint,
                     .repeats = choice.repeats});
}

float button_width(const std::string& label) { return std::ceil(text_width(label, font::body)) + 24; }

bool button(Ui& ui, const Box& box, const Choice& choice) {
  const Response response = widget(ui, box, choice, Role::button);
  bordered(ui, box, response.hovered, choice.selected);
  ui.draw.text(inset(box, 4, 0), choice.label, font::body, choice.selected ? ui.theme.accent : ui.theme.ink,
               Align::centre);
  if (choice.disabled) ui.veil(box);
  return response.pressed;
}

bool left_button(Ui& ui, Box& row, const Choice& choice, float gap) {
  return button(ui, cut_left(row, button_width(choice.label), gap), choice);
}

bool right_button(Ui& ui, Box& row, const Choice& choice, float gap) {
  return button(ui, cut_right(row, button_width(choice.label), gap), choice);
}

bool primary_button(Ui& ui, const Box& box, const Choice& choice) {
  const Choice offered = choice.disabled_if(ui.refusal_in_group());
  const Response response = widget(ui, box, offered, Role::button);
  ui.draw.fill(box, mixed(ui.theme.accent, ui.theme.ink, response.hovered ? 0.2F : 0), control_radius);
  ui.draw.text(box, choice.label, font::strong, ui.theme.on_accent, Align::centre);
  if (offered.disabled) ui.veil(box);
  return response.pressed;
}

bool option(Ui& ui, const Box& box, const Choice& choice, Font font, const std::string& note) {
  const Response response = widget(ui, box, choice, Role::option);
  bordered(ui, box, response.hovered, choice.selected);
  Box inside = inset(box, 2, 4);
  if (!note.empty()) {
    ui.draw.text(cut_bottom(inside, 16), note, font::small, choice.selected ? ui.theme.accent : ui.theme.muted,
                 Align::centre);
  }
  ui.draw.text(inside, choice.label, font, choice.selected ? ui.theme.accent : ui.theme.ink, Align::centre);
  if (choice.disabled) ui.veil(box);
  return response.pressed;
}

bool checkbox(Ui& ui, const Box& box, const Choice& choice) {
  Box rest{box.x, box.y, std::min(box.width, text_width(choice.label, font::body) + 26), box.height};
  const Response response = widget(ui, rest, choice, Role::checkbox);
  const Box square = middle(cut_left(rest, 16, 8), 16);
  const Colour resting = response.hovered ? ui.theme.well : ui.theme.card;
  ui.draw.fill(square, choice.selected ? ui.theme.accent : resting, 4);
  if (choice.selected) {
    const Point at = centre(square);
    ui.draw.line({{at.x - 4, at.y}, {at.x - 1, at.y + 3}, {at.x + 4, at.y - 3}}, ui.theme.on_accent, 1.8F);
  } else {
    ui.draw.outline(square, mixed(ui.theme.border, ui.theme.muted, 0.5F), 4);
  }
  ui.draw.text(rest, choice.label, font::body, ui.theme.ink);
  if (choice.disabled) ui.veil(box);
  return response.pressed;
}

bool list_item(Ui& ui, Column& column, const Choice& choice) {
  const std::vector<std::string_view> hint = wrap(choice.hint, font::small, column.width - 24);
  const Box box = column.take(32 + line_height(font::small) * static_cast<float>(hint.size()));
  const Response response = operate(ui, inset(box, 3, 3), Role::option, choice);
  if (choice.selected || response.hovered) {
    ui.draw.fill(inset(box, 2, 1), choice.selected ? ui.theme.accent_wash : ui.theme.well, control_radius);
  }
  Box rest = inset(box, 12, 6);
  ui.draw.text(cut_top(rest, 20), choice.label, font::body, choice.selected ? ui.theme.accent : ui.theme.ink);
  Column below{rest.x, rest.y, rest.width};
  write_lines(ui, below, hint, font::small, ui.theme.muted);
  if (choice.disabled) ui.veil(box);
  return response.pressed;
}

std::optional<std::size_t> segmented(Ui& ui, const Box& box, const std::vector<Choice>& choices) {
  ui.draw.note_widget(box);
  ui.draw.fill(box, ui.theme.well, control_radius + 1);
  const std::vector<Box> boxes = spread(inset(box, 2, 2), choices, font::small, box.width);
  std::optional<std::size_t> pressed;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const Response response = widget(ui, boxes[i], choices[i], Role::option);
    if (response.pressed) pressed = i;
    const bool selected = choices[i].selected;
    if (selected) bordered(ui, boxes[i], false, false);
    ui.draw.text(centre(boxes[i]), choices[i].label, selected ? font::small_strong : font::small,
                 selected || response.hovered ? ui.theme.ink : ui.theme.muted, Align::centre);
  }
  return pressed;
}

std::optional<std::size_t> tabs(Ui& ui, const Box& box, const std::vector<Choice>& choices) {
  const Font bold = labels_width(choices, font::strong, 10) <= box.width ? font::strong : font::small_strong;
  const std::vector<Box> boxes = spread(box, choices, bold, 28);
  std::optional<std::size_t> pressed;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    const Response response = widget(ui, inset(boxes[i], 0, 5), choices[i], Role::tab);
    if (response.pressed) pressed = i;
    const bool selected = choices[i].selected;
    const float width = ui.draw.text(centre(boxes[i]), choices[i].label, selected ? bold : Font{Face::sans, bold.size},
                                     selected || response.hovered ? ui.theme.ink : ui.theme.muted, Align::centre);
    if (selected) ui.draw.fill({centre(boxes[i]).x - width / 2, bottom(box) - 2, width, 2}, ui.theme.accent);
  }
  return pressed;
}

std::optional<std::size_t> select(Ui& ui, const Box& box, const std::string& id, const std::string& label,
                                  const std::vector<Choice>& choices, const std::string& otherwise) {
  const auto selected = std::ranges::find(choices, true, &Choice::selected);
  const std::string shown = selected == choices.end() ? otherwise : selected->label;
  const Response response = operate(ui, box, Role::button, {id, label, ui.popup_open(id)}, shown);
  ui.draw.note_widget(box);
  bordered(ui, box, response.hovered, false);
  Box inside = inset(box, 9, 0);
  const Point at = centre(cut_right(inside, 10, 4));
  ui.draw.line({{at.x - 4, at.y - 2}, {at.x, at.y + 2}, {at.x + 4, at.y - 2}}, ui.theme.muted, 1.5F);
  ui.draw.text(inside, shown, font::body, ui.theme.ink);
  if (response.pressed) ui.toggle_popup(id);

  std::optional<std::size_t> pressed;
  ui.popup(id, label, box, std::max(box.width, 360.0F), [&](Column& column) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (list_item(ui, column, choices[i])) pressed = i;
    }
  });
  if (pressed) ui.close_popup();
  return pressed;
}

std::optional<bool> two_way(Ui& ui, const Box& box, const std::string& first, const std::string& second, bool on_second,
                            decltype(named_choice) make) {
  const auto pressed = segmented(ui, box, {make(ui, first, !on_second), make(ui, second, on_second)});
  return pressed ? std::optional(*pressed == 1) : std::nullopt;
}

void divider(Ui& ui, Column& column) {
  ui.draw.horizontal(column.x, column.x + column.width, column.y + 3, ui.theme.rule);
  column.y += 15;
}

bool icon_button(Ui& ui, const Box& box, const Choice& choice, const std::function<void(Colour, Colour)>& paint) {
  const Response response =
      operate(ui, box, Role::button, {choice.id, choice.label, choice.selected, {}, choice.disabled, choice.repeats});
  const Colour ground = response.hovered || choice.selected ? ui.theme.well : ui.theme.card;
  ui.draw.note_widget(box);
  ui.draw.fill(box, ground, control_radius);
  paint(choice.disabled ? mixed(ui.theme.muted, ui.theme.card, 0.62F) : ui.theme.muted, ground);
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
    const Colour ink = choice.disabled ? pale : ui.theme.ink;
    const Point at{centre(box).x - (to_end ? 2 * direction : 0), centre(box).y};
    const float tip = 2.5F * direction;
    ui.draw.outline(box, ui.theme.border, control_radius);
    ui.draw.line({{at.x - tip, at.y - 5}, {at.x + tip, at.y}, {at.x - tip, at.y + 5}}, ink, 1.8F);
    if (to_end) ui.draw.fill({at.x + 7 * direction - 1, at.y - 5.5F, 2, 11}, ink);
  });
}

}  // namespace loopnest::inline ui
