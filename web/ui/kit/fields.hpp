// Controls that hold a value.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

enum class Keypad : std::uint8_t { text, whole, decimal };

struct Input {
  std::string id;
  std::string label;  // for the mirror; the caller draws any visible one
  std::string value;
  std::string hint;
  Align align = Align::left;
  Keypad keypad = Keypad::text;
};

// Takes what was typed, or gives the reason why not.
using Accept = std::function<std::optional<Message>(const std::string&)>;

// Text is entered by Enter or by leaving the field. Refused text stays, marked, until it is corrected or the value
// changes in some other way. Gives the steps that arrow keys asked for.
int text_field(Ui& ui, const Box& box, const Input& field, const Accept& accept);

struct Gutter {
  bool numbered = false;
  Count error_line = 0;  // counted from 1
  bool wraps = false;    // long lines are broken, except while they are edited
};

// Several lines, in the code font. Gives the new text after each edit. The hint shows while the value is empty.
std::optional<std::string> text_area(Ui& ui, const Box& box, const Input& field, const Gutter& gutter = {});

// The height at which a text area of this width shows all its text.
float text_area_height(std::string_view text, float width, const Gutter& gutter);

// Writes out why the fields drawn since the last call were refused. Call it below each row of fields.
void field_errors(Ui& ui, Column& column);

// The stop that lies `steps` above or below the value, which need not be a stop itself.
Count stepped(std::span<const Count> stops, Count value, int steps);

// Gives the stop that it was moved to. A typed value may lie between or beyond the stops.
std::optional<Count> slider(Ui& ui, const Box& box, const Input& field, std::span<const Count> stops, Count value);

// A field for a whole number between buttons "<id>.less" and "<id>.more". Gives the steps asked for.
int stepper(Ui& ui, const Box& box, const Input& field, const Accept& accept);

}  // namespace loopnest::inline ui
