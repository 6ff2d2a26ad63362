// The task that needs isl, which a browser therefore loads on first use.
#pragma once

#include "api/task.hpp"

namespace loopnest::inline api {

// transform.
TaskTable transform_tasks();

}  // namespace loopnest::inline api
