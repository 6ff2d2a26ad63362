// Hands ImGui the input that Emscripten's GLFW cannot carry. Positions are in CSS pixels.
#include <emscripten/bind.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cfloat>
#include <string>

namespace loopnest::inline platform {
namespace {

void point_with(bool finger) {
  ImGui::GetIO().AddMouseSourceEvent(finger ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
}

void remove_pointer() { ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX); }

// Whether the press that ImGui has yet to see follows another as part of a double click. ImGui would judge by the
// times of its frames, which a busy page draws late.
void count_click(bool second) {
  ImGuiIO& io = ImGui::GetIO();
  io.MouseDoubleClickTime = second ? FLT_MAX : 0;
  io.MouseDoubleClickMaxDist = 1000;
}

// Scrolls the innermost window under the point that can move that way, and says whether one could.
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

// A value of the CSS property.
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

}  // namespace

EMSCRIPTEN_BINDINGS(input) {
  emscripten::function("pointWith", &point_with);
  emscripten::function("removePointer", &remove_pointer);
  emscripten::function("countClick", &count_click);
  emscripten::function("scroll", &scroll_at);
  emscripten::function("pressEscape", &press_escape);
  emscripten::function("pressUndo", &press_undo);
  emscripten::function("cursor", &cursor_name);
}

}  // namespace loopnest::inline platform
