#include "platform/desktop/frames.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <vector>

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

}  // namespace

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

}  // namespace loopnest::inline platform
