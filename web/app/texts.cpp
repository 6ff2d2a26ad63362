#include "app/texts.hpp"

#include "api/field.hpp"

namespace loopnest {

Texts::Texts(std::string_view json) {
  const Json files = parse_json(json);
  for (const Field& file : Field(files).items()) {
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
