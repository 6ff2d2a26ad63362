#include "api/codec_parts.hpp"
#include "base/names.hpp"

namespace loopnest::inline api {
namespace {

constexpr std::size_t max_dataflows = 1000;

Json encode_problem(std::string_view task, const Workload& workload, const Arch& arch) {
  return versioned().set("task", task).set("workload", encode(workload)).set("arch", encode(arch));
}

template <typename Request>
Request decode_problem(const Field& field) {
  check_version(field);
  Request request{.workload = decode_workload(field["workload"]), .arch = arch_in(field)};
  validate(request.arch, request.workload);
  return request;
}

SearchRequest decode_search(const Field& field) {
  auto request = decode_problem<SearchRequest>(field);
  if (const auto dataflow = field.find("dataflow")) request.dataflow = decode_dataflow(*dataflow, request.workload);
  if (const auto options = field.find("search")) request.options = decode_options(*options);
  return request;
}

Json encode_search(std::string_view task, const SearchRequest& request) {
  return encode_problem(task, request.workload, request.arch)
      .set("dataflow", encode(request.dataflow, request.workload))
      .set("search", encode(request.options));
}

Padding decode_padding(const Field& field) {
  if (field.is_flag()) return field.flag() ? Padding::any : Padding::none;
  if (field.is_text() && same_name(field.text(), "auto")) return Padding::awkward;
  fail("padding_unknown", "{field} must be \"auto\", true or false", {{"field", field.path()}}, field.path());
}

}  // namespace

Json encode(const SearchOptions& options) {
  const SearchOptions usual;
  Json json = Json::object();
  if (options.objective != usual.objective) json.set("objective", name_of(options.objective, objective_names));
  if (options.fill != usual.fill) json.set("fill", name_of(options.fill, fill_names));
  if (options.padding != usual.padding) json.set("padding", options.padding == Padding::any);
  if (options.slack != usual.slack) json.set("slack", options.slack);
  if (options.max_rf_factor) json.set("max_rf_factor", *options.max_rf_factor);
  if (options.one_side) json.set("one_side", true);
  if (options.distribution) json.set("distribution", true);
  if (options.budget != usual.budget) json.set("budget", options.budget);
  return json;
}

SearchOptions decode_options(const Field& field) {
  field.allow({"objective", "fill", "padding", "slack", "max_rf_factor", "one_side", "distribution", "budget"});
  SearchOptions options;
  if (const auto name = field.find("objective"))
    options.objective = static_cast<Objective>(name->choice(objective_names));
  if (const auto name = field.find("fill")) options.fill = static_cast<Fill>(name->choice(fill_names));
  if (const auto padding = field.find("padding")) options.padding = decode_padding(*padding);
  if (const auto slack = field.find("slack")) options.slack = slack->number();
  if (const auto cap = field.find("max_rf_factor")) options.max_rf_factor = cap->whole(1, max_size);
  if (const auto one_side = field.find("one_side")) options.one_side = one_side->flag();
  if (const auto wanted = field.find("distribution")) options.distribution = wanted->flag();
  if (const auto budget = field.find("budget")) options.budget = budget->whole(1, max_budget);
  return options;
}

Json encode(const EvaluateRequest& request) {
  return encode_problem("evaluate", request.workload, request.arch)
      .set("mapping", encode(request.mapping, request.workload));
}

EvaluateRequest decode_evaluate_request(const Field& field) {
  // A mapping leaves the dataflow and the search no say, but a search request may become this one by gaining it.
  field.allow({"version", "task", "workload", "arch", "mapping", "dataflow", "search"});
  auto request = decode_problem<EvaluateRequest>(field);
  if (const auto dataflow = field.find("dataflow")) decode_dataflow(*dataflow, request.workload);
  if (const auto options = field.find("search")) decode_options(*options);
  request.mapping = decode_mapping(field["mapping"], request.workload, request.arch);
  return request;
}

Json encode(const SearchRequest& request) { return encode_search("search", request); }
Json encode(const ParetoRequest& request) { return encode_search("pareto", request.search); }

SearchRequest decode_search_request(const Field& field) {
  field.allow({"version", "task", "workload", "arch", "dataflow", "search"});
  return decode_search(field);
}

Json encode(const GradeRequest& request) {
  Json json = encode_search("grade", request.problem).set("mappings", Json::array(request.mappings));
  if (!request.names.empty()) json.set("names", Json::array(request.names));
  return json;
}

GradeRequest decode_grade_request(const Field& field) {
  field.allow({"version", "task", "workload", "arch", "dataflow", "search", "mappings", "names"});
  GradeRequest request{.problem = decode_search(field), .mappings = decode_texts(field["mappings"], max_graded)};
  if (const auto names = field.find("names")) request.names = decode_texts(*names, max_graded);
  return request;
}

Json encode(const CompareRequest& request) {
  const auto encode_one = [&](const Dataflow& dataflow) { return encode(dataflow, request.workload); };
  Json json = encode_problem("compare", request.workload, request.arch);
  if (!request.dataflows.empty()) json.set("dataflows", Json::array(request.dataflows, encode_one));
  json.set("search", encode(request.options));
  return json;
}

CompareRequest decode_compare_request(const Field& field) {
  // `dataflow` is a field of every request; here `dataflows` takes its place.
  field.allow({"version", "task", "workload", "arch", "dataflows", "dataflow", "search"});
  auto request = decode_problem<CompareRequest>(field);
  if (const auto dataflow = field.find("dataflow")) decode_dataflow(*dataflow, request.workload);
  if (const auto dataflows = field.find("dataflows")) {
    for (const Field& dataflow : dataflows->items(max_dataflows)) {
      request.dataflows.push_back(decode_dataflow(dataflow, request.workload));
    }
  }
  if (const auto options = field.find("search")) request.options = decode_options(*options);
  return request;
}

}  // namespace loopnest::inline api
