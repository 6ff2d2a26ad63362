// Going from page to page. The Lessons page has problems of its own, so the reader's work is set aside while it shows.
#pragma once

#include <string_view>
#include <vector>

#include "app/state.hpp"

namespace loopnest::inline app {

// Leaving the Lessons page brings the reader's work back or, if they had none, takes the lesson's problem along.
// Returning finds the lesson as it was left. So turn first, and then edit.
void turn_to(State& state, std::string_view page);

// The same, unless a lesson is open, whose panels then show the edit.
void turn_unless_in_lesson(State& state, std::string_view page);

// Puts the problems and the view of `start` on the Lessons page. What is the reader's stays: their work, theme,
// language and progress, and an embed's settings.
void stage_lesson(State& state, const State& start);

// The places that the reader has been, for the browser's Back and Forward. A place is a page, or a step of a lesson.
bool same_place(const State& a, const State& b);

class Trail {
 public:
  // Notes a move from one place to another.
  void leave(const State& left, const State& arrived);

  // The state on returning to the history entry with this link. It takes back what the move away from there replaced,
  // and keeps the work that was done since. Throws Error if the link cannot be read.
  [[nodiscard]] State returned(std::string_view link, const State& now) const;

 private:
  struct Move {
    std::size_t link = 0;  // the hash of that of `left`
    State left;
    State arrived;
  };

  std::vector<Move> moves_;
};

}  // namespace loopnest::inline app
