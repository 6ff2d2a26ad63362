// What a request says once for all its layers, and what that means for each.
#pragma once

#include "search/request.hpp"

namespace loopnest::inline study {

// A network's bits and density for one layer. The second operand of one that has no weights is an input too.
Elements for_layer(Elements shared, const Workload& workload);

// The workload's own bits and density, and those of `shared` for the tensors that its own leave open. An entry for a
// tensor that it lacks is left out.
Elements with_shared(const Workload& workload, const Elements& shared);

// The other way round: its own count only where `first` leaves a tensor open.
Workload overridden(Workload workload, const Elements& first);

// A layer as it runs: with those, and as its GEMM if it is a convolution and `as_gemm` is set.
Workload as_run(Workload workload, const Elements& shared, bool as_gemm);

// Leaves out what the constraints say of dimensions that the workload lacks.
SearchOptions layer_options(SearchOptions options, const Workload& workload);

// The names that a request may use: those that some layer has.
class LayerNames {
 public:
  void add(const Workload& workload);
  void add_tensors(const Workload& workload);

  // Each throws Error for any other name.
  void check(const Elements& shared) const;
  void check(const SearchOptions& options) const;

 private:
  Workload all_;  // only lists of dimensions and tensors, which end in the first layer's output
};

}  // namespace loopnest::inline study
