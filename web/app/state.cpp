#include "app/state.hpp"

#include <array>
#include <optional>
#include <utility>

#include "api/codec.hpp"
#include "api/state_format.hpp"
#include "app/network_origin.hpp"
#include "app/pages.hpp"
#include "app/questions.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::array<std::string_view, 3> theme_names{"system", "light", "dark"};
constexpr std::array<std::string_view, 2> histogram_names{"mappings", "blockings"};
constexpr std::array<std::string_view, 2> pairs_names{"energy", "utilization"};
constexpr std::size_t max_lanes = 16;

// Only what differs from the defaults, which keeps links short.
Json encode_view(const View& view, const SearchRequest& request) {
  const Workload& workload = request.workload;
  const View usual;
  Json json = Json::object();
  if (view.theme != usual.theme) json.set("theme", name_of(view.theme, theme_names));
  if (view.tab != usual.tab) json.set("tab", view.tab);
  if (view.blockings) json.set("histogram", histogram_names[1]);
  if (view.pairs_by_utilization) json.set("pairs", pairs_names[1]);
  if (!view.lanes.empty()) {
    json.set("lanes", Json::array(view.lanes, [&](const Dataflow& lane) { return encode(lane, workload); }));
  }
  if (view.layer && view.layer->workload == workload) {
    json.set("layer", Json::object().set("name", view.layer->name).set("count", view.layer->count));
  }
  if (!view.language.empty()) json.set("language", view.language);
  if (view.practice != usual.practice) json.set("practice", encode(view.practice, request));
  if (view.playback != usual.playback) json.set("playback", encode(view.playback));
  if (view.lesson != usual.lesson) json.set("lesson", encode(view.lesson));
  if (view.embed != usual.embed) json.set("embed", encode(view.embed));
  if (view.network != usual.network) json.set("network", encode(view.network));
  if (view.hardware != usual.hardware) json.set("hardware", encode(view.hardware));
  if (view.npu != usual.npu) json.set("npu", encode(view.npu));
  if (view.transform != usual.transform) json.set("transform", encode(view.transform));
  return json;
}

View decode_view(const Field& field, const SearchRequest& request) {
  const Workload& workload = request.workload;
  field.allow({"theme", "tab", "histogram", "pairs", "lanes", "language", "practice", "playback", "lesson", "embed",
               "network", "hardware", "npu", "transform", "requests", "aside", "layer", "origin", "typed"});
  View view;
  if (const auto theme = field.find("theme")) view.theme = static_cast<ThemeChoice>(theme->choice(theme_names));
  if (const auto tab = field.find("tab")) view.tab = tab->text();
  if (const auto histogram = field.find("histogram")) view.blockings = histogram->choice(histogram_names) == 1;
  if (const auto pairs = field.find("pairs")) view.pairs_by_utilization = pairs->choice(pairs_names) == 1;
  if (const auto lanes = field.find("lanes")) {
    for (const Field& lane : lanes->items(max_lanes)) view.lanes.push_back(decode_dataflow(lane, workload));
  }
  if (const auto layer = field.find("layer")) {
    layer->allow({"name", "count"});
    view.layer = {(*layer)["name"].text(), (*layer)["count"].whole(1, max_size), workload};
  }
  if (const auto language = field.find("language")) view.language = language->text();
  if (const auto practice = field.find("practice")) view.practice = decode_practice(*practice, request);
  if (const auto playback = field.find("playback")) view.playback = decode_playback(*playback);
  if (const auto lesson = field.find("lesson")) view.lesson = decode_lesson_progress(*lesson);
  if (const auto embed = field.find("embed")) view.embed = decode_embedding(*embed);
  if (const auto network = field.find("network")) view.network = decode_network_view(*network);
  if (const auto hardware = field.find("hardware")) view.hardware = decode_hardware_view(*hardware);
  if (const auto npu = field.find("npu")) view.npu = decode_npu_view(*npu);
  if (const auto transform = field.find("transform")) view.transform = decode_transform_view(*transform);
  return view;
}

using Asked = std::vector<std::pair<const Question*, Field>>;

// The page's own request comes last, and so wins over another for the same task.
Asked requests_in(const Field& root, const Question& usual) {
  Asked asked;
  for (const Field& request : other_requests(root)) {
    asked.emplace_back(&question_for(request, questions().front()), request);
  }
  if (const auto request = root.find("request")) asked.emplace_back(&question_for(*request, usual), request->as_root());
  return asked;
}

Json encode_state(const State& state) {
  const Question& own = page_question(state);
  std::vector<const Question*> others;
  // A sweep holds its network, whose layers can be most of a link.
  const bool sweeps_layers = state.hardware.of_network && !state.network.network.built_in();
  for (const Question& question : questions()) {
    if (&question == &own || (sweeps_layers && question.task == "network")) continue;
    if (question.differs(state, opening_state())) others.push_back(&question);
  }
  Json view = encode_view(state.view, state.request);
  if (!others.empty()) {
    view.set("requests", Json::array(others, [&](const Question* question) { return question->encode(state); }));
  }
  if (state.network.origin) view.set("origin", encode(*state.network.origin));
  if (auto typed = encode_typed(state)) view.set("typed", std::move(*typed));
  if (state.aside && state.page == "lessons") view.set("aside", encode_state(*state.aside));
  return versioned_state().set("page", state.page).set("request", own.encode(state)).set("view", std::move(view));
}

// All but what is set aside.
State decode_state(const Field& saved) {
  const Json current = in_current_format(saved);
  const Field root(current);
  root.allow({"version", "page", "request", "view"});
  State state = opening_state();
  if (const auto page = root.find("page")) state.page = page_names.at(page->choice(page_names));
  const Asked asked = requests_in(root, page_question(state));
  for (const Question& question : questions()) {
    for (const auto& [named, request] : asked) {
      if (named != &question) continue;
      const Json whole = with_defaults(request, question.task, root);
      question.decode(Field(whole), state);
    }
  }
  state.typed = {};  // nobody typed what the requests made of each other
  if (const auto view = root.find("view")) {
    state.view = decode_view(*view, state.request);
    if (const auto origin = view->find("origin")) state.network.origin = decode_origin(*origin, state.network.network);
    if (const auto typed = view->find("typed")) decode_typed(*typed, state);
  }
  if (root.find("request")) {
    const Question& own = *asked.back().first;
    if (!root.find("page")) state.page = own.page;
    if (own.page == "npu") state.view.npu.vector = own.task == "axes";
  }
  validate(state);
  return state;
}

}  // namespace

const State& opening_state() {
  static const State opening = [] {
    State state;
    for (const Question& question : questions()) {
      const Json request = opening_request(question.task);
      question.decode(Field(request), state);
    }
    state.typed = {};
    return state;
  }();
  return opening;
}

void validate(const State& state) {
  const SearchRequest& request = state.request;
  validate(request.arch, request.workload);
  unrollings_by_level(request.dataflow, request.arch);
  for (const Dataflow& lane : state.view.lanes) unrollings_by_level(lane, request.arch);
}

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

}  // namespace loopnest::inline app
