// Hands the browser's input to ImGui. Positions are in CSS pixels.
#pragma once

#include <string>

namespace loopnest {

void move_pointer(float x, float y, bool touch);
void remove_pointer();
void press_pointer(bool down);

// Scrolls the innermost window under the point that can move that way, and says whether one could.
bool scroll_at(float x, float y, float pixels);

// `key` is a KeyboardEvent's, in lower case. Says whether it is the explorer's: Escape, undo or redo.
bool press_key(const std::string& key, bool control, bool shift);

// A value of the CSS property.
std::string cursor_name();

}  // namespace loopnest
