// The same dataflow on another workload or machine.
#include <algorithm>
#include <map>

#include "base/names.hpp"
#include "search/dataflow_parts.hpp"

namespace loopnest::inline search {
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
    if (!contains(taken, other) && (!best || rank(other) > rank(*best))) best = other;
  }
  return best;
}

// A convolution has several dimensions of one role, which would crowd a GEMM's out, so a name is carried as a name.
Unrolling carried(const Unrolling& unrolling, const Workload& from, const Workload& to) {
  if (from.kind == WorkloadKind::conv && to.kind != WorkloadKind::conv) {
    for (const Stationary kind : stationary_kinds) {
      const Unrolling usual = usual_unrolling(kind, from);
      if (usual.rows == unrolling.rows && usual.cols == unrolling.cols) return usual_unrolling(kind, to);
    }
  }
  return by_roles(unrolling, from, to);
}

Dataflow carried_to_each_array(const Dataflow& dataflow, const Workload& from, const Workload& to, const Arch& arch) {
  if (dataflow.empty()) return {};
  Dataflow result = on_innermost_array(carried(dataflow.back(), from, to), arch);
  for (Unrolling& array : result) {
    const auto same =
        std::ranges::find_if(dataflow, [&](const Unrolling& u) { return same_name(u.level, array.level); });
    if (same == dataflow.end()) continue;
    Unrolling own = carried(*same, from, to);
    own.level = array.level;
    array = std::move(own);
  }
  if (result.size() == 1 && result.front().any) result.clear();
  return result;
}

// The dataflow, if the letters of this kind spell it.
std::optional<Dataflow> read_as(WorkloadKind kind, const std::string& text, const Workload& layer, const Arch& arch) {
  const Workload letters = with_all_letters(kind);
  Dataflow dataflow;
  try {
    dataflow = parse_dataflow(text, letters);
  } catch (const Error&) {
    return std::nullopt;
  }
  unrollings_by_level(dataflow, arch);  // carrying would mend what the user should hear of
  if (!layer.find_dim("G")) {
    for (Unrolling& unrolling : dataflow) {
      std::erase(unrolling.rows, Dim{0});
      std::erase(unrolling.cols, Dim{0});
    }
  }
  return carried_to_each_array(dataflow, letters, layer, arch);
}

Dataflow read_for_layer(const std::string& dataflow, const Workload& workload, const Arch& arch) {
  if (const Stationary kind = stationary_named(dataflow); kind != Stationary::none) {
    // A name means the same whatever the sizes, so those of 1 do not excuse it.
    Dataflow usual = turned_to_suit(on_innermost_array(usual_unrolling(kind, workload), arch), workload, arch);
    if (!suits_systolic(usual, workload, arch)) refuse_unwired(usual, workload, arch);
    return usual;
  }
  try {
    return parse_dataflow(dataflow, workload);
  } catch (const Error&) {
    const bool gemm = workload.kind == WorkloadKind::gemm;
    for (const bool as_gemm : {gemm, !gemm}) {
      const WorkloadKind kind = as_gemm ? WorkloadKind::gemm : WorkloadKind::conv;
      if (auto carried = read_as(kind, dataflow, workload, arch)) return std::move(*carried);
    }
    throw;
  }
}

}  // namespace

Unrolling by_roles(const Unrolling& unrolling, const Workload& from, const Workload& to) {
  std::map<Dim, std::optional<Dim>> counterparts;
  std::vector<Dim> taken;
  const auto carry = [&](const std::vector<Dim>& side) {
    std::vector<Dim> dims;
    for (const Dim dim : side) {
      const std::optional<Dim> other = counterparts.try_emplace(dim, counterpart(dim, from, to, taken)).first->second;
      if (!other || contains(dims, *other)) continue;
      dims.push_back(*other);
      taken.push_back(*other);
    }
    return dims;
  };
  return {.level = unrolling.level, .any = unrolling.any, .rows = carry(unrolling.rows), .cols = carry(unrolling.cols)};
}

Workload with_all_letters(WorkloadKind kind) {
  if (kind == WorkloadKind::conv) return make_conv({{"G", 2}});
  return make_gemm({{"G", 2}, {"M", 1}, {"N", 1}, {"K", 1}});
}

Dataflow carry_over(const Dataflow& dataflow, const Workload& from, const Workload& to, const Arch& arch) {
  return made_to_suit(carried_to_each_array(dataflow, from, to, arch), to, arch);
}

Dataflow layer_dataflow(const std::string& dataflow, const Workload& workload, const Arch& arch) {
  Dataflow read = read_for_layer(dataflow, workload, arch);
  check_suits_systolic(read, workload, arch);
  return read;
}

}  // namespace loopnest::inline search
