// The record that each widget leaves of itself. From this one list come the HTML mirror for screen readers, the HTML
// input over a field being edited, and the way browser tests find a control to click.
#pragma once

#include <cstdint>
#include <string>

namespace loopnest::inline ui {

enum class Role : std::uint8_t {
  group,  // a panel or a pop-up; other elements name it as their parent
  heading,
  text,
  status,  // goes into the live region
  alert,
  image,  // a chart; the value describes it
  button,
  tab,
  option,  // one of several choices
  checkbox,
  slider,
  field,
  text_area,  // a field of several lines
};

inline bool takes_typing(Role role) { return role == Role::field || role == Role::text_area; }

// In CSS pixels from the canvas's top left corner.
struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  bool operator==(const Box&) const = default;
};

struct Element {
  std::string id;  // the same in every language, such as "size.M" or "dataflow.K|N"
  std::string parent;
  Role role = Role::text;
  std::string label;
  std::string value;
  Box box;
  bool visible = true;  // false when scrolled out of sight
  bool selected = false;
  bool focused = false;
  bool disabled = false;
  bool invalid = false;
  std::string hint;         // the explanation that pointing at it shows
  bool repeats = false;     // each of several quick clicks counts; any other control takes a double click as one
  bool read_first = false;  // a finger cannot hover, so its first tap only points, and a second one there presses
  std::string keypad;       // what a field asks of a phone's keyboard: HTML's inputmode
  int caret = -1;           // the byte of a text area's value at which it has just been clicked
  bool operator==(const Element&) const = default;
};

// What someone did to an element through HTML. The widget with that id obeys it in the next frame.
struct Action {
  enum class Kind : std::uint8_t { press, set_text, increase, decrease, focus, scroll, next, previous };
  std::string id;
  Kind kind = Kind::press;
  std::string text;  // for `scroll`, the pixels of a text area that are out of sight above
};

}  // namespace loopnest::inline ui
