// The kernel's expressions as isl's functions and sets.
#pragma once

#include "transform/isl_values.hpp"
#include "transform/kernel.hpp"

namespace loopnest::inline transform::polyhedral {

class Translator {
 public:
  // The space has the kernel's parameters, and a dimension for each loop around the expressions.
  explicit Translator(const isl::space& space) : space_(space) {}

  [[nodiscard]] isl::pw_aff number(const Affine& affine) const;
  [[nodiscard]] isl::set condition(const Affine& affine) const;

  // It rises as the loop at this depth runs.
  [[nodiscard]] isl::aff time(const KernelLoop& loop, std::size_t depth) const;
  // The values that the innermost loop would take if it had no test.
  [[nodiscard]] isl::set steps(const KernelLoop& loop) const;
  // Those of the `steps` at which it makes its test: up to the first that fails it, and that one.
  [[nodiscard]] isl::set tested(const KernelLoop& loop, const isl::set& steps) const;

  [[nodiscard]] isl::map elements(const ArrayAccess& access, const isl::set& domain) const;

 private:
  [[nodiscard]] isl::aff variable(isl_dim_type type, Count position) const;
  [[nodiscard]] isl::set unsigned_order(const Affine& comparison) const;

  isl::space space_;
};

// These refuse unsigned arithmetic that the model does not follow. The parameters and dimensions of each set have their
// names in C.

// Throws Error if, at some of the points, a part of the expression leaves the range that it states.
void check_ranges(const Kernel& kernel, const Affine& affine, const isl::set& points, SourcePlace place);

// `endless` are the iterations around the loop in which its test never fails. Throws Error if there is one without a
// negative size.
void check_ends(const Kernel& kernel, const KernelNode& loop, const isl::set& endless);

}  // namespace loopnest::inline transform::polyhedral
