// `loopnest run`: requests in, one line of JSON each out.
#pragma once

#include <istream>
#include <optional>
#include <ostream>
#include <sstream>
#include <string>

#include "api/run.hpp"
#include "base/count.hpp"

namespace loopnest::inline cli {

struct RequestText {
  std::string text;
  Count line = 1;  // where it starts
};

// Splits the input into requests: either one, laid out in any way, or one a line.
class RequestReader {
 public:
  explicit RequestReader(std::istream& input) : input_(input) {}

  // A line that is a whole request is given at once, so another program can wait for its answer.
  std::optional<RequestText> next();

 private:
  std::optional<RequestText> read_line();
  std::optional<RequestText> read_filled_line();
  std::optional<RequestText> read_first();

  std::istream& input_;
  Count lines_read_ = 0;
  bool started_ = false;
  bool inside_long_line_ = false;
  std::istringstream read_ahead_;  // lines to give again, before the rest of the input
};

// Requests run side by side on the options' threads, and their results keep their order. False if any failed.
bool run_requests(const TaskTable& tasks, std::istream& input, std::ostream& output, const RunOptions& options);

}  // namespace loopnest::inline cli
