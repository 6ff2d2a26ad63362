// The dependences of a loop nest.
#pragma once

#include "report/data_table.hpp"
#include "transform/request.hpp"

namespace loopnest::inline report {

DataTable dependences_data(const TransformResult& result);

// Of those whose order has changed. The terms of a reduction may come in any order, so theirs are not broken.
struct ChangedDependences {
  Count broken = 0;
  Count reordered = 0;
};

ChangedDependences changed_dependences(const TransformResult& result);

}  // namespace loopnest::inline report
