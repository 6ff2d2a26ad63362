#include "search/census/blockings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace loopnest::inline search {
namespace {

constexpr std::size_t most_counts = 2'500'000;  // 20 MB
constexpr double most_listed = 150'000;
constexpr std::size_t sample_size = 30'000;
constexpr std::size_t blind_sample_size = 300'000;

// The ways to split a prime's exponent over the levels.
double splits(std::size_t exponent, std::size_t levels) {
  double ways = 1;
  for (std::size_t i = 1; i < levels; ++i) ways = ways * static_cast<double>(exponent + i) / static_cast<double>(i);
  return ways;
}

}  // namespace

Blockings::Blockings(Problem& problem, const Factors& spatial, Extents trips)
    : problem_(problem), space_(problem.space) {
  for (LevelId level = space_.levels; level-- > 0;) {
    for (Dim dim = 0; dim < space_.dims; ++dim) {
      pinned_[level][dim] = space_.pins[level].factor(dim);
      trips[dim] /= pinned_[level][dim];
      given_inside_[level][dim] = given_inside_[level + 1][dim] * spatial[level][dim] * pinned_[level][dim];
    }
  }
  std::vector<PrimeAxis> all;
  for (Dim dim = 0; dim < space_.dims; ++dim) {
    for (Count left = trips[dim], prime = 2; left > 1; ++prime) {
      if (prime * prime > left) prime = left;
      if (left % prime == 0) all.push_back({.dim = dim, .powers = {1}});
      for (; left % prime == 0; left /= prime) all.back().powers.push_back(all.back().powers.back() * prime);
    }
  }
  // Small primes disturb a tile least, so they are the ones to scatter blindly.
  std::ranges::stable_sort(all, std::greater{}, [](const PrimeAxis& axis) { return axis.powers.back(); });
  unsigned bits = 0;
  for (PrimeAxis& axis : all) {
    const bool room = cells_ * axis.length() * (space_.levels - 1) <= most_counts;
    if (room) {
      in_lattice_[axis.dim] *= axis.powers.back();
      axis.stride = std::exchange(cells_, cells_ * axis.length());
      axis.shift = std::exchange(bits, bits + static_cast<unsigned>(std::bit_width(axis.length() - 1)));
    }
    (room ? axes_ : loose_axes_).push_back(std::move(axis));
  }
}

bool Blockings::step() {
  const std::size_t inner_levels = space_.levels - 1;
  if (inner_levels == 0) {
    chains_[0] = {1};
    choose_ranks();
    return true;
  }
  if (steps_ < inner_levels) count_level(steps_ + 1);
  if (steps_ == inner_levels) choose_ranks();
  if (steps_ >= inner_levels) draw_level((2 * inner_levels) - steps_);
  return ++steps_ == 2 * inner_levels;
}

bool Blockings::fits(LevelId level, const Extents& temporal) const {
  const std::optional<Count>& cap = space_.request.options.max_rf_factor;
  if (cap && level + 1 == space_.levels && std::ranges::max(temporal) > *cap) return false;
  problem_.work += 3;
  return problem_.tiles.fits(level, times(temporal, given_inside_[level], space_.dims));
}

// Gives each tile that fits the count of the chains outside it. Says whether the first tile fitted.
bool Blockings::mark_fitting(LevelId level, std::size_t axis, std::size_t cell, Extents temporal) {
  if (axis == 0) {
    if (!fits(level, temporal)) return false;
    const DimSet shut = space_.pins[0].pinned;
    const bool leaves_none = shut == 0 || product_over(shut, temporal) == product_over(shut, in_lattice_);
    chains_[level][cell] = level > 1 ? chains_[level - 1][cell] : leaves_none ? 1 : 0;
    return true;
  }
  const auto& [dim, powers, stride, shift] = axes_[axis - 1];
  const Count before = temporal[dim];
  for (std::size_t exponent = 0; exponent < powers.size(); ++exponent) {
    temporal[dim] = before * powers[exponent];
    if (!mark_fitting(level, axis - 1, cell + (exponent * stride), temporal)) return exponent > 0;
  }
  return true;
}

std::size_t Blockings::free_levels(const PrimeAxis& axis, PerLevel<LevelId>& levels) const {
  std::size_t count = 0;
  for (LevelId level = 0; level < space_.levels; ++level) {
    if (is_free(level, axis)) levels[count++] = level;
  }
  return count;
}

void Blockings::count_level(LevelId level) {
  std::vector<double>& chains = chains_[level];
  chains.resize(cells_);
  mark_fitting(level, axes_.size(), 0, unit_extents);
  for (const PrimeAxis& axis : axes_) {
    if (!is_free(level, axis)) continue;
    const std::size_t stride = axis.stride;
    const std::size_t length = axis.length();
    for (std::size_t block = 0; block < cells_; block += stride * length) {
      for (std::size_t cell = block + (stride * (length - 1)); cell-- > block;) chains[cell] += chains[cell + stride];
    }
  }
  problem_.work += static_cast<Count>(cells_ * axes_.size() / 4);
}

void Blockings::choose_ranks() {
  const double count = chains_[space_.levels - 1][0];
  complete_ = loose_axes_.empty() && count <= most_listed;
  if (complete_) {
    ranks_.resize(static_cast<std::size_t>(count));
    std::iota(ranks_.begin(), ranks_.end(), 0.0);
  } else {
    Random random(1);
    ranks_.resize(loose_axes_.empty() ? sample_size : blind_sample_size);
    for (double& rank : ranks_) rank = std::floor(random.fraction() * count);
    weight_ = count / static_cast<double>(draws());
    PerLevel<LevelId> levels;
    for (const PrimeAxis& axis : loose_axes_) weight_ *= splits(axis.length() - 1, free_levels(axis, levels));
  }
  cells_drawn_.resize(draws());
  exponents_[space_.levels].resize(draws());
}

// Undoes the running sums one axis at a time, and after each moves every draw along that axis as far as its rank says.
void Blockings::draw_level(LevelId level) {
  std::vector<double> chains = std::move(chains_[level]);
  std::vector<std::uint64_t>& exponents = exponents_[level] = exponents_[level + 1];
  for (const PrimeAxis& axis : std::views::reverse(axes_)) {
    if (!is_free(level, axis)) continue;
    const std::size_t stride = axis.stride;
    const std::size_t length = axis.length();
    for (std::size_t block = 0; block < cells_; block += stride * length) {
      const std::size_t end = block + (stride * (length - 1));
      for (std::size_t cell = block; cell < end; ++cell) chains[cell] -= chains[cell + stride];
    }
    for (std::size_t draw = 0; draw < draws(); ++draw) {
      std::uint32_t& cell = cells_drawn_[draw];
      for (std::size_t at = axis.exponent(exponents[draw]); at + 1 < length && ranks_[draw] >= chains[cell]; ++at) {
        ranks_[draw] -= chains[cell];
        cell += static_cast<std::uint32_t>(stride);
        exponents[draw] += std::uint64_t{1} << axis.shift;
      }
    }
  }
  problem_.work += static_cast<Count>((draws() + (cells_ / 4)) * axes_.size());
}

bool Blockings::bounds(std::size_t draw, Factors& bounds) const {
  for (LevelId level = 0; level < space_.levels; ++level) bounds[level] = pinned_[level];
  for (const PrimeAxis& axis : axes_) {
    std::size_t inside = 0;
    for (LevelId level = space_.levels; level-- > 0;) {
      const std::size_t exponent = level == 0 ? axis.length() - 1 : axis.exponent(exponents_[level][draw]);
      bounds[level][axis.dim] *= axis.powers[exponent - inside];
      inside = exponent;
    }
  }
  if (complete_) return true;
  Random random(draw);
  for (const PrimeAxis& axis : loose_axes_) {
    // Primes and the gaps between levels in a uniformly random row.
    PerLevel<LevelId> levels;
    for (std::size_t primes = axis.length() - 1, level = free_levels(axis, levels) - 1; primes > 0;) {
      if (random.below(primes + level) < level) {
        --level;
      } else {
        bounds[levels[level]][axis.dim] *= axis.powers[1];
        --primes;
      }
    }
  }
  Extents temporal = unit_extents;
  for (LevelId level = space_.levels - 1; level > 0; --level) {
    for (Dim dim = 0; dim < space_.dims; ++dim) temporal[dim] *= bounds[level][dim] / pinned_[level][dim];
    if (!fits(level, temporal)) return false;
  }
  return true;
}

}  // namespace loopnest::inline search
