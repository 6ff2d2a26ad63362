#include "platform/context.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include "platform/browser/system_font.hpp"

namespace loopnest {

Context::Context() {
  ImGuiIO& io = ImGui::GetIO(ImGui::CreateContext());
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  // A blinking cursor would need frames while nothing happens.
  io.ConfigInputTextCursorBlink = false;
#ifdef __EMSCRIPTEN__
  io.Fonts->UserData = system_font_loader();
#endif
}

Context::~Context() { ImGui::DestroyContext(); }

bool input_waiting() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

}  // namespace loopnest
