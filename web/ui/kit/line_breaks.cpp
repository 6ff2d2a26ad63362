#include "ui/kit/line_breaks.hpp"

#include "base/names.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::string_view closing = "，。、；：？！）】》”’…×%,.;:?!)]";
constexpr std::string_view opening = "（【《“‘([";

// From U+3000 on, which UTF-8 starts with these bytes.
bool is_chinese(std::string_view character) { return static_cast<unsigned char>(character.front()) >= 0xE3U; }

bool among(std::string_view character, std::string_view set) { return set.find(character) != std::string_view::npos; }

}  // namespace

bool may_break_at(std::string_view text, std::size_t at) {
  if (at >= text.size() || text[at] == ' ') return true;
  if (at == 0 || continues_character(text[at])) return false;
  std::size_t start = at - 1;
  while (start > 0 && continues_character(text[start])) --start;
  std::size_t end = at + 1;
  while (end < text.size() && continues_character(text[end])) ++end;
  const std::string_view before = text.substr(start, at - start);
  const std::string_view after = text.substr(at, end - at);
  return (is_chinese(before) || is_chinese(after)) && !among(after, closing) && !among(before, opening);
}

}  // namespace loopnest::inline ui
