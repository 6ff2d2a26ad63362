// The requests and results of the tasks about one workload on one machine.
#include <limits>

#include "api/codec/request_fields.hpp"
#include "base/names.hpp"

namespace loopnest::inline api {

Json encode(Padding padding) { return padding == Padding::awkward ? Json("auto") : Json(padding == Padding::any); }

void decode(const Field& field, Padding& padding) {
  if (field.is_flag()) {
    padding = field.flag() ? Padding::any : Padding::none;
  } else if (field.is_text() && same_name(field.text(), "auto")) {
    padding = Padding::awkward;
  } else {
    fail("padding_unknown", "{field} must be \"auto\", true or false", {{"field", field.path()}}, field.path());
  }
}

Json encode(const SearchOptions& options) { return write_fields(options); }
SearchOptions decode_options(const Field& field) { return read_fields<SearchOptions>(field); }

Json encode(const EvaluateRequest& request) { return encode_request("evaluate", request); }
Json encode(const SearchRequest& request) { return encode_request("search", request); }
Json encode(const ParetoRequest& request) { return encode_request("pareto", request.search); }
Json encode(const GradeRequest& request) { return encode_request("grade", request); }
Json encode(const CompareRequest& request) { return encode_request("compare", request); }

EvaluateRequest decode_evaluate_request(const Field& field) { return decode_request<EvaluateRequest>(field); }
SearchRequest decode_search_request(const Field& field) { return decode_request<SearchRequest>(field); }
GradeRequest decode_grade_request(const Field& field) { return decode_request<GradeRequest>(field); }
CompareRequest decode_compare_request(const Field& field) { return decode_request<CompareRequest>(field); }

void list_fields(Grade& grade, auto& field) {
  field.derived("legal", grade.legal());
  field("problems", grade.problems);
  field("rank", grade.rank);
  if (!field.has("ratio", grade.score)) return;
  field("ratio", grade.score->ratio);
  field("pj_per_mac", grade.score->pj_per_mac);
  field("cycles", grade.score->cycles, {.range = {0, std::numeric_limits<Count>::max()}});
  field("cheaper", grade.score->cheaper, {.whole = true});
  field("cause", grade.score->cause);
}

void list_fields(GradeResult& result, auto& field, const SearchRequest& problem) {
  list_fields(result.search, field, problem.workload, problem.arch);
  field("grades", result.grades, {.required = true, .written = false});  // each is written after its name
}

void list_fields(CompareRow& row, auto& field, const CompareRequest& request) {
  field("dataflow", row.dataflow, {}, request.workload);
  if (field.has("best", row.result)) list_fields(*row.result, field, request.workload, request.arch);
  field("error", row.error);
}

void list_fields(CompareResult& result, auto& field, const CompareRequest& request) {
  field("rows", result.rows, {}, request);
}

void list_fields(ParetoResult& result, auto& field, const SearchRequest& request) {
  field("optimal", result.optimal);
  field("points", result.points, {}, request.workload, request.arch);
}

Json encode(const SearchResult& result, const SearchRequest& request) {
  Json json = versioned().set("dataflow", encode(dataflow_of(result.best.mapping, request.arch), request.workload));
  return add_fields(std::move(json), result, request.workload, request.arch);
}

Json encode(const GradeResult& result, const GradeRequest& request) {
  Json grades = Json::array();
  for (std::size_t i = 0; i < result.grades.size(); ++i) {
    Json named = Json::object();
    if (!request.names.empty()) named.set("name", request.names[i]);
    grades.push(add_fields(std::move(named), result.grades[i]));
  }
  return encode(result.search, request.problem).set("grades", std::move(grades));
}

Json encode(const CompareResult& result, const CompareRequest& request) {
  return add_fields(versioned(), result, request);
}

Json encode(const ParetoResult& result, const SearchRequest& request) {
  return add_fields(versioned(), result, request);
}

SearchResult read_result(std::string_view json, const SearchRequest& request) {
  return read_listed_result<SearchResult>(json, request.workload, request.arch);
}

GradeResult read_result(std::string_view json, const GradeRequest& request) {
  return read_listed_result<GradeResult>(json, request.problem);
}

CompareResult read_result(std::string_view json, const CompareRequest& request) {
  return read_listed_result<CompareResult>(json, request);
}

ParetoResult read_result(std::string_view json, const ParetoRequest& request) {
  return read_listed_result<ParetoResult>(json, request.search);
}

}  // namespace loopnest::inline api
