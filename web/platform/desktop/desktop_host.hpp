// The host in a window: threads for the searches, the clipboard, and files on this computer.
#pragma once

#include <GLFW/glfw3.h>
#include <imgui.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <utility>

#include "platform/desktop/file_prompt.hpp"
#include "platform/desktop/files.hpp"
#include "platform/desktop/workers.hpp"

namespace loopnest::inline platform {

class DesktopHost final : public Host {
 public:
  // `folder` holds the program and what lies beside it.
  explicit DesktopHost(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Ticket submit(std::string request, int priority) override { return workers_.submit(std::move(request), priority); }
  void cancel(Ticket ticket) override { workers_.cancel(ticket); }
  std::vector<Reply> take_replies() override {
    std::vector<Reply> replies = workers_.take_replies();
    heard_ = heard_ || !replies.empty();
    return replies;
  }

  // A window has no address bar, and knows no site: its link goes after any explorer's address, or to this program.
  void show_link(const std::string& /*fragment*/) override {}
  [[nodiscard]] std::string link_to(const std::string& fragment) const override { return "index.html#" + fragment; }
  void open_page(const std::string& fragment) override { page_ = fragment; }
  void copy_text(const std::string& text) override { ImGui::SetClipboardText(text.c_str()); }
  [[nodiscard]] bool prefers_dark() const override { return false; }
  // POSIX's order of precedence.
  [[nodiscard]] std::string language() const override {
    for (const char* const name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
      const char* const value = std::getenv(name);
      if (value != nullptr && *value != '\0') return value;
    }
    return "en";
  }

  Ticket fetch(const std::string& path) override {
    const std::optional<File> file = read_file(folder_ / path);
    return workers_.answer(file ? file->bytes : unavailable_file(path));
  }
  void save_file(const std::string& name, const std::string& bytes) override { prompt_.save(name, bytes); }
  void save_picture(const std::string& name, const Pixels& pixels) override { prompt_.save(name, png_bytes(pixels)); }
  void choose_file() override { prompt_.open(); }

  FilePrompt& prompt() { return prompt_; }
  // Whether a reply was taken, and which page was asked for, since the last call.
  bool take_heard() { return std::exchange(heard_, false); }
  std::optional<std::string> take_page() { return std::exchange(page_, {}); }

 private:
  std::filesystem::path folder_;
  Workers workers_{std::clamp(std::thread::hardware_concurrency(), 3U, 9U) - 1, &glfwPostEmptyEvent};
  FilePrompt prompt_;
  std::optional<std::string> page_;
  bool heard_ = false;
};

}  // namespace loopnest::inline platform
