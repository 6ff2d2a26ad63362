// A kernel's largest tensor laid flat, and cut into the parts that the cores take.
#pragma once

#include <vector>

#include "npu/vector/axes.hpp"
#include "ui/element.hpp"

namespace loopnest::inline ui {

struct SheetPart {
  Box box;  // in a sheet one unit wide and high
  Count core = 0;
};

// Memory runs along the rows. Axes that are not split, and lie outside one that is, would only repeat the pattern, so
// they stack whole sheets.
struct TensorSheet {
  bool store = false;      // which access it shows
  std::size_t access = 0;  // past the end if the kernel has none
  AxisList stacked;        // each list from the outside in
  AxisList down;
  std::size_t across = 0;
  std::vector<SheetPart> parts;  // sampled, where there are more pieces than could be seen
};

TensorSheet tensor_sheet(const VectorKernel& kernel, const AxisList& split, Count cores);

}  // namespace loopnest::inline ui
