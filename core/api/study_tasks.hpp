#pragma once

#include "api/task.hpp"

namespace loopnest::inline api {

// network, sweep, tune and traffic.
TaskTable study_tasks();

}  // namespace loopnest::inline api
