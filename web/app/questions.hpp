// Each page has a request of its own, which a link or a saved file holds and `loopnest run` answers.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "app/state.hpp"

namespace loopnest {

inline constexpr auto page_names =
    std::to_array<std::string_view>({"explore", "lessons", "hardware", "network", "npu", "transform"});

struct Question {
  std::string_view task;
  std::string_view page;
  Json (*encode)(const State&) = nullptr;
  // Writes a request into the State. A missing field takes its default. Throws Error.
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

// Whether any question differs.
bool same_questions(const State& a, const State& b);

// A copy without its nulls, to which a page adds its own defaults for what is left out.
Json given_fields(const Field& request);

}  // namespace loopnest
