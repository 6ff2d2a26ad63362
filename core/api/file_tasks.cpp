#include "api/file_tasks.hpp"

#include "api/file_codec.hpp"
#include "api/finished_task.hpp"
#include "api/import.hpp"

namespace loopnest::inline api {
namespace {

std::unique_ptr<TaskJob> start_import(const Field& request, unsigned /*threads*/) {
  return std::make_unique<FinishedTask>(encode(import_network(decode_import_request(request))));
}

std::unique_ptr<TaskJob> start_export(const Field& request, unsigned /*threads*/) {
  return std::make_unique<FinishedTask>(encode(export_timeloop(decode_export_request(request))));
}

}  // namespace

TaskTable file_tasks() { return {{"import", start_import}, {"export", start_export}}; }

}  // namespace loopnest::inline api
