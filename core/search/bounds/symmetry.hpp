// A square convolution is the same with its height and width swapped, so half of its mappings need not be tried.
#pragma once

#include <vector>

#include "search/space.hpp"

namespace loopnest::inline search {

using Twins = std::pair<Dim, Dim>;

// Pairs of dimensions that can all be swapped at once without changing the space or any cost; none if it finds none.
// They are in the order given.
std::vector<Twins> find_twins(const Space& space, const std::vector<Dim>& order);

}  // namespace loopnest::inline search
