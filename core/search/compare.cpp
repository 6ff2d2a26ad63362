#include "search/compare.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>

#include "search/parallel.hpp"
#include "search/space.hpp"

namespace loopnest {

CompareJob::CompareJob(CompareRequest request, unsigned threads)
    : request_(std::move(request)), threads_(std::max(threads, 1U)) {
  if (request_.dataflows.empty()) request_.dataflows = dataflow_pairs(request_.workload, request_.arch);
  for (const Dataflow& dataflow : request_.dataflows) {
    // What is wrong with the request fails it whole; a row's own error is only that nothing fits.
    const Space checked({request_.workload, request_.arch, dataflow, request_.options});
    rows_.push_back({.dataflow = dataflow, .result = {}, .error = {}});
  }
  running_.resize(rows_.size());
}

bool CompareJob::advance_row(std::size_t index) {
  CompareRow& row = rows_[index];
  std::unique_ptr<SearchJob>& job = running_[index];
  try {
    if (!job)
      job =
          std::make_unique<SearchJob>(SearchRequest{request_.workload, request_.arch, row.dataflow, request_.options});
    if (!job->advance(slice_work / 4)) return false;
    row.result = job->result();
  } catch (const Error& error) {
    row.error = error.detail();
  }
  job.reset();
  return true;
}

bool CompareJob::advance(Count work) {
  std::vector<std::size_t> waiting;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (!rows_[index].finished()) waiting.push_back(index);
  }
  // Each thread works through rows until it has had its share of slices, so few searches hold memory at once.
  const Count slices = std::max<Count>(1, work / (slice_work / 4)) * (threads_ > 1 ? 8 : 1);
  std::atomic<std::size_t> next = 0;
  run_on_threads(std::min<std::size_t>(threads_, waiting.size()), [&] {
    for (Count left = slices; left > 0;) {
      const std::size_t turn = next++;
      if (turn >= waiting.size()) return;
      for (bool finished = false; left > 0 && !finished; --left) finished = advance_row(waiting[turn]);
    }
  });
  return std::ranges::all_of(rows_, &CompareRow::finished);
}

double CompareJob::progress() const {
  double total = 0;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (rows_[index].finished()) total += 1;
    if (running_[index]) total += running_[index]->progress();
  }
  return total / static_cast<double>(rows_.size());
}

CompareResult CompareJob::result() const {
  CompareResult result;
  std::ranges::copy_if(rows_, std::back_inserter(result.rows), &CompareRow::finished);
  return result;
}

}  // namespace loopnest
