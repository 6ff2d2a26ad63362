#include "platform/browser/input.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cfloat>

namespace loopnest::inline platform {

void move_pointer(float x, float y, bool touch) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io.AddMousePosEvent(x, y);
}

void remove_pointer() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }

void press_pointer(bool down) { ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down); }

// ImGui would judge by the times of its frames, which a busy page draws late.
void count_click(bool second) {
  ImGuiIO& io = ImGui::GetIO();
  io.MouseDoubleClickTime = second ? FLT_MAX : 0;
  io.MouseDoubleClickMaxDist = 1000;
}

// ImGui's own wheel moves five lines at a time, and so cannot follow a finger or a trackpad.
bool scroll_at(float x, float y, float pixels) {
  ImGuiWindow* window = nullptr;
  ImGui::FindHoveredWindowEx({x, y}, true, &window, nullptr);
  while (window != nullptr) {
    const float from = window->ScrollTarget.y < FLT_MAX ? window->ScrollTarget.y : window->Scroll.y;
    const float to = std::clamp(from + pixels, 0.0F, window->ScrollMax.y);
    if (to != from && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0) {
      ImGui::SetScrollY(window, to);
      return true;
    }
    window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr;
  }
  return false;
}

void press_escape() {
  for (const bool down : {true, false}) ImGui::GetIO().AddKeyEvent(ImGuiKey_Escape, down);
}

void press_undo(bool redo) {
  for (const bool down : {true, false}) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, down);
    ImGui::GetIO().AddKeyEvent(redo ? ImGuiKey_Y : ImGuiKey_Z, down);
  }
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

}  // namespace loopnest::inline platform
