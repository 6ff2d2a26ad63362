// Each page has a request of its own, which a link or a saved file holds and `loopnest run` answers.
#pragma once

#include <span>
#include <string_view>

#include "api/saved_state.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {

struct Question {
  std::string_view task;
  std::string_view page;
  Json (*encode)(const State&) = nullptr;
  // Writes a request, which has its page's defaults, into the State. Throws Error.
  void (*decode)(const Field& request, State&) = nullptr;
  // Whether the part of the State that is this question's own differs in the two.
  bool (*differs)(const State&, const State&) = nullptr;
};

// In the order in which they are read: a later one may use, or write again, what an earlier one holds.
std::span<const Question> questions();

// That of the state's page; for a page that has none, the search.
const Question& page_question(const State& state);

// The one that the request's "task" names. Throws Error.
const Question& question_for(const Field& request, const Question& otherwise);

bool same_questions(const State& a, const State& b);

}  // namespace loopnest::inline app
