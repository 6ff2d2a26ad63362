// The codec of an iteration space, and of the lists of numbers in a transformation's result.
#pragma once

#include <type_traits>
#include <vector>

#include "api/field.hpp"
#include "transform/iterations.hpp"

namespace loopnest {

Json encode(const IterationSpace& space);
IterationSpace decode_iteration_space(const Field& field);

// {"N": 8}
Json encode(const NamedValues& values);
NamedValues decode_named_values(const Field& field);

Json encode_numbers(const std::vector<Count>& numbers);
std::vector<Count> decode_numbers(const Field& field);

// A position in a list.
inline Json encode_index(std::size_t index) { return static_cast<Count>(index); }
inline std::size_t decode_index(const Field& field) { return static_cast<std::size_t>(field.whole(0, max_size)); }

template <typename Decode>
auto decode_list(const Field& field, Decode decode, std::size_t most = Field::unlimited) {
  const std::vector<Field> items = field.items(most);
  std::vector<std::invoke_result_t<Decode, const Field&>> list;
  list.reserve(items.size());
  for (const Field& item : items) list.push_back(decode(item));
  return list;
}

}  // namespace loopnest
