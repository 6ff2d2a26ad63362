// The NPU page's panels about a matrix multiply, and what they share.
#pragma once

#include "api/codec/npu.hpp"
#include "report/certainty.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

const Answer<MatmulRequest>& matmul_answer(App& app);

// A time or a speed, with an asterisk where the request's rate is assumed.
std::string rated(const std::string& figure, const auto& request) {
  return with_mark(figure, rate_certainty(request.chip, request.types));
}
// What the asterisk stands for; empty where there is none.
std::string assumed_text(const Ui& ui, const Chip& chip, const MatmulTypes& types);
void assumed_note(Ui& ui, Column& column, const std::string& id, const Chip& chip, const MatmulTypes& types);

// "cube", "L2" or "GM".
std::string bound_name(const Ui& ui, MatmulBound bound);
Colour bound_colour(const Theme& theme, MatmulBound bound);

// "49×512×4608", after the size of the batch if that is wanted: "32·49×512×4608".
std::string gemm_text(const GemmShape& shape, bool with_batch);

// "256 × 256 × 128", and how K is split if it is.
std::string plan_label(const Ui& ui, const MatmulPlan& plan);

DrawPanel matmul_headline_panel, matmul_notices_panel, matmul_shape_panel, matmul_types_panel, matmul_plan_panel,
    matmul_times_panel, matmul_buffers_panel, matmul_waves_panel, matmul_rules_panel;
DrawPanel npu_roofline_panel, npu_steps_panel, npu_network_panel, npu_chip_panel, npu_derived_panel;
MakeTable matmul_plans_table, matmul_buffers_table, npu_roofline_table, npu_steps_table, npu_network_table,
    npu_derived_table;

}  // namespace loopnest::inline ui
