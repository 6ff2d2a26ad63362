// The desktop's loop of events and frames.
#pragma once

#include <functional>

#include "platform/window.hpp"

namespace loopnest::inline platform {

// Draws until the window is closed, and sleeps while nothing happens. `frame` says whether something still moves.
void draw_frames(MainWindow& window, const std::function<bool()>& frame);

}  // namespace loopnest::inline platform
