// The parts of the replay and of its table of counts.
#pragma once

#include <cstdint>
#include <string>

#include "model/replay.hpp"
#include "ui/panel.hpp"
#include "ui/parts/subject.hpp"

namespace loopnest::inline ui {

// Says in a heading's spare room whose mapping is shown.
void name_mapping(Ui& ui, const Box& box, const std::string& id, const App& app);

// The buttons, the speed and the scrubber. Gives the cycles that have run.
Count transport(Ui& ui, Column& column, App& app, const Subject& subject);

// Where the tensors' columns do not fit in one row, their matrices still share one, next to the controls.
enum class TensorPart : std::uint8_t { all, matrix, levels };

// One tensor on its way down the levels: its tiles, its passage through each array, and its counters.
void tensor_column(Ui& ui, Column& column, const Subject& subject, const Moment& moment, Count cycle, TensorId tensor,
                   TensorPart part);

}  // namespace loopnest::inline ui
