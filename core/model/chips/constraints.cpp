#include "model/chips/constraints.hpp"

#include <algorithm>

#include "base/names.hpp"
#include "model/mapping.hpp"

namespace loopnest::inline model {
namespace {

// Going inwards, once a listed loop has come, only those after it in the list may follow.
bool ends_with_loops(const std::vector<Loop>& loops, const std::vector<std::string>& names, const Workload& workload) {
  std::ptrdiff_t reached = -1;
  for (const auto& [dim, bound] : loops) {
    if (bound == 1) continue;
    const auto listed = std::ranges::find(names, workload.dims[dim].name, upper);
    const std::ptrdiff_t place = listed == names.end() ? -1 : listed - names.begin();
    if (place < reached) return false;
    reached = place;
  }
  return true;
}

}  // namespace

std::vector<TensorId> tensors_named(const Workload& workload, std::string_view entry) {
  std::vector<TensorId> named;
  for (TensorId id = 0; id < workload.tensors.size(); ++id) {
    if (names_tensor(workload, entry, id)) named.push_back(id);
  }
  return named;
}

LevelConstraints for_workload(LevelConstraints constraints, const Workload& workload) {
  const auto missing = [&](const std::string& name) { return !workload.find_dim(name); };
  for (Named<FixedBound>* list : {&constraints.factors, &constraints.rows, &constraints.cols}) {
    std::erase_if(*list, [&](const auto& entry) { return missing(entry.first); });
  }
  std::erase_if(constraints.innermost, missing);
  std::erase_if(constraints.keeps, [&](const std::string& entry) { return tensors_named(workload, entry).empty(); });
  return constraints;
}

std::vector<std::string> broken_constraints(const LevelConstraints& constraints, const LevelMapping& level,
                                            const Workload& workload) {
  std::vector<std::string> broken;
  const auto check = [&](const char* list, const Named<FixedBound>& entries, const std::vector<Loop>& loops) {
    for (const auto& [name, fixed] : entries) {
      const std::optional<Dim> dim = workload.find_dim(name);
      if (dim && bound_of(loops, *dim) != fixed.of(workload.dims[*dim])) {
        broken.push_back(constraint_text(list, name, fixed));
      }
    }
  };
  check("factors", constraints.factors, level.loops);
  check("rows", constraints.rows, level.rows);
  check("cols", constraints.cols, level.cols);
  if (!constraints.innermost.empty() && !ends_with_loops(level.loops, constraints.innermost, workload)) {
    broken.push_back(constraint_text(constraints.innermost));
  }
  for (const std::string& entry : constraints.keeps) {
    const auto bypasses = [&](TensorId id) { return level.keeps && !contains(*level.keeps, id); };
    if (std::ranges::any_of(tensors_named(workload, entry), bypasses)) broken.push_back(keeps_text(entry));
  }
  return broken;
}

std::string constraint_text(const std::string& list, const std::string& dim, const FixedBound& fixed) {
  return list + "." + upper(dim) + " = " + (fixed.bound ? std::to_string(*fixed.bound) : "all");
}

std::string constraint_text(const std::vector<std::string>& innermost) {
  return "innermost = " + upper(joined(innermost));
}

}  // namespace loopnest::inline model
