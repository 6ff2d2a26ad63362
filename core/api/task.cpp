#include "api/task.hpp"

#include "api/finished_task.hpp"
#include "api/hardware_codec.hpp"
#include "api/transform_codec.hpp"
#include "search/sweep.hpp"
#include "search/traffic.hpp"
#include "search/tune.hpp"
#include "transform/bridge.hpp"

namespace loopnest {
namespace {

// A job of the core, with the request that gives its result's dimensions and levels their names.
template <typename CoreJob, typename Request>
class CoreTask final : public TaskJob {
 public:
  explicit CoreTask(Request request, auto... options) : request_(std::move(request)), job_(request_, options...) {}

  bool advance(Count work) override { return job_.advance(work); }
  [[nodiscard]] double progress() const override { return job_.progress(); }
  [[nodiscard]] Json result() const override { return encode(job_.result(), request_); }
  [[nodiscard]] std::string text() const override {
    if constexpr (requires { result_text(job_.result(), request_); }) {
      return result_text(job_.result(), request_);
    } else {
      return TaskJob::text();
    }
  }

 private:
  Request request_;
  CoreJob job_;
};

std::unique_ptr<TaskJob> start_evaluate(const Field& request, unsigned /*threads*/) {
  const auto [workload, arch, mapping] = decode_evaluate_request(request);
  return std::make_unique<FinishedTask>(encode(evaluate(workload, arch, mapping), workload, arch, versioned()));
}

std::unique_ptr<TaskJob> start_schedule(const Field& request, unsigned /*threads*/) {
  const auto [workload, arch, mapping] = decode_evaluate_request(request);
  validate(arch, workload);
  validate(mapping, workload, arch);
  const TransformRequest code = mapping_as_code(workload, arch, mapping);
  return std::make_unique<FinishedTask>(versioned().set("source", code.source).set("steps", encode(code.steps)));
}

template <typename CoreJob>
std::unique_ptr<TaskJob> start_search(const Field& request, unsigned /*threads*/) {
  return std::make_unique<CoreTask<CoreJob, SearchRequest>>(decode_search_request(request));
}

template <typename CoreJob, auto decode>
std::unique_ptr<TaskJob> start_threaded(const Field& request, unsigned threads) {
  return std::make_unique<CoreTask<CoreJob, decltype(decode(request))>>(decode(request), threads);
}

std::unique_ptr<TaskJob> start_grade(const Field& request, unsigned /*threads*/) {
  return std::make_unique<CoreTask<GradeJob, GradeRequest>>(decode_grade_request(request));
}

}  // namespace

TaskTable mapping_tasks() {
  return {{"evaluate", start_evaluate},
          {"search", start_search<SearchJob>},
          {"compare", start_threaded<CompareJob, decode_compare_request>},
          {"pareto", start_search<ParetoJob>},
          {"grade", start_grade},
          {"schedule", start_schedule},
          {"network", start_threaded<NetworkJob, decode_network_request>},
          {"sweep", start_threaded<SweepJob, decode_sweep_request>},
          {"tune", start_threaded<TuneJob, decode_tune_request>},
          {"traffic", start_threaded<TrafficJob, decode_traffic_request>}};
}

}  // namespace loopnest
