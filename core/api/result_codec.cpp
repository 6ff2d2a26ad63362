#include "api/codec_parts.hpp"

#include <limits>
#include <string>

namespace loopnest::inline api {
namespace {

constexpr std::array<std::string_view, within_ratios.size()> within_keys{"1.25", "2"};
static_assert(within_ratios[0] == 1.25 && within_ratios[1] == 2);

Json encode_bin(const Bin& bin) {
  return Json::object()
      .set("from", bin.from)
      .set("to", bin.to)
      .set("count", encode_count(bin.count))
      .set("example", bin.example.empty() ? Json() : Json(bin.example));
}

Bin decode_bin(const Field& field) {
  const auto example = field.find("example");
  return {field["from"].number(), field["to"].number(), field["count"].number(), example ? example->text() : ""};
}

Json encode_distribution(const Distribution& spread) {
  Json percentiles = Json::object();
  for (std::size_t i = 0; i < percentile_ranks.size(); ++i) {
    percentiles.set(std::to_string(percentile_ranks[i]), spread.percentiles[i]);
  }
  Json within = Json::object();
  for (std::size_t i = 0; i < within_keys.size(); ++i) within.set(within_keys[i], spread.within[i]);
  Json json = Json::object().set("count", encode_count(spread.count)).set("exact", spread.exact);
  if (!spread.exact) json.set("samples", spread.samples);
  json.set("min", spread.min)
      .set("max", spread.max)
      .set("percentiles", std::move(percentiles))
      .set("within", std::move(within))
      .set("bins", Json::array(spread.bins, encode_bin));
  return json;
}

Distribution decode_distribution(const Field& field) {
  Distribution spread{.count = field["count"].number(),
                      .exact = field["exact"].flag(),
                      .min = field["min"].number(),
                      .max = field["max"].number()};
  if (!spread.exact) spread.samples = field["samples"].whole();
  for (std::size_t i = 0; i < percentile_ranks.size(); ++i) {
    spread.percentiles[i] = field["percentiles"][std::to_string(percentile_ranks[i])].number();
  }
  for (std::size_t i = 0; i < within_keys.size(); ++i) spread.within[i] = field["within"][within_keys[i]].number();
  spread.bins = decode_list(field["bins"], decode_bin);
  return spread;
}

Json encode_grade(const Grade& grade, Json json) {
  json.set("legal", grade.legal());
  json.set("problems", encode_messages(grade.problems));
  if (grade.rank) json.set("rank", *grade.rank);
  if (!grade.score) return json;
  return std::move(json)
      .set("ratio", grade.score->ratio)
      .set("pj_per_mac", grade.score->pj_per_mac)
      .set("cycles", grade.score->cycles)
      .set("cheaper", encode_count(grade.score->cheaper))
      .set("cause", encode(grade.score->cause));
}

Grade decode_grade(const Field& field) {
  Grade grade{.problems = decode_messages(field["problems"])};
  if (const auto rank = field.find("rank")) grade.rank = rank->whole();
  if (const auto ratio = field.find("ratio")) {
    grade.score = {.pj_per_mac = field["pj_per_mac"].number(),
                   .cycles = field["cycles"].whole(0, std::numeric_limits<Count>::max()),
                   .ratio = ratio->number(),
                   .cheaper = field["cheaper"].number(),
                   .cause = decode_message(field["cause"])};
  }
  return grade;
}

}  // namespace

void add_search_result(Json& json, const SearchResult& result, const Workload& workload, const Arch& arch) {
  json.set("optimal", result.optimal).set("least", result.least).set("lower_bound", result.lower_bound);
  if (result.ties) json.set("ties", encode_count(*result.ties));
  json.set("best", encode(result.best, workload, arch));
  if (!result.distribution) return;
  json.set("distribution", Json::object()
                               .set("mappings", encode_distribution(result.distribution->mappings))
                               .set("blockings", encode_distribution(result.distribution->blockings)));
}

SearchResult read_search_result(const Field& field, const Workload& workload, const Arch& arch) {
  SearchResult result{.best = decode_evaluation(field["best"], workload, arch),
                      .optimal = field["optimal"].flag(),
                      .least = field["least"].number(),
                      .lower_bound = field["lower_bound"].number()};
  if (const auto ties = field.find("ties")) result.ties = ties->number();
  if (const auto both = field.find("distribution")) {
    result.distribution = {decode_distribution((*both)["mappings"]), decode_distribution((*both)["blockings"])};
  }
  return result;
}

Json encode(const GradeResult& result, const GradeRequest& request) {
  Json grades = Json::array();
  for (std::size_t i = 0; i < result.grades.size(); ++i) {
    Json named = Json::object();
    if (!request.names.empty()) named.set("name", request.names[i]);
    grades.push(encode_grade(result.grades[i], std::move(named)));
  }
  return encode(result.search, request.problem).set("grades", std::move(grades));
}

GradeResult read_result(std::string_view json, const GradeRequest& request) {
  const Json reply = parse_result(json);
  const Field field(reply);
  return {read_search_result(field, request.problem.workload, request.problem.arch),
          decode_list(field["grades"], decode_grade)};
}

Json encode(const SearchResult& result, const SearchRequest& request) {
  Json json = versioned().set("dataflow", encode(dataflow_of(result.best.mapping, request.arch), request.workload));
  add_search_result(json, result, request.workload, request.arch);
  return json;
}

SearchResult read_result(std::string_view json, const SearchRequest& request) {
  const Json reply = parse_result(json);
  return read_search_result(Field(reply), request.workload, request.arch);
}

Json encode(const CompareResult& result, const CompareRequest& request) {
  const auto encode_row = [&](const CompareRow& row) {
    Json json = Json::object().set("dataflow", encode(row.dataflow, request.workload));
    if (row.result) add_search_result(json, *row.result, request.workload, request.arch);
    if (row.error) json.set("error", encode(*row.error));
    return json;
  };
  return versioned().set("rows", Json::array(result.rows, encode_row));
}

CompareResult read_result(std::string_view json, const CompareRequest& request) {
  const Json reply = parse_result(json);
  CompareResult result;
  for (const Field& item : Field(reply)["rows"].items()) {
    CompareRow row{.dataflow = decode_dataflow(item["dataflow"], request.workload)};
    if (const auto error = item.find("error")) {
      row.error = decode_message(*error);
    } else {
      row.result = read_search_result(item, request.workload, request.arch);
    }
    result.rows.push_back(std::move(row));
  }
  return result;
}

Json encode(const ParetoResult& result, const SearchRequest& request) {
  const auto encode_point = [&](const Evaluation& point) { return encode(point, request.workload, request.arch); };
  return versioned().set("optimal", result.optimal).set("points", Json::array(result.points, encode_point));
}

ParetoResult read_result(std::string_view json, const ParetoRequest& request) {
  const Json reply = parse_result(json);
  const Field field(reply);
  const auto decode_point = [&](const Field& point) {
    return decode_evaluation(point, request.search.workload, request.search.arch);
  };
  return {.points = decode_list(field["points"], decode_point), .optimal = field["optimal"].flag()};
}

}  // namespace loopnest::inline api
