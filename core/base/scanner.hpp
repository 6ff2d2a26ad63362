// A place in a typed statement, which moves on as tokens are taken. Blanks between tokens do not count.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline base {

class StatementScanner {
 public:
  // Errors are at `path`.
  StatementScanner(std::string_view text, const char* path) : text_(ascii_punctuation(text)), path_(path) {}

  std::string_view rest() {
    position_ = std::min(text_.find_first_not_of(" \t\r\n", position_), text_.size());
    return std::string_view(text_).substr(position_);
  }

  bool accept(std::string_view token) {
    const bool found = rest().starts_with(token);
    if (found) position_ += token.size();
    return found;
  }

  std::string_view take_while(bool (*belongs)(char)) {
    const std::string_view text = rest();
    const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, belongs) - text.begin());
    position_ += length;
    return text.substr(0, length);
  }

  bool at_name() { return !rest().empty() && is_letter(rest().front()); }

  std::string read_name() {
    const std::string_view name = at_name() ? take_while(is_word_character) : "";
    if (name.empty() || name.size() > max_name_bytes) {
      fail("statement_name", "The statement needs a name at column {column}: a letter, then up to 63 letters or digits",
           {{"column", column()}}, path_);
    }
    return std::string(name);
  }

  [[nodiscard]] Count column() const { return static_cast<Count>(position_) + 1; }

  // What no kind of statement may do.
  [[noreturn]] void refuse_no_dims() const {
    fail("no_dimensions", "The statement has no loops; index a tensor, as in s[] += x[i]", {}, path_);
  }

  [[noreturn]] void refuse_another_dim() const {
    fail("too_many_dimensions", "The statement has more than {max} dimensions; merge or drop some",
         {{"max", Count{max_dims}}}, path_);
  }

  [[noreturn]] void refuse_repeated_dim(const std::string& tensor, const std::string& dim) const {
    fail("dimension_repeated", "{tensor} uses {dim} twice; a dimension may appear once in a tensor",
         {{"tensor", tensor}, {"dim", dim}}, path_);
  }

 private:
  std::string text_;
  const char* path_;
  std::size_t position_ = 0;
};

}  // namespace loopnest::inline base
