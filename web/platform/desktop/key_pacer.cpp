#include "platform/desktop/key_pacer.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <vector>

namespace loopnest::inline platform {
namespace {

// One for an edit to show, and one for the focus to follow.
constexpr int frames_to_settle = 2;

bool is_key_press(const ImGuiInputEvent& event) {
  if (event.Type != ImGuiInputEventType_Key) return false;
  const ImGuiInputEventKey& key = event.Key;  // NOLINT(cppcoreguidelines-pro-type-union-access): ImGui's own
  return key.Down && (key.Key & ImGuiMod_Mask_) == 0 && !ImGui::IsLRModKey(key.Key);
}

}  // namespace

void KeyPacer::new_frame() {
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  ImGuiInputEvent* end = std::ranges::find_if(queue, is_key_press);
  // Releases go through while the page settles, or the key would seem held, and repeat.
  const bool press = end != queue.end() && settling_ == 0;
  if (press) ++end;
  const std::vector<ImGuiInputEvent> later(end, queue.end());
  queue.shrink(static_cast<int>(end - queue.begin()));
  ImGui::NewFrame();
  settling_ = press && queue.empty() ? frames_to_settle : std::max(0, settling_ - 1);
  for (const ImGuiInputEvent& event : later) queue.push_back(event);
}

}  // namespace loopnest::inline platform
