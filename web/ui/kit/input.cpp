// The pointer and the focus. Keys become the same Actions that the HTML mirror sends, so a control obeys one thing.
#include <imgui.h>

#include <cmath>
#include <cstdlib>
#include <set>
#include <utility>

#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float finger_slip = 10;

bool operable(const Element& element) { return element.role >= Role::button && !element.disabled; }

bool pressed(ImGuiKey key, bool repeats = true) { return ImGui::IsKeyPressed(key, repeats); }

}  // namespace

// Text that was entered reaches the State in the next frame, so what follows it waits, or it would use the old value.
void Ui::take_actions() {
  const auto entered = std::ranges::find(actions_, Action::Kind::set_text, &Action::kind);
  const auto waiting = std::find_if(entered, actions_.end(), [](const Action& action) {
    return action.kind == Action::Kind::press || action.kind == Action::Kind::increase ||
           action.kind == Action::Kind::decrease;
  });
  due_.assign(actions_.begin(), waiting);
  actions_.erase(actions_.begin(), waiting);
}

void Ui::read_pointer() {
  const ImGuiIO& io = ImGui::GetIO();
  touch_ = io.MouseSource == ImGuiMouseSource_TouchScreen;
  if (io.MouseClicked[0]) {
    second_click_ = io.MouseClickedCount[0] > 1;
    clicked_before_ = std::exchange(clicked_, {});
    tapped_before_ = pointer_;
  }
  // A finger goes on pointing at what it last tapped.
  if (ImGui::IsMousePosValid() && (!touch_ || io.MouseDown[0])) {
    pointer_ = {io.MousePos.x, io.MousePos.y};
  } else if (!touch_) {
    pointer_ = nowhere;
  }
  if (io.MouseClicked[0]) focus_ring_ = false;
  const auto focused = std::ranges::find(elements_, focus_, &Element::id);
  if (focused != elements_.end() && io.MouseClicked[0] && !covers(focused->box, pointer_)) focus_.clear();
}

void Ui::focus_on(const std::string& id) {
  if (id == focus_) return;
  focus_ = id;
  focus_ring_ = true;
  reveal_focus_ = true;
}

// In an open pop-up, or else among the choices that go with this one, or else among all controls.
void Ui::move_focus(int step, const Element* among) {
  const bool choosing = among != nullptr && (among->role == Role::option || among->role == Role::tab);
  std::vector<std::string> order;
  std::set<std::string> in_popup{popup_ + ".popup"};
  for (const Element& element : elements_) {
    if (in_popup.contains(element.parent)) in_popup.insert(element.id);
    const bool fellow = !choosing || (element.role == among->role && element.parent == among->parent);
    if (operable(element) && (popup_.empty() ? fellow : in_popup.contains(element.id))) order.push_back(element.id);
  }
  if (order.empty()) return;
  if (step < 0) std::ranges::reverse(order);
  auto next = std::ranges::find(order, focus_);
  if (next != order.end()) ++next;
  focus_on(next == order.end() ? order.front() : *next);
}

void Ui::read_keys() {
  for (const Action& action : due_) {
    if (action.kind == Action::Kind::focus) focus_on(action.id);
    if (action.kind != Action::Kind::next && action.kind != Action::Kind::previous) continue;
    const Element* const from = item_with(elements_, action.id, &Element::id);
    if (from != nullptr) move_focus(action.kind == Action::Kind::next ? 1 : -1, from);
  }
  escaped_ = pressed(ImGuiKey_Escape, false) && popup_.empty() && typing.field.empty();
  if (pressed(ImGuiKey_Escape, false)) close_popup();
  if (pressed(ImGuiKey_Tab)) move_focus(ImGui::GetIO().KeyShift ? -1 : 1);

  const auto focused = std::ranges::find(elements_, focus_, &Element::id);
  if (focused == elements_.end() || focused->role == Role::text_area) return;
  const bool in_field = focused->role == Role::field;
  const bool up = pressed(ImGuiKey_UpArrow);
  const bool down = pressed(ImGuiKey_DownArrow);
  const bool forwards = !in_field && pressed(ImGuiKey_RightArrow);
  const bool backwards = !in_field && pressed(ImGuiKey_LeftArrow);
  if (in_field || focused->role == Role::slider) {
    if (up || forwards) due_.push_back({focus_, Action::Kind::increase});
    if (down || backwards) due_.push_back({focus_, Action::Kind::decrease});
  } else if (pressed(ImGuiKey_Enter, focused->repeats) || pressed(ImGuiKey_KeypadEnter, focused->repeats) ||
             pressed(ImGuiKey_Space, focused->repeats)) {
    due_.push_back({focus_, Action::Kind::press});
  } else if (up || down || forwards || backwards) {
    move_focus(down || forwards ? 1 : -1, &*focused);
  }
}

void Ui::obey(const std::string& id, Response& response) {
  for (const Action& action : due_) {
    if (action.id != id) continue;
    if (action.kind == Action::Kind::press) response.pressed = true;
    if (action.kind == Action::Kind::increase) ++response.steps;
    if (action.kind == Action::Kind::decrease) --response.steps;
    if (action.kind == Action::Kind::set_text) response.text = action.text;
    if (action.kind == Action::Kind::scroll) response.scroll = std::strtof(action.text.c_str(), nullptr);
  }
}

void Ui::feel_pointer(const Element& element, Response& response) {
  const Box& box = element.box;
  ImGui::SetCursorScreenPos({box.x, box.y});
  ImGui::PushID(element.id.c_str());
  response.pressed = ImGui::InvisibleButton("control", {box.width, box.height});
  ImGui::PopID();
  response.held = ImGui::IsItemActive();
  response.hovered = ImGui::IsItemHovered() && (!touch_ || response.held);
  if (response.hovered) {
    ImGui::SetMouseCursor(takes_typing(element.role) ? ImGuiMouseCursor_TextInput : ImGuiMouseCursor_Hand);
  }
  if (!response.pressed && !response.held) return;
  if (response.pressed) request_frame();

  const bool again = element.id == clicked_before_;
  // What has appeared under a double click was not aimed at.
  if (second_click_ && !again) {
    response.pressed = response.held = false;
    return;
  }
  clicked_ = element.id;
  if (response.pressed || !takes_typing(element.role)) focus_ = element.id;
  if (touch_ && element.read_first) {
    // A mark may be thinner than a finger, and the second tap means the one that the first read.
    const bool same_place = distance(pointer_, tapped_before_) <= finger_slip;
    if (again && same_place) pointer_ = tapped_before_;
    response.pressed = response.pressed && again && (same_place || element.role != Role::slider);
    response.held = false;
  } else if (second_click_ && !element.repeats) {
    response.pressed = false;
  }
}

Response Ui::control(Element element) {
  Response response;
  const Box box = element.box;
  element.disabled = element.disabled || disabling_;
  // A field's text is edited by ImGui, which must then have the mouse.
  const bool being_typed_in = takes_typing(element.role) && focus_ == element.id;
  if (!element.disabled && !being_typed_in && box.width >= 1 && box.height >= 1) feel_pointer(element, response);
  if (!element.disabled) obey(element.id, response);

  response.focused = focus_ == element.id && !element.disabled;
  element.focused = response.focused;
  if (response.focused && std::exchange(reveal_focus_, false)) reveal_ = box;
  if (response.focused && focus_ring_ && !takes_typing(element.role)) {
    draw.outline(inset(box, -3, -3), theme.accent, 9, 2);
  }
  record(std::move(element));
  return response;
}

}  // namespace loopnest::inline ui
