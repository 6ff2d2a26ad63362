#include "app/pages.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "api/codec.hpp"
#include "app/explore/lanes.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_request_fields = 64;

const Question& search_question() { return *find_question("search"); }

// Explore's dataflow stays as it is wherever it can.
void open_machine(const Arch& arch, SearchRequest& request) {
  request.arch = arch;
  try {
    unrollings_by_level(request.dataflow, arch);
    check_suits_systolic(request.dataflow, request.workload, arch);
  } catch (const Error&) {
    request.dataflow = on_machine(request.dataflow, request.workload, arch);
  }
}

}  // namespace

std::span<const PageRow> page_rows() {
  static const std::vector<PageRow> rows = [] {
    std::vector<PageRow> all{explore_row(), PageRow{"lessons"}};
    for (const auto row : folder_rows) all.push_back(row());
    return all;
  }();
  return rows;
}

const NameList& page_names() {
  static const NameList names = mapped(page_rows(), &PageRow::name);
  return names;
}

NameList panel_ids() {
  NameList ids;
  for (const PageRow& page : page_rows()) {
    if (!page.panel_ids.empty()) append(ids, split(page.panel_ids, ' '));
  }
  return ids;
}

bool Question::holds(std::string_view part, const State& state) const {
  return held_parts == nullptr ? part == task : contains(held_parts(state), part);
}

const Question& page_question(const State& state) {
  for (const PageRow& page : page_rows()) {
    for (const Question& question : page.questions) {
      if (page.name == state.page && (question.shown == nullptr || question.shown(state))) return question;
    }
  }
  return search_question();
}

const Question* find_question(std::string_view task) {
  for (const PageRow& page : page_rows()) {
    if (const Question* const found = item_with(page.questions, lower(trimmed(task)), &Question::task)) return found;
  }
  return nullptr;
}

const Question& question_for(const Field& request, const Question& otherwise) {
  const auto task = request.find("task");
  // Explore takes any request with the fields of a search, whatever it calls its task.
  if (!task || (&otherwise == &search_question() && task->is_text() && find_question(task->text()) == nullptr))
    return *find_question(otherwise.task);
  NameList tasks;
  for (const PageRow& page : page_rows()) append(tasks, mapped(page.questions, &Question::task));
  return *find_question(tasks[task->choice(tasks)]);
}

std::string_view page_of(const Question& question) {
  const auto asks = [&](const PageRow& page) { return contains(page.questions, question.task, &Question::task); };
  return std::ranges::find_if(page_rows(), asks)->name;
}

bool same_questions(const State& a, const State& b) {
  return std::ranges::all_of(page_rows(), [&](const PageRow& page) {
    return std::ranges::none_of(page.parts, [&](const WorkPart& part) { return part.differs(a, b); });
  });
}

Json with_defaults(const Field& request, const Question& question, const State& state) {
  Json whole = Json::object();
  for (const auto& [name, value] : request.members(max_request_fields)) {
    if (request.find(name)) whole.set(name, value.copy());
  }
  set_default(whole, {"task"}, question.task);
  question.add_defaults(whole, state);
  return whole;
}

void open_request(const Field& request, const Question& question, State& state) {
  const Json whole = with_defaults(request, question, state);
  // A machine that came as an edit would have the other pages' dataflows carried over to it.
  if (question.holds("machine", state)) open_machine(arch_in(Field(whole)), state.request);
  question.decode(Field(whole), state);
  state.typed = {};  // nobody typed what that made of the other parts
}

void set_default(Json& request, std::initializer_list<std::string_view> keys, Json value) {
  const auto given = [&](std::string_view key) { return Field(request).find(key).has_value(); };
  if (std::ranges::none_of(keys, given)) request.set(*keys.begin(), std::move(value));
}

NameList with_machine(NameList parts, const State& state) {
  if (!state.request.options.distribution) parts.emplace_back("machine");
  return parts;
}

}  // namespace loopnest::inline app
