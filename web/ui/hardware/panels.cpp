#include "ui/hardware/panels.hpp"

#include "app/hardware/axes.hpp"
#include "ui/explore/panels.hpp"
#include "ui/network/panels.hpp"

namespace loopnest::inline ui {
namespace {

bool of_layer(const State& state) { return !state.hardware.of_network; }
bool of_network(const State& state) { return state.hardware.of_network; }
bool has_buffer(const State& state) { return state.request.arch.levels.size() > 1; }
bool has_two_axes(const State& state) { return swept_axes(state).size() > 1; }

}  // namespace

std::vector<Panel> hardware_panels() {
  return {
      {"hardware.headline", Place::top, hardware_headline_panel, whole_row},
      {"hardware.notices", Place::notice, hardware_notices_panel},
      {"hardware.subject", Place::question, hardware_subject_panel, 260},
      {"workload", Place::question, workload_panel, 260, {}, {}, of_layer},
      {"network.picker", Place::question, network_picker_panel, 260, {}, {}, of_network},
      {"hardware.sweep", Place::question, sweep_panel, 260},
      {"machine", Place::settings, machine_panel, 260},
      {"dataflow", Place::settings, dataflow_panel, 260, {}, {}, of_layer},
      {"network.dataflow", Place::settings, network_dataflow_panel, 260, {}, {}, of_network},
      {"search", Place::settings, search_panel, 260},
      {"hardware.curves", Place::card, curves_panel, 560, {}, {true, sweep_table}},
      {"hardware.heat", Place::card, heat_map_panel, 320, {}, {true, sweep_table}, has_two_axes},
      {"hardware.tune", Place::card, tune_panel, 320, {}, {true, tune_table}},
      {"hardware.front", Place::card, front_panel, 310, {}, {true, sweep_table}},
      {"hardware.traffic", Place::card, traffic_panel, 300, {}, {true, traffic_table}, has_buffer},
  };
}

// Which of the tables of core/report the Hardware page saves.
DataTable sweep_table(App& app) { return table_of(ask_sweep(app)); }

DataTable tune_table(App& app) {
  const Answer<TuneRequest>* const answer = ask_tuning(app);
  return answer != nullptr ? table_of(*answer) : DataTable();
}

}  // namespace loopnest::inline ui
