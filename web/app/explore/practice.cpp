#include "app/explore/practice.hpp"

#include <array>
#include <string_view>

#include "app/explore/mapping_edits.hpp"

namespace loopnest::inline app {
// A student's mapping is saved as its text.
Json encode(const Mapping& mapping, const SearchRequest& request) {
  return mapping_text(mapping, request.workload, request.arch);
}

void decode(const Field& field, Mapping& mapping, const SearchRequest& request) {
  mapping = decode_mapping(field, request.workload, request.arch);
  validate(mapping, request.workload, request.arch);
  mapping = without_unit_loops(mapping);
}

Json encode(const Solution& solution) {
  return Json::object()
      .set("request", encode(solution.request))
      .set("mapping", encode(solution.mapping, solution.request));
}

void decode(const Field& field, Solution& solution) {
  field.allow({"request", "mapping"});
  solution.request = decode_search_request(field["request"].as_root());
  decode(field["mapping"], solution.mapping, solution.request);
}

}  // namespace loopnest::inline app
