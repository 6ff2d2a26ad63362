// The panels of the Network page, and what they share.
#pragma once

#include <string>

#include "ui/panel.hpp"

namespace loopnest {

void network_headline_panel(Ui& ui, Column& column, App& app);
void network_notices_panel(Ui& ui, Column& column, App& app);
void network_picker_panel(Ui& ui, Column& column, App& app);
void network_dataflow_panel(Ui& ui, Column& column, App& app);
void network_bars_panel(Ui& ui, Column& column, App& app);
void network_table_panel(Ui& ui, Column& column, App& app);
void network_compare_panel(Ui& ui, Column& column, App& app);
void network_gains_panel(Ui& ui, Column& column, App& app);

Table layers_table(App& app);
Table network_dataflows_table(App& app);
Table network_gains_table(App& app);

// "ResNet-50", or the name of the file.
std::string network_title(const Ui& ui, const State& state);

// Whether a click on a layer opens it in Explore. A lesson or an embed keeps its reader.
bool opens_layers(const Ui& ui, const State& state);

}  // namespace loopnest
