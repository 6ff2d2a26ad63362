// A loop nest in isl's terms. Statement n is the tuple statement_name(n), with a dimension for each source loop around
// it, and every set and map has all the kernel's parameters under their C names.
#pragma once

#include "transform/kernel.hpp"
#include "transform/schedule.hpp"

namespace loopnest::polyhedral {

struct ElementAccess {
  std::size_t statement = 0;
  std::string array;
  isl::map elements;  // of each instance
  bool write = false;
  ReductionKind reduction = ReductionKind::none;  // if this is the read or the write of a reduction's accumulator
};

struct Program {
  std::vector<NestStatement> statements;
  std::vector<std::string> parameters;
  std::vector<isl::set> domains;  // by statement
  std::vector<ElementAccess> accesses;
  Schedule source_order;
};

Program model_kernel(isl::ctx ctx, const Kernel& kernel);

}  // namespace loopnest::polyhedral
