// The codec of an iteration space, and of the lists of numbers in a transformation's result.
#pragma once

#include <vector>

#include "api/field.hpp"
#include "transform/iterations.hpp"

namespace loopnest::inline api {

Json encode(const IterationSpace& space);
IterationSpace decode_iteration_space(const Field& field);

// {"N": 8}
Json encode(const NamedValues& values);
NamedValues decode_named_values(const Field& field);

std::vector<Count> decode_numbers(const Field& field);

// A position in a list.
inline Json encode_index(std::size_t index) { return static_cast<Count>(index); }
inline std::size_t decode_index(const Field& field) { return static_cast<std::size_t>(field.whole(0, max_size)); }

}  // namespace loopnest::inline api
