// A progress bar on the standard error, shown only on a terminal and only once the work has taken a while.
#pragma once

#include <chrono>

#include "base/job.hpp"

namespace loopnest::inline cli {

class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar(ProgressBar&&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ProgressBar& operator=(ProgressBar&&) = delete;
  ~ProgressBar();  // erases it

  void show(double progress);

 private:
  std::chrono::steady_clock::time_point next_;
  bool drawn_ = false;
};

void finish_with_progress(Job& job);

// Makes a job of the arguments, runs it and gives its result.
template <typename CoreJob>
auto solve(const auto&... arguments) {
  CoreJob job(arguments...);
  finish_with_progress(job);
  return job.result();
}

}  // namespace loopnest::inline cli
