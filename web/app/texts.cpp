#include "app/texts.hpp"

#include <algorithm>
#include <array>

#include "api/field.hpp"
#include "app/embedded.hpp"
#include "model/names.hpp"

namespace loopnest {
namespace {

struct Language {
  std::string_view tag;
  std::string_view (*files)();  // a JSON list of objects, one a file
};

constexpr std::array<Language, 2> languages{{{"en", embedded::english}, {"zh", embedded::chinese}}};

}  // namespace

Texts::Texts() { choose(languages.front().tag); }

void Texts::choose(std::string_view tag) {
  const auto known = std::ranges::find(languages, lower(tag.substr(0, tag.find_first_of("-_."))), &Language::tag);
  const Language& chosen = known == languages.end() ? languages.front() : *known;
  if (chosen.tag == language_) return;
  language_ = chosen.tag;
  patterns_.clear();
  const Json files = parse_json(chosen.files());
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
