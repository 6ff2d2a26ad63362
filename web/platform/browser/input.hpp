// Hands the browser's input to ImGui. Positions are in CSS pixels.
#pragma once

#include <string>

namespace loopnest {

void move_pointer(float x, float y, bool touch);
void remove_pointer();
void press_pointer(bool down);
void turn_wheel(float pixels);

// `key` is a KeyboardEvent's, in lower case. Says whether it is one that the canvas takes.
bool press_key(const std::string& key);

// A value of the CSS property.
std::string cursor_name();

}  // namespace loopnest
