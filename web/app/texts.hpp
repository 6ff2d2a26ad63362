// Every word on the page, by id. A language is one folder in web/content.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/message.hpp"

namespace loopnest::inline app {

class Texts {
 public:
  Texts();

  // `files` is a JSON list of the language's files. The name must outlive this.
  void choose(std::string_view language, std::string_view files);
  // "en" or "zh".
  [[nodiscard]] std::string_view language() const { return language_; }

  // An id that the language lacks is shown as itself.
  [[nodiscard]] std::string get(std::string_view id, const MessageArgs& args = {}) const;
  // The language's "message.<code>", or else the message's English text.
  [[nodiscard]] std::string get(const Message& message) const;

 private:
  std::string_view language_;
  std::map<std::string, std::string, std::less<>> patterns_;  // such as "{used} of {size}", by id
};

}  // namespace loopnest::inline app
