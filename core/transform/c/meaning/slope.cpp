// Whether a loop's test bounds its variable.
#include <algorithm>
#include <optional>

#include "transform/c/stages.hpp"

namespace loopnest::inline transform::c_source {
namespace {

std::optional<int> joint_slope(std::optional<int> a, std::optional<int> b) {
  if (!a || !b || *a * *b < 0) return std::nullopt;
  return *a != 0 ? a : b;
}

// 1 or -1 if it rises or falls without end as the iterator rises, 0 if it stays, and nothing otherwise.
std::optional<int> slope(const Affine& affine, Count depth, int sign = 1) {
  switch (affine.op) {
    case AffineOp::iterator:
      return affine.value == depth ? sign : 0;
    case AffineOp::add:
      return joint_slope(slope(affine.operands[0], depth, sign), slope(affine.operands[1], depth, sign));
    case AffineOp::times:
    case AffineOp::divide:
    case AffineOp::floor_divide:
    case AffineOp::in_signed_range:
    case AffineOp::in_both_ranges:
      return slope(affine.operands[0], depth, affine.value < 0 ? -sign : sign);
    default:
      break;
  }
  if (std::ranges::all_of(affine.operands, [&](const Affine& operand) { return slope(operand, depth) == 0; })) return 0;
  return std::nullopt;
}

// The same for how far a condition is from holding.
std::optional<int> excess_slope(const Affine& condition, Count depth) {
  const std::vector<Affine>& operands = condition.operands;
  if (condition.op == AffineOp::both)
    return joint_slope(excess_slope(operands[0], depth), excess_slope(operands[1], depth));
  if (condition.op == AffineOp::less_equal || condition.op == AffineOp::unsigned_less ||
      condition.op == AffineOp::unsigned_less_equal)
    return joint_slope(slope(operands[0], depth), slope(operands[1], depth, -1));
  return slope(condition, depth);
}

}  // namespace

bool ends_loop(const Affine& condition, Count depth, Count step) {
  return excess_slope(condition, depth) == (step > 0 ? 1 : -1);
}

}  // namespace loopnest::inline transform::c_source
