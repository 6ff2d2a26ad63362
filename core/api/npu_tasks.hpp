#pragma once

#include "api/task.hpp"

namespace loopnest::inline api {

// matmul, matmul_sweep, matmul_network and axes.
TaskTable npu_tasks();

}  // namespace loopnest::inline api
