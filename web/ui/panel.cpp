#include "ui/panel.hpp"

#include <algorithm>

#include "app/questions.hpp"
#include "ui/export/tables.hpp"
#include "ui/panels/panels.hpp"

namespace loopnest {
namespace {

bool is_conv(const State& state) { return state.request.workload.kind == WorkloadKind::conv; }

std::vector<Panel> explore_panels() {
  std::vector<Panel> all{
      {"headline", Place::top, headline_panel, whole_row},
      {"notices", Place::notice, notices_panel},
      {"demos", Place::question, demos_panel, 260},
      {"workload", Place::question, workload_panel, 260},
      {"dataflow", Place::settings, dataflow_panel, 260},
      {"machine", Place::settings, machine_panel, 260},
      {"search", Place::settings, search_panel, 260},
      {"nest", Place::card, nest_panel, 370, {}, {true}},
      {"array", Place::card, array_panel, 205, {}, {true}},
      {"energy", Place::card, energy_panel, 280, {}, {true, counts_table}},
      {"mappings", Place::tab, mappings_panel, 640, "mappings", {true, histogram_table}},
      {"percentiles", Place::tab, percentiles_panel, 160, "mappings", {true, percentiles_table}},
      {"compare", Place::tab, compare_panel, 480, "dataflows", {true, dataflows_table}},
      {"pairs", Place::tab, pairs_panel, 340, "dataflows", {true, pairs_table}},
      {"editor", Place::tab, editor_panel, 440, "machine"},
      {"hierarchy", Place::tab, hierarchy_panel, 420, "machine", {true, counts_table}},
      {"time", Place::tab, time_panel, 310, "time", {true, levels_table}},
      {"roofline", Place::tab, roofline_panel, 330, "time", {true, levels_table}},
      {"pareto", Place::tab, pareto_panel, 320, "time", {true, pareto_table}},
      {"im2col", Place::tab, im2col_panel, 600, "im2col", {true}, is_conv},
      {"costs", Place::tab, costs_panel, 340, "model", {true, levels_table}},
      {"assumptions", Place::tab, assumptions_panel, 380, "model"},
  };
  // Their tabs follow the first.
  for (const std::vector<Panel>& more : {practice_panels(), replay_panels()}) {
    all.insert(std::ranges::find(all, "compare", &Panel::id), more.begin(), more.end());
  }
  return all;
}

}  // namespace

const std::vector<Panel>& panels(std::string_view page) {
  struct Listed {
    std::string_view page;
    std::vector<Panel> panels;
  };
  static const std::vector<Listed> all{{"explore", explore_panels()},
                                       {"hardware", hardware_panels()},
                                       {"network", network_panels()},
                                       {"npu", npu_panels()},
                                       {"transform", transform_panels()}};
  const auto own = std::ranges::find(all, page, &Listed::page);
  return (own == all.end() ? all.front() : *own).panels;
}

const Panel* find_panel(const std::string& id) {
  const Panel* found = nullptr;
  for (const std::string_view page : page_names) {
    for (const Panel& panel : panels(page)) {
      if (panel.id != id || panel.place == Place::notice) continue;
      // A page that borrows a panel may show it only at times.
      if (found == nullptr || (found->applies != nullptr && panel.applies == nullptr)) found = &panel;
    }
  }
  return found;
}

}  // namespace loopnest
