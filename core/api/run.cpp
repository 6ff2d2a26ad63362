#include "api/run.hpp"

#include <new>

#include "api/codec.hpp"
#include "base/lists.hpp"

namespace loopnest::inline api {
namespace {

const Task& task_of(const Field& request, const TaskTable& tasks) {
  // The task decides which fields are known. Without one, a misspelt "task" is the likely cause.
  if (!request.find("task")) {
    request.allow({"version", "task", "workload", "arch", "dataflow", "dataflows", "search", "mapping", "layers",
                   "network", "vary"});
  }
  const auto names = mapped(tasks, &Task::name);
  return tasks[request["task"].choice(names)];
}

}  // namespace

template <typename Step>
void RequestJob::attempt(Step step) {
  try {
    step();
    return;
  } catch (const Error& error) {
    error_ = error.detail();
  } catch (const std::bad_alloc&) {
    job_.reset();
    error_ = message("out_of_memory", "There is not enough memory for this request; try a smaller one");
  }
  done_ = true;
}

RequestJob::RequestJob(const TaskTable& tasks, std::string_view text, const RunOptions& options) {
  attempt([&] {
    const Json document = whole_request(parse_json(text, options.first_line), options.read_state);
    const Field request(document);
    job_ = task_of(request, tasks).start(request, options.threads);
  });
}

bool RequestJob::advance(Count work) {
  if (!done_) attempt([&] { done_ = job_->advance(work); });
  return done_;
}

double RequestJob::progress() const { return done_ ? 1 : job_->progress(); }

std::string RequestJob::result() const { return error_ ? encode_error(*error_).text() : job_->result(); }

std::string run(const TaskTable& tasks, std::string_view text, const RunOptions& options) {
  RequestJob job(tasks, text, options);
  finish(job);
  return job.result();
}

}  // namespace loopnest::inline api
