#pragma once

#include "api/task.hpp"

namespace loopnest {

// network, sweep, tune and traffic.
TaskTable study_tasks();

}  // namespace loopnest
