// A locked loop is a constraint on Explore's search: that dimension has that bound on that shelf.
#pragma once

#include <optional>

#include "app/explore/mapping_edits.hpp"
#include "app/explore/practice.hpp"

namespace loopnest::inline app {

struct State;

using Locks = Named<LevelConstraints>;

std::optional<Count> locked_bound(const SearchRequest& request, Shelf shelf, Dim dim);

// Locks a loop of this mapping, which becomes the student's; or frees it.
void toggle_lock(State& state, const Mapping& mapping, Shelf shelf, Dim dim);

inline SearchRequest unlocked(SearchRequest request) {
  request.options.constraints.clear();
  return request;
}

// The machine and the search options serve every page, but locks belong to one workload, so those stay.
void set_shared_options(SearchRequest& request, SearchOptions options);
// Those options as another page asks them, with its own constraints.
SearchOptions options_with(const State& state, const Locks& constraints);

// Without those of a level or a dimension that the problem lacks.
Locks applicable_locks(Locks locks, const SearchRequest& request);

// The locks of `from`, once its mapping has become that of `to`. Each takes its loop's new bound, or goes with it.
Locks carried_locks(const Solution& from, const Solution& to);

}  // namespace loopnest::inline app
