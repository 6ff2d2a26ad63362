#include "ui/kit/ui.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <cmath>
#include <utility>

namespace loopnest::inline ui {

void Ui::frame(const std::function<void(const Box&)>& body) {
  const ImGuiIO& io = ImGui::GetIO();
  seconds_ = ImGui::GetTime();
  display_ = {0, 0, io.DisplaySize.x, io.DisplaySize.y};
  clip_ = display_;
  take_actions();
  read_pointer();
  read_keys();
  wants_frame_ = !due_.empty();

  draw = {};
  flushed_ = 0;
  content_height_ = 0;
  overflowing_.clear();
  elements_.clear();
  explanation_title_.clear();
  explanation_.clear();
  popup_drawn_ = false;
  // ImGui tells a font the pixel ratio only when it is pushed.
  for (const Face face : {Face::sans, Face::bold, Face::mono}) {
    ImGui::PushFont(imgui_font(face), 0);
    ImGui::PopFont();
  }

  begin_window("page", display_);
  draw.fill(display_, theme.page);
  body(display_);
  flush();
  ImGui::End();
  draw_explanation();

  // A field may vanish while it is typed in.
  if (!contains(elements_, typing.field, &Element::id)) typing.field.clear();
  typing.unreported.clear();
  if (!popup_drawn_ && !popup_fresh_) popup_.clear();
  if (next_lit_ != lit_) request_frame();
  lit_ = std::exchange(next_lit_, {});
}

void Ui::flush() {
  render(*ImGui::GetWindowDrawList(), draw.shapes().subspan(flushed_));
  flushed_ = draw.shapes().size();
}

std::string Ui::text(std::string_view id, const MessageArgs& args) const { return texts_->get(id, args); }

std::string Ui::text(const Message& message) const { return texts_->get(message); }

void Ui::record(Element element) {
  element.parent = parent_;
  element.visible = element.role == Role::group ? element.box.y < bottom(clip_) && bottom(element.box) > clip_.y
                                                : covers(clip_, centre(element.box));
  elements_.push_back(std::move(element));
}

bool Ui::refusal_in_group() const {
  return std::ranges::any_of(elements_, [&](const Element& element) {
    return element.parent == parent_ && typing.refusals.contains(element.id);
  });
}

void Ui::group(Element element, const std::function<void()>& body) {
  std::string outer = element.id;
  element.role = Role::group;
  record(std::move(element));
  std::swap(parent_, outer);
  body();
  parent_ = outer;
}

void Ui::problem_controls(const std::function<void()>& body) {
  const std::size_t first = elements_.size();
  const bool outer = std::exchange(disabling_, locked);
  body();
  disabling_ = outer;
  if (!locked || outer) return;
  for (const Element& element : std::span(elements_).subspan(first)) {
    if (!element.disabled) continue;
    veil(element.box);
    if (!pointing(element.box)) continue;
    ImGui::SetMouseCursor(ImGuiMouseCursor_NotAllowed);
    explain(text("locked"), element.hint);
  }
}

void Ui::veil(const Box& box) { draw.fill(box, faded(theme.card, 0.45F), 5); }

bool Ui::pointing(const Box& box, const Spot& spot) {
  if (!covers(box, pointer_) || !covers(clip_, pointer_) || in_popup_ == popup_.empty()) return false;
  if (spot != Spot{}) next_lit_ = spot;
  return true;
}

Colour Ui::tensor_colour(const Workload& workload, TensorId tensor) const {
  const Colour colour = theme.tensor(workload, tensor);
  return lit_.tensor.value_or(tensor) == tensor ? colour : mixed(colour, theme.card, 0.72F);
}

void Ui::explain(std::string title, std::string body) {
  explanation_title_ = std::move(title);
  explanation_ = std::move(body);
}

void Ui::draw_explanation() {
  if (explanation_title_.empty() && explanation_.empty()) return;
  if (ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return;
  constexpr float pad = 11;
  const float most = std::min(explanation_.size() > 300 ? 420.0F : 330.0F, display_.width - 16) - 2 * pad;
  const std::vector<std::string_view> title = wrap(explanation_title_, font::small_strong, most);
  const std::vector<std::string_view> body = wrap(explanation_, font::small, most);
  const float width = std::max(widest(title, font::small_strong), widest(body, font::small));
  const float pitch = line_height(font::small);

  Box box{0, pointer_.y + 20, std::ceil(width) + 2 * pad, pitch * static_cast<float>(title.size() + body.size()) + 16};
  box.x = std::max(8.0F, std::min(pointer_.x + 10, display_.width - 8 - box.width));
  // A finger hides what is below it.
  const bool above = touch_ || bottom(box) > display_.height - 8;
  if (above && pointer_.y - box.height > 24) box.y = pointer_.y - box.height - 16;
  box.y = std::max(8.0F, std::min(box.y, display_.height - 8 - box.height));

  begin_window("explanation", display_, ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoInputs);
  draw.fill(box, theme.ink, 7);
  Column lines{box.x + pad, box.y + 8, box.width - 2 * pad};
  for (const std::string_view line : title) draw.text(lines.take(pitch), line, font::small_strong, theme.card);
  for (const std::string_view line : body) draw.text(lines.take(pitch), line, font::small, theme.card);
  record({.id = "explanation", .label = explanation_title_, .value = explanation_, .box = box});
  flush();
  ImGui::End();
}

float Ui::recalled(const std::string& key) const {
  const auto found = remembered_.find(key);
  return found == remembered_.end() ? 0 : found->second;
}

void Ui::remember(const std::string& key, float value) {
  if (std::abs(recalled(key) - value) < 0.25F) return;
  remembered_[key] = value;
  request_frame();
}

}  // namespace loopnest::inline ui
