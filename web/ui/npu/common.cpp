#include "ui/npu/common.hpp"

#include <array>

#include "ui/kit/widgets.hpp"

namespace loopnest::inline ui {

const Answer<MatmulRequest>& matmul_answer(App& app) {
  return app.answers().ask("matmul", matmul_request(app.state()), Priority::headline);
}

const Workload& tensor_letters() {
  static const Workload gemm = make_gemm({{"M", 1}, {"N", 1}, {"K", 1}});
  return gemm;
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

}  // namespace loopnest::inline ui
