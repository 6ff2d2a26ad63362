#include "app/texts.hpp"

#include "api/field.hpp"
#include "app/embedded.hpp"

namespace loopnest {

Texts::Texts() { choose("en", embedded::english()); }

void Texts::choose(std::string_view language, std::string_view files) {
  if (language == language_) return;
  const Json list = parse_json(files);
  language_ = language;
  patterns_.clear();
  for (const Field& file : Field(list).items()) {
    for (const auto& [id, pattern] : file.members()) patterns_[id] = pattern.text();
  }
}

std::string Texts::get(std::string_view id, const MessageArgs& args) const {
  const auto found = patterns_.find(id);
  return found == patterns_.end() ? std::string(id) : fill_in(found->second, args);
}

std::string Texts::get(const Message& message) const {
  const auto found = patterns_.find("message." + message.code);
  return found == patterns_.end() ? message.text : fill_in(found->second, message.args);
}

}  // namespace loopnest
