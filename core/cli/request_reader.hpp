// Splits the input of `loopnest run` into requests: either one, laid out in any way, or one a line.
#pragma once

#include <deque>
#include <fstream>
#include <optional>
#include <string>

#include "model/count.hpp"

namespace loopnest {

struct RequestText {
  std::string text;
  Count line = 1;  // where it starts
};

// Throws Error if it cannot be read.
std::ifstream open_file(const std::string& path);

class RequestReader {
 public:
  explicit RequestReader(std::istream& input) : input_(input) {}

  // A line that is a whole request is given at once, so another program can wait for its answer.
  std::optional<RequestText> next();

 private:
  std::optional<RequestText> read_line();
  std::optional<RequestText> read_first();

  std::istream& input_;
  Count lines_read_ = 0;
  bool started_ = false;
  bool inside_long_line_ = false;
  std::deque<RequestText> read_ahead_;
};

}  // namespace loopnest
