#include "study/search_queue.hpp"

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "search/space.hpp"

namespace loopnest::inline study {
namespace {

constexpr Count short_slice = slice_work / 4;
constexpr Count setup_work = 5'000;         // what starting and ending a search costs besides its steps
constexpr std::size_t most_waiting = 4096;  // outcomes held while one long search runs

}  // namespace

void check_some_request(std::size_t count, const std::function<SearchRequest(std::size_t index)>& ask) {
  std::optional<Message> first;
  for (std::size_t index = 0; index < count; ++index) {
    const std::optional<Message> refusal = refusal_of([&] { return Space(ask(index)); });
    if (!refusal) return;
    if (!first) first = refusal;
  }
  if (first) throw Error(*first);
}

SearchQueue::SearchQueue(std::size_t count, unsigned threads, Ask ask, Take take, std::vector<double> cutoffs)
    : count_(count),
      ask_(std::move(ask)),
      take_(std::move(take)),
      cutoffs_(std::move(cutoffs)),
      threads_each_(count == 1 ? threads : 1),
      lanes_(std::max<std::size_t>(std::min<std::size_t>(threads, count), 1)) {}

Count SearchQueue::advance_lane(Lane& lane) const {
  Outcome outcome;
  Count work = setup_work;
  try {
    if (!lane.job) {
      Resources resources{threads_each_};
      if (!cutoffs_.empty()) resources.cutoff = cutoffs_[lane.index];
      lane.job = std::make_unique<SearchJob>(ask_(lane.index), resources);
    }
    const Count before = lane.job->work_done();
    if (!lane.job->advance(short_slice)) return short_slice;
    work += lane.job->work_done() - before;
    outcome.result = lane.job->result();
  } catch (const Error& error) {
    outcome.error = error.detail();
  }
  lane.job.reset();
  lane.finished.emplace_back(lane.index, std::move(outcome));
  return work;
}

bool SearchQueue::advance(Count work) {
  // Starting threads is dear, so each start does more.
  const Count share = lanes_.size() > 1 ? saturating_product(work, 8) : work;
  const std::size_t end = std::min(count_, taken_ + most_waiting);
  std::atomic<std::size_t> next_lane = 0;
  std::atomic<std::size_t> next = started_;
  run_on_threads(lanes_.size(), [&] {
    Lane& lane = lanes_[next_lane++];
    for (Count left = share; left > 0; left -= advance_lane(lane)) {
      if (lane.job) continue;
      lane.index = next++;
      if (lane.index >= end) return;
    }
  });
  started_ = std::min(next.load(), end);
  for (Lane& lane : lanes_) {
    for (auto& [index, outcome] : lane.finished) waiting_.emplace(index, std::move(outcome));
    lane.finished.clear();
  }
  while (taken_ < count_ && waiting_.contains(taken_)) {
    auto node = waiting_.extract(taken_++);
    take_(node.key(), std::move(node.mapped()));
  }
  return taken_ == count_;
}

double SearchQueue::progress() const {
  if (taken_ == count_) return 1;
  auto finished = static_cast<double>(taken_ + waiting_.size());
  for (const Lane& lane : lanes_) finished += lane.job ? lane.job->progress() : 0;
  return finished / static_cast<double>(count_);
}

}  // namespace loopnest::inline study
