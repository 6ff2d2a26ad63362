// Buttons that show a sign. Their label appears when they are pointed at, unless there is a hint to show instead.
#pragma once

#include <functional>
#include <string>

#include "ui/kit/widgets.hpp"

namespace loopnest::inline ui {

// With no border. `paint` draws the sign, given the colours of the ink and of the ground.
bool icon_button(Ui& ui, const Box& box, const Choice& choice, const std::function<void(Colour, Colour)>& paint);
// The sign is a character, such as "×".
bool sign_button(Ui& ui, const Box& box, const Choice& choice, const char* sign);
// A chevron that points left at -1 and right at 1, up to a bar if it goes to an end. It takes quick clicks.
bool arrow_button(Ui& ui, const Box& box, const Choice& choice, float direction, bool to_end = false);

}  // namespace loopnest::inline ui
