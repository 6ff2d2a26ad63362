#include "ui/npu/panels.hpp"

#include <utility>

#include "ui/kit/widgets.hpp"
#include "ui/network/panels.hpp"
#include "ui/npu/vector_panels.hpp"

namespace loopnest::inline ui {
namespace {

void half_panel(Ui& ui, Column& column, App& app) {
  const bool vector = shows_vector(app.state());
  const std::vector<Choice> halves{named_choice(ui, "npu.half.matmul", !vector),
                                   named_choice(ui, "npu.half.vector", vector)};
  if (const auto pressed = segmented(ui, column.take(control_height + 4), halves)) {
    app.edit([&](State& state) { state.view.npu.vector = *pressed == 1; });
  }
}

std::vector<Panel> matmul_panels() {
  return {
      {"npu.headline", Place::top, matmul_headline_panel, whole_row},
      {"npu.notices", Place::notice, matmul_notices_panel},
      {"npu.shape", Place::question, matmul_shape_panel, 260},
      {"npu.types", Place::question, matmul_types_panel, 260},
      {"npu.plan", Place::settings, matmul_plan_panel, 260},
      {"npu.times", Place::card, matmul_times_panel, 330, {}, {true, matmul_plans_table}},
      {"npu.buffers", Place::card, matmul_buffers_panel, 280, {}, {true, matmul_buffers_table}},
      {"npu.waves", Place::card, matmul_waves_panel, 330, {}, {true, matmul_plans_table}},
      {"npu.rules", Place::card, matmul_rules_panel, 330},
      {"npu.roofline", Place::tab, npu_roofline_panel, 420, "roofline", {true, npu_roofline_table}},
      {"npu.steps", Place::tab, npu_steps_panel, 420, "roofline", {true, npu_steps_table}},
      {"network.picker", Place::tab, network_picker_panel, 240, "gemms"},
      {"npu.network", Place::tab, npu_network_panel, 640, "gemms", {true, npu_network_table}},
      {"npu.chip", Place::tab, npu_chip_panel, 640, "chip"},
      {"npu.derived", Place::tab, npu_derived_panel, 270, "chip", {true, npu_derived_table}},
  };
}

}  // namespace

std::vector<Panel> npu_panels() {
  std::vector<Panel> all{{"npu.half", Place::question, half_panel, 260}};
  const auto add = [&](std::vector<Panel> rows, bool (*applies)(const State&)) {
    for (Panel& row : rows) {
      row.applies = applies;
      all.push_back(std::move(row));
    }
  };
  add(matmul_panels(), shows_matmul);
  add(vector_panels(), shows_vector);
  return all;
}

}  // namespace loopnest::inline ui
