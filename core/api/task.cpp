#include "api/task.hpp"

#include <type_traits>
#include <utility>

#include "api/codec.hpp"
#include "api/codec/chain.hpp"
#include "api/codec/file.hpp"
#include "api/codec/npu.hpp"
#include "api/codec/study.hpp"
#include "api/codec/transform.hpp"
#include "formats/onnx/onnx.hpp"
#include "npu/matmul_jobs.hpp"
#include "search/search.hpp"
#include "study/sweep.hpp"
#include "study/traffic.hpp"
#include "study/tune.hpp"
#include "transform/bridge.hpp"
#include "transform/transform.hpp"

namespace loopnest::inline api {
namespace {

// A job of the core, with the request that gives its result's dimensions and levels their names.
template <typename CoreJob, typename Request>
class CoreTask final : public TaskJob {
 public:
  explicit CoreTask(Request request, auto... options) : request_(std::move(request)), job_(request_, options...) {}

  bool advance(Count work) override { return job_.advance(work); }
  [[nodiscard]] double progress() const override { return job_.progress(); }
  [[nodiscard]] std::string result() const override {
    if constexpr (requires { result_text(job_.result(), request_); }) {
      return result_text(job_.result(), request_);
    } else {
      return encode(job_.result(), request_).text();
    }
  }

 private:
  Request request_;
  CoreJob job_;
};

// Passes the threads on to a job that takes them.
template <typename CoreJob, auto decode>
std::unique_ptr<TaskJob> start_job(const Field& request, [[maybe_unused]] unsigned threads) {
  using Request = decltype(decode(request));
  if constexpr (std::is_constructible_v<CoreJob, const Request&, unsigned>) {
    return std::make_unique<CoreTask<CoreJob, Request>>(decode(request), threads);
  } else {
    return std::make_unique<CoreTask<CoreJob, Request>>(decode(request));
  }
}

// A task that is too quick to need slices.
class FinishedTask final : public TaskJob {
 public:
  explicit FinishedTask(const Json& result) : result_(result.text()) {}

  bool advance(Count /*work*/) override { return true; }
  [[nodiscard]] double progress() const override { return 1; }
  [[nodiscard]] std::string result() const override { return result_; }

 private:
  std::string result_;
};

std::unique_ptr<TaskJob> start_evaluate(const Field& request, unsigned /*threads*/) {
  const auto [workload, arch, mapping] = decode_evaluate_request(request);
  return std::make_unique<FinishedTask>(encode(evaluate(workload, arch, mapping), workload, arch, versioned()));
}

std::unique_ptr<TaskJob> start_schedule(const Field& request, unsigned /*threads*/) {
  const auto [workload, arch, mapping] = decode_evaluate_request(request);
  validate(mapping, workload, arch);
  const TransformRequest code = mapping_as_code(workload, arch, mapping);
  return std::make_unique<FinishedTask>(versioned().set("source", code.source).set("steps", encode(code.steps)));
}

std::unique_ptr<TaskJob> start_matmul(const Field& field, unsigned /*threads*/) {
  const MatmulRequest request = decode_matmul_request(field);
  return std::make_unique<FinishedTask>(encode(plan_matmul(request), request));
}

template <auto work, auto decode>
std::unique_ptr<TaskJob> start_quick(const Field& request, unsigned /*threads*/) {
  return std::make_unique<FinishedTask>(encode(work(decode(request))));
}

// Not start_job, which would pass the threads as the job's limit on operations.
std::unique_ptr<TaskJob> start_transform(const Field& request, unsigned /*threads*/) {
  return std::make_unique<CoreTask<TransformJob, TransformRequest>>(decode_transform_request(request));
}

}  // namespace

TaskTable mapping_tasks() {
  return {{"evaluate", start_evaluate},
          {"search", start_job<SearchJob, decode_search_request>},
          {"compare", start_job<CompareJob, decode_compare_request>},
          {"pareto", start_job<ParetoJob, decode_search_request>},
          {"grade", start_job<GradeJob, decode_grade_request>},
          {"schedule", start_schedule}};
}

TaskTable study_tasks() {
  return {{"network", start_job<NetworkJob, decode_network_request>},
          {"sweep", start_job<SweepJob, decode_sweep_request>},
          {"tune", start_job<TuneJob, decode_tune_request>},
          {"traffic", start_job<TrafficJob, decode_traffic_request>},
          {"chain", start_job<ChainJob, decode_chain_request>},
          {"chain_traffic", start_job<ChainTrafficJob, decode_chain_traffic_request>}};
}

TaskTable npu_tasks() {
  return {{"matmul", start_matmul},
          {"matmul_sweep", start_job<MatmulSweepJob, decode_matmul_sweep_request>},
          {"matmul_network", start_job<MatmulNetworkJob, decode_matmul_network_request>},
          {"axes", start_quick<choose_axes, decode_axes_request>}};
}

TaskTable file_tasks() {
  return {{"import", start_quick<import_network, decode_import_request>},
          {"import_machine", start_quick<import_machine, decode_machine_request>},
          {"export", start_quick<export_timeloop, decode_export_request>}};
}

TaskTable onnx_tasks() { return {{"import", start_quick<import_onnx, decode_import_request>}}; }

TaskTable transform_tasks() { return {{"transform", start_transform}}; }

TaskTable all_tasks() {
  TaskTable tasks = mapping_tasks();
  for (const TaskTable& more : {study_tasks(), npu_tasks(), file_tasks(), transform_tasks()}) append(tasks, more);
  tasks[index_of(tasks, "import", &Task::name)].start = start_quick<import_files, decode_import_request>;
  return tasks;
}

}  // namespace loopnest::inline api
