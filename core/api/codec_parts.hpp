// The parts that several codecs share.
#pragma once

#include <type_traits>

#include "api/codec.hpp"
#include "api/field_lists.hpp"
#include "catalog/network.hpp"

namespace loopnest::inline api {

template <typename Decode>
auto decode_list(const Field& field, Decode decode, std::size_t most = Field::unlimited) {
  const std::vector<Field> items = field.items(most);
  std::vector<std::invoke_result_t<Decode, const Field&>> list;
  list.reserve(items.size());
  for (const Field& item : items) list.push_back(decode(item));
  return list;
}

std::vector<std::string> decode_texts(const Field& field, std::size_t most = Field::unlimited);

// Empty if the object has no such field.
std::string text_or_empty(const Field& object, std::string_view key);

// A number, or text such as "128 KB".
Count decode_bytes(const Field& field);

// Field by field, even if it is a preset.
Json encode_in_full(const Arch& arch);

// An object's `batch`, `tokens` and `phase`.
Pass decode_pass(const Field& object);
Json with_pass(Json object, const Pass& pass);

Json encode_messages(const std::vector<Message>& messages);
std::vector<Message> decode_messages(const Field& field);

// `optimal`, `least`, `lower_bound`, `best`, and the distributions if there are any.
void add_search_result(Json& json, const SearchResult& result, const Workload& workload, const Arch& arch);
SearchResult read_search_result(const Field& field, const Workload& workload, const Arch& arch);

}  // namespace loopnest::inline api
