#include "cli/progress.hpp"

#include <unistd.h>

#include <format>
#include <iostream>

#include "cli/terminal.hpp"

namespace loopnest::inline cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds first_after{300};
constexpr std::chrono::milliseconds then_every{100};
constexpr std::size_t progress_cells = 30;
constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

ProgressBar::ProgressBar() : next_(Clock::now() + first_after) {}

ProgressBar::~ProgressBar() {
  if (drawn_) std::cerr << erase_line;
}

void ProgressBar::show(double progress) {
  if (Clock::now() < next_) return;
  next_ = Clock::now() + then_every;
  if (isatty(STDERR_FILENO) == 0) return;
  const auto full = static_cast<std::size_t>(progress * progress_cells);
  std::cerr << std::format("{}Searching {}{} {:3.0f}%  Ctrl-C stops it ", erase_line, repeated("█", full),
                           repeated("░", progress_cells - full), 100 * progress);
  drawn_ = true;
}

}  // namespace loopnest::inline cli
