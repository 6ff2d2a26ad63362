// The usual names of dataflows.
#include <algorithm>
#include <array>

#include "base/names.hpp"
#include "search/dataflow_parts.hpp"

namespace loopnest::inline search {

Stationary stationary_kind(const Unrolling& unrolling, const Workload& workload) {
  const std::vector<Dim> dims = spread_dims({unrolling});
  if (dims.empty()) return Stationary::none;
  const auto slides = [&](const Axis& axis) {
    return axis.size() > 1 && std::ranges::all_of(axis, [&](const Term& term) { return contains(dims, term.dim); });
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

std::string short_name(Stationary kind) { return {stationary_name(kind).front(), 's'}; }

Stationary stationary_named(std::string_view text) {
  std::string words = lower(trimmed(text));
  std::ranges::replace_if(words, [](char c) { return c == '-' || c == '_'; }, ' ');
  for (const Stationary kind : stationary_kinds) {
    if (words == stationary_name(kind) || words == short_name(kind)) return kind;
  }
  return Stationary::none;
}

Unrolling usual_unrolling(Stationary kind, const Workload& workload) {
  constexpr std::array<std::string_view, 5> replicated{"|", "CRS|K", "PQN|K", "PQN|C", "RCK|P"};
  constexpr std::array<std::string_view, 5> pairs{"|", "C|K", "P|K", "P|C", "R|P"};
  const auto row = static_cast<std::size_t>(kind);
  if (workload.kind == WorkloadKind::conv) return parse_unrolling(replicated[row], workload);
  try {
    return parse_unrolling(pairs[row], workload);  // a statement in a convolution's letters
  } catch (const Error&) {
    const Workload conv = with_all_letters(WorkloadKind::conv);
    return by_roles(parse_unrolling(pairs[row], conv), conv, workload);
  }
}

}  // namespace loopnest::inline search
