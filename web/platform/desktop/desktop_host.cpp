#include "platform/desktop/desktop_host.hpp"

#include <imgui.h>

#include <cstdlib>

#include "platform/desktop/files.hpp"

namespace loopnest::inline platform {

std::vector<Reply> DesktopHost::take_replies() {
  std::vector<Reply> replies = workers_.take_replies();
  heard_ = heard_ || !replies.empty();
  return replies;
}

void DesktopHost::copy_text(const std::string& text) { ImGui::SetClipboardText(text.c_str()); }

// POSIX's order of precedence.
std::string DesktopHost::language() const {
  for (const char* const name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const char* const value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return "en";
}

Ticket DesktopHost::fetch(const std::string& path) {
  return workers_.answer(read_file(folder_ / path).value_or(unavailable_file(path)));
}

void DesktopHost::save_picture(const std::string& name, const Pixels& pixels) { prompt_.save(name, png_bytes(pixels)); }

}  // namespace loopnest::inline platform
