#include "ui/npu/vector_sheet.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <ranges>
#include <tuple>

#include "base/lists.hpp"

namespace loopnest::inline ui {
namespace {

constexpr Count most_lines = 768;
constexpr Count most_samples = 8192;

// The one that runs along the most axes; among equals, a store.
const VectorAccess* widest_access(const VectorKernel& kernel, TensorSheet& sheet) {
  const VectorAccess* widest = nullptr;
  for (const bool store : {true, false}) {
    const std::vector<VectorAccess>& all = store ? kernel.stores : kernel.loads;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (widest != nullptr && std::ranges::count(all[i].strides, 0) >= std::ranges::count(widest->strides, 0))
        continue;
      widest = &all[i];
      sheet.store = store;
      sheet.access = i;
    }
  }
  return widest;
}

void choose_directions(const VectorKernel& kernel, const AxisList& split, TensorSheet& sheet) {
  AxisList order(kernel.axes.size());
  std::iota(order.begin(), order.end(), 0);
  if (const VectorAccess* const access = widest_access(kernel, sheet)) {
    std::ranges::sort(order, {}, [&](std::size_t axis) {
      return std::tuple(access->strides[axis] != 0, -std::abs(access->strides[axis]), axis);
    });
  }
  sheet.across = order.back();
  order.pop_back();
  bool outside_a_split = false;
  for (const std::size_t axis : std::views::reverse(order)) {
    const bool is_split = contains(split, axis);
    AxisList& list = outside_a_split && !is_split ? sheet.stacked : sheet.down;
    list.insert(list.begin(), axis);
    outside_a_split = outside_a_split || is_split;
  }
}

// The middle of one of `count` equal runs.
Count sample(Count index, Count count, Count length) {
  return static_cast<Count>((real(index) + 0.5) / real(count) * real(length));
}

float part(Count index, Count count) { return static_cast<float>(index) / static_cast<float>(count); }

}  // namespace

TensorSheet tensor_sheet(const VectorKernel& kernel, const AxisList& split, Count cores) {
  TensorSheet sheet;
  choose_directions(kernel, split, sheet);
  const auto pieces_along = [&](std::size_t axis) { return contains(split, axis) ? kernel.axes[axis].length : 1; };
  Count height = 1;
  for (const std::size_t axis : sheet.down) height *= pieces_along(axis);
  const Count width = pieces_along(sheet.across);
  const Count rows = std::min(height, most_lines);
  const Count cols = std::min({width, most_lines, most_samples / rows});

  std::vector<Count> element(kernel.axes.size());
  for (Count row = 0; row < rows; ++row) {
    Count rest = sample(row, rows, height);
    for (const std::size_t axis : std::views::reverse(sheet.down)) {
      element[axis] = rest % pieces_along(axis);
      rest /= pieces_along(axis);
    }
    for (Count col = 0; col < cols; ++col) {
      element[sheet.across] = sample(col, cols, width);
      const Count core = core_of(kernel, split, cores, element);
      // It joins the part to its left or, where the rows are whole, the one above.
      if (sheet.parts.empty() || sheet.parts.back().core != core || (col == 0 && cols > 1)) {
        sheet.parts.push_back({{part(col, cols), part(row, rows), 0, 0}, core});
      }
      Box& box = sheet.parts.back().box;
      box.width = part(col + 1, cols) - box.x;
      box.height = part(row + 1, rows) - box.y;
    }
  }
  return sheet;
}

}  // namespace loopnest::inline ui
