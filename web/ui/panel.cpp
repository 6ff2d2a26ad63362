#include "ui/panel.hpp"

#include <algorithm>

#include "ui/panels/panels.hpp"

namespace loopnest {
namespace {

constexpr float whole_row = 1 << 16;

bool is_conv(const State& state) { return state.request.workload.kind == WorkloadKind::conv; }

std::vector<Panel> list_panels() {
  std::vector<Panel> all{
      {"headline", Place::top, headline_panel, whole_row},
      {"demos", Place::question, demos_panel, 260},
      {"workload", Place::question, workload_panel, 260},
      {"dataflow", Place::settings, dataflow_panel, 260},
      {"machine", Place::settings, machine_panel, 260},
      {"search", Place::settings, search_panel, 260},
      {"nest", Place::card, nest_panel, 370},
      {"array", Place::card, array_panel, 205},
      {"energy", Place::card, energy_panel, 280},
      {"mappings", Place::tab, mappings_panel, 640, "mappings"},
      {"percentiles", Place::tab, percentiles_panel, 160, "mappings"},
      {"compare", Place::tab, compare_panel, 480, "dataflows"},
      {"pairs", Place::tab, pairs_panel, 340, "dataflows"},
      {"editor", Place::tab, editor_panel, 440, "machine"},
      {"hierarchy", Place::tab, hierarchy_panel, 420, "machine"},
      {"time", Place::tab, time_panel, 310, "time"},
      {"roofline", Place::tab, roofline_panel, 330, "time"},
      {"pareto", Place::tab, pareto_panel, 320, "time"},
      {"im2col", Place::tab, im2col_panel, 600, "im2col", is_conv},
      {"costs", Place::tab, costs_panel, 340, "model"},
      {"assumptions", Place::tab, assumptions_panel, 380, "model"},
  };
  // Their tabs follow the first.
  for (const std::vector<Panel>& more : {practice_panels(), replay_panels()}) {
    all.insert(std::ranges::find(all, "compare", &Panel::id), more.begin(), more.end());
  }
  return all;
}

}  // namespace

const std::vector<Panel>& panels() {
  static const std::vector<Panel> all = list_panels();
  return all;
}

const Panel* find_panel(const std::string& id) {
  const auto panel = std::ranges::find(panels(), id, &Panel::id);
  return panel == panels().end() ? nullptr : &*panel;
}

}  // namespace loopnest
