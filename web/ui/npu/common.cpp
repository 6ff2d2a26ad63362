#include "ui/npu/common.hpp"

#include <algorithm>
#include <array>

namespace loopnest {

const Answer<MatmulRequest>& matmul_answer(App& app) {
  return app.answers().ask("matmul", matmul_request(app.state()), Priority::headline);
}

const Workload& tensor_letters() {
  static const Workload gemm = make_gemm({{"M", 1}, {"N", 1}, {"K", 1}});
  return gemm;
}

bool rate_assumed(const Chip& chip, Dtype dtype) {
  return std::ranges::count(chip.assumed, "cube_dtype_factor." + std::string(dtype_name(dtype))) > 0;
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

}  // namespace loopnest
