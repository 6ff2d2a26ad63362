// The table of pages. Each page's folder fills in its row; its panels are in the folder of the same name in web/ui.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "app/state.hpp"
#include "document/field.hpp"

namespace loopnest::inline app {

using NameList = std::vector<std::string_view>;

// A piece of the reader's work. No two overlap, and together they are all that the pages ask.
struct WorkPart {
  std::string_view name;
  Json (*encode)(const State&) = nullptr;
  void (*decode)(const Field&, State&) = nullptr;
  bool (*differs)(const State&, const State&) = nullptr;
};

// A page's request, which a link or a saved file holds and `loopnest run` answers.
struct Question {
  std::string_view task;
  Json (*encode)(const State&) = nullptr;
  // Edits the State so that it asks this request, which is whole. Throws Error.
  void (*decode)(const Field& request, State&) = nullptr;
  // Old links rely on these defaults, so one changes only with the format.
  void (*add_defaults)(Json& request, const State&) = nullptr;
  // What is asked until it is changed, before the defaults; empty if that follows from the other pages.
  std::string_view opening = "{}";
  // The parts that the request holds whole; if null, the one that is named as the task.
  NameList (*held_parts)(const State&) = nullptr;
  // For a page with several questions.
  bool (*shown)(const State&) = nullptr;
  void (*show)(State&) = nullptr;

  [[nodiscard]] bool holds(std::string_view part, const State& state) const;
};

struct PageRow {
  std::string_view name;
  std::vector<Question> questions;
  std::vector<WorkPart> parts;
  // For Back: undoes in `now` what the move from `left` to `arrived` replaced.
  void (*take_back)(State& now, const State& left, const State& arrived) = nullptr;
  // With spaces between, for checking a lesson without a display. A test holds them to the tables in web/ui.
  std::string_view panel_ids;
};

// In the order of their tabs.
std::span<const PageRow> page_rows();
const NameList& page_names();
NameList panel_ids();

// That of the state's page; for a page that has none, the search.
const Question& page_question(const State& state);
// Null if no page has this task, in any letter case.
const Question* find_question(std::string_view task);
// The one that the request's "task" names. Throws Error.
const Question& question_for(const Field& request, const Question& otherwise);
std::string_view page_of(const Question& question);

bool same_questions(const State& a, const State& b);

// The request with its task, and with its page's defaults for what it leaves out.
Json with_defaults(const Field& request, const Question& question, const State& state);
// For a state that is being opened, whose other parts already suit the request. Throws Error.
void open_request(const Field& request, const Question& question, State& state);

// What follows is for the rows.
PageRow explore_row();

// Sets the first key, unless the request has any of them.
void set_default(Json& request, std::initializer_list<std::string_view> keys, Json value);
// These, and the machine. Only Explore's request says whether it wants the distribution, so then another cannot hold
// it.
NameList with_machine(NameList parts, const State& state);

// `Part` is a member of the State, or a function that ties several.
template <auto Part>
bool differ_in(const State& a, const State& b) {
  return std::invoke(Part, a) != std::invoke(Part, b);
}

// What a move replaced comes back. Edits to the replacement then wait behind Forward, which is the same move reversed;
// they stay only where the reader had nothing of their own.
template <auto Part>
bool comes_back(const State& now, const State& left, const State& arrived) {
  return differ_in<Part>(left, arrived) && (!differ_in<Part>(now, arrived) || differ_in<Part>(left, opening_state()));
}

template <auto... Parts>
void take_back(State& now, const State& left, const State& arrived) {
  ((comes_back<Parts>(now, left, arrived) ? void(std::invoke(Parts, now) = std::invoke(Parts, left)) : void()), ...);
}

}  // namespace loopnest::inline app
