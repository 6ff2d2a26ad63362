// The tasks that need a CSV or YAML library, which a browser therefore loads on first use.
#pragma once

#include "api/task.hpp"

namespace loopnest::inline api {

// import and export.
TaskTable file_tasks();

// Every task, for a program that is not downloaded.
TaskTable all_tasks();

}  // namespace loopnest::inline api
