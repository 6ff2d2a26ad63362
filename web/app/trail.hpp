// The places that the reader has been, for the browser's Back and Forward. A place is a page, or a step of a lesson.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/state.hpp"

namespace loopnest::inline app {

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
