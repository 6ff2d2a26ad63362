// The usual names of dataflows.
#include <algorithm>
#include <array>

#include "search/dataflow_parts.hpp"

namespace loopnest {

Stationary stationary_kind(const Unrolling& unrolling, const Workload& workload) {
  std::vector<Dim> dims = unrolling.rows;
  dims.insert(dims.end(), unrolling.cols.begin(), unrolling.cols.end());
  if (dims.empty()) return Stationary::none;
  const auto slides = [&](const Axis& axis) {
    return axis.size() > 1 && std::ranges::all_of(axis, [&](const Term& term) { return holds(dims, term.dim); });
  };
  if (std::ranges::any_of(workload.tensors.front().axes, slides)) return Stationary::row;
  std::vector<TensorId> own;  // the tensors of which no two PEs share a part
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (std::ranges::all_of(dims, [&](Dim dim) { return workload.tensors[id].relevant(dim); })) own.push_back(id);
  }
  // A convolution's input qualifies together with its output (P|Q) or its weights (R|S), and the name goes to those.
  if (own.size() == 2 && own.front() == 0 && workload.kind == WorkloadKind::conv && dims.size() > 1)
    own.erase(own.begin());
  if (own.size() != 1) return Stationary::none;
  if (own.front() == workload.output()) return Stationary::output;
  return own.front() == 0 ? Stationary::input : Stationary::weight;
}

std::string_view stationary_name(Stationary kind) {
  constexpr std::array<std::string_view, 5> names{"", "weight stationary", "output stationary", "input stationary",
                                                  "row stationary"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace loopnest
