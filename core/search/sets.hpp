// Small sets of dimensions and of tensors, as bits.
#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "base/count.hpp"

namespace loopnest::inline search {

using DimSet = unsigned;
using TensorSet = unsigned;

constexpr unsigned bit(std::size_t member) { return 1U << member; }
constexpr bool has(unsigned set, std::size_t member) { return (set & bit(member)) != 0; }
constexpr std::size_t first_of(unsigned set) { return static_cast<std::size_t>(std::countr_zero(set)); }
constexpr bool is_subset(unsigned part, unsigned whole) { return (part & ~whole) == 0; }

// For a loop over a set, from its first member. It is its own iterator.
struct Members {
  unsigned left;
  [[nodiscard]] constexpr Members begin() const { return *this; }
  [[nodiscard]] static constexpr Members end() { return {0}; }
  constexpr std::size_t operator*() const { return first_of(left); }
  constexpr void operator++() { left &= left - 1; }
  bool operator==(const Members&) const = default;
};
constexpr Members members(unsigned set) { return {set}; }

template <typename T>
using PerDim = std::array<T, max_dims>;
template <typename T>
using PerTensor = std::array<T, max_tensors>;
template <typename T>
using PerLevel = std::array<T, max_levels + 1>;  // the MAC unit included

constexpr double sum_over(const PerTensor<double>& values) {
  static_assert(max_tensors == 4);
  return values[0] + values[1] + values[2] + values[3];
}

constexpr double sum_over(TensorSet tensors, const PerTensor<double>& values) {
  double sum = 0;
  for (std::size_t id = 0; id < max_tensors; ++id) sum += has(tensors, id) ? values[id] : 0;
  return sum;
}

template <typename Array>
constexpr Array filled(typename Array::value_type value) {
  Array array{};
  array.fill(value);
  return array;
}

}  // namespace loopnest::inline search
