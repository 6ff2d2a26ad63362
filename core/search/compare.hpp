// The same search under several dataflows.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/search.hpp"

namespace loopnest {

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

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;

  // The rows that are finished, in the request's order.
  [[nodiscard]] CompareResult result() const;

 private:
  // Does one short slice of a row's search, and says whether that finished it.
  bool advance_row(std::size_t index);

  CompareRequest request_;
  unsigned threads_;
  std::vector<CompareRow> rows_;
  std::vector<std::unique_ptr<SearchJob>> running_;  // by row
};

}  // namespace loopnest
