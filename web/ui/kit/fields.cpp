#include "ui/kit/fields.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/names.hpp"
#include "ui/kit/widgets.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float text_padding = 7;
constexpr float thumb_radius = 7.5F;
constexpr std::array keypad_names{"text", "numeric", "decimal"};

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
    typing.several_lines = several;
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
  ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(ui.theme.ink));
  ImGui::PushStyleColor(ImGuiCol_InputTextCursor, imgui_colour(ui.theme.ink));
  ImGui::PushStyleColor(ImGuiCol_TextSelectedBg, imgui_colour(faded(ui.theme.accent, 0.3F)));
  ImGui::SetCursorScreenPos({box.x, box.y});
  ImGui::SetNextItemWidth(box.width);
  const int line_flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                         (typing.has_own_undo() ? 0 : ImGuiInputTextFlags_NoUndoRedo);
  const bool entered = several ? ImGui::InputTextMultiline("##text", &typing.text, {box.width, box.height})
                               : ImGui::InputText("##text", &typing.text, line_flags);
  ImGui::PopStyleColor(6);
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::PopID();
  return entered;
}

void draw_frame(Ui& ui, const Box& box, const Response& response, bool refused) {
  const Colour resting = response.hovered ? ui.theme.muted : ui.theme.border;
  const Colour edge = response.focused ? ui.theme.accent : resting;
  ui.draw.note_widget(box, true);
  ui.draw.fill(box, refused ? ui.theme.danger_wash : ui.theme.card, control_radius);
  ui.draw.outline(box, refused ? ui.theme.danger : edge, control_radius, response.focused ? 2 : 1);
}

float gutter_width(std::string_view text, const Gutter& gutter) {
  const Count lines = std::max<Count>(std::ranges::count(text, '\n') + 1, 10);
  return gutter.numbered ? std::ceil(text_width(std::to_string(lines), font::small_code)) + 8 : 0;
}

// A line, or a part of one that is too long.
struct TextRow {
  std::string_view text;
  Count line = 0;
  bool continued = false;
};

constexpr float hanging_indent = 48;

std::vector<TextRow> text_rows(std::string_view text, float width, bool wraps) {
  std::vector<TextRow> rows;
  Count number = 0;
  for (const std::string_view line : split(text, '\n')) {
    const float room = width - 2 * text_padding;
    const bool broken = wraps && text_width(line, font::code) > room;
    const std::string_view first = broken ? wrap(line, font::code, room).front() : line;
    rows.push_back({first, ++number});
    for (const std::string_view rest : wrap(trimmed(line.substr(first.size())), font::code, room - hanging_indent))
      rows.push_back({rest, number, true});
  }
  return rows;
}

float rows_height(std::size_t rows) { return static_cast<float>(rows) * text_height(font::code) + 2 * text_padding; }

// A shorter text may have taken the place of the one that was scrolled.
float scroll_of(const Ui& ui, const std::string& id, const std::vector<TextRow>& rows) {
  const float scroll = ui.recalled(id + ".scroll");
  return scroll > static_cast<float>(rows.size() - 1) * text_height(font::code) ? 0 : scroll;
}

// The byte of the text before which a click puts the caret. The point is from the start of the first row.
int caret_at(std::string_view text, const std::vector<TextRow>& rows, Point at) {
  const auto index = static_cast<std::size_t>(std::max(0.0F, at.y / text_height(font::code)));
  const TextRow& row = rows[std::min(index, rows.size() - 1)];
  float left = at.x - (row.continued ? hanging_indent : 0);
  std::size_t end = 0;
  while (end < row.text.size() && row.text[end] != '\r') {
    const std::string_view rest = row.text.substr(end);
    const std::string_view letter =
        rest.substr(0, static_cast<std::size_t>(ImTextCountUtf8BytesFromChar(&rest.front(), &rest.back() + 1)));
    const float width = text_width(letter, font::code);
    if (left < width / 2) break;
    left -= width;
    end += letter.size();
  }
  return static_cast<int>(row.text.data() - text.data()) + static_cast<int>(end);
}

struct LineView {
  Box numbers;
  Box text;
  float scroll = 0;
  Count error_line = 0;
  bool with_text = true;
};

// The lines that are wholly in sight.
void draw_lines(Ui& ui, const std::vector<TextRow>& lines, const LineView& view) {
  const float pitch = text_height(font::code);
  Column rows{view.text.x, view.text.y + text_padding - view.scroll, view.text.width};
  for (const auto& [text, number, continued] : lines) {
    Box row = rows.take(pitch);
    const bool wrong = number == view.error_line;
    if (row.y < view.text.y) continue;
    if (bottom(row) > bottom(view.text)) break;
    if (wrong) ui.draw.fill({view.numbers.x, row.y, right(row) - view.numbers.x - 2, pitch}, ui.theme.danger_wash, 3);
    if (continued) {
      cut_left(row, hanging_indent);
    } else if (view.numbers.width > 0) {
      ui.draw.text(Point{right(view.numbers) - 5, centre(row).y}, std::to_string(number), font::small_code,
                   wrong ? ui.theme.danger : ui.theme.muted, Align::right);
    }
    if (view.with_text) ui.draw.text(inset(row, text_padding, 0), text, font::code, ui.theme.ink);
  }
  // Says that there is more.
  const float whole = rows_height(lines.size());
  if (!view.with_text || whole <= view.text.height + text_padding) return;
  const Box track = inset(view.text, 3, 4);
  const float length = std::max(12.0F, track.height * view.text.height / whole);
  const float part = std::min(1.0F, view.scroll / (whole - view.text.height));
  ui.draw.fill({right(track) - 4, track.y + (part * (track.height - length)), 4, length}, faded(ui.theme.muted, 0.35F),
               2);
}

// Lets ImGui edit and scroll a text area.
std::optional<std::string> edit_lines(Ui& ui, const Box& box, const Input& field) {
  Typing& typing = ui.typing;
  // On Escape ImGui would put back the text as it was before all the typing.
  if (ImGui::IsKeyDown(ImGuiKey_Escape)) {
    typing.field.clear();
    ui.act({"", Action::Kind::focus});
    return std::nullopt;
  }
  const bool changed = edit_text(ui, box, field.id, field.value, Role::text_area);
  const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindow()->DC.ChildWindows;
  if (!children.empty()) ui.remember(field.id + ".scroll", children.back()->Scroll.y);
  if (!changed) return std::nullopt;
  typing.initial = typing.text;
  return typing.text;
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
                                        .hint = field.hint,
                                        .keypad = keypad_names.at(static_cast<std::size_t>(field.keypad))});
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
    ui.draw.text(inset(box, field.align == Align::centre ? 2 : text_padding, 0), shown, font::code, ui.theme.ink,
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

std::optional<std::string> text_area(Ui& ui, const Box& box, const Input& field, const Gutter& gutter) {
  Typing& typing = ui.typing;
  Box area = box;
  const Box numbers = cut_left(area, gutter_width(field.value, gutter));
  // The canvas takes the click, so an HTML text area has to be told where it fell.
  int caret = -1;
  if (ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ui.pointing(area)) {
    const std::vector<TextRow> rows = text_rows(field.value, area.width, gutter.wraps);
    caret = caret_at(field.value, rows,
                     {ui.pointer().x - area.x - text_padding,
                      ui.pointer().y - area.y - text_padding + scroll_of(ui, field.id, rows)});
  }
  const Response response = ui.control({.id = field.id,
                                        .role = Role::text_area,
                                        .label = field.label,
                                        .value = field.value,
                                        .box = area,
                                        .invalid = gutter.error_line > 0,
                                        .hint = field.hint,
                                        .caret = caret});
  // An HTML text area says where it has scrolled to as soon as it has the focus, and does the editing from then on.
  if (response.scroll) {
    ui.remember(field.id + ".scroll", *response.scroll);
    ui.remember(field.id + ".html", 1);
  }
  if (typing.field == field.id && !response.focused) typing.field.clear();
  const bool editing = response.focused && ui.recalled(field.id + ".html") == 0;
  const bool waiting = editing && !typing.field.empty() && typing.field != field.id;
  const std::vector<TextRow> lines = text_rows(field.value, area.width, gutter.wraps && !response.focused);

  draw_frame(ui, area, response, false);
  draw_lines(ui, lines, {numbers, area, scroll_of(ui, field.id, lines), gutter.error_line, !editing || waiting});
  if (field.value.empty()) {
    Column rows{area.x + text_padding, area.y + text_padding, area.width - (2 * text_padding)};
    write_lines(ui, rows, wrap(field.hint, font::small, rows.width), font::small, ui.theme.muted);
  }
  std::optional<std::string> edited = editing && !waiting ? edit_lines(ui, area, field) : std::nullopt;
  if (response.text) edited = response.text;
  if (edited || waiting) ui.request_frame();
  return edited;
}

float text_area_height(std::string_view text, float width, const Gutter& gutter) {
  return rows_height(text_rows(text, width - gutter_width(text, gutter), gutter.wraps).size()) + 2;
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
  const Response response =
      ui.control({.id = field.id, .role = Role::slider, .label = field.label, .value = field.value, .box = box});
  const Box track = middle(inset(box, thumb_radius, 0), 4);
  Count wanted = stepped(stops, value, response.steps);
  if (response.held) {
    const float position = std::clamp((ui.pointer().x - track.x) / track.width, 0.0F, 1.0F);
    wanted = stops[static_cast<std::size_t>(std::lround(position * static_cast<float>(stops.size() - 1)))];
  }

  const Point thumb{track.x + track.width * position_of(stops, wanted), centre(track).y};
  ui.draw.note_widget(box);
  ui.draw.fill(track, ui.theme.rule, 2);
  ui.draw.fill({track.x, track.y, thumb.x - track.x, track.height}, ui.theme.accent, 2);
  if (response.hovered || response.held) ui.draw.dot(thumb, thumb_radius + 4, faded(ui.theme.accent, 0.18F));
  ui.draw.dot(thumb, thumb_radius, ui.theme.accent);
  ui.draw.dot(thumb, thumb_radius - 2.5F, ui.theme.card);
  return wanted == value ? std::nullopt : std::optional(wanted);
}

int stepper(Ui& ui, const Box& box, const Input& field, const Accept& accept) {
  const auto step_button = [&](const Box& side, const std::string& name, const char* sign) {
    const Response response = ui.control({.id = field.id + "." + name,
                                          .role = Role::button,
                                          .label = ui.text("stepper." + name, {{"name", field.label}}),
                                          .box = side,
                                          .repeats = true});
    ui.draw.text(side, sign, font::title, response.hovered ? ui.theme.accent : ui.theme.muted, Align::centre);
    return response.pressed ? 1 : 0;
  };
  ui.draw.note_widget(box);
  ui.draw.fill(box, ui.theme.well, control_radius);
  Box rest = box;
  const Box less = cut_left(rest, 24);
  const Box more = cut_right(rest, 24);
  int steps = -step_button(less, "less", "−");
  Input number = field;
  number.keypad = Keypad::whole;
  steps += text_field(ui, rest, number, accept);
  return steps + step_button(more, "more", "+");
}

}  // namespace loopnest::inline ui
