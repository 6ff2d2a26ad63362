// The panels of the Network page, and what they share.
#pragma once

#include "app/network/layers.hpp"
#include "report/certainty.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

DrawPanel network_headline_panel, network_notices_panel, network_picker_panel, network_dataflow_panel,
    network_bars_panel, network_table_panel, network_compare_panel, network_gains_panel;
MakeTable layers_table, network_dataflows_table, network_gains_table;

// "344 µJ (5.13 pJ/MAC), 262 k cycles, 100% of PEs busy"
std::string cost_text(const Ui& ui, const Amounts& amounts);

// For texts on how far the search has come: its layers, their shapes, and those that are done or have failed.
MessageArgs layer_counts(const NetworkResult& result);

// Below a headline, what fusion gains. Nothing without `fuse`.
void fusion_line(Ui& ui, Column& column, App& app, const Status& status, const std::optional<Fused>& fused,
                 const Total& total, Objective objective);
// A group's gain, as sure as the total that it is part of.
std::string gain_text(double gain, const Total& total);
// Lines about the layer's group; none if it runs alone.
std::vector<std::string> group_lines(const Ui& ui, const SolvedNetwork& solved, std::size_t layer);

// A layer's button for saving it as Timeloop's files.
void timeloop_menu(Ui& ui, const Box& box, App& app, const SolvedNetwork& solved, std::size_t layer);

}  // namespace loopnest::inline ui
