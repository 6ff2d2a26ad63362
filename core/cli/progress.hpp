// A progress bar on the standard error, shown only on a terminal and only once the work has taken a while.
#pragma once

#include <chrono>

#include "base/immovable.hpp"
#include "base/job.hpp"

namespace loopnest::inline cli {

class ProgressBar : Immovable {
 public:
  ProgressBar();
  ~ProgressBar();  // erases it

  void show(double progress);

 private:
  std::chrono::steady_clock::time_point next_;
  bool drawn_ = false;
};

// Makes a job of the arguments, runs it and gives its result.
template <typename CoreJob>
auto solve(const auto&... arguments) {
  CoreJob job(arguments...);
  ProgressBar progress;
  while (!job.advance(slice_work)) progress.show(job.progress());
  return job.result();
}

}  // namespace loopnest::inline cli
