#include "transform/translator.hpp"

#include <isl/aff.h>
#include <isl/local_space.h>
#include <isl/map.h>

namespace loopnest::inline transform::polyhedral {

isl::aff Translator::variable(isl_dim_type type, Count position) const {
  return isl::manage(
      isl_aff_var_on_domain(isl_local_space_from_space(space_.copy()), type, static_cast<unsigned>(position)));
}

isl::pw_aff Translator::number(const Affine& affine) const {
  const auto operand = [&](std::size_t at) { return number(affine.operands[at]); };
  const isl::val value = to_val(space_.ctx(), affine.value);
  const auto constant = [&] { return isl::pw_aff(space_.zero_aff_on_domain().add_constant(value)); };
  switch (affine.op) {
    case AffineOp::iterator:
      return variable(isl_dim_set, affine.value);
    case AffineOp::parameter:
      return variable(isl_dim_param, affine.value);
    case AffineOp::add:
      return operand(0).add(operand(1));
    case AffineOp::times:
      return operand(0).scale(value);
    case AffineOp::divide:
      return operand(0).tdiv_q(constant());
    case AffineOp::remainder:
      return operand(0).tdiv_r(constant());
    case AffineOp::floor_divide:
      return operand(0).scale_down(value).floor();
    case AffineOp::min:
      return operand(0).min(operand(1));
    case AffineOp::max:
      return operand(0).max(operand(1));
    case AffineOp::select: {
      const isl::set chosen = condition(affine.operands[0]);
      return operand(1).intersect_domain(chosen).union_add(operand(2).subtract_domain(chosen));
    }
    case AffineOp::in_signed_range:
    case AffineOp::in_both_ranges:
      return operand(0);
    default:
      return constant();
  }
}

// Numbers of one sign keep their order, and a negative one stands for a number above all that are not.
isl::set Translator::unsigned_order(const Affine& comparison) const {
  const isl::pw_aff a = number(comparison.operands[0]);
  const isl::pw_aff b = number(comparison.operands[1]);
  const isl::pw_aff zero = number({});
  const isl::set in_order = comparison.op == AffineOp::unsigned_less ? a.lt_set(b) : a.le_set(b);
  const isl::set a_small = a.ge_set(zero);
  const isl::set b_huge = b.lt_set(zero);
  return in_order.intersect(a_small.unite(b_huge)).unite(a_small.intersect(b_huge)).coalesce();
}

isl::set Translator::condition(const Affine& affine) const {
  const std::vector<Affine>& parts = affine.operands;
  switch (affine.op) {
    case AffineOp::less_equal:
      return number(parts[0]).le_set(number(parts[1])).coalesce();
    case AffineOp::equal:
      return number(parts[0]).eq_set(number(parts[1]));
    case AffineOp::unsigned_less:
    case AffineOp::unsigned_less_equal:
      return unsigned_order(affine);
    case AffineOp::both:
      return condition(parts[0]).intersect(condition(parts[1]));
    case AffineOp::either:
      return condition(parts[0]).unite(condition(parts[1])).coalesce();
    default:
      return condition(parts[0]).complement();
  }
}

isl::aff Translator::time(const KernelLoop& loop, std::size_t depth) const {
  const isl::aff iterator = variable(isl_dim_set, static_cast<Count>(depth));
  return loop.step > 0 ? iterator : iterator.neg();
}

isl::set Translator::steps(const KernelLoop& loop) const {
  const isl::pw_aff start = number(loop.start);
  const isl::pw_aff now = time(loop, space_.universe_set().tuple_dim() - 1);
  const isl::pw_aff gone = now.sub(loop.step > 0 ? start : start.neg());
  const isl::pw_aff zero = number({});
  return gone.ge_set(zero).intersect(gone.mod(to_val(space_.ctx(), loop.step).abs()).eq_set(zero));
}

isl::set Translator::tested(const KernelLoop& loop, const isl::set& steps) const {
  const int depth = static_cast<int>(steps.tuple_dim()) - 1;
  // Nothing that can throw runs while a bare pointer is held.
  const isl::set failing = steps.subtract(condition(loop.condition)).coalesce();
  isl_map* later = space_.map_from_set().universe_map().release();
  for (int outer = 0; outer < depth; ++outer) later = isl_map_equate(later, isl_dim_in, outer, isl_dim_out, outer);
  later = (loop.step > 0 ? isl_map_order_lt : isl_map_order_gt)(later, isl_dim_in, depth, isl_dim_out, depth);
  return steps.subtract(failing.apply(isl::manage(later))).coalesce();
}

isl::map Translator::elements(const ArrayAccess& access, const isl::set& domain) const {
  isl::map map = isl::manage(isl_map_from_domain(domain.copy()));
  for (const Affine& index : access.index) {
    isl::map axis = number(index).as_map();
    map = isl::manage(isl_map_flat_range_product(map.release(), axis.release()));
  }
  return map.set_range_tuple(named(space_.ctx(), access.array)).coalesce();
}

}  // namespace loopnest::inline transform::polyhedral
