#include "app/explore/practice.hpp"

#include <array>
#include <string_view>

#include "app/explore/mapping_edits.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::array<std::string_view, 2> show_names{"best", "own"};

Mapping decode_valid_mapping(const Field& field, const SearchRequest& request) {
  const Mapping mapping = decode_mapping(field, request.workload, request.arch);
  validate(mapping, request.workload, request.arch);
  return without_unit_loops(mapping);
}

}  // namespace

Json encode(const Solution& solution) {
  const auto& [problem, mapping] = solution;
  return Json::object()
      .set("request", encode(problem))
      .set("mapping", mapping_text(mapping, problem.workload, problem.arch));
}

Solution decode_solution(const Field& field) {
  field.allow({"request", "mapping"});
  const SearchRequest problem = decode_search_request(field["request"].as_root());
  return {problem, decode_valid_mapping(field["mapping"], problem)};
}

Json encode(const Practice& practice, const SearchRequest& request) {
  Json json = Json::object();
  if (practice.mapping) json.set("mapping", mapping_text(*practice.mapping, request.workload, request.arch));
  if (practice.homework) json.set("homework", true);
  if (practice.show_own) json.set("show", show_names[1]);
  if (practice.pin) json.set("pin", encode(*practice.pin));
  return json;
}

Practice decode_practice(const Field& field, const SearchRequest& request) {
  Practice practice;
  field.allow({"mapping", "homework", "show", "pin"});
  if (const auto mapping = field.find("mapping")) practice.mapping = decode_valid_mapping(*mapping, request);
  if (const auto homework = field.find("homework")) practice.homework = homework->flag();
  if (const auto show = field.find("show")) practice.show_own = show->choice(show_names) == 1;
  if (const auto pin = field.find("pin")) practice.pin = decode_solution(*pin);
  return practice;
}

}  // namespace loopnest::inline app
