#include "platform/browser/input.hpp"

#include <imgui.h>

#include <cfloat>

namespace loopnest {

constexpr float wheel_step = 80;  // the pixels that a scroll area moves for one notch

void move_pointer(float x, float y, bool touch) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io.AddMousePosEvent(x, y);
}

void remove_pointer() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }

void press_pointer(bool down) { ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down); }

void turn_wheel(float pixels) { ImGui::GetIO().AddMouseWheelEvent(0, -pixels / wheel_step); }

bool press_key(const std::string& key) {
  ImGuiKey code = ImGuiKey_None;
  if (key == "escape") code = ImGuiKey_Escape;
  if (key == "pageup") code = ImGuiKey_PageUp;
  if (key == "pagedown") code = ImGuiKey_PageDown;
  if (code == ImGuiKey_None) return false;
  for (const bool down : {true, false}) ImGui::GetIO().AddKeyEvent(code, down);
  return true;
}

std::string cursor_name() {
  switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_Hand:
      return "pointer";
    case ImGuiMouseCursor_TextInput:
      return "text";
    case ImGuiMouseCursor_ResizeEW:
      return "ew-resize";
    case ImGuiMouseCursor_NotAllowed:
      return "not-allowed";
    default:
      return "default";
  }
}

}  // namespace loopnest
