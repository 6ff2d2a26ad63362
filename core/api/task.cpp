#include "api/task.hpp"

#include "api/hardware_codec.hpp"
#include "search/sweep.hpp"
#include "search/traffic.hpp"
#include "search/tune.hpp"

namespace loopnest {
namespace {

class EvaluateTask final : public TaskJob {
 public:
  explicit EvaluateTask(EvaluateRequest request)
      : request_(std::move(request)), evaluation_(evaluate(request_.workload, request_.arch, request_.mapping)) {}

  bool advance(Count /*work*/) override { return true; }
  [[nodiscard]] double progress() const override { return 1; }
  [[nodiscard]] Json result() const override {
    return encode(evaluation_, request_.workload, request_.arch, versioned());
  }

 private:
  EvaluateRequest request_;
  Evaluation evaluation_;
};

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
  return std::make_unique<EvaluateTask>(decode_evaluate_request(request));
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
          {"network", start_threaded<NetworkJob, decode_network_request>},
          {"sweep", start_threaded<SweepJob, decode_sweep_request>},
          {"tune", start_threaded<TuneJob, decode_tune_request>},
          {"traffic", start_threaded<TrafficJob, decode_traffic_request>}};
}

}  // namespace loopnest
