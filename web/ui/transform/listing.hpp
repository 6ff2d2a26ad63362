// Lines of C, or of isl's text, coloured and broken to fit.
#pragma once

#include <string>
#include <vector>

#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// The names in `lit` stand out. The element's value is the whole text, also where that is too long to be drawn.
void listing(Ui& ui, Column& column, const std::string& id, const std::string& text,
             const std::vector<std::string>& lit);

}  // namespace loopnest::inline ui
