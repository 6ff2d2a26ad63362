// How the split axes divide a kernel among the cores.
#include <algorithm>

#include "npu/vector/axes.hpp"

namespace loopnest::inline npu {

CoreShares core_shares(const VectorKernel& kernel, const AxisList& split, Count cores) {
  CoreShares shares;
  for (std::size_t axis = 0; axis < kernel.axes.size(); ++axis) {
    (std::ranges::count(split, axis) > 0 ? shares.pieces : shares.piece_elements) *= kernel.axes[axis].length;
  }
  shares.busy = std::min(shares.pieces, cores);
  shares.idle = cores - shares.busy;
  shares.most_pieces = ceil_div(shares.pieces, cores);
  shares.utilization = real(shares.pieces) / real(shares.most_pieces * cores);
  return shares;
}

// The first cores take one piece more than the rest.
Count core_of(const VectorKernel& kernel, const AxisList& split, Count cores, std::span<const Count> element) {
  Count piece = 0;
  Count pieces = 1;
  for (const std::size_t axis : split) {
    piece = (piece * kernel.axes[axis].length) + element[axis];
    pieces *= kernel.axes[axis].length;
  }
  const Count fewest = pieces / cores;
  const Count fuller = pieces % cores;
  return piece < fuller * (fewest + 1) ? piece / (fewest + 1) : (piece - fuller) / fewest;
}

}  // namespace loopnest::inline npu
