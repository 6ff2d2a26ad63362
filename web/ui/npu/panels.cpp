#include "ui/npu/panels.hpp"

#include <array>
#include <utility>

#include "ui/network/panels.hpp"
#include "ui/npu/vector_panels.hpp"

namespace loopnest::inline ui {
namespace {

void half_panel(Ui& ui, Column& column, App& app) {
  if (const auto pressed = two_way(ui, column.take(control_height + 4), "npu.half.matmul", "npu.half.vector",
                                   shows_vector(app.state()))) {
    app.edit([&](State& state) { state.view.npu.vector = *pressed; });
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

const Answer<MatmulRequest>& matmul_answer(App& app) {
  return app.answers().ask("matmul", matmul_request(app.state()), Priority::headline);
}

std::string assumed_text(const Ui& ui, const Chip& chip, const MatmulTypes& types) {
  const std::optional<Dtype> dtype = assumed_rate(chip, types);
  return dtype ? ui.text("npu.assumed", {{"dtype", std::string(dtype_name(*dtype))}}) : "";
}

void assumed_note(Ui& ui, Column& column, const std::string& id, const Chip& chip, const MatmulTypes& types) {
  if (assumed_rate(chip, types)) paragraph(ui, column, id, assumed_text(ui, chip, types), Tone::warning);
}

std::string bound_name(const Ui& ui, MatmulBound bound) {
  return ui.text("npu.bound." + std::string(name_of(bound, matmul_bound_names)));
}

// The memories take the shades of an inner and an outer level.
Colour bound_colour(const Theme& theme, MatmulBound bound) {
  const Colour between = mixed(theme.outer_level, theme.inner_level, 0.7F);
  return std::array{theme.accent, between, theme.outer_level}.at(static_cast<std::size_t>(bound));
}

std::string gemm_text(const GemmShape& shape, bool with_batch) {
  const std::string batch = with_batch ? std::to_string(shape.g) + "·" : "";
  return batch + std::to_string(shape.m) + "×" + std::to_string(shape.n) + "×" + std::to_string(shape.k);
}

std::string plan_label(const Ui& ui, const MatmulPlan& plan) {
  return ui.text(plan.split_k > 1 ? "npu.plan.label.split" : "npu.plan.label",
                 {{"tm", plan.tm}, {"tn", plan.tn}, {"tk", plan.tk}, {"split", plan.split_k}});
}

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
