#include "app/results.hpp"

namespace loopnest {

SearchResult read_result(std::string_view json, const SearchRequest& request) {
  const Json reply = parse_json(json);
  return decode_search_result(Field(reply), request);
}

CompareResult read_result(std::string_view json, const CompareRequest& request) {
  const Json reply = parse_json(json);
  return decode_compare_result(Field(reply), request);
}

ParetoResult read_result(std::string_view json, const ParetoRequest& request) {
  const Json reply = parse_json(json);
  return decode_pareto_result(Field(reply), request.search);
}

GradeResult read_result(std::string_view json, const GradeRequest& request) {
  const Json reply = parse_json(json);
  return decode_grade_result(Field(reply), request);
}

}  // namespace loopnest
