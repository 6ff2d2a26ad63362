// A loop nest in isl's terms. Statement n is the tuple statement_name(n), with a dimension for each source loop around
// it, and every set and map has all the kernel's parameters under their C names.
#pragma once

#include <map>

#include "transform/kernel.hpp"
#include "transform/steps/schedule.hpp"

namespace loopnest::inline transform::polyhedral {

// Every value is the offset plus a multiple of the stride, which is 0 for a constant.
struct SubscriptValues {
  Count offset = 0;
  Count stride = 1;
};

struct ElementAccess {
  std::size_t statement = 0;
  std::string array;
  isl::map elements;  // of each instance
  bool write = false;
  ReductionKind reduction = ReductionKind::none;  // if this is the read or the write of a reduction's accumulator
  std::size_t private_depth = 0;                  // as in ArrayAccess
  std::vector<SubscriptValues> subscripts;
};

struct Program {
  std::vector<NestStatement> statements;
  std::vector<std::string> parameters;
  std::vector<isl::set> domains;  // by statement
  std::vector<ElementAccess> accesses;
  Schedule source_order;
  isl::set context;  // what the parameters' types allow
  // What the nest leaves in the variable of each lasting loop, at the parameters for which such a loop is reached.
  std::map<std::string, isl::pw_aff> final_values;
};

// Throws Error for unsigned arithmetic that wraps around in a way that the model does not follow.
Program model_kernel(isl::ctx ctx, const Kernel& kernel);

}  // namespace loopnest::inline transform::polyhedral
