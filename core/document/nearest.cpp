#include "document/nearest.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/names.hpp"

namespace loopnest::inline document {
namespace {

// Levenshtein's distance, a row of its table at a time.
std::size_t edits(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> nearest(std::string_view typed, std::span<const std::string_view> known) {
  const std::string word = lower(typed.substr(0, max_name_bytes));
  std::optional<std::string_view> best;
  std::size_t fewest = max_name_bytes;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edits(word, lower(candidate));
    if (distance < fewest && 3 * distance <= 2 * std::max(word.size(), candidate.size())) {
      best = candidate;
      fewest = distance;
    }
  }
  return best;
}

}  // namespace loopnest::inline document
