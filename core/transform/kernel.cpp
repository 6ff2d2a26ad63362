#include "transform/kernel.hpp"

#include <algorithm>
#include <utility>

#include "base/lists.hpp"
#include "transform/c/binding.hpp"

namespace loopnest::inline transform {
namespace {

// Far beyond any loop, and small enough that sums cannot overflow.
constexpr Count largest = Count{1} << 61;

Count clamped_product(Count a, Count b) {
  Count product = 0;
  if (__builtin_mul_overflow(a, b, &product)) return (a < 0) == (b < 0) ? largest : -largest;
  return std::clamp(product, -largest, largest);
}

// That of the loosest operator outside brackets.
int text_binding(std::string_view text) {
  int binding = text.starts_with('-') ? c_source::unary_binding : c_source::atom_binding;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (depth > 0 || at == 0) continue;
    if (std::string_view("?<>=&|^").find(c) != std::string_view::npos) return c_source::select_binding;
    if (const int own = c_source::binary_binding(text.substr(at, 1)); own > 0) binding = std::min(binding, own);
  }
  return binding;
}

}  // namespace

MessageArgs SourcePlace::with(MessageArgs more) const {
  more.insert(more.begin(), {{"line", line}, {"column", column}});
  return more;
}

Count affine_value(const Affine& affine, std::span<const Count> iterators, std::span<const Count> parameters) {
  const auto operand = [&](std::size_t at) { return affine_value(affine.operands[at], iterators, parameters); };
  const auto bits = [&](std::size_t at) { return static_cast<std::uint64_t>(operand(at)); };
  const Count value = affine.value;
  switch (affine.op) {
    case AffineOp::number:
      return value;
    case AffineOp::iterator:
      return iterators[static_cast<std::size_t>(value)];
    case AffineOp::parameter:
      return parameters[static_cast<std::size_t>(value)];
    case AffineOp::add:
      return std::clamp(operand(0) + operand(1), -largest, largest);
    case AffineOp::times:
      return clamped_product(operand(0), value);
    case AffineOp::divide:
      return operand(0) / value;
    case AffineOp::remainder:
      return operand(0) % value;
    case AffineOp::floor_divide: {
      const Count dividend = operand(0);
      return (dividend / value) - static_cast<Count>(dividend % value < 0);
    }
    case AffineOp::min:
      return std::min(operand(0), operand(1));
    case AffineOp::max:
      return std::max(operand(0), operand(1));
    case AffineOp::select:
      return operand(operand(0) != 0 ? 1 : 2);
    case AffineOp::in_signed_range:
    case AffineOp::in_both_ranges:
      return operand(0);
    case AffineOp::unsigned_less:
      return static_cast<Count>(bits(0) < bits(1));
    case AffineOp::unsigned_less_equal:
      return static_cast<Count>(bits(0) <= bits(1));
    case AffineOp::less_equal:
      return static_cast<Count>(operand(0) <= operand(1));
    case AffineOp::equal:
      return static_cast<Count>(operand(0) == operand(1));
    case AffineOp::both:
      return static_cast<Count>(operand(0) != 0 && operand(1) != 0);
    case AffineOp::either:
      return static_cast<Count>(operand(0) != 0 || operand(1) != 0);
    case AffineOp::negation:
      break;
  }
  return static_cast<Count>(operand(0) == 0);
}

bool has_op(const Affine& affine, std::initializer_list<AffineOp> ops) {
  return contains(ops, affine.op) ||
         std::ranges::any_of(affine.operands, [&](const Affine& operand) { return has_op(operand, ops); });
}

void keep_ints_narrow(KernelStatement& statement) {
  for (StatementPiece& piece : statement.pieces) {
    if (!std::exchange(piece.int_value, false)) continue;
    piece.text += "(int)";
    piece.binding = c_source::unary_binding;
  }
}

std::string statement_text(const KernelStatement& statement, std::span<const std::string> values) {
  std::string text;
  for (const StatementPiece& piece : statement.pieces) {
    text += piece.text;
    if (piece.iterator < 0) continue;
    const std::string& value = values[static_cast<std::size_t>(piece.iterator)];
    text += text_binding(value) < piece.binding ? "(" + value + ")" : value;
  }
  return text;
}

}  // namespace loopnest::inline transform
