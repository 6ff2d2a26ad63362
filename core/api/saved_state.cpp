#include "api/saved_state.hpp"

#include <algorithm>
#include <array>

#include "api/codec.hpp"
#include "api/run.hpp"
#include "model/names.hpp"
#include "model/presets.hpp"
#include "transform/examples.hpp"

namespace loopnest {
namespace {

constexpr std::array<std::string_view, 6> pages{"explore", "lessons", "hardware", "network", "npu", "transform"};
constexpr std::array<std::string_view, pages.size()> page_tasks{"search",  "search", "sweep",
                                                                "network", "matmul", "transform"};
constexpr std::array<std::string_view, 2> halves{"matmul", "vector"};

std::optional<Field> in_view(const Field& state, std::string_view key) {
  const auto view = state.find("view");
  return view ? view->find(key) : std::nullopt;
}

std::string_view page_task(const Field& state) {
  const auto page = state.find("page");
  const std::string_view task = page_tasks[page ? page->choice(pages) : 0];
  const auto npu = in_view(state, "npu");
  const auto half = npu ? npu->find("half") : std::nullopt;
  return task == "matmul" && !state.find("request") && half && half->choice(halves) == 1 ? "axes" : task;
}

// Explore's layer, which the view holds while another page is shown.
Json explored_workload(const Field& state) {
  const auto others = in_view(state, "requests");
  for (const Field& other : others ? others->items() : std::vector<Field>{}) {
    const auto task = other.find("task");
    if ((!task || task->text() == "search") && other.find("workload")) return other["workload"].copy();
  }
  return "lecture-prefill";
}

// The sizes of the innermost memory, and of the outermost that has a size.
Json usual_vary(const Field& request) {
  const auto given = request.find("arch");
  const Arch arch = given ? decode_arch(*given) : arch_preset(default_arch);
  Json vary = Json::object();
  const auto add = [&](const Level& level) {
    const bool rf = level.kind == MemoryKind::rf;
    Json sizes = Json::array();
    for (Count bytes = rf ? 16 : 16 << 10; bytes <= (rf ? 512 : 1 << 20); bytes *= 2) sizes.push(bytes);
    vary.set(level.name + ".bytes", std::move(sizes));
  };
  if (arch.levels.empty()) return vary;
  add(arch.levels.back());
  const auto outermost = std::ranges::find_if(arch.levels, [](const Level& level) { return level.bytes.has_value(); });
  if (outermost < arch.levels.end() - 1 && outermost->name != arch.levels.back().name) add(*outermost);
  return vary;
}

void add_defaults(Json& whole, std::string_view task, const Field& request, const Field& state) {
  const auto lacks = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::none_of(keys, [&](std::string_view key) { return request.find(key).has_value(); });
  };
  if (task == "search" && lacks({"workload"})) whole.set("workload", "lecture-prefill");
  if (task == "network" && lacks({"layers", "network"})) whole.set("network", "resnet-50");
  if (task == "sweep" && lacks({"workload", "layers", "network"})) whole.set("workload", explored_workload(state));
  if (task == "sweep" && lacks({"vary"})) whole.set("vary", usual_vary(request));
  if (task == "matmul" && lacks({"workload"}))
    whole.set("workload", encode(make_gemm({{"M", 1100}, {"N", 4096}, {"K", 4096}})));
  if (task == "axes" && lacks({"kernel", "statement"})) whole.set("statement", "bias-add");
  if (task == "transform" && lacks({"source"})) {
    whole.set("source", std::ranges::find(nest_examples(), "stencil", &NestExample::name)->source);
  }
}

// A page opens on a dataflow of its own, where a request that names none means any.
Json opening_request(std::string_view task) {
  Json request = Json::object();
  if (task == "search" || task == "sweep") request.set("dataflow", "K|N");
  if (task == "network") request.set("dataflow", "C|K");
  return request;
}

}  // namespace

bool is_saved_state(const Field& document) {
  return document.find("request") || document.find("page") || document.find("view");
}

Json whole_request(Json document) {
  const Field state(document);
  check_version(state);
  if (!is_saved_state(state)) return document;
  state.allow({"version", "page", "request", "view"});
  const std::string_view usual_task = page_task(state);
  const Json opening = opening_request(usual_task);
  // Other pages' requests would change what this one opens on, so with them its own must be given.
  const Field request = state.find("request") || in_view(state, "requests") ? request_in(state) : Field(opening);
  Json whole = Json::object();
  for (const auto& [name, value] : request.members(max_json_depth)) {
    if (request.find(name)) whole.set(name, value.copy());
  }
  const auto task = request.find("task");
  if (!task) whole.set("task", usual_task);
  add_defaults(whole, task ? lower(task->text()) : std::string(usual_task), request, state);
  return whole;
}

}  // namespace loopnest
