#include "platform/context.hpp"

#include <imgui.h>
#include <imgui_internal.h>

namespace loopnest::inline platform {

Context::Context(ImFontLoader* fallback) {
  ImGuiIO& io = ImGui::GetIO(ImGui::CreateContext());
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  // A blinking cursor would need frames while nothing happens.
  io.ConfigInputTextCursorBlink = false;
  io.Fonts->UserData = fallback;
}

Context::~Context() { ImGui::DestroyContext(); }

bool input_waiting() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

}  // namespace loopnest::inline platform
