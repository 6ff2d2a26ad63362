// `loopnest run`: requests in, one line of JSON each out.
#pragma once

#include <istream>
#include <ostream>

#include "api/run.hpp"

namespace loopnest::inline cli {

// Requests run side by side on the options' threads, and their results keep their order. False if any failed.
bool run_requests(const TaskTable& tasks, std::istream& input, std::ostream& output, const RunOptions& options);

}  // namespace loopnest::inline cli
