// Background threads that each take the most urgent job, run one slice of it, and put it back.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>

#include "api/run.hpp"
#include "api/task.hpp"
#include "app/host.hpp"
#include "base/immovable.hpp"

namespace loopnest::inline platform {

class Workers : Immovable {
 public:
  // `on_reply` is called from a background thread.
  Workers(unsigned threads, std::function<void()> on_reply);
  ~Workers();

  Ticket submit(std::string request, int priority);
  // A ticket whose reply is ready at once.
  Ticket answer(std::string text);
  void cancel(Ticket ticket);
  std::vector<Reply> take_replies();

 private:
  using Clock = std::chrono::steady_clock;

  struct Order {
    Ticket ticket = 0;
    int priority = 0;
    std::string request;
    Clock::time_point reported;
    std::unique_ptr<RequestJob> job;
    bool taken = false;  // a thread is in its slice, and only that thread may remove it
    bool cancelled = false;
  };

  void work();
  std::optional<Reply> run_slice(Order& order) const;

  const TaskTable tasks_ = all_tasks();
  std::function<void()> on_reply_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<Order> orders_;  // the most urgent first
  std::vector<Reply> replies_;
  Ticket last_ticket_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace loopnest::inline platform
