// loopnest-desktop: the explorer in a window.
#include <imgui.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "api/codec.hpp"
#include "platform/desktop/window.hpp"
#include "platform/desktop/workers.hpp"
#include "ui/explorer.hpp"

namespace loopnest {
namespace {

constexpr std::string_view usage =
    "Usage: loopnest-desktop [LINK | FILE]\n"
    "Opens the explorer in a window, at a link from the page or a saved JSON file.\n";

class DesktopHost final : public Host {
 public:
  Ticket submit(std::string request, int priority) override { return workers_.submit(std::move(request), priority); }
  void cancel(Ticket ticket) override { workers_.cancel(ticket); }
  std::vector<Reply> take_replies() override {
    std::vector<Reply> replies = workers_.take_replies();
    heard_ = heard_ || !replies.empty();
    return replies;
  }

  // A window has no address bar, and knows no site: its link goes after any explorer's address, or to this program.
  void show_link(const std::string& /*fragment*/) override {}
  [[nodiscard]] std::string link_to(const std::string& fragment) const override { return "#" + fragment; }
  void copy_text(const std::string& text) override { ImGui::SetClipboardText(text.c_str()); }
  [[nodiscard]] bool prefers_dark() const override { return false; }

  // Whether a reply was taken since the last call.
  bool take_heard() { return std::exchange(heard_, false); }

 private:
  Workers workers_{std::clamp(std::thread::hardware_concurrency(), 3U, 9U) - 1, &DesktopWindow::wake};
  bool heard_ = false;
};

std::string read_saved(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) {
    throw std::runtime_error("cannot read " + path + ". Give a saved file, or a link with its # part in quotes.");
  }
  // One byte past the limit is enough for the parser to refuse it.
  std::string text(max_json_bytes + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

void open(Explorer& explorer, const std::string& link_or_path) {
  const std::size_t hash = link_or_path.find('#');
  std::error_code too_long_for_a_path;
  if (hash != std::string::npos && !std::filesystem::exists(link_or_path, too_long_for_a_path)) {
    explorer.open_link(link_or_path.substr(hash + 1));
    return;
  }
  const std::string refusal = explorer.set_state(read_saved(link_or_path));
  if (refusal.empty()) return;
  const Json error = parse_json(refusal);
  throw std::runtime_error(link_or_path + ": " + Field(error)["error"]["message"].text());
}

void show(const std::vector<std::string>& arguments) {
  DesktopWindow window;
  DesktopHost host;
  Explorer explorer(host);
  if (!arguments.empty()) open(explorer, arguments.front());
  window.set_title(explorer.text("app.title"));
  window.run([&] {
    explorer.frame();
    return host.take_heard() || explorer.animating();
  });
}

}  // namespace
}  // namespace loopnest

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() > 1 || (arguments.size() == 1 && arguments.front().starts_with('-'))) {
    const bool asked = arguments.front() == "--help" || arguments.front() == "-h";
    (asked ? std::cout : std::cerr) << loopnest::usage;
    return asked ? 0 : 2;
  }
  try {
    loopnest::show(arguments);
  } catch (const std::exception& error) {
    std::cerr << "loopnest-desktop: " << error.what() << '\n';
    return 2;
  }
}
