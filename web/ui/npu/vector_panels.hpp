// The panels of the NPU page's vector half, and what they share.
#pragma once

#include <optional>

#include "npu/vector/axes.hpp"
#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

std::vector<Panel> vector_panels();

DrawPanel vector_headline_panel, vector_notices_panel, vector_kernel_panel, vector_steps_panel, vector_axes_panel,
    vector_picture_panel, vector_cores_panel;

// The selector's work, up to the step that is shown.
struct VectorScene {
  AxesResult result;
  Count cores = 1;
  std::size_t step = 0;  // a position in the result's steps
  CoreShares shares;     // by the axes that are split so far

  explicit VectorScene(const State& state);
  [[nodiscard]] const AxisChoice& choice() const { return result.steps[step].choice; }
  // "b*i, j", or a dash.
  [[nodiscard]] std::string names(const AxisList& axes) const;
  [[nodiscard]] Count pieces_on(Count core) const;
};

// "x[b,j,i]", or "load 2" where a kernel was given by its strides.
std::string access_name(const Ui& ui, const VectorKernel& kernel, bool store, std::size_t index);

// The accent at this strength, unless the core is being pointed at in some panel.
Colour core_colour(const Ui& ui, Count core, float strength);
// Says what it has to do, and lights it up in every panel while `key` is remembered.
void point_at_core(Ui& ui, const VectorScene& scene, const char* key, std::optional<Count> core);

inline constexpr const char* core_in_picture = "core in picture";
inline constexpr const char* core_in_grid = "core in grid";

}  // namespace loopnest::inline ui
