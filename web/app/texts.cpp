#include "app/texts.hpp"

#include <algorithm>

#include "app/embedded.hpp"
#include "document/field.hpp"
#include "formats/reading.hpp"

namespace loopnest::inline app {
namespace {

bool counts_one(const MessageArgs& args) {
  return std::ranges::any_of(args,
                             [](const auto& arg) { return arg.first == "count" && fill_in("{count}", {arg}) == "1"; });
}

// "DRAM.words_per_cycle", "cube_dtype_factor.fp8" or "l0c_bytes".
std::string field_name(const Texts& texts, const std::string& field) {
  const auto has = [&](const std::string& id) { return texts.get(id) != id; };
  const std::size_t dot = field.rfind('.');
  const std::string first = field.substr(0, dot);
  const std::string last = field.substr(dot + 1);
  if (has("field." + last)) return texts.get("field." + last, {{"of", first}});
  if (has("field." + first)) return texts.get("field." + first, {{"of", last}});
  return has("chip.field." + field) ? texts.get("chip.field." + field) : field;
}

}  // namespace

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
  auto found = counts_one(args) ? patterns_.find(std::string(id) + ".one") : patterns_.end();
  if (found == patterns_.end()) found = patterns_.find(id);
  return found == patterns_.end() ? std::string(id) : fill_in(found->second, args);
}

std::string Texts::get(const Message& message) const {
  const auto found = patterns_.find("message." + message.code);
  std::string text = found == patterns_.end() ? message.text : fill_in(found->second, message.args);
  // The core names things as a request does, and the page has its own names for them.
  const bool of_machine = message.code.starts_with("arch_") || message.code.starts_with("chip_field");
  for (const auto& [name, value] : message.args) {
    const auto* const raw = std::get_if<std::string>(&value);
    const std::size_t at = raw == nullptr ? std::string::npos : text.find(*raw);
    if (at == std::string::npos) continue;
    if (of_machine && (name == "field" || name == "other")) text.replace(at, raw->size(), field_name(*this, *raw));
    if (name == "file" && *raw == unnamed_file) text.replace(at, raw->size(), get("file.pasted"));
  }
  return text;
}

}  // namespace loopnest::inline app
