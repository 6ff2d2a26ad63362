#pragma once

#include "api/task.hpp"

namespace loopnest {

// matmul, matmul_sweep, matmul_network and axes.
TaskTable npu_tasks();

}  // namespace loopnest
