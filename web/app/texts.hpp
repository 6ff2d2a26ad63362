// Every word on the page, by id. A language is one folder in web/content.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "model/message.hpp"

namespace loopnest {

class Texts {
 public:
  // A JSON list of objects, one a file, from ids to patterns such as "{used} of {size}".
  explicit Texts(std::string_view json);

  // An id that the language lacks is shown as itself.
  [[nodiscard]] std::string get(std::string_view id, const MessageArgs& args = {}) const;
  // The language's "message.<code>", or else the message's English text.
  [[nodiscard]] std::string get(const Message& message) const;

 private:
  std::map<std::string, std::string, std::less<>> patterns_;
};

}  // namespace loopnest
