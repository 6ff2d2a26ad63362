#include "platform/browser/graphics.hpp"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

namespace loopnest {

bool Graphics::start(const std::string& canvas_selector) {
  if (context_ == 0) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = false;
    attributes.depth = false;
    attributes.antialias = false;  // ImGui smooths its own edges
    attributes.enableExtensionsByDefault = false;
    attributes.powerPreference = EM_WEBGL_POWER_PREFERENCE_LOW_POWER;
    context_ = emscripten_webgl_create_context(canvas_selector.c_str(), &attributes);
  }
  if (context_ == 0) return false;
  emscripten_webgl_make_context_current(context_);
  running_ = ImGui_ImplOpenGL3_Init("#version 300 es");
  return running_;
}

// This marks the font texture destroyed, so that ImGui asks the next renderer to create it.
void Graphics::stop() {
  if (running_) ImGui_ImplOpenGL3_Shutdown();
  running_ = false;
}

void Graphics::begin_frame() const {
  // Without this promise ImGui would want every glyph baked in advance, also when nothing is drawn.
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  if (running_ && !emscripten_is_webgl_context_lost(context_)) ImGui_ImplOpenGL3_NewFrame();
}

void Graphics::draw() const {
  if (!running_ || emscripten_is_webgl_context_lost(context_)) return;
  const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace loopnest
