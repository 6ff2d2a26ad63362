#include "app/explore/precision.hpp"

#include <algorithm>

#include "app/numbers.hpp"
#include "base/names.hpp"
#include "model/chips/widths.hpp"

namespace loopnest::inline app {
namespace {

// Whether the entry is for this tensor or, if there is none, for the sums.
bool entry_is_for(const std::string& name, const Workload& workload, std::optional<TensorId> tensor) {
  return tensor ? names_tensor(workload, name, *tensor) : names_sums(workload, name);
}

template <typename Value>
bool has_entry(const Named<Value>& entries, const Workload& workload, std::optional<TensorId> tensor) {
  return std::ranges::any_of(entries, [&](const auto& entry) { return entry_is_for(entry.first, workload, tensor); });
}

template <typename Value>
void put_entry(Named<Value>& entries, const std::string& name, std::optional<Value> value) {
  std::erase_if(entries, [&](const auto& entry) { return entry.first == name; });
  if (value) entries.emplace_back(name, *value);
}

// Where a role's entry also serves other tensors, they keep its value under their own names.
template <typename Value, typename Given>
Named<Value> with_entry(Named<Value> entries, const Workload& workload, std::optional<TensorId> tensor,
                        std::optional<Value> value, const Given& given) {
  std::erase_if(entries, [&](const auto& entry) { return entry_is_for(entry.first, workload, tensor); });
  for (TensorId other = 0; other < workload.tensors.size(); ++other) {
    if (other == tensor || has_entry(entries, workload, other)) continue;
    put_entry<Value>(entries, entry_name(workload, other), given(workload, other));
  }
  put_entry(entries, tensor ? entry_name(workload, *tensor) : "sum", value);
  return entries;
}

template <typename Value>
Named<Value> carried_entries(const Named<Value>& entries, const Workload& from, const Workload& to) {
  Named<Value> carried = entries;
  for (TensorId tensor = from.tensors.size(); tensor-- > 0;) {
    const std::string& name = from.tensors[tensor].name;
    const std::string role = tensor_role(from, tensor);
    const auto* const own = item_with(entries, name, &Named<Value>::value_type::first);
    const TensorId namesake = index_of(to.tensors, name, &Tensor::name);
    const bool stays = namesake < to.tensors.size() && tensor_role(to, namesake) == role;
    if (own == nullptr || stays) continue;
    put_entry<Value>(carried, name, std::nullopt);
    put_entry<Value>(carried, role, own->second);
  }
  return carried;
}

}  // namespace

const std::vector<Precision>& precisions() {
  static const std::vector<Precision> all{
      {"word", {}},
      {"16", {{"input", 16}, {"weight", 16}, {"output", 16}}},
      {"int8", {{"input", 8}, {"weight", 8}, {"output", 8}, {"sum", 32}}},
      {"int4", {{"input", 8}, {"weight", 4}, {"output", 8}, {"sum", 32}}},
  };
  return all;
}

const Precision* precision_of(const Elements& elements) {
  return first_where(precisions(),
                     [&](const Precision& one) { return std::ranges::is_permutation(one.bits, elements.bits); });
}

std::optional<Count> parse_bits(std::string_view text, const std::string& name) {
  return trimmed(text).empty() ? std::nullopt : std::optional(parse_count(text, name, 1, max_bits));
}

std::string entry_name(const Workload& workload, TensorId tensor) {
  std::string role = tensor_role(workload, tensor);
  for (TensorId other = 0; other < workload.tensors.size(); ++other) {
    if (names_tensor(workload, role, other) != (other == tensor)) return workload.tensors[tensor].name;
  }
  return role;
}

std::optional<Count> given_bits(const Workload& workload, std::optional<TensorId> tensor) {
  if (!has_entry(workload.elements.bits, workload, tensor)) return std::nullopt;
  return tensor ? element_bits(workload, {}, *tensor) : sum_bits(workload, {});
}

std::optional<double> given_density(const Workload& workload, TensorId tensor) {
  if (!has_entry(workload.elements.density, workload, tensor)) return std::nullopt;
  return density(workload, tensor);
}

void set_bits(Workload& workload, std::optional<TensorId> tensor, std::optional<Count> bits) {
  workload.elements.bits = with_entry(workload.elements.bits, workload, tensor, bits, given_bits);
  check_elements(workload);
}

void set_density(Workload& workload, TensorId tensor, std::optional<double> share) {
  workload.elements.density = with_entry(workload.elements.density, workload, tensor, share, given_density);
  check_elements(workload);
}

Workload with_elements_of(const Workload& from, Workload to) {
  to.elements = {carried_entries(from.elements.bits, from, to), carried_entries(from.elements.density, from, to)};
  return to;
}

}  // namespace loopnest::inline app
