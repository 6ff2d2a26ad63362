#include "model/chips/slices.hpp"

#include "base/lists.hpp"
#include "model/footprint.hpp"

namespace loopnest::inline model {

Count whole_size(const Workload& workload, Dim dim) {
  const SharedLoop* const loop = item_with(workload.slicing.shared, dim, &SharedLoop::dim);
  return loop != nullptr ? loop->whole : workload.dims[dim].size;
}

Count whole_macs(const Workload& workload) {
  Count macs = 1;
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) macs = saturating_product(macs, whole_size(workload, dim));
  return macs;
}

Count slice_count(const Slicing& slicing) { return product_of(slicing.shared, &SharedLoop::bound); }

Count distinct_slices(const Slicing& slicing, const Tensor& tensor) {
  return product_of(slicing.shared, [&](const SharedLoop& loop) { return tensor.relevant(loop.dim) ? loop.bound : 1; });
}

Count resident_loads(const Slicing& slicing, const Tensor& tensor) {
  Count turns = 1;
  Count loads = 1;
  for (const SharedLoop& loop : slicing.shared) {
    turns *= loop.bound;
    if (loop.bound > 1 && tensor.relevant(loop.dim)) loads = turns;
  }
  return loads;
}

Count slice_words(const Workload& workload, TensorId tensor) {
  Nest loops;
  for (Dim dim = 0; dim < workload.dims.size(); ++dim) loops.push_back({.dim = dim, .bound = workload.dims[dim].size});
  return footprint(workload.tensors[tensor], loops);
}

}  // namespace loopnest::inline model
