// Refuses the unsigned arithmetic that the model does not follow, with values at which it goes wrong.
#include <isl/set.h>

#include "base/names.hpp"
#include "transform/translator.hpp"

namespace loopnest::inline transform::polyhedral {
namespace {

// Any index overflows at sizes that are large enough. One that does so with none above this is meant to, as a hash is.
constexpr int small_size = 64;

// " (n = 0, i = 1)", or nothing if there is no variable.
std::string example_in(const Kernel& kernel, const isl::set& points) {
  std::vector<std::string> values = kernel.parameters;
  for (unsigned dim = 0; dim < points.tuple_dim(); ++dim)
    values.push_back(isl::manage(isl_set_get_dim_id(points.get(), isl_dim_set, dim)).name());
  const std::vector<Count> point = smallest_point(points);
  for (std::size_t at = 0; at < values.size(); ++at) values[at] += " = " + std::to_string(point[at]);
  return values.empty() ? "" : " (" + joined(values) + ")";
}

class RangeChecker {
 public:
  RangeChecker(const Kernel& kernel, const isl::space& space, SourcePlace place)
      : kernel_(kernel), translator_(space), place_(place) {}

  void check(const Affine& affine, const isl::set& points) const {
    if (!has_op(affine, {AffineOp::in_signed_range, AffineOp::in_both_ranges})) return;
    const std::vector<Affine>& parts = affine.operands;
    check(parts[0], points);
    if (affine.op == AffineOp::both || affine.op == AffineOp::either || affine.op == AffineOp::select) {
      // C evaluates the other operands only where the first calls for them.
      const isl::set holds = translator_.condition(parts[0]);
      if (affine.op != AffineOp::either) check(parts[1], points.intersect(holds));
      if (affine.op != AffineOp::both) check(parts.back(), points.subtract(holds));
    } else if (parts.size() > 1) {
      check(parts[1], points);
    } else if (affine.op == AffineOp::in_signed_range || affine.op == AffineOp::in_both_ranges) {
      check_range(affine, points);
    }
  }

 private:
  void check_range(const Affine& affine, const isl::set& points) const {
    const isl::pw_aff value = translator_.number(affine);
    const isl::pw_aff zero = translator_.number({});
    const isl::pw_aff top = zero.add_constant(to_val(points.ctx(), affine.value - 1).pow2());
    const isl::set small = with_sizes_between(points, -small_size, small_size);
    if (const isl::set beyond = small.intersect(value.ge_set(top).unite(value.lt_set(top.neg()))); !beyond.is_empty()) {
      fail("c_overflows",
           "Line {line}, column {column}: a number here does not fit a signed integer of {bits} bits{example}; use "
           "smaller constants, or compute it in long",
           place_.with({{"bits", affine.value}, {"example", example_in(kernel_, beyond)}}), "source");
    }
    if (affine.op != AffineOp::in_both_ranges) return;
    if (const isl::set negative = points.intersect(value.lt_set(zero)); !negative.is_empty()) {
      fail("c_unsigned_wraps",
           "Line {line}, column {column}: an unsigned number here wraps around below 0{example}, and is then divided "
           "or widened; rule that out with an if, or compute it in a signed type",
           place_.with({{"example", example_in(kernel_, negative)}}), "source");
    }
  }

  const Kernel& kernel_;
  Translator translator_;
  SourcePlace place_;
};

}  // namespace

void check_ranges(const Kernel& kernel, const Affine& affine, const isl::set& points, SourcePlace place) {
  RangeChecker(kernel, points.space(), place).check(affine, points);
}

void check_ends(const Kernel& kernel, const KernelNode& loop, const isl::set& endless) {
  const isl::set likely = with_sizes_between(endless, 0);
  if (likely.is_empty()) return;
  fail(
      "c_loop_endless",
      "Line {line}, column {column}: the test of {name} is unsigned, and lets it run for billions of iterations or for "
      "ever{example}; write i + 1 < n for i < n - 1, rule that out with an if, or use signed types",
      loop.place.with({{"name", loop.loop.iterator}, {"example", example_in(kernel, likely)}}), "source");
}

}  // namespace loopnest::inline transform::polyhedral
