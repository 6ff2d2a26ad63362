// In a file of its own, so that a module that links one table does not get the libraries of the others.
#include "api/file_tasks.hpp"
#include "api/npu_tasks.hpp"
#include "api/study_tasks.hpp"
#include "api/transform_tasks.hpp"

namespace loopnest::inline api {

TaskTable all_tasks() {
  TaskTable tasks = mapping_tasks();
  for (const TaskTable& more : {study_tasks(), npu_tasks(), file_tasks(), transform_tasks()})
    tasks.insert(tasks.end(), more.begin(), more.end());
  return tasks;
}

}  // namespace loopnest::inline api
