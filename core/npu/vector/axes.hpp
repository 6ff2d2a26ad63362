// Which axes of a vector kernel are split across cores, and which are tiled inside one, as the Ascend compiler chooses.
#pragma once

#include <cstdint>
#include <span>

#include "base/message.hpp"
#include "npu/vector/kernel.hpp"

namespace loopnest::inline npu {

enum class AxisPrinciple : std::uint8_t {
  merge,
  low,
  split_outer,
  split_spare,
  split_enough,
  tile_low,
  tile_reduction,
  tile_only_reductions,
  tile_cover
};

// The rule in a sentence, whatever the kernel.
Message principle_message(AxisPrinciple principle);

// Positions in AxesResult::kernel.axes, rising.
using AxisList = std::vector<std::size_t>;

struct AxisChoice {
  AxisList low;  // those with stride 1 in an access that counts
  AxisList split;
  AxisList tiling;
  bool operator==(const AxisChoice&) const = default;
};

struct AxisStep {
  AxisPrinciple principle = AxisPrinciple::merge;
  Message message;    // what it means for this kernel
  AxisList axes;      // those that the step is about
  AxisChoice choice;  // so far, with this step's
  bool operator==(const AxisStep&) const = default;
};

// The indices of the split axes, counted row-major, are pieces. Each core takes one run of them, as evenly as can be.
struct CoreShares {
  Count pieces = 1;
  Count busy = 1;
  Count idle = 0;
  Count most_pieces = 1;     // on one core
  Count piece_elements = 1;  // the product of the other axes' lengths
  double utilization = 1;    // the mean core's work over the busiest's
  bool operator==(const CoreShares&) const = default;
};

struct AxesResult {
  VectorKernel given;
  VectorKernel kernel;  // after merging, which names an axis "b*i"
  AxisChoice choice;
  bool permute = false;  // two accesses order the low axes differently
  std::vector<AxisStep> steps;
  CoreShares shares;
  std::vector<Message> warnings;  // idle cores, and a long reduction that is worth splitting
  bool operator==(const AxesResult&) const = default;
};

// Instant. Throws Error on bad input.
AxesResult choose_axes(const AxesRequest& request);

// `split` may be a step's, to show the division so far.
CoreShares core_shares(const VectorKernel& kernel, const AxisList& split, Count cores);
// The core that has an element, which has an index on each of the kernel's axes.
Count core_of(const VectorKernel& kernel, const AxisList& split, Count cores, std::span<const Count> element);

std::vector<std::string> axis_names(const VectorKernel& kernel, const AxisList& axes);

// Neighbours become one if both or neither are reductions, and in every access the outer's stride is the inner's times
// its length. An axis of length 1 has no stride to speak of, and joins a neighbour of its kind. The new name is "b*i".
VectorKernel merge_axes(VectorKernel kernel);

}  // namespace loopnest::inline npu
