// Text and controls. Each takes the box to fill, draws itself and records its Element.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

inline constexpr float control_height = 28;
inline constexpr float control_gap = 6;
inline constexpr float control_radius = 6;

enum class Tone : std::uint8_t { plain, muted, warning, danger };

// A panel's title. Gives the room that is left to its right.
Box heading(Ui& ui, Column& column, const std::string& id, const std::string& text);
// That is the text "panel.<id>".
Box heading(Ui& ui, Column& column, const std::string& id);

// This much of the right of that room or, where it is too narrow, of a row below it.
Box beside_heading(Column& column, Box aside, float width);

// One line in the element's box: its label if it is a heading, and otherwise its value.
void caption(Ui& ui, Element element, Font font, Colour colour, Align align = Align::left);

// Lines that wrap() gave. It records nothing.
void write_lines(Ui& ui, Column& column, const std::vector<std::string_view>& lines, Font font, Colour colour);

// Wrapped to the column. Tone::danger makes it an alert.
Box paragraph(Ui& ui, Column& column, const std::string& id, const std::string& text, Tone tone = Tone::muted,
              Font font = font::small);
// That is the text of its id.
Box say(Ui& ui, Column& column, const std::string& id, const MessageArgs& args = {}, Tone tone = Tone::muted,
        Font font = font::small);

// A paragraph after a dot of this colour.
void bullet(Ui& ui, Column& column, const std::string& id, const std::string& text, Colour dot, Font font);

// A tinted strip across the column with a sentence and perhaps a button, "<id>.action". Says whether that was pressed.
bool banner(Ui& ui, Column& column, const std::string& id, const std::string& text, Tone tone,
            const std::string& action = {});

// A tensor's name on its colour, at the left of the box and cut from it. Pointing at it lights the tensor.
void tensor_chip(Ui& ui, Box& box, const Workload& workload, TensorId tensor);
float tensor_chip_width(const Workload& workload, TensorId tensor);
// The same for a tensor of a chain. This width leaves out the gap after it.
void tensor_chip(Ui& ui, Box& box, const std::string& name, Colour colour, TensorId tensor);
float chip_width(const std::string& name);
// A tensor's part of a bar, with its name if that fits.
void tensor_part(Ui& ui, const Box& box, const std::string& name, Colour colour, TensorId tensor);

// The card that panels sit on.
void card(Ui& ui, const Box& box);
inline constexpr float card_gap = 12;
inline constexpr float card_pad_x = 16;
inline constexpr float card_pad_y = 11;
// One across the column, as tall as what `body` puts on it. That height is recalled by `key`.
void on_card(Ui& ui, Column& column, const std::string& key, const Ui::Body& body);

struct Choice {
  std::string id;
  std::string label;
  bool selected = false;
  std::string hint;  // shown on hover, and read out by the mirror
  bool disabled = false;
  bool repeats = false;  // see Element

  [[nodiscard]] Choice disabled_if(bool barred) const {
    return {id, label, selected, hint, disabled || barred, repeats};
  }
};

// Its label is the text of its id.
Choice named_choice(const Ui& ui, const std::string& id, bool selected = false);
// Its hint is the text "<id>.hint", too.
Choice hinted_choice(const Ui& ui, const std::string& id, bool selected = false);

// One for each name, with the id "<prefix><name>".
std::vector<Choice> choices_of(const Ui& ui, const std::string& prefix, std::span<const std::string_view> names,
                               std::size_t selected, decltype(named_choice) make = named_choice);

// Of all their labels, side by side, each with this much padding.
float labels_width(const std::vector<Choice>& choices, Font font, float padding = 0);

// For a control whose look is the caller's.
Response operate(Ui& ui, const Box& box, Role role, const Choice& choice, std::string value = {});

float button_width(const std::string& label);
bool button(Ui& ui, const Box& box, const Choice& choice);
// As wide as its label needs, and cut from that end of the row.
bool left_button(Ui& ui, Box& row, const Choice& choice, float gap = 0);
bool right_button(Ui& ui, Box& row, const Choice& choice, float gap = 0);
// It acts on the fields above it in its panel, so it is disabled while one of them is refused.
bool primary_button(Ui& ui, const Box& box, const Choice& choice);

// A button that stays down, with a second line if `note` is given.
bool option(Ui& ui, const Box& box, const Choice& choice, Font font = font::body, const std::string& note = {});

// Says whether it was toggled.
bool checkbox(Ui& ui, const Box& box, const Choice& choice);

// A row of a pop-up, with the hint written below the label.
bool list_item(Ui& ui, Column& column, const Choice& choice);

// These three give the position of the choice that was pressed.
std::optional<std::size_t> segmented(Ui& ui, const Box& box, const std::vector<Choice>& choices);
std::optional<std::size_t> tabs(Ui& ui, const Box& box, const std::vector<Choice>& choices);
// Shows the selected choice, or else `otherwise`. In the list, each hint is written below its label.
std::optional<std::size_t> select(Ui& ui, const Box& box, const std::string& id, const std::string& label,
                                  const std::vector<Choice>& choices, const std::string& otherwise);

// A segment "<prefix><name>" for each value of an enumeration. Gives the one that was pressed.
template <typename Enum>
std::optional<Enum> one_of(Ui& ui, const Box& box, const std::string& prefix, std::span<const std::string_view> names,
                           Enum now, decltype(named_choice) make = named_choice) {
  const auto pressed = segmented(ui, box, choices_of(ui, prefix, names, static_cast<std::size_t>(now), make));
  return pressed ? std::optional(static_cast<Enum>(*pressed)) : std::nullopt;
}

// Two segments, named by their ids. Gives whether the one that was pressed is the second.
std::optional<bool> two_way(Ui& ui, const Box& box, const std::string& first, const std::string& second, bool on_second,
                            decltype(named_choice) make = named_choice);

// A rule across a column, between two groups of controls.
void divider(Ui& ui, Column& column);

// Buttons that show a sign. Their label appears when they are pointed at, unless there is a hint to show instead.
// With no border. `paint` draws the sign, given the colours of the ink and of the ground.
bool icon_button(Ui& ui, const Box& box, const Choice& choice, const std::function<void(Colour, Colour)>& paint);
// The sign is a character, such as "×".
bool sign_button(Ui& ui, const Box& box, const Choice& choice, const char* sign);
// A chevron that points left at -1 and right at 1, up to a bar if it goes to an end. It takes quick clicks.
bool arrow_button(Ui& ui, const Box& box, const Choice& choice, float direction, bool to_end = false);

}  // namespace loopnest::inline ui
