#include "ui/kit/fields.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/kit/widgets.hpp"

namespace loopnest {
namespace {

constexpr float text_padding = 7;
constexpr float thumb_radius = 7.5F;

// Lets ImGui edit the text, and says whether it was entered: a line by Enter, several lines by any change. In a browser
// an HTML input lies over this.
bool edit_text(Ui& ui, const Box& box, const std::string& id, const std::string& shown, Role role) {
  const bool several = role == Role::text_area;
  Typing& typing = ui.typing;
  ui.flush();
  ImGui::PushID(id.c_str());
  ImGuiContext& imgui = *ImGui::GetCurrentContext();
  const ImGuiID text_id = ImGui::GetID("##text");
  if (typing.field != id || typing.initial != shown) {
    typing.field = id;
    typing.initial = shown;
    typing.text = shown;
    if (ImGuiInputTextState* const state = ImGui::GetInputTextState(text_id)) state->ReloadUserBufAndSelectAll();
    imgui.InputTextDeactivatedState.ID = 0;
  }
  if (imgui.ActiveId == 0 && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    imgui.NavActivateId = text_id;
    imgui.NavActivateFlags = ImGuiActivateFlags_PreferInput;
  }
  ImGui::PushFont(imgui_font(font::code.face), text_height(font::code));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {text_padding, several ? text_padding : std::floor((box.height - ImGui::GetFontSize()) / 2)});
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_ScrollbarBg, 0);
  ImGui::PushStyleColor(ImGuiCol_NavCursor, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(ui.theme().ink));
  ImGui::PushStyleColor(ImGuiCol_InputTextCursor, imgui_colour(ui.theme().ink));
  ImGui::PushStyleColor(ImGuiCol_TextSelectedBg, imgui_colour(faded(ui.theme().accent, 0.3F)));
  ImGui::SetCursorScreenPos({box.x, box.y});
  ImGui::SetNextItemWidth(box.width);
  const bool entered = several
                           ? ImGui::InputTextMultiline("##text", &typing.text, {box.width, box.height})
                           : ImGui::InputText("##text", &typing.text,
                                              ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor(6);
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::PopID();
  return entered;
}

void draw_frame(Ui& ui, const Box& box, const Response& response, bool refused) {
  const Theme& theme = ui.theme();
  const Colour resting = response.hovered ? theme.muted : theme.border;
  const Colour edge = response.focused ? theme.accent : resting;
  ui.draw.fill(box, refused ? theme.danger_wash : theme.card, control_radius);
  ui.draw.outline(box, refused ? theme.danger : edge, control_radius, response.focused ? 2 : 1);
}

// As many lines as fit, from the first.
void draw_lines(Ui& ui, const Box& box, std::string_view text, Colour colour) {
  const float pitch = text_height(font::code);
  Column lines{box.x, box.y, box.width};
  while (!text.empty() && lines.y + pitch <= bottom(box)) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    ui.draw.text(lines.take(pitch), line, font::code, colour);
  }
}

// From 0 to 1, with the stops evenly spaced.
float position_of(std::span<const Count> stops, Count value) {
  if (value <= stops.front()) return 0;
  if (value >= stops.back()) return 1;
  const auto above = std::ranges::upper_bound(stops, value);
  const auto below = above - 1;
  const float part = static_cast<float>(value - *below) / static_cast<float>(*above - *below);
  return (static_cast<float>(below - stops.begin()) + part) / static_cast<float>(stops.size() - 1);
}

}  // namespace

int text_field(Ui& ui, const Box& box, const Input& field, const Accept& accept) {
  const Theme& theme = ui.theme();
  Typing& typing = ui.typing;
  std::erase_if(typing.refusals,
                [&](const auto& entry) { return entry.first == field.id && entry.second.value != field.value; });
  const bool refused = typing.refusals.contains(field.id);
  const std::string shown = refused ? typing.refusals[field.id].typed : field.value;
  const Response response = ui.control({.id = field.id,
                                        .role = Role::field,
                                        .label = field.label,
                                        .value = shown,
                                        .box = box,
                                        .invalid = refused,
                                        .hint = field.hint});
  if (response.hovered && !field.hint.empty()) ui.explain(field.label, field.hint);
  draw_frame(ui, box, response, refused);

  std::optional<std::string> entered = response.text;
  if (typing.field == field.id && !response.focused) {
    if (typing.text != typing.initial) entered = typing.text;
    typing.field.clear();
  }
  // While the field that had the focus is yet to hand in its text, this one waits a frame.
  if (response.focused && (typing.field.empty() || typing.field == field.id)) {
    if (edit_text(ui, box, field.id, shown, Role::field)) entered = typing.text;
  } else {
    if (response.focused) ui.request_frame();
    ui.draw.text(inset(box, field.align == Align::centre ? 2 : text_padding, 0), shown, font::code, theme.ink,
                 field.align);
  }

  if (entered) {
    typing.refusals.erase(field.id);
    if (std::optional<Message> reason = accept(*entered)) typing.refusals[field.id] = {*entered, field.value, *reason};
    if (typing.field == field.id) typing.initial = typing.text;
    ui.request_frame();
  }
  if (typing.refusals.contains(field.id)) typing.unreported.push_back(field.id);
  return response.steps;
}

std::optional<std::string> text_area(Ui& ui, const Box& box, const Input& field) {
  Typing& typing = ui.typing;
  const Response response = ui.control({.id = field.id,
                                        .role = Role::text_area,
                                        .label = field.label,
                                        .value = field.value,
                                        .box = box,
                                        .hint = field.hint});
  draw_frame(ui, box, response, false);
  const Box inside = inset(box, text_padding, text_padding);
  if (field.value.empty()) {
    Column lines{inside.x, inside.y, inside.width};
    for (const std::string_view line : wrap(field.hint, font::small, inside.width)) {
      ui.draw.text(lines.take(line_height(font::small)), line, font::small, ui.theme().muted);
    }
  }

  std::optional<std::string> edited = response.text;
  if (typing.field == field.id && !response.focused) typing.field.clear();
  if (response.focused && (typing.field.empty() || typing.field == field.id)) {
    // On Escape ImGui would put back the text as it was before all the typing.
    if (ImGui::IsKeyDown(ImGuiKey_Escape)) {
      typing.field.clear();
      ui.act({"", Action::Kind::focus});
    } else if (edit_text(ui, box, field.id, field.value, Role::text_area)) {
      edited = typing.initial = typing.text;
    }
  } else {
    if (response.focused) ui.request_frame();
    draw_lines(ui, inside, field.value, ui.theme().ink);
  }
  if (edited) ui.request_frame();
  return edited;
}

void field_errors(Ui& ui, Column& column) {
  for (const std::string& id : std::exchange(ui.typing.unreported, {})) {
    paragraph(ui, column, id + ".error", ui.text(ui.typing.refusals[id].reason), Tone::danger);
    column.y += control_gap;
  }
}

Count stepped(std::span<const Count> stops, Count value, int steps) {
  for (; steps > 0 && value < stops.back(); --steps) value = *std::ranges::upper_bound(stops, value);
  for (; steps < 0 && value > stops.front(); ++steps) value = *(std::ranges::lower_bound(stops, value) - 1);
  return value;
}

std::optional<Count> slider(Ui& ui, const Box& box, const Input& field, std::span<const Count> stops, Count value) {
  const Theme& theme = ui.theme();
  const Response response =
      ui.control({.id = field.id, .role = Role::slider, .label = field.label, .value = field.value, .box = box});
  const Box track = middle(inset(box, thumb_radius, 0), 4);
  Count wanted = stepped(stops, value, response.steps);
  if (response.held) {
    const float position = std::clamp((ui.pointer().x - track.x) / track.width, 0.0F, 1.0F);
    wanted = stops[static_cast<std::size_t>(std::lround(position * static_cast<float>(stops.size() - 1)))];
  }

  const Point thumb{track.x + track.width * position_of(stops, wanted), centre(track).y};
  ui.draw.fill(track, theme.rule, 2);
  ui.draw.fill({track.x, track.y, thumb.x - track.x, track.height}, theme.accent, 2);
  if (response.hovered || response.held) ui.draw.dot(thumb, thumb_radius + 4, faded(theme.accent, 0.18F));
  ui.draw.dot(thumb, thumb_radius, theme.accent);
  ui.draw.dot(thumb, thumb_radius - 2.5F, theme.card);
  return wanted == value ? std::nullopt : std::optional(wanted);
}

int stepper(Ui& ui, const Box& box, const Input& field, const Accept& accept) {
  const auto step_button = [&](const Box& side, const std::string& name, const char* sign) {
    const Response response = ui.control({.id = field.id + "." + name,
                                          .role = Role::button,
                                          .label = ui.text("stepper." + name, {{"name", field.label}}),
                                          .box = side});
    ui.draw.text(side, sign, font::title, response.hovered ? ui.theme().accent : ui.theme().muted, Align::centre);
    return response.pressed ? 1 : 0;
  };
  ui.draw.fill(box, ui.theme().well, control_radius);
  Box rest = box;
  const Box less = cut_left(rest, 24);
  const Box more = cut_right(rest, 24);
  int steps = -step_button(less, "less", "−");
  steps += text_field(ui, rest, field, accept);
  return steps + step_button(more, "more", "+");
}

}  // namespace loopnest
