// What is often done with a list. Each `each` or `key` is a function of an item, or a pointer to one of its members.
#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <vector>

namespace loopnest::inline base {

// The result for each item, worked out in order.
auto mapped(auto&& items, const auto& each) {
  std::vector<std::remove_cvref_t<decltype(std::invoke(each, *std::ranges::begin(items)))>> results;
  results.reserve(std::ranges::size(items));
  for (auto&& item : items) results.push_back(std::invoke(each, item));
  return results;
}

// That of the first item with this key; the number of items if there is none.
template <typename Key = std::identity>
std::size_t index_of(const auto& items, const auto& value, Key key = {}) {
  return static_cast<std::size_t>(std::ranges::find(items, value, key) - std::ranges::begin(items));
}

}  // namespace loopnest::inline base
