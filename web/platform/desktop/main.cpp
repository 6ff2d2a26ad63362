// loopnest-desktop: the explorer in a window.
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <vector>

#include "api/local_input.hpp"
#include "platform/desktop/desktop_host.hpp"
#include "platform/desktop/files.hpp"
#include "platform/window.hpp"
#include "ui/explorer.hpp"

namespace loopnest::inline platform {
namespace {

// ImGui needs a few frames to settle a layout or show a pop-up.
constexpr int frames_after_change = 3;
// One for an edit to show, and one for the focus to follow.
constexpr int frames_to_settle = 2;

bool is_key_press(const ImGuiInputEvent& event) {
  if (event.Type != ImGuiInputEventType_Key) return false;
  const ImGuiInputEventKey& key = event.Key;  // NOLINT(cppcoreguidelines-pro-type-union-access): ImGui's own
  return key.Down && (key.Key & ImGuiMod_Mask_) == 0 && !ImGui::IsLRModKey(key.Key);
}

// Left alone, ImGui takes all the keys that it can in a frame: a key together with the release of its Shift or Ctrl,
// which the key then lacks, or a Tab straight after the Enter that opens a menu, before the menu's controls exist.
// `settling` counts the frames until the page has caught up with the last key.
void new_frame_with_one_key(int& settling) {
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  ImGuiInputEvent* end = std::ranges::find_if(queue, is_key_press);
  // Releases go through while the page settles, or the key would seem held, and repeat.
  const bool press = end != queue.end() && settling == 0;
  if (press) ++end;
  const std::vector<ImGuiInputEvent> later(end, queue.end());
  queue.shrink(static_cast<int>(end - queue.begin()));
  ImGui::NewFrame();
  settling = press && queue.empty() ? frames_to_settle : std::max(0, settling - 1);
  for (const ImGuiInputEvent& event : later) queue.push_back(event);
}

// Draws until the window is closed, and sleeps while nothing happens. `frame` says whether something still moves.
void draw_frames(MainWindow& window, const std::function<bool()>& frame) {
  window.set_drawing(true);
  glfwSwapInterval(1);
  int settling = 0;
  int owed = frames_after_change;
  while (glfwWindowShouldClose(window.handle()) == GLFW_FALSE) {
    if (owed > 0) {
      glfwPollEvents();
    } else {
      glfwWaitEvents();
      owed = frames_after_change;
    }
    const bool had_input = input_waiting();
    window.begin_frame();
    new_frame_with_one_key(settling);
    const bool moving = frame();
    ImGui::Render();
    window.draw();
    owed = moving || had_input ? frames_after_change : owed - 1;
  }
}

constexpr std::string_view usage =
    "Usage: loopnest-desktop [LINK | FILE]\n"
    "Opens the explorer in a window, at a link from the page, a saved JSON file or a network's file.\n";

// Linux names the running program; elsewhere the command does.
std::filesystem::path program_folder(const std::string& command) {
  std::error_code not_linux;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", not_linux);
  return (not_linux ? std::filesystem::absolute(command) : program).parent_path();
}

void open(Explorer& explorer, const std::string& link_or_path) {
  if (names_link(link_or_path)) {
    explorer.open_link(link_or_path.substr(link_or_path.find('#') + 1));
    return;
  }
  const std::optional<File> file = read_file(link_or_path);
  if (!file) {
    throw std::runtime_error("cannot read " + link_or_path +
                             ". Give a saved file, or a link with its # part in quotes.");
  }
  const std::string refusal = explorer.open_files({*file});
  if (refusal.empty()) return;
  const Json error = parse_json(refusal);
  throw std::runtime_error(link_or_path + ": " + Field(error)["error"]["message"].text());
}

// Outside a field, Ctrl+V opens a scenario, a link or a network's file.
void read_paste(Explorer& explorer) {
  if (ImGui::GetIO().WantTextInput || !ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_V)) return;
  const char* const clipboard = ImGui::GetClipboardText();
  if (clipboard != nullptr) explorer.open_files({{"", clipboard}});
}

void show(const std::string& command, const std::vector<std::string>& arguments) {
  MainWindow window;
  window.open();
  DesktopHost host(program_folder(command));
  Explorer explorer(host);
  if (!arguments.empty()) open(explorer, arguments.front());
  std::string title;
  draw_frames(window, [&] {
    read_paste(explorer);
    for (const std::string& path : window.take_dropped()) host.prompt().open(path);
    explorer.frame([&](Ui& ui, const Box& display) { host.prompt().draw(ui, display); });
    if (const auto files = host.prompt().take_opened(); !files.empty()) explorer.open_files(files);
    if (const auto fragment = host.take_page()) explorer.open_link(*fragment);
    if (title != explorer.text("app.title")) {
      title = explorer.text("app.title");
      glfwSetWindowTitle(window.handle(), title.c_str());
    }
    return host.take_heard() || explorer.animating();
  });
}

}  // namespace
}  // namespace loopnest::inline platform

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() > 1 || (arguments.size() == 1 && arguments.front().starts_with('-'))) {
    const bool asked = arguments.front() == "--help" || arguments.front() == "-h";
    (asked ? std::cout : std::cerr) << loopnest::usage;
    return asked ? 0 : 2;
  }
  try {
    loopnest::show(argv[0], arguments);
  } catch (const std::exception& error) {
    std::cerr << "loopnest-desktop: " << error.what() << '\n';
    return 2;
  }
}
