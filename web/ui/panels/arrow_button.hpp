// A button that moves through something that is played.
#pragma once

#include <string>

#include "ui/kit/ui.hpp"

namespace loopnest {

// A chevron that points one way, up to a bar if it goes to an end. Its label is the text of its id.
bool arrow_button(Ui& ui, const Box& box, const std::string& id, float direction, bool to_end);

}  // namespace loopnest
