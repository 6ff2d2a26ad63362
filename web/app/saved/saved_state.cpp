#include "app/saved/saved_state.hpp"

#include <optional>
#include <utility>

#include "api/codec.hpp"
#include "api/saved_state.hpp"
#include "app/navigation.hpp"
#include "app/network/files.hpp"
#include "app/pages.hpp"
#include "document/field_lists.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_lanes = 16;

// Only the fields that differ from the usual ones, which keeps links short.
Json changed_fields(const Field& object, const Field& usual) {
  Json changed = Json::object();
  for (const auto& [key, value] : object.members()) {
    const auto before = usual.find(key);
    if (before && before->copy().text() == value.copy().text()) continue;
    changed.set(key, before && value.is_object() ? changed_fields(value, *before) : value.copy());
  }
  return changed;
}

Json encode_view(const State& state) {
  static const Json usual = write_fields(View{});
  const View& view = state.view;
  const Workload& workload = state.request.workload;
  const Json listed = write_fields(view);
  Json json = changed_fields(Field(listed), Field(usual));
  if (!view.lanes.empty()) {
    json.set("lanes", Json::array(view.lanes, [&](const Dataflow& lane) { return encode(lane, workload); }));
  }
  if (view.layer && view.layer->workload == without_elements(workload)) {
    const char* const key = view.layer->of_chain ? "step" : "name";
    json.set("layer", Json::object().set(key, view.layer->name).set("count", view.layer->count));
  }
  if (view.practice != Practice{}) json.set("practice", write_fields(view.practice, state.request));
  if (view.lesson != LessonProgress{}) json.set("lesson", encode(view.lesson));
  if (state.network.origin) json.set("origin", encode(*state.network.origin));
  if (auto typed = encode_typed(state)) json.set("typed", std::move(*typed));
  return json;
}

// Once the work is read.
void decode_view(const Field& field, State& state) {
  View& view = state.view;
  const Workload& workload = state.request.workload;
  allow_fields(field, {"lanes", "layer", "practice", "lesson", "origin", "typed", "work", "requests", "aside"}, view);
  take_fields(field, view);
  if (const auto lanes = field.find("lanes")) {
    for (const Field& lane : lanes->items(max_lanes)) view.lanes.push_back(decode_dataflow(lane, workload));
  }
  if (const auto layer = field.find("layer")) {
    const bool of_chain = layer->find("step").has_value();
    const char* const key = of_chain ? "step" : "name";
    layer->allow({key, "count"});
    view.layer = {(*layer)[key].text(), (*layer)["count"].whole(1, max_macs), without_elements(workload), of_chain};
  }
  if (const auto practice = field.find("practice")) view.practice = read_fields<Practice>(*practice, state.request);
  if (const auto lesson = field.find("lesson")) view.lesson = decode_lesson_progress(*lesson);
  if (const auto origin = field.find("origin")) state.network.origin = decode_origin(*origin, state.network.network);
  if (const auto typed = field.find("typed")) decode_typed(*typed, state);
}

Json encode_state(const State& state) {
  const Question& own = page_question(state);
  std::optional<Json> work;
  for (const PageRow& page : page_rows()) {
    for (const WorkPart& part : page.parts) {
      if (own.holds(part.name, state) || !part.differs(state, opening_state())) continue;
      if (!work) work = Json::object();
      work->set(part.name, part.encode(state));
    }
  }
  Json view = encode_view(state);
  if (work) view.set("work", std::move(*work));
  if (state.aside && state.page == "lessons") view.set("aside", encode_state(*state.aside));
  return Json::object()
      .set("version", state_format)
      .set("page", state.page)
      .set("request", own.encode(state))
      .set("view", std::move(view));
}

void decode_work(const Field& work, State& state) {
  NameList names;
  for (const PageRow& page : page_rows()) {
    for (const WorkPart& part : page.parts) {
      names.push_back(part.name);
      if (const auto saved = work.find(part.name)) part.decode(*saved, state);
    }
  }
  work.allow(names);
}

// The page, and the work that is not in its request.
State before_request(const Field& root) {
  root.allow({"version", "page", "request", "view"});
  State state = opening_state();
  if (const auto page = root.find("page")) state.page = page_names()[page->choice(page_names())];
  if (const auto view = root.find("view")) {
    if (const auto requests = view->find("requests")) open_listed_requests(*requests, state);
    if (const auto work = view->find("work")) decode_work(*work, state);
  }
  return state;
}

// All but what is set aside.
State decode_state(const Field& saved) {
  const Json current = in_current_format(saved);
  const Field root(current);
  State state = before_request(root);
  const auto request = root.find("request");
  const Question* const asked = request ? &question_for(*request, page_question(state)) : nullptr;
  if (request) open_request(request->as_root(), *asked, state);
  if (const auto view = root.find("view")) decode_view(*view, state);
  if (request && !root.find("page")) state.page = page_of(*asked);
  if (request && asked->show != nullptr) asked->show(state);
  validate(state);
  return state;
}

}  // namespace

std::string state_json(const State& state) { return encode_state(state).text(); }

State parse_state(std::string_view json) {
  const Json document = parse_json(json);
  const Field root(document);
  State state = decode_state(root);
  const auto view = root.find("view");
  if (const auto aside = view ? view->find("aside") : std::nullopt) {
    state.aside = std::make_shared<const State>(decode_state(*aside));
    // A script leaves a lesson by changing only the page.
    turn_to(state, std::exchange(state.page, "lessons"));
  }
  return state;
}

Json page_request(const Field& saved) {
  if (!saved.find("request")) {
    const State state = decode_state(saved);
    return page_question(state).encode(state);
  }
  const Json current = in_current_format(saved);
  const State state = before_request(Field(current));
  const Field request = Field(current)["request"].as_root();
  const auto task = request.find("task");
  const Question* const question = task ? find_question(task->text()) : &page_question(state);
  return question == nullptr ? request.copy() : with_defaults(request, *question, state);
}

std::string link_fragment(const State& state) { return state_link(state_json(state)); }

State parse_link(std::string_view fragment) {
  return fragment.empty() || fragment == "#" ? opening_state() : parse_state(link_state(fragment));
}

}  // namespace loopnest::inline app
