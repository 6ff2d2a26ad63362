// The tasks "matmul", "matmul_sweep" and "matmul_network". All throw Error on bad input, and when no plan fits the
// chip.
#pragma once

#include <map>

#include "base/job.hpp"
#include "npu/matmul_request.hpp"

namespace loopnest::inline npu {

// Its work is bounded, and too little to need slices.
MatmulResult plan_matmul(const MatmulRequest& request);

class MatmulSweepJob final : public Job {
 public:
  explicit MatmulSweepJob(MatmulSweepRequest request);

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;
  [[nodiscard]] const MatmulSweepResult& result() const { return result_; }

 private:
  MatmulSweepRequest request_;
  GemmShape shape_;
  MatmulSweepResult result_;
};

// Equal shapes are planned once. A layer that is no matrix multiply is reported, and the others still run.
class MatmulNetworkJob final : public Job {
 public:
  explicit MatmulNetworkJob(MatmulNetworkRequest request);

  bool advance(Count work) override;
  [[nodiscard]] double progress() const override;
  [[nodiscard]] const MatmulNetworkResult& result() const { return result_; }

 private:
  void add(const Layer& layer, Count& work);

  MatmulNetworkRequest request_;
  std::map<std::pair<GemmShape, Dtype>, std::size_t> first_layers_;
  double seconds_at_peak_ = 0;
  MatmulNetworkResult result_;
};

}  // namespace loopnest::inline npu
