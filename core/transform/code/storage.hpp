// Where a temporary is kept. In the source each iteration has its own copy of it; a schedule may run the uses of
// several copies in turns, and then needs an array of them.
#pragma once

#include "transform/program.hpp"

namespace loopnest::inline transform::polyhedral {

// A subscript of that array: (the source's iterator - first) % extent, or without the % if it is not `cyclic`.
struct CopyAxis {
  std::size_t iterator = 0;  // its depth
  isl::pw_aff first;         // both are functions of the parameters
  isl::pw_aff extent;        // at least 1
  bool cyclic = false;
};

struct Storage {
  std::map<std::size_t, isl::map> copies;  // by statement that uses it: the copy of each instance
  std::size_t depth = 0;       // all uses of a copy lie in one iteration of this many of the schedule's loops
  std::vector<CopyAxis> axes;  // tell apart the copies within such an iteration; none if it has only one
};

// It has no `copies` if no instance uses the temporary.
Storage storage_for(const std::string& temporary, const Program& program, const Schedule& schedule);

}  // namespace loopnest::inline transform::polyhedral
