// Windows, scrolling and pop-ups.

#include <imgui.h>

#include <cmath>
#include <utility>

#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float scroll_bar_width = 8;

}  // namespace

void begin_window(const char* name, const Box& box, int imgui_flags) {
  ImGui::SetNextWindowPos({box.x, box.y});
  ImGui::SetNextWindowSize({box.width, box.height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(name, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoNav |
                   imgui_flags);
  ImGui::PopStyleVar(2);
}

void Ui::scroll_area(const std::string& id, const Box& box, const Body& body) {
  flush();
  ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, scroll_bar_width);
  ImGui::PushStyleColor(ImGuiCol_ScrollbarBg, 0);
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrab, imgui_colour(faded(theme.muted, 0.35F)));
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrabHovered, imgui_colour(theme.muted));
  ImGui::PushStyleColor(ImGuiCol_ScrollbarGrabActive, imgui_colour(theme.muted));
  ImGui::SetCursorScreenPos({box.x, box.y});
  ImGui::SetNextWindowContentSize({1, std::max(1.0F, std::floor(recalled(id)))});
  if (remembered_.erase(id + ".rewind") > 0) ImGui::SetNextWindowScroll({0, 0});
  ImGui::BeginChild(id.c_str(), {std::max(1.0F, box.width), std::max(1.0F, box.height)}, 0,
                    ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleColor(4);
  ImGui::PopStyleVar();

  const float offset = ImGui::GetScrollY();
  // What was tapped has moved away.
  if (touch_ && offset != recalled(id + ".offset")) pointer_ = nowhere;
  remember(id + ".offset", offset);

  const Box outer = std::exchange(clip_, box);
  const std::optional<Box> outer_reveal = std::exchange(reveal_, std::nullopt);
  const float top = box.y - offset;
  Column column{box.x, top, box.width, top + box.height};
  body(column);
  remember(id, column.y - top);
  if (outer == display_ && !in_popup_) {
    content_height_ = std::max(content_height_, std::ceil(column.y - top + (display_.height - box.height)));
  }
  // Less than this is only a margin.
  if (!in_popup_ && column.y > bottom(box) + 24) overflowing_ = id;
  if (remembered_.erase(id + ".down") > 0) {
    ImGui::SetScrollY(offset + 0.85F * box.height);
    request_frame();
  }
  if (reveal_) {
    const Box wanted = inset(*reveal_, 0, -12);
    ImGui::SetScrollY(offset + std::max(0.0F, bottom(wanted) - bottom(box)) + std::min(0.0F, wanted.y - box.y));
    request_frame();
  }
  flush();
  ImGui::EndChild();
  clip_ = outer;
  reveal_ = outer_reveal;
}

void Ui::toggle_popup(const std::string& id) {
  popup_fresh_ = popup_ != id;
  popup_ = popup_fresh_ ? id : "";
  request_frame();
}

void Ui::close_popup() {
  if (popup_.empty()) return;
  focus_ = std::exchange(popup_, {});
  if (touch_) pointer_ = nowhere;
  request_frame();
}

void Ui::popup(const std::string& id, const std::string& label, const Box& anchor, float width, const Body& body) {
  if (popup_ != id) return;
  constexpr float margin = 8;
  constexpr float pad = 6;
  const std::string area = id + ".popup";
  Box box{0, 0, std::min(width, display_.width - 2 * margin),
          std::clamp(recalled(area), 1.0F, std::max(1.0F, display_.height - 2 * margin - 2 * pad)) + 2 * pad};
  box.x = std::max(margin, std::min(anchor.x, display_.width - margin - box.width));
  box.y = std::max(margin, std::min(bottom(anchor) + 4, display_.height - margin - box.height));

  flush();
  // It covers the display, so that a press outside it reaches nothing else.
  ImGui::SetNextWindowFocus();
  begin_window("popup", display_);
  const bool fresh = std::exchange(popup_fresh_, false);
  const ImVec2 pressed_at = ImGui::GetIO().MouseClickedPos[0];
  const bool dismissed = !fresh && !second_click_ && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                         !covers(box, {pressed_at.x, pressed_at.y});
  for (const float spread : {9.0F, 6.0F, 3.0F, 1.0F}) {
    draw.fill(inset({box.x, box.y + 4, box.width, box.height}, -spread, -spread), {0, 0.03F}, 10 + spread);
  }
  draw.fill(box, theme.card, 10);
  draw.outline(box, theme.border, 10);
  in_popup_ = true;
  group({.id = area, .label = label, .box = box}, [&] {
    scroll_area(area, inset(box, 1, pad), [&](Column& column) {
      column.x += pad;
      column.width -= 2 * pad;
      body(column);
    });
  });
  in_popup_ = false;
  popup_drawn_ = true;
  ImGui::End();
  if (dismissed) close_popup();
}

}  // namespace loopnest::inline ui
