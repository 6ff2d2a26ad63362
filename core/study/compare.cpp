#include "study/compare.hpp"

#include "search/space.hpp"

namespace loopnest::inline study {
namespace {

// What is wrong with the request fails it whole; a row's own error is only that nothing fits.
CompareRequest checked(CompareRequest request) {
  if (request.dataflows.empty()) request.dataflows = dataflow_pairs(request.workload, request.arch);
  for (const Dataflow& dataflow : request.dataflows) {
    const Space space({request.workload, request.arch, dataflow, request.options});
  }
  return request;
}

}  // namespace

CompareJob::CompareJob(CompareRequest request, unsigned threads)
    : request_(checked(std::move(request))),
      queue_(
          request_.dataflows.size(), threads,
          [this](std::size_t row) {
            return SearchRequest{request_.workload, request_.arch, request_.dataflows[row], request_.options};
          },
          [this](std::size_t row, Outcome outcome) {
            result_.rows.push_back({request_.dataflows[row], std::move(outcome.result), std::move(outcome.error)});
          }) {}

}  // namespace loopnest::inline study
