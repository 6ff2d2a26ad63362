// The dataflows that a systolic array is wired for.
#include <algorithm>

#include "base/names.hpp"
#include "model/chips/systolic.hpp"
#include "search/dataflow_parts.hpp"

namespace loopnest::inline search {
namespace {

// Its position in the dataflow; past the end if the search chooses.
std::size_t systolic_entry(const Dataflow& dataflow, const SystolicArray& array, const Arch& arch) {
  const auto entry = std::ranges::find_if(dataflow, [&](const Unrolling& unrolling) {
    return unrolling.level.empty() ? dataflow.size() == 1 : same_name(unrolling.level, arch.levels[array.level].name);
  });
  return static_cast<std::size_t>(entry - dataflow.begin());
}

}  // namespace

Unrolling wired_unrolling(const Workload& workload, const Arch& arch) {
  const std::optional<SystolicArray> array = systolic_array(arch, workload);
  const auto side = [&](TensorId shared) {
    return filtered(all_dims(workload), [&](Dim dim) { return !workload.tensors[shared].relevant(dim); });
  };
  if (!array) return {.rows = all_dims(workload), .cols = all_dims(workload)};
  return {.rows = side(array->down_rows), .cols = side(array->along_cols)};
}

bool suits_systolic(const Dataflow& dataflow, const Workload& workload, const Arch& arch) {
  const std::optional<SystolicArray> array = systolic_array(arch, workload);
  if (!array) return true;
  const std::size_t entry = systolic_entry(dataflow, *array, arch);
  if (entry == dataflow.size()) return true;
  const Unrolling wired = wired_unrolling(workload, arch);
  const auto within = [](const std::vector<Dim>& side, const std::vector<Dim>& allowed) {
    return std::ranges::all_of(side, [&](Dim dim) { return contains(allowed, dim); });
  };
  return within(dataflow[entry].rows, wired.rows) && within(dataflow[entry].cols, wired.cols);
}

void check_suits_systolic(const Dataflow& dataflow, const Workload& workload, const Arch& arch) {
  Dataflow spread = dataflow;
  for (Unrolling& unrolling : spread) {
    for (std::vector<Dim>* side : {&unrolling.rows, &unrolling.cols}) {
      std::erase_if(*side, [&](Dim dim) { return workload.dims[dim].size == 1; });
    }
  }
  if (!suits_systolic(spread, workload, arch)) refuse_unwired(dataflow, workload, arch);
}

void refuse_unwired(const Dataflow& dataflow, const Workload& workload, const Arch& arch) {
  fail(
      "dataflow_not_wired",
      "The systolic array of {level} cannot run {dataflow}; it is wired for {wired}, so use that, a part of it, or any",
      {{"level", arch.levels[systolic_array(arch, workload)->level].name},
       {"dataflow", with_dashes(dataflow_text(dataflow, workload))},
       {"wired", with_dashes(unrolling_text(wired_unrolling(workload, arch), workload))}},
      "dataflow");
}

Dataflow turned_to_suit(Dataflow dataflow, const Workload& workload, const Arch& arch) {
  if (suits_systolic(dataflow, workload, arch)) return dataflow;
  Dataflow turned = dataflow;
  Unrolling& entry = turned[systolic_entry(turned, *systolic_array(arch, workload), arch)];
  std::swap(entry.rows, entry.cols);
  return suits_systolic(turned, workload, arch) ? turned : dataflow;
}

Dataflow made_to_suit(Dataflow dataflow, const Workload& workload, const Arch& arch) {
  dataflow = turned_to_suit(std::move(dataflow), workload, arch);
  if (suits_systolic(dataflow, workload, arch)) return dataflow;
  Unrolling& entry = dataflow[systolic_entry(dataflow, *systolic_array(arch, workload), arch)];
  Unrolling wired = wired_unrolling(workload, arch);
  wired.level = entry.level;
  entry = std::move(wired);
  return dataflow;
}

}  // namespace loopnest::inline search
