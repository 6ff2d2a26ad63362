#include "app/practice.hpp"

namespace loopnest {

Json encode(const Practice& practice, [[maybe_unused]] const SearchRequest& request) {
  Json json = Json::object();
  if (practice.mapping) json.set("mapping", mapping_text(*practice.mapping, request.workload, request.arch));
  if (practice.homework) json.set("homework", true);
  return json;
}

Practice decode_practice(const Field& field, [[maybe_unused]] const SearchRequest& request) {
  Practice practice;
  field.allow({"mapping", "homework"});
  if (const auto mapping = field.find("mapping"))
    practice.mapping = decode_mapping(*mapping, request.workload, request.arch);
  if (const auto homework = field.find("homework")) practice.homework = homework->flag();
  return practice;
}

}  // namespace loopnest
