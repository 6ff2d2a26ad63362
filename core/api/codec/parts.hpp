// The parts that several codecs share.
#pragma once

#include <array>
#include <string_view>
#include <type_traits>

#include "api/codec.hpp"
#include "base/lists.hpp"
#include "catalog/network.hpp"
#include "document/field_lists.hpp"

namespace loopnest::inline api {

// A number, or text such as "128 KB".
Count decode_bytes(const Field& field);

// Field by field, even if it is a preset.
Json encode_in_full(const Arch& arch);

// A result that is an error throws that Error.
template <typename Result>
Result read_listed_result(std::string_view json, const auto&... context) {
  const Json reply = parse_result(json);
  return read_fields<Result>(Field(reply).as_result(), context...);
}

// A search's result, whose fields several other results hold among their own.

void list_fields(Bin& bin, auto& field) {
  field("from", bin.from);
  field("to", bin.to);
  field("count", bin.count, {.whole = true});
  field("example", bin.example, {.written = !bin.example.empty(), .or_null = true});
}

inline constexpr std::array<std::string_view, 6> percentile_keys{"1", "10", "25", "50", "75", "90"};
inline constexpr std::array<std::string_view, 2> within_keys{"1.25", "2"};
static_assert(percentile_ranks == std::array{1, 10, 25, 50, 75, 90} && within_ratios == std::array{1.25, 2.0});

void list_fields(Distribution& spread, auto& field) {
  field("count", spread.count, {.whole = true});
  field("exact", spread.exact);
  field("samples", spread.samples, {.written = !spread.exact});
  field("min", spread.min);
  field("max", spread.max);
  field("percentiles", spread.percentiles, {.names = percentile_keys});
  field("within", spread.within, {.names = within_keys});
  field("bins", spread.bins);
}

void list_fields(Distributions& both, auto& field) {
  field("mappings", both.mappings);
  field("blockings", both.blockings);
}

void list_fields(SearchResult& result, auto& field, const Workload& workload, const Arch& arch) {
  field("optimal", result.optimal);
  field("least", result.least);
  field("lower_bound", result.lower_bound);
  field("ties", result.ties, {.whole = true});
  field("best", result.best, {}, workload, arch);
  field("distribution", result.distribution);
}

}  // namespace loopnest::inline api
