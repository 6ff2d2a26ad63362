#include "ui/language.hpp"

#include "api/codec.hpp"
#include "app/embedded.hpp"
#include "base/names.hpp"
#include "ui/kit/type.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::string_view font_signature{"\0\1\0\0", 4};

// Anything else is the host's error, or a page that a server sends in place of a missing file.
std::string read_language_file(std::string_view bytes) {
  if (bytes.starts_with(font_signature)) return std::string(bytes);
  const Json json = parse_json(bytes);
  if (Field(json).is_object()) throw_if_error(Field(json));
  return std::string(bytes);
}

bool wants_chinese(App& app) {
  const std::string& chosen = app.state().view.language;
  const std::string tag = chosen.empty() ? app.host().language() : chosen;
  return lower(tag.substr(0, tag.find_first_of("-_."))) == "zh";
}

}  // namespace

bool follow_language(App& app, Texts& texts) {
  const bool chinese = wants_chinese(app);
  if (!chinese) texts.choose("en", embedded::english());
  // Without the system's fonts, a Chinese name in an English page needs ours.
  if (!chinese && has_system_fonts()) return true;

  const auto& words = app.answers().load("languages/zh.json", read_language_file);
  const auto& regular = app.answers().load("languages/zh-regular.ttf", read_language_file);
  const auto& bold = app.answers().load("languages/zh-bold.ttf", read_language_file);
  if (words.content && regular.content && bold.content) {
    load_chinese_fonts(*regular.content, *bold.content);
    if (chinese) texts.choose("zh", *words.content);
    return true;
  }
  if (!chinese) return true;
  for (const auto* const file : {&words, &regular, &bold}) {
    if (!file->error) continue;
    app.edit([](State& state) { state.view.language = "en"; });
    app.show_notice(*file->error);
    app.answers().retry_files();
    return true;
  }
  return false;
}

}  // namespace loopnest::inline ui
