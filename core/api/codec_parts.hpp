// The parts that several codecs share.
#pragma once

#include "api/codec.hpp"

namespace loopnest {

// A number, or text such as "128 KB".
Count decode_bytes(const Field& field);

// Field by field, even if it is a preset.
Json encode_in_full(const Arch& arch);

// A count that is kept as a float reads as a whole number for as long as it is exactly one.
Json encode_count(double count);

Json encode_messages(const std::vector<Message>& messages);
std::vector<Message> decode_messages(const Field& field);

// `optimal`, `lower_bound`, `best`, and the distributions if there are any.
void add_search_result(Json& json, const SearchResult& result, const Workload& workload, const Arch& arch);
SearchResult read_search_result(const Field& field, const Workload& workload, const Arch& arch);

}  // namespace loopnest
