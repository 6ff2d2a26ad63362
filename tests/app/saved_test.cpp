// The files in tests/saved were written by the first release, and must never be rewritten.
#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <set>

#include "api/codec.hpp"
#include "api/file_tasks.hpp"
#include "api/local_input.hpp"
#include "api/run.hpp"
#include "app/link.hpp"
#include "app/questions.hpp"

namespace loopnest {
namespace {

std::string contents(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE(file.good());
  return read_to_limit(file);
}

TEST_CASE("every kept file and link opens whole") {
  std::set<std::string> pages;
  for (const auto& entry : std::filesystem::directory_iterator("tests/saved")) {
    std::filesystem::path path = entry.path();
    if (path.extension() != ".json") continue;
    CAPTURE(path.string());
    const std::string file = contents(path);
    const State state = parse_state(file);
    CHECK(state_json(state) == parse_json(file).text());
    CHECK(parse_link(contents(path.replace_extension(".link"))) == state);
    pages.insert(state.page);
  }
  CHECK(pages.size() == page_names.size());
}

TEST_CASE("a state with missing fields is answered as its page would answer it") {
  const TaskTable tasks = all_tasks();
  for (const char* json : {
           R"({"view": {}})",
           R"({"page": "lessons"})",
           R"({"page": "hardware"})",
           R"({"page": "network"})",
           R"({"page": "npu"})",
           R"({"page": "npu", "view": {"npu": {"half": "vector"}}})",
           R"({"page": "transform"})",
           R"({"request": {"workload": null, "arch": "paper"}})",
           R"({"request": {"task": "axes", "cores": 8}})",
           R"({"page": "npu", "request": {"dtypes": "fp8"}})",
           R"({"page": "network", "request": {"dataflow": "P|Q"}})",
           R"({"page": "transform", "request": {"steps": [{"op": "reverse", "loops": ["i"]}]}})",
           R"({"page": "hardware", "request": {"arch": "eyeriss-like", "dataflow": "K|N"},
               "view": {"requests": [{"task": "search", "workload": "lecture-thin"}]}})",
           R"({"view": {"requests": [{"task": "transform"}]}})",
           R"({"view": {"requests": [{"workload": "lecture-thin", "dataflow": "M|N"}]}})",
           R"({"view": {"requests": [{"task": "network", "arch": "paper", "search": {"objective": "cycles"}}]}})",
           R"({"view": {"requests": [{"workload": "lecture-thin"}, {"task": "sweep", "dataflow": "M|K"}]}})",
           R"({"page": "hardware", "view": {"requests": [{"workload": "lecture-thin", "dataflow": "M|N"}]}})",
           R"({"page": "network", "view": {"requests": [{"task": "sweep", "network": "gpt-2", "dataflow": "K|N"}]}})",
           R"({"page": "npu", "view": {"requests": [{"task": "matmul", "dtypes": "fp8"}, {"arch": "paper"}]}})",
       }) {
    CAPTURE(json);
    const std::string answer = run(tasks, json);
    const Json reply = parse_json(answer);
    CHECK_NOTHROW(throw_if_error(Field(reply)));
    CHECK(answer == run(tasks, state_json(parse_state(json))));
  }
}

}  // namespace
}  // namespace loopnest
