// What is often done with a list. An `each`, `test` or `key` is a function of an item, or a pointer to its member.
#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline base {

// The result for each item, worked out in order.
auto mapped(auto&& items, const auto& each) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(each, *std::ranges::begin(items)))>> results;
  results.reserve(std::ranges::size(items));
  for (auto&& item : items) results.push_back(std::invoke(each, item));
  return results;
}

// Copies of the items that pass, in order.
auto filtered(const auto& items, const auto& test) {
  std::vector<std::ranges::range_value_t<decltype(items)>> passed;
  for (const auto& item : items) {
    if (std::invoke(test, item)) passed.push_back(item);
  }
  return passed;
}

// Added in order, so that floats round as in a plain loop.
template <typename Each = std::identity>
auto sum_of(const auto& items, Each each = {}) {
  std::remove_cvref_t<decltype(std::invoke(each, *std::ranges::begin(items)))> sum{};
  for (const auto& item : items) sum += std::invoke(each, item);
  return sum;
}

// It saturates.
Count product_of(const auto& items, const auto& each) {
  Count product = 1;
  for (const auto& item : items) product = saturating_product(product, std::invoke(each, item));
  return product;
}

template <typename Item>
void append(std::vector<Item>& items, const auto& more) {
  items.insert(items.end(), std::ranges::begin(more), std::ranges::end(more));
}

// In rising order, each once.
template <typename Item>
void sort_unique(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
}

// The first item that passes; null if none does.
auto* first_where(auto& items, const auto& test) {
  const auto found = std::ranges::find_if(items, test);
  return found == std::ranges::end(items) ? nullptr : &*found;
}

// The first item with this key; null if there is none.
auto* item_with(auto& items, const auto& value, const auto& key) {
  const auto found = std::ranges::find(items, value, key);
  return found == std::ranges::end(items) ? nullptr : &*found;
}

template <typename Key = std::identity>
bool contains(const std::ranges::range auto& items, const auto& value, Key key = {}) {
  return std::ranges::find(items, value, key) != std::ranges::end(items);
}

// That of the first item with this key; the number of items if there is none.
template <typename Key = std::identity>
std::size_t index_of(const auto& items, const auto& value, Key key = {}) {
  return static_cast<std::size_t>(std::ranges::find(items, value, key) - std::ranges::begin(items));
}

}  // namespace loopnest::inline base
