// The best split of a limited resource, such as the PEs of an array, among tensors that each gain by their share.
#pragma once

#include <algorithm>
#include <cmath>

#include "search/sets.hpp"

namespace loopnest::inline search {

// The least of Σ cost / share over real shares, each from 1 to its `most`. A tensor's share is the product of the
// factors of its dimensions, times a `head_start`, and all factors together are at most a budget.
class Shares {
 public:
  void add(double cost, double most, DimSet dims = 0, double head_start = 1) {
    if (cost > 0 && most > 1) {
      terms_[count_++] = {cost, most, head_start, dims};
      twice_ |= once_ & dims;
      once_ |= dims;
    } else {
      fixed_ += cost;
    }
  }

  // The head starts together may be only `portion` of their product. Uses up the terms.
  [[nodiscard]] double least(double budget, double portion = 1) {
    if (count_ == 0) return fixed_;
    if (twice_ != 0) budget = count_shared_dims(budget);
    double head_starts = portion;
    for (std::size_t i = 0; i < count_; ++i) head_starts *= terms_[i].head_start;
    budget *= std::max(1.0, head_starts);
    if (count_ > 2) budget = settle_extremes(budget);
    if (count_ == 0) return fixed_;
    const Term& one = terms_[0];
    if (count_ == 1) return fixed_ + (one.cost / std::min(one.most, budget));
    const Term& other = terms_[1];
    if (one.most * other.most <= budget) return fixed_ + (one.cost / one.most) + (other.cost / other.most);
    const double even = std::sqrt(budget * one.cost / other.cost);
    const double share = std::min(std::max({even, 1.0, budget / other.most}), std::min(one.most, budget));
    return fixed_ + (one.cost / share) + (other.cost * share / budget);
  }

 private:
  struct Term {
    double cost;
    double most;
    double head_start;
    DimSet dims;
  };

  double count_shared_dims(double budget);
  double settle_extremes(double budget);

  std::array<Term, 2 * max_tensors> terms_;
  std::size_t count_ = 0;
  double fixed_ = 0;
  DimSet once_ = 0;
  DimSet twice_ = 0;
};

}  // namespace loopnest::inline search
