// `loopnest run`: requests in, one line of JSON each out.
#pragma once

#include <istream>
#include <ostream>

#include "api/task.hpp"

namespace loopnest::inline cli {

// Requests run side by side on up to `threads` threads, and their results keep their order. False if any failed.
bool run_requests(const TaskTable& tasks, std::istream& input, std::ostream& output, unsigned threads);

}  // namespace loopnest::inline cli
