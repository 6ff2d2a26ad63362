#include "platform/desktop/workers.hpp"

#include <algorithm>

namespace loopnest::inline platform {

constexpr std::chrono::milliseconds report_interval{100};

Workers::Workers(unsigned threads, std::function<void()> on_reply) : on_reply_(std::move(on_reply)) {
  threads_.reserve(threads);
  for (unsigned i = 0; i < threads; ++i) threads_.emplace_back([this] { work(); });
}

Workers::~Workers() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

Ticket Workers::submit(std::string request, int priority) {
  const std::scoped_lock lock(mutex_);
  const auto place = std::ranges::find_if(orders_, [&](const Order& order) { return order.priority > priority; });
  orders_.insert(place, Order{++last_ticket_, priority, std::move(request), Clock::now()});
  changed_.notify_one();
  return last_ticket_;
}

Ticket Workers::answer(std::string text) {
  const std::scoped_lock lock(mutex_);
  replies_.push_back({++last_ticket_, true, 1, std::move(text)});
  on_reply_();
  return last_ticket_;
}

void Workers::cancel(Ticket ticket) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(replies_, [&](const Reply& reply) { return reply.ticket == ticket; });
  const auto order = std::ranges::find(orders_, ticket, &Order::ticket);
  if (order == orders_.end()) return;
  order->cancelled = true;
  if (!order->taken) orders_.erase(order);
}

std::vector<Reply> Workers::take_replies() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(replies_, {});
}

void Workers::work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    const auto order = std::ranges::find(orders_, false, &Order::taken);
    if (order == orders_.end()) {
      changed_.wait(lock);
      continue;
    }
    order->taken = true;
    lock.unlock();
    std::optional<Reply> reply = run_slice(*order);
    lock.lock();
    order->taken = false;

    const bool finished = order->cancelled || (reply && reply->done);
    if (reply && !order->cancelled) {
      add_reply(replies_, std::move(*reply));
      on_reply_();
    }
    if (finished) orders_.erase(order);
  }
}

std::optional<Reply> Workers::run_slice(Order& order) const {
  if (!order.job) order.job = std::make_unique<RequestJob>(tasks_, order.request);
  const bool done = order.job->advance(slice_work);
  if (!done && Clock::now() - order.reported < report_interval) return std::nullopt;
  order.reported = Clock::now();
  return Reply{order.ticket, done, order.job->progress(), order.job->result()};
}

}  // namespace loopnest::inline platform
