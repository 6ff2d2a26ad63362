// What the files behind dataflow.hpp share.
#pragma once

#include "base/lists.hpp"
#include "search/dataflow.hpp"

namespace loopnest::inline search {

inline Unrolling free_unrolling() { return {.any = true}; }

// Each dimension becomes the one of the same role.
Unrolling by_roles(const Unrolling& unrolling, const Workload& from, const Workload& to);

// A workload with every dimension of its kind, G first.
Workload with_all_letters(WorkloadKind kind);

// Puts the unrolling on the innermost array, and leaves the others to the search.
Dataflow on_innermost_array(Unrolling unrolling, const Arch& arch);

[[noreturn]] void refuse_unwired(const Dataflow& dataflow, const Workload& workload, const Arch& arch);

// With the sides of a systolic array swapped, if only that suits it.
Dataflow turned_to_suit(Dataflow dataflow, const Workload& workload, const Arch& arch);
// The same or, if neither way suits, with what the array is wired for.
Dataflow made_to_suit(Dataflow dataflow, const Workload& workload, const Arch& arch);

}  // namespace loopnest::inline search
