#include "app/markup.hpp"

namespace loopnest::inline app {

std::string escaped(std::string_view text) {
  std::string markup;
  for (const char byte : text) {
    if (std::string_view("&<>\"'\t\n\r").find(byte) != std::string_view::npos) {
      markup += "&#" + std::to_string(static_cast<int>(byte)) + ";";
    } else if (static_cast<unsigned char>(byte) < ' ') {
      markup += "\uFFFD";
    } else {
      markup += byte;
    }
    if (markup.ends_with("\xEF\xBF\xBE") || markup.ends_with("\xEF\xBF\xBF")) markup.back() = '\xBD';
  }
  return markup;
}

}  // namespace loopnest::inline app
