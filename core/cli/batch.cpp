#include "cli/batch.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "api/run.hpp"
#include "cli/progress.hpp"
#include "cli/request_reader.hpp"

namespace loopnest::inline cli {
namespace {

class Batch {
 public:
  Batch(const TaskTable& tasks, std::istream& input, std::ostream& output, const RunOptions& options)
      : tasks_(tasks), reader_(input), output_(output), options_(options) {}

  // What each thread does.
  void work() {
    while (true) {
      std::unique_lock reading(input_mutex_);
      const std::optional<RequestText> request = reader_.next();
      if (!request) return;
      const Count turn = taken_++;
      reading.unlock();
      deliver(turn, answer(*request, turn));
    }
  }

  [[nodiscard]] bool all_well() const { return all_well_; }

 private:
  std::string answer(const RequestText& request, Count turn) {
    RunOptions options = options_;
    options.first_line = request.line;
    RequestJob job(tasks_, request.text, options);
    ProgressBar progress;
    while (!job.advance(slice_work)) {
      const std::scoped_lock writing(output_mutex_);
      if (turn == printed_) progress.show(job.progress());  // only the request that the output waits for
    }
    if (job.failed()) all_well_ = false;
    return job.result();
  }

  void deliver(Count turn, std::string result) {
    const std::scoped_lock writing(output_mutex_);
    waiting_.emplace(turn, std::move(result));
    while (const auto next = waiting_.extract(printed_)) {
      output_ << next.mapped() << '\n';
      ++printed_;
    }
    output_.flush();
  }

  const TaskTable& tasks_;
  std::mutex input_mutex_;
  RequestReader reader_;
  Count taken_ = 0;
  std::mutex output_mutex_;
  std::ostream& output_;
  std::map<Count, std::string> waiting_;
  Count printed_ = 0;
  RunOptions options_;
  std::atomic<bool> all_well_ = true;
};

}  // namespace

bool run_requests(const TaskTable& tasks, std::istream& input, std::ostream& output, const RunOptions& options) {
  Batch batch(tasks, input, output, options);
  {
    std::vector<std::jthread> others;
    for (unsigned i = 1; i < options.threads; ++i) others.emplace_back([&] { batch.work(); });
    batch.work();
  }
  return batch.all_well();
}

}  // namespace loopnest::inline cli
