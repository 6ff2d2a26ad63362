// Makes a task of a core job and its codecs.
#pragma once

#include <type_traits>
#include <utility>

#include "api/task.hpp"

namespace loopnest::inline api {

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

}  // namespace loopnest::inline api
