// What was assumed in reading another tool's machine.
#pragma once

#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

// Until they are dismissed, or the machine is another.
void machine_notes(Ui& ui, Column& column, App& app);

}  // namespace loopnest::inline ui
