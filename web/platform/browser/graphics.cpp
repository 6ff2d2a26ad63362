#include "platform/browser/graphics.hpp"

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace loopnest::inline platform {
namespace {

std::string picture_bytes(const ImDrawData& frame) {
  std::string bytes;
  const auto append = [&](const auto* items, int count) {
    bytes.append(reinterpret_cast<const char*>(items), sizeof(*items) * static_cast<std::size_t>(count));
  };
  append(&frame.DisplaySize, 1);
  append(&frame.FramebufferScale, 1);
  for (const ImDrawList* list : frame.CmdLists) {
    append(list->VtxBuffer.Data, list->VtxBuffer.Size);
    append(list->IdxBuffer.Data, list->IdxBuffer.Size);
    append(list->CmdBuffer.Data, list->CmdBuffer.Size);
  }
  return bytes;
}

bool texture_changed(const ImTextureData* texture) { return texture->Status != ImTextureStatus_OK; }

}  // namespace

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

void Graphics::draw() {
  if (!running_ || emscripten_is_webgl_context_lost(context_)) return;
  ImDrawData& frame = *ImGui::GetDrawData();
  std::string bytes = picture_bytes(frame);
  if (bytes == drawn_ && std::ranges::none_of(*frame.Textures, texture_changed)) return;
  drawn_ = std::move(bytes);
  const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(&frame);
}

}  // namespace loopnest::inline platform
