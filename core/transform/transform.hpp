// The task "transform": parses a nest, applies the steps, checks each, and generates code. No isl in this header.
#pragma once

#include <memory>

#include "base/job.hpp"
#include "transform/request.hpp"

namespace loopnest::inline transform {

// Of isl's, which counts allocations, and pivots by their size (see cmake/isl.cmake). A few seconds' worth.
inline constexpr Count default_isl_operations = 15'000'000;

class TransformJob final : public Job {
 public:
  // Throws Error on bad source. advance() throws one for a step that cannot be applied, and at the operation limit.
  explicit TransformJob(TransformRequest request, Count operations = default_isl_operations);
  ~TransformJob() override;

  // Does one stage, whatever the work: the dependences, a step, or the code.
  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;

  // Empty until the job is done.
  [[nodiscard]] const TransformResult& result() const;

 private:
  class Stages;
  std::unique_ptr<Stages> stages_;
};

}  // namespace loopnest::inline transform
