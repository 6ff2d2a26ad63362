// Where a mapping's energy goes: a bar for each level, the array and the MACs, split by tensor.
#pragma once

#include <string>

#include "model/evaluation.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// The longest bar, in pJ/MAC.
double largest_share(const Evaluation& evaluation);

// The axis runs to `most`, so that two charts can share one scale. It is the column's last item.
void energy_chart(Ui& ui, Column& column, const std::string& id, const Workload& workload, const Arch& arch,
                  const Evaluation& evaluation, double most);

}  // namespace loopnest::inline ui
