// Numbers, names and text on their way to and from isl.
#pragma once

#include <isl/cpp.h>

#include <optional>
#include <string>
#include <vector>

#include "base/count.hpp"

namespace loopnest::inline transform::polyhedral {

// isl's own conversions take a long, which has 32 bits in WebAssembly, and its ids from text are parsed.
isl::val to_val(isl::ctx ctx, Count number);
Count to_count(const isl::val& integer);
isl::id named(isl::ctx ctx, const std::string& name);
// Frees what an isl_*_to_str returned.
std::string owned_text(char* text);

// `all` is none before the first part.
template <typename SetOrMap>
void unite_into(std::optional<SetOrMap>& all, const SetOrMap& part) {
  all = all ? all->unite(part) : part;
}

// Only the first `count` dimensions of one side, without its name.
isl::map leading_dims(isl::map map, isl_dim_type side, std::size_t count);

// The points at which every parameter is in this range.
isl::set with_sizes_between(const isl::set& points, int least, std::optional<int> most = std::nullopt);

// The parameters and then the coordinates of the first point, with no parameter negative if that can be.
std::vector<Count> smallest_point(const isl::set& points);

// The number that ends a name: 3 for the statement "S_3", and for the loop "3".
std::size_t number_in(const isl::id& id);

}  // namespace loopnest::inline transform::polyhedral
