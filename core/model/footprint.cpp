#include "model/footprint.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <numeric>
#include <vector>

#include "base/lists.hpp"

namespace loopnest::inline model {
namespace {

constexpr Count max_positions = Count{1} << 24;
constexpr Count max_sums = Count{1} << 18;

Count reach(std::span<const Progression> progressions) {
  return sum_of(progressions, [](const Progression& p) { return p.step * (p.count - 1); });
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

using Bits = std::vector<std::uint64_t>;

// Adds every value of each progression to what is marked.
void mark_sums(Bits& bits, std::span<const Progression> progressions, Count unit) {
  for (const auto& [step, count] : progressions) {
    for (Count done = 1; done < count; done *= 2) merge_shifted(bits, std::min(done, count - done) * (step / unit));
  }
}

Bits marked_sums(std::span<const Progression> progressions, Count unit, Count positions) {
  Bits bits(static_cast<std::size_t>(positions / 64) + 1);
  bits[0] = 1;
  mark_sums(bits, progressions, unit);
  return bits;
}

Count count_marked(const Bits& bits) {
  return sum_of(bits, [](std::uint64_t word) { return std::popcount(word); });
}

// In rising order, each once.
std::vector<Count> listed_sums(std::span<const Progression> progressions, std::vector<Count> sums = {0}) {
  for (const auto& [step, count] : progressions) {
    const std::size_t before = sums.size();
    for (std::size_t i = 0; i < before * static_cast<std::size_t>(count - 1); ++i) sums.push_back(sums[i] + step);
  }
  sort_unique(sums);
  return sums;
}

// Whether the sums are better listed than marked. Throws Error if there are too many for either.
bool are_sparse(std::span<const Progression> progressions, Count* work) {
  const Count positions = reach(progressions) / common_step(progressions);
  const Count sums = product_of(progressions, &Progression::count);
  const bool sparse = sums <= max_sums && (sums < positions / 64 || positions > max_positions);
  if (work != nullptr) *work += 20 + (sparse ? 4 * sums : positions / 32);
  if (sparse || positions <= max_positions) return sparse;
  fail("footprint_too_large",
       "An axis with three or more irregular strides spans more than 2^24 words, too many to count exactly; reduce "
       "its sizes or coefficients",
       {}, "workload");
}

Count count_by_enumeration(std::span<const Progression> progressions, Count* work) {
  if (are_sparse(progressions, work)) return std::ssize(listed_sums(progressions));
  const Count unit = common_step(progressions);
  return count_marked(marked_sums(progressions, unit, reach(progressions) / unit));
}

// `all` is the tile's progressions, then its one step, then the offsets.
Count count_new_by_enumeration(std::span<const Progression> all, std::size_t in_tile, Count* work) {
  const auto offsets = all.subspan(in_tile + 1);
  if (are_sparse(all, work)) {
    std::vector<Count> fresh;
    std::ranges::set_difference(listed_sums(all.first(in_tile + 1)), listed_sums(all.first(in_tile)),
                                std::back_inserter(fresh));
    return std::ssize(listed_sums(offsets, std::move(fresh)));
  }
  const Count unit = common_step(all);
  const Bits before = marked_sums(all.first(in_tile), unit, reach(all) / unit);
  Bits fresh = before;
  mark_sums(fresh, all.subspan(in_tile, 1), unit);
  for (std::size_t i = 0; i < fresh.size(); ++i) fresh[i] &= ~before[i];
  mark_sums(fresh, offsets, unit);
  return count_marked(fresh);
}

std::vector<Progression> progressions_of(const Axis& axis, std::span<const NestLoop> loops) {
  std::vector<Progression> progressions;
  progressions.reserve(loops.size());
  for (const Term& term : axis) {
    for (const NestLoop& loop : loops) {
      if (loop.dim == term.dim && loop.bound > 1) progressions.push_back({term.coefficient * loop.step, loop.bound});
    }
  }
  return progressions;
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

Count new_sums(std::span<const Progression> tile, Count shift, std::span<const Progression> offsets, Count* work) {
  std::vector<Progression> all;
  all.reserve(tile.size() + 1 + offsets.size());
  all.assign(tile.begin(), tile.end());
  all.resize(simplified(all).size());
  const std::size_t in_tile = all.size();
  // With no overlap all is new. Of one progression, the new values are another.
  if (in_tile == 1 && shift % all[0].step == 0) all[0].count = std::min(all[0].count, shift / all[0].step);
  const bool regular = in_tile <= 1 || shift > reach(all) || shift % common_step(all) != 0;
  if (regular) {
    append(all, offsets);
    return distinct_sums(all, work);
  }
  if (offsets.empty()) {
    std::vector<Progression> both = all;
    both.push_back({shift, 2});
    return distinct_sums(both, work) - distinct_sums(all, work);
  }
  all.push_back({shift, 2});
  append(all, offsets);
  return count_new_by_enumeration(all, in_tile, work);
}

Count footprint(const Tensor& tensor, std::span<const NestLoop> loops) {
  Count words = 1;
  for (const Axis& axis : tensor.axes) {
    std::vector<Progression> progressions = progressions_of(axis, loops);
    words *= distinct_sums(progressions);
  }
  return words;
}

Count new_words(const Tensor& tensor, std::span<const NestLoop> tile, const NestLoop& sliding,
                std::span<const NestLoop> copies) {
  Count words = 1;
  for (const Axis& axis : tensor.axes) {
    const auto moving = std::ranges::find(axis, sliding.dim, &Term::dim);
    // Along any other axis, every value goes with each of the new ones.
    const std::vector<Progression> inside = progressions_of(axis, tile);
    const Count shift = moving == axis.end() ? reach(inside) + 1 : moving->coefficient * sliding.step;
    words *= new_sums(inside, shift, progressions_of(axis, copies));
  }
  return words;
}

}  // namespace loopnest::inline model
