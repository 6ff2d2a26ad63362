// A mapping as a loop nest: a band for each level and array, one loop a line.
#pragma once

#include <string>

#include "model/evaluation.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// Its elements' ids begin with `id`.
void nest_view(Ui& ui, Column& column, const std::string& id, const Workload& workload, const Arch& arch,
               const Evaluation& evaluation);

}  // namespace loopnest::inline ui
