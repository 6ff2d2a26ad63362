// Fuses the axes of a vector kernel that memory cannot tell apart.
#include <algorithm>

#include "npu/vector/axes.hpp"

namespace loopnest::inline npu {
namespace {

bool fuses(const VectorKernel& kernel, std::size_t outer) {
  const VectorAxis& inner = kernel.axes[outer + 1];
  if (kernel.axes[outer].reduction != inner.reduction) return false;
  const auto contiguous = [&](const VectorAccess& access) {
    return access.strides[outer] == saturating_product(access.strides[outer + 1], inner.length);
  };
  return kernel.axes[outer].length == 1 || inner.length == 1 ||
         (std::ranges::all_of(kernel.loads, contiguous) && std::ranges::all_of(kernel.stores, contiguous));
}

void fuse(VectorKernel& kernel, std::size_t outer) {
  const auto at = static_cast<std::ptrdiff_t>(outer);
  const VectorAxis& inner = kernel.axes[outer + 1];
  for (std::vector<VectorAccess>* accesses : {&kernel.loads, &kernel.stores}) {
    for (VectorAccess& access : *accesses)
      access.strides.erase(access.strides.begin() + at + (inner.length == 1 ? 1 : 0));
  }
  kernel.axes[outer].name += "*" + inner.name;
  kernel.axes[outer].length *= inner.length;
  kernel.axes.erase(kernel.axes.begin() + at + 1);
}

}  // namespace

VectorKernel merge_axes(VectorKernel kernel) {
  for (std::size_t outer = 0; outer + 1 < kernel.axes.size();) {
    if (fuses(kernel, outer)) {
      fuse(kernel, outer);
    } else {
      ++outer;
    }
  }
  return kernel;
}

}  // namespace loopnest::inline npu
