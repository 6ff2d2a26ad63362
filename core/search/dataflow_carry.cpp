// The same dataflow on another workload or machine.
#include <algorithm>
#include <map>

#include "search/dataflow_parts.hpp"

namespace loopnest {
namespace {

// The tensors that a dimension indexes, as bits for input, weight and output. GEMM's K and a convolution's C agree.
unsigned role_bits(const Workload& workload, Dim dim) {
  unsigned bits = 0;
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (workload.tensors[id].relevant(dim)) bits |= id == workload.output() ? 4U : 1U << std::min<TensorId>(id, 1);
  }
  return bits;
}

// The dimension of the same role: the one of the same name where both kinds mean the same by it, or else the largest
// that has no place yet.
std::optional<Dim> counterpart(Dim dim, const Workload& from, const Workload& to, const std::vector<Dim>& taken) {
  const std::optional<Dim> namesake = to.find_dim(from.dims[dim].name);
  const bool gemm_and_conv =
      from.kind != to.kind && from.kind != WorkloadKind::einsum && to.kind != WorkloadKind::einsum;
  if (namesake && !gemm_and_conv && role_bits(to, *namesake) == role_bits(from, dim)) return namesake;
  std::optional<Dim> best;
  const auto rank = [&](Dim d) { return std::pair(role_bits(to, d) == role_bits(from, dim), to.dims[d].size); };
  for (Dim other = 0; other < to.dims.size(); ++other) {
    if (!holds(taken, other) && (!best || rank(other) > rank(*best))) best = other;
  }
  return best;
}

Unrolling carried(const Unrolling& unrolling, const Workload& from, const Workload& to) {
  std::map<Dim, std::optional<Dim>> counterparts;
  std::vector<Dim> taken;
  const auto carry = [&](const std::vector<Dim>& side) {
    std::vector<Dim> dims;
    for (const Dim dim : side) {
      const std::optional<Dim> other = counterparts.try_emplace(dim, counterpart(dim, from, to, taken)).first->second;
      if (!other || holds(dims, *other)) continue;
      dims.push_back(*other);
      taken.push_back(*other);
    }
    return dims;
  };
  return {.level = unrolling.level, .any = unrolling.any, .rows = carry(unrolling.rows), .cols = carry(unrolling.cols)};
}

}  // namespace

Dataflow carry_over(const Dataflow& dataflow, const Workload& from, const Workload& to, const Arch& arch) {
  if (dataflow.empty()) return {};
  Dataflow result = on_innermost_array(carried(dataflow.back(), from, to), arch);
  for (Unrolling& array : result) {
    const auto same = std::ranges::find(dataflow, array.level, &Unrolling::level);
    if (same != dataflow.end()) array = carried(*same, from, to);
  }
  if (result.size() == 1 && result.front().any) result.clear();
  return result;
}

}  // namespace loopnest
