#include "api/saved_state.hpp"

#include <algorithm>

#include "api/codec.hpp"
#include "api/codec/hardware.hpp"
#include "api/state_format.hpp"
#include "base/names.hpp"
#include "transform/examples.hpp"

namespace loopnest::inline api {
namespace {

constexpr std::array<std::string_view, page_names.size()> page_tasks{"search",  "search", "sweep",
                                                                     "network", "matmul", "transform"};
constexpr std::array<std::string_view, 2> halves{"matmul", "vector"};
// These share the machine and the search options. Where they disagree, the last decides.
constexpr std::array<std::string_view, 3> machine_tasks{"search", "network", "sweep"};
constexpr std::string_view opening_workload = "lecture-prefill";
constexpr std::size_t max_request_fields = 64;
constexpr std::size_t max_other_requests = 6;  // one for each task that a page has

std::optional<Field> in_view(const Field& state, std::string_view key) {
  const auto view = state.find("view");
  return view ? view->find(key) : std::nullopt;
}

std::string_view page_task(const Field& state) {
  const auto page = state.find("page");
  const std::string_view task = page_tasks[page ? page->choice(page_names) : 0];
  const auto npu = in_view(state, "npu");
  const auto half = npu ? npu->find("half") : std::nullopt;
  return task == "matmul" && !state.find("request") && half && half->choice(halves) == 1 ? "axes" : task;
}

std::string task_named(const Field& request, std::string_view otherwise) {
  const auto task = request.find("task");
  return lower(task ? trimmed(task->text()) : otherwise);
}

std::optional<Field> other_request(const Field& state, std::string_view task) {
  std::optional<Field> last;
  for (const Field& other : other_requests(state)) {
    if (task_named(other, "search") == task) last = other;
  }
  return last;
}

bool lacks_all(const Field& request, std::initializer_list<std::string_view> keys) {
  return std::ranges::none_of(keys, [&](std::string_view key) { return request.find(key).has_value(); });
}

Json explored_workload(const Field& state) {
  const auto search = other_request(state, "search");
  return search && search->find("workload") ? (*search)["workload"].copy() : Json(opening_workload);
}

// A page opens on a dataflow of its own, where a request that names none means any.
Json opening_fields(std::string_view task) {
  Json request = Json::object();
  if (task == "search" || task == "sweep") request.set("dataflow", "K|N");
  if (task == "network") request.set("dataflow", "CRS|K");
  return request;
}

void copy_fields(Json& into, const Field& from, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const auto value = from.find(key)) into.set(key, value->copy());
  }
}

// For a state without a request: what its page opens on, as far as the other pages' requests leave that alone.
Json implied_request(const Field& state, std::string_view task) {
  std::optional<Field> work = other_request(state, task);
  if (std::ranges::count(machine_tasks, task) == 0) return work ? work->copy() : opening_fields(task);

  // A sweep is of Explore's layer or of the Network page's network, and so sets that.
  const auto sweep = other_request(state, "sweep");
  if (sweep && task == (lacks_all(*sweep, {"layers", "network"}) ? "search" : "network")) work = sweep;
  if (!sweep && task == "sweep") work = other_request(state, "search");
  Json request = work ? Json::object() : opening_fields(task);
  if (work) copy_fields(request, *work, {"workload", "layers", "network", "dataflow"});
  if (task == "search" && !Field(request).find("workload")) request.set("workload", explored_workload(state));
  if (sweep && task == "sweep") copy_fields(request, *sweep, {"vary"});

  std::optional<Field> machine;
  for (const std::string_view sharing : machine_tasks) {
    if (const auto other = other_request(state, sharing)) machine = other;
  }
  if (machine) copy_fields(request, *machine, {"arch", "search"});
  return request;
}

}  // namespace

bool is_saved_state(const Field& document) { return !lacks_all(document, {"request", "page", "view"}); }

std::vector<Field> other_requests(const Field& state) {
  const auto others = in_view(state, "requests");
  return others ? others->items(max_other_requests) : std::vector<Field>{};
}

Json opening_request(std::string_view task) {
  const Json fields = opening_fields(task);
  const Json blank = Json::object();
  return with_defaults(Field(fields), task, Field(blank));
}

Json with_defaults(const Field& request, std::string_view task, const Field& state) {
  Json whole = Json::object();
  for (const auto& [name, value] : request.members(max_request_fields)) {
    if (request.find(name)) whole.set(name, value.copy());
  }
  const auto lacks = [&](std::initializer_list<std::string_view> keys) { return lacks_all(request, keys); };
  if (lacks({"task"})) whole.set("task", task);
  if (task == "search" && lacks({"workload"})) whole.set("workload", opening_workload);
  if (task == "network" && lacks({"layers", "network"})) whole.set("network", "resnet-50");
  if (task == "sweep" && lacks({"workload", "layers", "network"})) whole.set("workload", explored_workload(state));
  if (task == "sweep" && lacks({"vary"})) whole.set("vary", encode(usual_axes(arch_in(request))));
  if (task == "matmul" && lacks({"workload"})) {
    whole.set("workload", encode(make_gemm({{"M", 1100}, {"N", 4096}, {"K", 4096}})));
  }
  if (task == "axes" && lacks({"kernel", "statement"})) whole.set("statement", "bias-add");
  if (task == "transform" && lacks({"source"})) {
    whole.set("source", std::ranges::find(nest_examples(), "stencil", &NestExample::name)->source);
  }
  return whole;
}

Json whole_request(Json document) {
  if (!is_saved_state(Field(document))) {
    check_version(Field(document));
    return document;
  }
  const Json current = in_current_format(Field(document));
  const Field state(current);
  state.allow({"version", "page", "request", "view"});
  const std::string_view task = page_task(state);
  if (const auto given = state.find("request")) {
    const Field request = given->as_root();
    return with_defaults(request, task_named(request, task), state);
  }
  const Json implied = implied_request(state, task);
  return with_defaults(Field(implied), task, state);
}

SweepAxis usual_sizes(const Level& level) {
  const bool rf = level.kind == MemoryKind::rf;
  SweepAxis axis{level.name, Knob::bytes, {}};
  for (Count bytes = rf ? 16 : 16 * kb; bytes <= (rf ? 512 : 1024 * kb); bytes *= 2) axis.values.push_back({bytes});
  return axis;
}

std::vector<SweepAxis> usual_axes(const Arch& arch) {
  if (arch.levels.empty()) return {};
  const Level& innermost = arch.levels.back();
  std::vector<SweepAxis> axes{usual_sizes(innermost)};
  const auto outermost = std::ranges::find_if(arch.levels, [](const Level& level) { return level.bytes.has_value(); });
  if (outermost != arch.levels.end() && outermost->name != innermost.name) axes.push_back(usual_sizes(*outermost));
  return axes;
}

}  // namespace loopnest::inline api
