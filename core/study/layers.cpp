#include "study/layers.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/names.hpp"

namespace loopnest::inline study {
namespace {

template <typename Value>
void add_shared(Named<Value>& entries, const Named<Value>& shared, const Workload& workload) {
  const Named<Value> own = entries;
  const auto is_sum = [&](const auto& entry) { return names_sums(workload, entry.first); };
  for (const auto& entry : shared) {
    bool open = is_sum(entry) && std::ranges::none_of(own, is_sum);
    for (TensorId tensor = 0; tensor < workload.tensors.size(); ++tensor) {
      const auto names = [&](const auto& one) { return names_tensor(workload, one.first, tensor); };
      open = open || (names(entry) && std::ranges::none_of(own, names));
    }
    if (open) entries.push_back(entry);
  }
}

template <typename Value>
void take_weights_as_inputs(Named<Value>& entries) {
  std::erase_if(entries, [](const auto& entry) { return lower(entry.first) == "weight"; });
  const auto input = std::ranges::find(entries, "input", [](const auto& entry) { return lower(entry.first); });
  if (input != entries.end()) entries.emplace_back("weight", Value(input->second));
}

}  // namespace

Elements for_layer(Elements shared, const Workload& workload) {
  if (!workload.weightless) return shared;
  take_weights_as_inputs(shared.bits);
  take_weights_as_inputs(shared.density);
  return shared;
}

Elements with_shared(const Workload& workload, const Elements& shared) {
  Elements elements = workload.elements;
  add_shared(elements.bits, shared.bits, workload);
  add_shared(elements.density, shared.density, workload);
  return elements;
}

Workload overridden(Workload workload, const Elements& first) {
  const Elements own = std::exchange(workload.elements, {});
  workload.elements = with_shared(workload, for_layer(first, workload));
  workload.elements = with_shared(workload, own);
  return workload;
}

Workload as_run(Workload workload, const Elements& shared, bool as_gemm) {
  workload.elements = with_shared(workload, for_layer(shared, workload));
  return as_gemm && workload.kind == WorkloadKind::conv ? as_run(im2col(workload), shared, false) : workload;
}

SearchOptions layer_options(SearchOptions options, const Workload& workload) {
  for (auto& [level, constraints] : options.constraints) constraints = for_workload(std::move(constraints), workload);
  return options;
}

void LayerNames::add(const Workload& workload) {
  for (const Dimension& dim : workload.dims) {
    if (!all_.find_dim(dim.name)) all_.dims.push_back(dim);
  }
  add_tensors(workload);
}

void LayerNames::add_tensors(const Workload& workload) {
  if (all_.tensors.empty()) all_.tensors = workload.tensors;
  for (const Tensor& tensor : workload.tensors) {
    if (!contains(all_.tensors, tensor.name, &Tensor::name)) all_.tensors.insert(all_.tensors.end() - 1, tensor);
  }
}

void LayerNames::check(const Elements& shared) const {
  Workload named = all_;
  named.elements = shared;
  check_elements(named);
}

void LayerNames::check(const SearchOptions& options) const {
  for (const auto& [level, fixed] : options.constraints) {
    const std::string path = "search.constraints." + level;
    for_each_dim(fixed, [&](const std::string& name) { std::ignore = all_.dim_named(name, path); });
    check_kept(level, fixed.keeps, all_, path + ".keeps");
  }
}

}  // namespace loopnest::inline study
