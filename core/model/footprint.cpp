#include "model/footprint.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

namespace loopnest::inline model {
namespace {

constexpr Count max_positions = Count{1} << 24;
constexpr Count max_sums = Count{1} << 18;

Count reach(std::span<const Progression> progressions) {
  Count sum = 0;
  for (const auto& [step, count] : progressions) sum += step * (count - 1);
  return sum;
}

Count common_step(std::span<const Progression> progressions) {
  Count common = 0;
  for (const Progression& progression : progressions) common = std::gcd(common, progression.step);
  return common;
}

// Sorts by step, and joins each progression to a finer one that fills its gaps: together they are one progression.
std::span<Progression> simplified(std::span<Progression> all) {
  std::ranges::sort(all, {}, &Progression::step);
  std::size_t kept = 0;
  for (const Progression coarse : all) {
    if (coarse.count == 1) continue;
    const auto finer = all.first(kept);
    const auto fine = std::ranges::find_if(
        finer, [&](const Progression& p) { return coarse.step % p.step == 0 && coarse.step / p.step <= p.count; });
    if (fine == finer.end()) {
      all[kept++] = coarse;
    } else {
      fine->count += (coarse.count - 1) * (coarse.step / fine->step);
    }
  }
  return all.first(kept);
}

void merge_shifted(std::vector<std::uint64_t>& bits, Count shift) {
  const auto words = static_cast<std::size_t>(shift / 64);
  const auto offset = static_cast<unsigned>(shift % 64);
  for (std::size_t i = bits.size(); i-- > words;) {
    const std::uint64_t carried = offset > 0 && i > words ? bits[i - words - 1] >> (64 - offset) : 0;
    bits[i] |= (bits[i - words] << offset) | carried;
  }
}

Count count_by_marking(std::span<const Progression> progressions, Count unit) {
  std::vector<std::uint64_t> bits(static_cast<std::size_t>(reach(progressions) / unit / 64) + 1);
  bits[0] = 1;
  for (const auto& [step, count] : progressions) {
    for (Count done = 1; done < count; done *= 2) merge_shifted(bits, std::min(done, count - done) * (step / unit));
  }
  Count marked = 0;
  for (const std::uint64_t word : bits) marked += std::popcount(word);
  return marked;
}

Count count_by_listing(std::span<const Progression> progressions) {
  std::vector<Count> sums{0};
  for (const auto& [step, count] : progressions) {
    const std::size_t before = sums.size();
    for (std::size_t i = 0; i < before * static_cast<std::size_t>(count - 1); ++i) sums.push_back(sums[i] + step);
  }
  std::ranges::sort(sums);
  return std::ranges::unique(sums).begin() - sums.begin();
}

Count count_by_enumeration(std::span<const Progression> progressions, Count* work) {
  const Count unit = common_step(progressions);
  const Count positions = reach(progressions) / unit;
  Count sums = 1;
  for (const Progression& progression : progressions) sums = saturating_product(sums, progression.count);
  const bool sparse = sums <= max_sums && (sums < positions / 64 || positions > max_positions);
  if (work != nullptr) *work += 20 + (sparse ? 4 * sums : positions / 32);
  if (sparse) return count_by_listing(progressions);
  if (positions <= max_positions) return count_by_marking(progressions, unit);
  fail("footprint_too_large",
       "An axis with three or more irregular strides spans more than 2^24 words, too many to count exactly; reduce "
       "its sizes or coefficients",
       {}, "workload");
}

}  // namespace

Count distinct_sums(std::span<Progression> progressions, Count* work) {
  if (work != nullptr) *work += 5;
  progressions = simplified(progressions);
  Count apart = 1;
  // A progression that cannot make two sums collide only multiplies their number.
  while (progressions.size() > 2) {
    if (progressions.back().step > reach(progressions.first(progressions.size() - 1))) {
      apart *= progressions.back().count;
      progressions = progressions.first(progressions.size() - 1);
    } else if (reach(progressions.first(1)) < common_step(progressions.subspan(1))) {
      apart *= progressions.front().count;
      progressions = progressions.subspan(1);
    } else {
      return apart * count_by_enumeration(progressions, work);
    }
  }
  if (progressions.empty()) return apart;
  if (progressions.size() == 1) return apart * progressions[0].count;
  // s·p + d·r repeats a value exactly when p can go down by d/g while r goes up by s/g.
  const auto [s, p] = progressions[0];
  const auto [d, r] = progressions[1];
  const Count g = std::gcd(s, d);
  return apart * ((p * r) - (std::max(Count{0}, p - (d / g)) * std::max(Count{0}, r - (s / g))));
}

Count footprint(const Tensor& tensor, std::span<const NestLoop> loops) {
  Count words = 1;
  std::vector<Progression> progressions;
  for (const Axis& axis : tensor.axes) {
    progressions.clear();
    for (const Term& term : axis) {
      for (const NestLoop& loop : loops) {
        if (loop.dim == term.dim && loop.bound > 1) progressions.push_back({term.coefficient * loop.step, loop.bound});
      }
    }
    words *= distinct_sums(progressions);
  }
  return words;
}

}  // namespace loopnest::inline model
