#include "app/lessons/lesson.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "api/codec/parts.hpp"
#include "app/lessons/paths.hpp"
#include "app/saved/saved_state.hpp"
#include "base/names.hpp"
#include "search/rules.hpp"

namespace loopnest::inline app {
namespace {

constexpr std::size_t max_entries = 64;
constexpr std::array<std::string_view, 2> rule_names{"least", "most"};

std::vector<Field> some_items(const Field& list) {
  std::vector<Field> items = list.items(max_entries);
  if (items.empty()) fail("lesson_list_empty", "The list is empty; add an entry", {}, list.path());
  return items;
}

template <typename Item>
std::string fresh_id(const Field& field, const std::vector<Item>& earlier) {
  const std::string& id = field.text();
  if (id.empty() || contains(earlier, id, &Item::id)) {
    fail("lesson_id_taken", "The id \"{id}\" is empty or already in use; choose another", {{"id", excerpt(id)}},
         field.path());
  }
  return id;
}

std::vector<std::string> panels_in(const Field& list) {
  const std::vector<Field> items = list.items(max_entries);
  const std::vector<std::string_view> known = panel_ids();
  for (const Field& item : items) {
    if (contains(known, item.text())) continue;
    fail("lesson_panel_unknown", "There is no panel \"{id}\"; name one such as \"{nearest}\"",
         {{"id", excerpt(item.text())}, {"nearest", std::string(nearest(item.text(), known).value_or("energy"))}},
         item.path());
  }
  return mapped(items, &Field::text);
}

// "zh-CN" is "zh".
std::string language_of(const std::string& key, const Field& text, const Prose& earlier) {
  std::string language = lower(key.substr(0, key.find_first_of("-_")));
  const auto is_same = [&](const auto& written) { return written.first == language; };
  if ((language != "en" && language != "zh") || std::ranges::any_of(earlier.by_language, is_same)) {
    fail("lesson_language",
         "No reader would get \"{key}\"; give \"en\" and \"zh\" once each, or one text for all in place of the object",
         {{"key", excerpt(key)}}, text.path());
  }
  return language;
}

Json request_of(const Case& single) { return single.other ? encode(*single.other) : encode(single.request); }

void change_levels(SearchRequest& request, const Field& changes) {
  for (const auto& entry : changes.members(max_levels)) {
    const Field& own = entry.second;
    Level& level = request.arch.levels[level_named(request.arch, entry.first, own.path())];
    Json merged = write_fields(level);
    for (const auto& [key, value] : own.members()) merged = Field(merged).with(key, value.copy());
    level = within(own, [&] { return read_fields<Level>(Field(merged)); });
  }
  within(changes, [&] { validate(request.arch, request.workload); });
}

// Whether a challenge's change is a path in the problem of a search, such as "bits" or "workload.dims.M".
bool in_problem(std::string_view path) {
  constexpr std::array<std::string_view, 5> parts{"workload", "bits", "density", "arch", "search"};
  return contains(parts, path.substr(0, path.find('.')));
}

class Reader {
 public:
  Lesson read(const Field& root) {
    root.allow({"version", "title", "summary", "cases", "steps"});
    const Field cases = root["cases"];
    for (const auto& [name, field] : cases.members(max_entries)) add_after_sources(cases, name);
    lesson_.title = prose(root["title"]);
    lesson_.summary = prose(root.find("summary"));
    for (const Field& field : some_items(root["steps"])) lesson_.steps.push_back(step(field));
    return std::move(lesson_);
  }

 private:
  const Case& case_named(const std::string& name, const std::string& path) const {
    if (const Case* const found = item_with(lesson_.cases, name, &Case::name)) return *found;
    if (begun_.contains(name)) {
      fail("lesson_case_circular", "The case \"{name}\" is made from itself; name another", {{"name", excerpt(name)}},
           path);
    }
    fail("lesson_case_unknown", "There is no case \"{name}\" here; use one of: {known}",
         {{"name", excerpt(name)}, {"known", name_list(lesson_.cases)}}, path);
  }

  const Case& single_case(const Field& field) const {
    const Case& found = case_named(field.text(), field.path());
    if (found.among.empty()) return found;
    fail("lesson_case_chosen",
         "The case \"{name}\" is chosen among others, and serves only in formulas; name a plain one",
         {{"name", found.name}}, field.path());
  }

  const Case& search_case(const Field& field) const {
    const Case& found = single_case(field);
    if (!found.other) return found;
    fail("lesson_case_request", "The case \"{name}\" is given as a request; name one that is given by its workload",
         {{"name", found.name}}, field.path());
  }

  FiguresRequest other_request(const Field& field) const {
    field.allow({"like", "request"});
    const Field own = field["request"];
    Json merged = own.copy();
    if (const auto like = field.find("like")) {
      const Json base = request_of(single_case(*like));
      for (const auto& [key, value] : Field(base).members()) {
        if (!own.find(key)) merged.set(key, value.copy());
      }
    }
    return {merged.text()};
  }

  SearchRequest request(const Field& field) const {
    const auto like = field.find("like");
    const Json base = like ? encode(search_case(*like).request) : Json::object();
    Json merged = Json::object();
    for (const std::string_view key : {"workload", "bits", "density", "arch", "dataflow", "search"}) {
      if (const auto value = field.find(key) ? field.find(key) : Field(base).find(key)) merged.set(key, value->copy());
    }
    SearchRequest read = within(field, [&] { return decode_search_request(Field(merged)); });
    if (const auto levels = field.find("levels")) change_levels(read, *levels);
    if (const auto sizes = field.find("bytes")) {
      for (const auto& [level, size] : sizes->members(max_levels)) {
        Level& memory = read.arch.levels[level_named(read.arch, level, size.path())];
        memory = resized(memory, decode_bytes(size));
      }
    }
    return read;
  }

  // Cases may come in any order, since some editors sort the fields of an object.
  void add_after_sources(const Field& cases, const std::string& name) {
    const auto field = cases.find(name);
    if (!field || !begun_.insert(name).second) return;
    if (const auto like = field->find("like")) add_after_sources(cases, like->text());
    for (const std::string_view choice : {"best_of", "worst_of"}) {
      if (!field->find(choice)) continue;
      for (const Field& item : some_items((*field)[choice])) add_after_sources(cases, item.text());
    }
    add_case(name, *field);
  }

  void add_case(const std::string& name, const Field& field) {
    if (name == present_case || name.empty() || !is_letter(name[0]) || !std::ranges::all_of(name, is_word_character)) {
      fail("lesson_case_name", "Name a case with a letter and then letters, digits or _, and not \"now\"", {},
           field.path());
    }
    if (field.find("request")) {
      lesson_.cases.push_back({.name = name, .other = other_request(field)});
      return;
    }
    Case added{.name = name, .worst = field.find("worst_of").has_value()};
    const std::string_view choice = added.worst ? "worst_of" : "best_of";
    if (const auto among = field.find(choice)) {
      field.allow({choice});
      for (const Field& item : some_items(*among)) added.among.push_back(search_case(item).name);
      added.request = case_named(added.among.front(), {}).request;
    } else {
      field.allow({"like", "workload", "bits", "density", "arch", "dataflow", "search", "levels", "bytes", "mapping"});
      added.request = request(field);
    }
    const SearchRequest& asked = added.request;
    if (const auto mapping = field.find("mapping")) {
      added.mapping = within(field, [&] { return decode_mapping(*mapping, asked.workload, asked.arch); });
    }
    // Any mapping has the same figures by name, so no search is needed to know them.
    SearchResult sample;
    sample.best = within(field, [&] {
      return evaluate(asked.workload, asked.arch, added.mapping ? *added.mapping : starting_mapping(asked));
    });
    if (added.mapping && !sample.best.fits) {
      Message overflow = sample.best.problems.front();
      overflow.path = field["mapping"].path();
      throw Error(std::move(overflow));
    }
    if (!added.mapping) sample.distribution = Distributions{};
    figures_[name] = figures_of(asked, sample);
    lesson_.cases.push_back(std::move(added));
  }

  void check(const Formula::Term& term) const {
    if (term.case_name.empty()) return;
    const bool present = term.case_name == present_case && !step_case_.empty();
    const Case& named = case_named(present ? step_case_ : term.case_name, {});
    // The figures of another task are known only from its result.
    if (named.other) return;
    const Figures& figures = figures_.at(named.name);
    if (!figures.contains(term.figure)) throw Error(unknown_figure(term.case_name, term.figure, figures));
  }

  void quote(const Formula& formula, const Field& field) {
    for (const Formula::Term& term : formula.terms) check(term);
    lesson_.quotes.push_back({field.path(), lesson_.steps.size(), formula});
  }

  Formula formula(const Field& field) {
    if (field.is_number()) return {.terms = {{.number = field.number()}}};
    return within(field, [&] {
      Formula read = parse_formula(field.text());
      quote(read, field);
      return read;
    });
  }

  std::string paragraphs(const Field& field) {
    std::string text = field.is_text() ? field.text() : joined(mapped(some_items(field), &Field::text), "\n");
    within(field, [&] {
      return fill_formulas(text, [&](const Formula& found) {
        quote(found, field);
        return std::string();
      });
    });
    return text;
  }

  Prose prose(const std::optional<Field>& field) {
    Prose read;
    if (!field) return read;
    if (!field->is_object()) return {{{"", paragraphs(*field)}}};
    for (const auto& [language, text] : field->members(max_entries)) {
      read.by_language.emplace_back(language_of(language, text, read), paragraphs(text));
    }
    return read;
  }

  Prediction prediction(const Field& field, const LessonStep& parent) {
    field.allow({"question", "choices", "answer", "text", "panels"});
    Prediction read{.question = prose(field["question"]), .text = prose(field.find("text")), .panels = parent.panels};
    for (const Field& choice : some_items(field["choices"])) {
      choice.allow({"id", "label", "value"});
      read.options.push_back({fresh_id(choice["id"], read.options), prose(choice["label"]), formula(choice["value"])});
    }
    if (const Field answer = field["answer"]; answer.is_object()) {
      answer.allow({"nearest"});
      read.rule = Prediction::Rule::nearest;
      read.target = formula(answer["nearest"]);
    } else {
      read.rule = static_cast<Prediction::Rule>(answer.choice(rule_names));
    }
    if (const auto panels = field.find("panels")) read.panels = panels_in(*panels);
    return read;
  }

  ChallengeGoal goal(const Field& field) {
    const bool at_least = field.find("at_least").has_value();
    const std::string_view limit = at_least ? "at_least" : "at_most";
    field.allow({"label", "value", limit});
    return {prose(field["label"]), formula(field["value"]), formula(field[limit]), at_least};
  }

  // The parts that have names are paths too, but for the mapping, which no request holds.
  static void allow_change(Challenge& challenge, const Field& item, const LessonStep& parent) {
    const std::vector<Level>& levels = parent.state.request.arch.levels;
    std::vector<std::string> parts{"mapping", "dataflow"};
    for (const Level& level : levels) parts.push_back("bytes." + lower(level.name));
    const bool named = std::find(parts.begin() + 1, parts.end(), lower(item.text())) != parts.end();
    if (parent.by_request ? !named : in_problem(item.text())) {
      challenge.free_paths.push_back(item.text());
      return;
    }
    const std::size_t part = item.choice(std::vector<std::string_view>(parts.begin(), parts.end()));
    if (part == 0) challenge.free_mapping = true;
    if (part == 1) challenge.free_paths.emplace_back("dataflow");
    if (part < 2) return;
    const std::string level = "arch.levels." + std::to_string(part - 2);
    challenge.free_paths.push_back(level + ".bytes");
    // Its price follows its size.
    if (levels[part - 2].energy_pj) challenge.free_paths.push_back(level + ".energy_pj");
    if (levels[part - 2].priced_as) challenge.free_paths.push_back(level + ".priced_as");
  }

  Challenge challenge(const Field& field, const LessonStep& parent) {
    field.allow({"change", "goals", "hints", "success", "solution"});
    Challenge read{.success = prose(field.find("success"))};
    for (const Field& item : some_items(field["change"])) {
      const std::size_t first = read.free_paths.size();
      allow_change(read, item, parent);
      if (first < read.free_paths.size()) {
        within(item, [&] { check_path(parent.state, *parent.question, read.free_paths[first]); });
      }
    }
    if (const auto solution = field.find("solution"); solution && !solution->members(max_entries).empty()) {
      read.solution = solution->copy().text();
    }
    for (const Field& item : some_items(field["goals"])) read.goals.push_back(goal(item));
    if (const auto hints = field.find("hints")) {
      for (const Field& hint : hints->items(max_entries)) read.hints.push_back(prose(hint));
    }
    return read;
  }

  LessonStep step(const Field& field) {
    field.allow({"id", "page", "title", "text", "case", "view", "panels", "predict", "challenge"});
    const Case& shown = single_case(field["case"]);
    step_case_ = shown.name;
    LessonStep read{
        .id = fresh_id(field["id"], lesson_.steps), .title = prose(field["title"]), .text = prose(field.find("text"))};

    Json state = Json::object().set("request", request_of(shown));
    if (const auto page = field.find("page")) state.set("page", page->copy());
    if (const auto view = field.find("view")) state.set("view", view->copy());
    read.state = within(field, [&] { return parse_state(state.text()); });
    read.question = &question_for(Field(state)["request"], page_question(read.state));
    read.case_name = shown.name;
    read.by_request = shown.other.has_value();
    Practice& practice = read.state.view.practice;
    if (shown.mapping) practice.mapping = shown.mapping;
    practice.show_own = practice.mapping.has_value();

    if (const auto panels = field.find("panels")) read.panels = panels_in(*panels);
    if (const auto predict = field.find("predict")) read.prediction = prediction(*predict, read);
    if (const auto task = field.find("challenge")) read.challenge = challenge(*task, read);
    if (read.challenge && read.challenge->free_mapping) {
      practice.homework = true;
      if (!practice.mapping) practice.mapping = starting_mapping(shown.request);
    }
    return read;
  }

  Lesson lesson_;
  std::set<std::string> begun_;
  std::map<std::string, Figures> figures_;
  std::string step_case_;  // what "now" starts as
};

}  // namespace

std::string_view Prose::in(std::string_view language) const {
  for (const auto& [written, text] : by_language) {
    if (written == language) return text;
  }
  return empty() ? std::string_view() : by_language.front().second;
}

Lesson parse_lesson(std::string_view json) {
  const Json document = parse_json(json);
  const Field root(document);
  throw_if_error(root);
  check_version(root);
  return Reader().read(root);
}

}  // namespace loopnest::inline app
