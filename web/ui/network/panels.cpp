#include "ui/network/panels.hpp"

#include "ui/explore/panels.hpp"

namespace loopnest::inline ui {

std::string cost_text(const Ui& ui, const Amounts& amounts) {
  return ui.text("network.cost", {{"energy", amounts.energy_pj.text(energy_text)},
                                  {"each", amounts.pj_per_mac.text(significant)},
                                  {"cycles", amounts.cycles.text(abbreviated)},
                                  {"utilization", amounts.utilization.text(percent)}});
}

std::vector<Panel> network_panels() {
  return {
      {"network.headline", Place::top, network_headline_panel, whole_row},
      {"network.notices", Place::notice, network_notices_panel},
      {"network.picker", Place::question, network_picker_panel, 260},
      {"network.dataflow", Place::settings, network_dataflow_panel, 260},
      {"machine", Place::settings, machine_panel, 260},
      {"search", Place::settings, search_panel, 260},
      {"network.bars", Place::card, network_bars_panel, 520, {}, {true, layers_table}},
      {"network.table", Place::tab, network_table_panel, 640, "layers", {true, layers_table}},
      {"network.compare", Place::tab, network_compare_panel, 440, "dataflows", {true, network_dataflows_table}},
      {"network.gains", Place::tab, network_gains_panel, 440, "dataflows", {true, network_gains_table}},
  };
}

}  // namespace loopnest::inline ui
