// One loop transformation.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/count.hpp"
#include "base/fields.hpp"

namespace loopnest::inline transform {

inline constexpr std::size_t max_transform_steps = 200;
inline constexpr std::size_t max_step_loops = 64;

enum class StepOp : std::uint8_t {
  reverse,
  interchange,
  scale,
  scale_down,
  shift,
  skew,
  tile,
  coalesce,
  fuse,
  distribute,
  split_band,
  combine_bands,
  mark
};

inline constexpr std::array<std::string_view, 13> step_op_names{
    "reverse",  "interchange", "scale",      "scale_down", "shift",         "skew", "tile",
    "coalesce", "fuse",        "distribute", "split_band", "combine_bands", "mark"};

constexpr bool takes_by(StepOp op) {
  return op == StepOp::scale || op == StepOp::scale_down || op == StepOp::shift || op == StepOp::skew;
}

struct TransformStep {
  StepOp op = StepOp::reverse;
  std::vector<std::string> loops;  // ids, as they are after the steps before this one
  std::vector<Count> sizes;        // of a tile: one for each loop, or one for all
  Count by = 1;                    // where takes_by()
  std::string text;                // of a mark
  bool operator==(const TransformStep&) const = default;
};

void list_fields(TransformStep& step, auto& field) {
  field("op", step.op, {.required = true, .names = step_op_names});
  field("loops", step.loops, {.required = true, .fewest = 1, .most = max_step_loops});
  if (field.of_kind(step.op == StepOp::tile)) {
    field("sizes", step.sizes, {.required = true, .range = any_size, .most = max_step_loops});
  }
  if (field.of_kind(takes_by(step.op))) field("by", step.by, {.required = true, .range = {-max_size, max_size}});
  if (field.of_kind(step.op == StepOp::mark)) field("text", step.text);
}

}  // namespace loopnest::inline transform
