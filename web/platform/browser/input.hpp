// Hands the browser's input to ImGui. Positions are in CSS pixels.
#pragma once

#include <string>

namespace loopnest::inline platform {

void move_pointer(float x, float y, bool touch);
void remove_pointer();
void press_pointer(bool down);
// Whether the press that ImGui has yet to see follows another as part of a double click.
void count_click(bool second);

// Scrolls the innermost window under the point that can move that way, and says whether one could.
bool scroll_at(float x, float y, float pixels);

void press_escape();
// Ctrl+Z, or Ctrl+Y.
void press_undo(bool redo);

// A value of the CSS property.
std::string cursor_name();

}  // namespace loopnest::inline platform
