#include "search/bounds/shares.hpp"

#include <bit>
#include <cstdint>
#include <span>

namespace loopnest::inline search {
namespace {

// Just under it. The library's roots may round differently from one platform to the next.
double root_of(double value, std::size_t degree) {
  if (degree == 4) return std::sqrt(std::sqrt(value));
  constexpr auto one = std::bit_cast<std::int64_t>(0.97);
  const double n = static_cast<double>(degree);
  auto root =
      std::bit_cast<double>(one + ((std::bit_cast<std::int64_t>(value) - one) / static_cast<std::int64_t>(degree)));
  for (std::size_t round = 0; round < (degree == 3 ? 2 : 3); ++round) {
    double power = root;
    for (std::size_t i = 1; i < degree; ++i) power *= root;
    root *= (((n - 1) * power) + ((n + 1) * value)) / (((n + 1) * power) + ((n - 1) * value));
  }
  return root * (1 - 1e-9);
}

}  // namespace

// Where one dimension serves up to k tensors, the product of the shares is at most the k-th power of the budget. That
// still holds with a tensor that has its dimensions to itself counted k times, so it is split into k terms.
double Shares::count_shared_dims(double budget) {
  const auto terms = std::span(terms_).first(count_);
  std::ptrdiff_t most_served = 2;
  for (const std::size_t dim : members(count_ > 2 ? twice_ : 0)) {
    most_served = std::max(most_served, std::ranges::count_if(terms, [&](const Term& t) { return has(t.dims, dim); }));
  }
  for (Term& term : terms) {
    if ((term.dims & twice_) != 0) continue;
    term.cost /= static_cast<double>(most_served);
    for (std::ptrdiff_t copy = 1; copy < most_served; ++copy) terms_[count_++] = term;
  }
  double power = budget;
  for (std::ptrdiff_t i = 1; i < most_served; ++i) power *= budget;
  return power;
}

// Without their limits all terms would end up equal. If that takes more from the shares that are too small than it
// gives to those that are too large, the former are 1 in the optimum, and otherwise the latter are at their most.
double Shares::settle_extremes(double budget) {
  while (count_ > 2) {
    double product = 1 / budget;
    for (std::size_t i = 0; i < count_; ++i) product *= terms_[i].cost;
    const double each = root_of(product, count_);
    const auto share_of = [&](const Term& term) { return std::clamp(term.cost / each, 1.0, term.most); };
    double used = 1;
    for (std::size_t i = 0; i < count_; ++i) used *= share_of(terms_[i]);
    const bool too_much = used > budget * (1 + 1e-8);
    const std::size_t before = count_;
    for (std::size_t i = before; i-- > 0;) {
      const Term term = terms_[i];
      if (too_much ? term.cost > each : term.cost < each * term.most) continue;
      fixed_ += term.cost / share_of(term);
      budget = std::max(1.0, budget / share_of(term));
      terms_[i] = terms_[--count_];
    }
    if (count_ < before) continue;
    fixed_ += each * static_cast<double>(count_);
    count_ = 0;
  }
  return budget;
}

}  // namespace loopnest::inline search
