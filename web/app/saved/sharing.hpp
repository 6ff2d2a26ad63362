// What the Share dialog hands out: a link, and two ways to put the explorer in a page of notes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/host.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {

struct ShareChoices {
  enum class Subject : std::uint8_t { page, panels, lesson, homework };
  Subject subject = Subject::page;
  std::vector<std::string> panels{"headline", "nest", "energy"};
  std::string page = "explore";  // whose panels those are
  std::string lesson;
  bool locked = false;
  std::string language;
  ThemeChoice theme = ThemeChoice::system;
};

// A lesson's challenge hides the optimum too, but is no homework.
bool is_homework(const State& state);

// Whether the choice to lock applies: a lesson sets its own problems, and homework is always locked.
bool lockable(const State& state, ShareChoices::Subject subject);

State shared_state(const State& state, const ShareChoices& choices);

struct Handouts {
  std::string link;
  std::string iframe;
  std::string element;
};

// `title` names the frame for screen readers.
Handouts handouts(State state, const Host& host, const std::string& title);

// The state as a file that parse_state() reads.
std::string scenario_text(const State& state);

// Safe as content and in a quoted attribute. A character that XML cannot hold becomes U+FFFD.
std::string escaped(std::string_view text);

}  // namespace loopnest::inline app
