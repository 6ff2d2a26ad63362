#include "model/chips/widths.hpp"

#include <algorithm>

#include "base/names.hpp"

namespace loopnest::inline model {
namespace {

constexpr Count bits_a_byte = 8;

double word_bits(const Arch& arch) { return real(arch.word_bytes * bits_a_byte); }

// An entry with the tensor's name goes before one with its role.
template <typename Value>
std::optional<Value> entry_for(const Named<Value>& entries, const Workload& workload, TensorId tensor) {
  std::optional<Value> found;
  for (const auto& [name, value] : entries) {
    if (name == workload.tensors[tensor].name) return value;
    if (names_tensor(workload, name, tensor)) found = value;
  }
  return found;
}

void check_entry(const Workload& workload, const std::string& field, const std::string& name, const char* roles) {
  if (is_role_or_tensor(workload, name)) return;
  fail("element_unknown", "{field} names \"{tensor}\", which is no tensor; use {known}, or {roles}",
       {{"field", field}, {"tensor", excerpt(name)}, {"known", name_list(workload.tensors)}, {"roles", roles}},
       field + "." + excerpt(name));
}

}  // namespace

bool names_sums(const Workload& workload, const std::string& entry) {
  return lower(entry) == "sum" && !contains(workload.tensors, entry, &Tensor::name);
}

void check_elements(const Workload& workload) {
  for (const auto& [name, bits] : workload.elements.bits) {
    if (!names_sums(workload, name)) check_entry(workload, "bits", name, "input, weight, output, sum");
    if (bits >= 1 && bits <= max_bits) continue;
    fail("bits_out_of_range", "{tensor} has {value} bits; it must have between 1 and {max}",
         {{"tensor", name}, {"value", bits}, {"max", max_bits}}, "bits." + name);
  }
  for (const auto& [name, share] : workload.elements.density) {
    check_entry(workload, "density", name, "input, weight");
    if (names_tensor(workload, name, workload.output())) {
      fail("output_density", "Only an input has a density, and {tensor} is the output; leave it out",
           {{"tensor", name}}, "density." + name);
    }
    if (share > 0 && share <= 1) continue;
    fail("density_out_of_range",
         "The density of {tensor} is {value}; it must be above 0 and at most 1, such as 0.5 where half are zero",
         {{"tensor", name}, {"value", share}}, "density." + name);
  }
}

Count element_bits(const Workload& workload, const Arch& arch, TensorId tensor) {
  return entry_for(workload.elements.bits, workload, tensor).value_or(arch.word_bytes * bits_a_byte);
}

Count sum_bits(const Workload& workload, const Arch& arch) {
  for (const auto& [name, bits] : workload.elements.bits) {
    if (names_sums(workload, name)) return bits;
  }
  return std::max(element_bits(workload, arch, workload.output()), arch.sum_bits.value_or(0));
}

double density(const Workload& workload, TensorId tensor) {
  return entry_for(workload.elements.density, workload, tensor).value_or(1);
}

double moved_width(const Workload& workload, const Arch& arch, LevelId level, TensorId tensor) {
  if (tensor == workload.output()) return real(sum_bits(workload, arch)) / word_bits(arch);
  const double bits = real(element_bits(workload, arch, tensor));
  const double share = arch.levels[level].compressed ? density(workload, tensor) : 1;
  return (share < 1 ? (share * bits) + 1 : bits) / word_bits(arch);
}

double stored_width(const Workload& workload, const Arch& arch, LevelId level, TensorId tensor) {
  if (level > 0 || tensor != workload.output()) return moved_width(workload, arch, level, tensor);
  return real(element_bits(workload, arch, tensor)) / word_bits(arch);
}

double room_bytes(const Workload& workload, const Arch& arch, LevelId level, TensorId tensor, double elements) {
  return elements * stored_width(workload, arch, level, tensor) * real(arch.word_bytes * arch.levels[level].buffers());
}

double effectual_share(const Workload& workload) {
  double share = 1;
  for (TensorId tensor = 0; tensor < workload.output(); ++tensor) share *= density(workload, tensor);
  return share;
}

double mac_pj(const Workload& workload, const Arch& arch) {
  double pj = mac_pj(arch) * (arch.zeros == Zeros::compute ? 1 : effectual_share(workload));
  for (TensorId tensor = 0; tensor < std::min<TensorId>(2, workload.output()); ++tensor) {
    pj *= real(element_bits(workload, arch, tensor)) / word_bits(arch);
  }
  return pj;
}

}  // namespace loopnest::inline model
