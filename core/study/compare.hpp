// The same search under several dataflows.
#pragma once

#include <optional>
#include <vector>

#include "study/search_queue.hpp"

namespace loopnest::inline study {

struct CompareRequest {
  Workload workload;
  Arch arch;
  std::vector<Dataflow> dataflows;  // dataflow_pairs() if empty
  SearchOptions options;
  bool operator==(const CompareRequest&) const = default;
};

struct CompareRow {
  Dataflow dataflow;
  std::optional<SearchResult> result;
  std::optional<Message> error;  // in place of a result, when nothing fits under this dataflow
  [[nodiscard]] bool finished() const { return result || error; }
  bool operator==(const CompareRow&) const = default;
};

struct CompareResult {
  std::vector<CompareRow> rows;
  bool operator==(const CompareResult&) const = default;
};

class CompareJob final : public Job {
 public:
  // The searches are independent and run on up to `threads` threads (1 in WebAssembly), which changes no result.
  explicit CompareJob(CompareRequest request, unsigned threads = 1);

  bool advance(Count work) override { return queue_.advance(work); }
  [[nodiscard]] double progress() const override { return queue_.progress(); }

  // The rows that are finished, from the first.
  [[nodiscard]] const CompareResult& result() const { return result_; }

 private:
  CompareRequest request_;
  CompareResult result_;
  SearchQueue queue_;
};

}  // namespace loopnest::inline study
