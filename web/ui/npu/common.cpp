#include "ui/npu/common.hpp"

#include <array>

#include "model/numbers.hpp"

namespace loopnest {

const Answer<MatmulRequest>& matmul_answer(App& app) {
  return app.answers().ask("matmul", matmul_request(app.state()), Priority::headline);
}

std::string seconds_text(double seconds) {
  constexpr std::array units{" s", " ms", " µs", " ns"};
  if (seconds == 0) return "0";
  std::size_t unit = 0;
  for (; unit + 1 < units.size() && seconds < 0.99995; ++unit) seconds *= 1000;
  if (seconds >= 1e6) return scientific(seconds) + units.at(unit);
  int decimals = 3;
  for (const double limit : {9.9995, 99.995, 999.95}) decimals -= seconds >= limit ? 1 : 0;
  return fixed(seconds, decimals) + units.at(unit);
}

std::string bound_name(const Ui& ui, MatmulBound bound) {
  return ui.text("npu.bound." + std::string(name_of(bound, matmul_bound_names)));
}

// The memories take the shades of an inner and an outer level.
Colour bound_colour(const Theme& theme, MatmulBound bound) {
  const Colour between = mixed(theme.outer_level, theme.inner_level, 0.7F);
  return std::array{theme.accent, between, theme.outer_level}.at(static_cast<std::size_t>(bound));
}

std::string plan_label(const Ui& ui, const MatmulPlan& plan) {
  return ui.text(plan.split_k > 1 ? "npu.plan.label.split" : "npu.plan.label",
                 {{"tm", plan.tm}, {"tn", plan.tn}, {"tk", plan.tk}, {"split", plan.split_k}});
}

}  // namespace loopnest
