// Format 1 left out search options and energies whose defaults were others. The migration writes those out, so that a
// saved result, and the marks for a homework, stay as they were.
#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "api/saved_state.hpp"
#include "app/pages.hpp"
#include "app/saved/saved_state.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

// The first three share the machine, and a sweep sets the layer or the network. Where they disagree, the last decides.
constexpr auto listed_tasks =
    std::to_array<std::string_view>({"search", "network", "sweep", "matmul", "axes", "transform"});

using Rewrite = std::function<Json(const Field&)>;

// Rewrites what lies at the end of the path, if anything does.
void rewrite(Json& document, std::span<const std::string_view> path, const Rewrite& change) {
  const Field root(document);
  const auto member = root.find(path.front());
  if (!member || (path.size() > 1 && !member->is_object())) return;
  Json changed = path.size() == 1 ? change(*member) : member->copy();
  if (path.size() > 1) rewrite(changed, path.subspan(1), change);
  document = root.with(path.front(), std::move(changed));
}

void rewrite(Json& document, std::initializer_list<std::string_view> path, const Rewrite& change) {
  rewrite(document, std::span(path), change);
}

bool names_one_of(const Field& object, std::string_view key, std::initializer_list<std::string_view> names) {
  const auto name = object.find(key);
  return name && name->is_text() && contains(names, lower(trimmed(name->text())));
}

// Nothing was padded unless asked, padding freed the fill, and there was no slack.
Json with_old_options(const Field& request) {
  const auto given = request.find("search");
  SearchOptions options = given ? decode_options(*given) : SearchOptions{};
  if (options.padding == Padding::any) options.fill = Fill::best;
  if (options.padding == Padding::awkward) options.padding = Padding::none;
  options.slack = 0;
  return request.with("search", encode(options));
}

// The table's figures held for words of any size.
Json with_old_energies(const Field& field) {
  Arch arch = decode_arch(field);
  if (arch.word_bytes == table_word_bytes) return field.copy();
  Arch priced = arch;
  priced.word_bytes = table_word_bytes;
  arch.mac_pj = mac_pj(priced);
  arch.hop_pj = hop_pj(priced);
  for (Level& level : arch.levels) level.energy_pj = access_pj(priced, level);
  return encode(arch);
}

bool maps_onto_a_machine(const Field& request) {
  return request.is_object() && !names_one_of(request, "task",
                                              {"matmul", "axes", "transform", "matmul_sweep", "matmul_network",
                                               "import", "export", "schedule"});
}

Json with_old_defaults(const Field& request) {
  if (!maps_onto_a_machine(request)) return request.copy();
  Json changed = with_old_options(request.as_root());
  rewrite(changed, {"arch"}, with_old_energies);
  return changed;
}

Json from_format_1(const Field& old) {
  Json state = old.with("version", state_format);
  rewrite(state, {"view", "aside"}, in_current_format);
  // A lesson sets its own problems, by the rules of the release that runs it. The reader's own work is set aside.
  if (names_one_of(old, "page", {"lessons"})) return state;
  const auto request = old.find("request");
  const bool machine_page = !names_one_of(old, "page", {"npu", "transform"});
  if (request && (machine_page || request->find("task"))) rewrite(state, {"request"}, with_old_defaults);
  const auto view = Field(state).find("view");
  const auto listed = view ? view->find("requests") : std::nullopt;
  const std::vector<Field> others = listed ? listed->items() : std::vector<Field>{};
  Json migrated = Json::array(others, with_old_defaults);
  const bool implied = machine_page && !request && std::ranges::none_of(others, maps_onto_a_machine);
  if (implied) {
    const Json opening = names_one_of(old, "page", {"network"})
                             ? Json::object().set("task", "network").set("dataflow", "C|K")
                             : Json::object().set("dataflow", "K|N");
    migrated.push(with_old_defaults(Field(opening)));
  }
  if (listed || implied) {
    Json changed =
        view ? view->with("requests", std::move(migrated)) : Json::object().set("requests", std::move(migrated));
    state = Field(state).with("view", std::move(changed));
  }
  rewrite(state, {"view", "practice", "pin", "request"}, with_old_defaults);
  return state;
}

}  // namespace

Json in_current_format(const Field& state) {
  check_version(state, state_format);
  const auto saved = state.find("version");
  return saved && saved->whole() == 1 ? from_format_1(state) : state.copy();
}

void open_listed_requests(const Field& requests, State& state) {
  for (const std::string_view task : listed_tasks) {
    for (const Field& request : requests.items(listed_tasks.size())) {
      const Question& question = question_for(request, *find_question("search"));
      if (question.task == task) open_request(request, question, state);
    }
  }
}

}  // namespace loopnest::inline app
