// Every figure of the chip, to edit, and what follows from them.

#include "api/codec/chip.hpp"
#include "app/explore/machine_edits.hpp"
#include "npu/chip_fields.hpp"
#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float group_width = 220;
constexpr float group_gap = 22;
constexpr float field_width = 88;

// Bandwidths are typed in TB/s.
double typed_unit(const ChipField& field) { return field.unit == ChipUnit::bytes_per_second ? 1e12 : 1; }

std::string field_text(const ChipField& field, const Chip& chip) {
  const double value = field.value(chip);
  return field.unit == ChipUnit::bytes ? bytes_text(std::llround(value)) : figure_text(value / typed_unit(field));
}

double typed_value(const ChipField& field, const std::string& text, const std::string& label) {
  if (field.unit == ChipUnit::bytes) return real(parse_bytes(text, "chip." + field.name()));
  return parse_figure(text, label).value_or(0) * typed_unit(field);
}

void field_row(Ui& ui, Column& column, App& app, const ChipField& field, const std::string& group) {
  const Chip& chip = app.state().npu.chip;
  const std::string key = "chip.field." + std::string(field.key);
  const std::string name = field.dtype ? std::string(dtype_name(*field.dtype)) : ui.text(key);
  const bool assumed = field.assumed(chip);
  const std::string label = (field.dtype ? group + " " : "") + name;
  const std::string hint =
      ui.text(key + ".hint") + "\n" + field.name() + (assumed ? "\n" + ui.text("chip.assumed.hint") : "");
  const auto change = [&](State& state, const std::string& text) {
    Chip edited = state.npu.chip;
    field.set(edited, typed_value(field, text, label));
    std::erase(edited.assumed, field.name());
    validate(edited);
    set_chip(state, edited);
  };
  Box row = column.take(control_height - 2, 4);
  const Box box = cut_right(row, field_width, 6);
  if (assumed) {
    const std::string mark = ui.text("chip.assumed");
    ui.draw.text(cut_right(row, text_width(mark, font::small) + 1, 4), mark, font::small, ui.theme.warning);
  }
  ui.draw.text(row, name, font::small, ui.theme.ink);
  const Keypad keypad = field.unit == ChipUnit::bytes ? Keypad::text : Keypad::decimal;
  const Input input{"chip." + field.name(), label, field_text(field, chip), hint, Align::right, keypad};
  state_field(ui, column, box, app, input, change);
}

std::size_t group_columns(const Column& column) {
  return static_cast<std::size_t>(std::clamp((column.width + group_gap) / (group_width + group_gap), 1.0F, 3.0F));
}

// Each group goes into the column with the fewest rows so far. Errors do not count, or they would move the groups.
void field_groups(Ui& ui, Column& column, App& app) {
  const std::size_t count = group_columns(column);
  std::vector<Column> sides(count);
  std::vector<Count> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Box box = cell({column.x, column.y, column.width, 0}, i, count, group_gap);
    sides[i] = {box.x, box.y, box.width};
  }
  for (std::size_t group = 0; group < chip_group_names.size(); ++group) {
    const auto shortest = static_cast<std::size_t>(std::ranges::min_element(rows) - rows.begin());
    rows[shortest] += 1 + std::ranges::count(chip_fields(), static_cast<ChipGroup>(group), &ChipField::group);
    Column& side = sides[shortest];
    const std::string id = "chip.group." + std::string(chip_group_names.at(group));
    const std::string title = ui.text(id);
    paragraph(ui, side, id, title, Tone::plain, font::small_strong);
    side.y += 4;
    for (const ChipField& field : chip_fields()) {
      if (field.group == static_cast<ChipGroup>(group)) field_row(ui, side, app, field, title);
    }
    side.y += 10;
  }
  column.y = std::ranges::max(sides, {}, &Column::y).y;
}

// The roofline counts bytes and the chip's file elements, so the ridge is given in both.
std::string derived_text(const Ui& ui, const ChipFigure& figure) {
  if (figure.unit != ChipUnit::flop_per_element) return chip_value_text(figure.value, figure.unit);
  return ui.text("chip.ridge",
                 {{"byte", plain(figure.value / dtype_bytes(Dtype::bf16))}, {"element", plain(figure.value)}});
}

void chip_list(Ui& ui, const Box& box, App& app) {
  const Chip& chip = app.state().npu.chip;
  const auto choices = mapped(chip_presets(), [&](const ChipPreset& preset) {
    return Choice{"chip.preset." + std::string(preset.id), preset.chip.name, preset.chip == chip};
  });
  const auto pressed = select(ui, box, "chip.preset", ui.text("panel.npu.chip"), choices, ui.text("chip.own"));
  if (pressed) app.edit([&](State& state) { set_chip(state, chip_presets()[*pressed].chip); });
}

}  // namespace

void npu_chip_panel(Ui& ui, Column& column, App& app) {
  Box aside = heading(ui, column, "npu.chip");
  const Chip& chip = app.state().npu.chip;
  const auto file_button = [&](const char* id) { return right_button(ui, aside, named_choice(ui, id), control_gap); };
  if (file_button("chip.save")) app.host().save_file("chip.json", chip_file_text(chip));
  ui.problem_controls([&] {
    if (file_button("chip.open")) app.host().choose_file();
    Flow flow{column, control_height, group_gap, 10};
    const float width = std::floor(cell(column.take(0), 0, group_columns(column), group_gap).width);
    chip_list(ui, flow.next(width), app);
    Box name = flow.next(width);
    cut_left(name, ui.draw.text(name, ui.text("chip.name.short"), font::small, ui.theme.ink), 10);
    const Input input{"chip.name", ui.text("chip.name"), chip.name};
    state_field(ui, column, name, app, input, [](State& state, const std::string& text) {
      state.npu.chip.name = trimmed(text);
      validate(state.npu.chip);
    });
    field_groups(ui, column, app);
  });
}

void npu_derived_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "npu.derived");
  for (const ChipFigure& figure : derived_figures(app.state().npu.chip)) {
    const std::string id = "chip.derived." + std::string(figure.name);
    const std::string value = derived_text(ui, figure);
    const Box row = column.take(44);
    Box lines = inset(row, 0, 4);
    ui.draw.text(cut_top(lines, 17), ui.text(id), font::small, ui.theme.muted);
    ui.draw.text(lines, value, font::strong, ui.theme.ink);
    ui.draw.horizontal(row.x, right(row), bottom(row), ui.theme.rule);
    ui.record({.id = id, .label = ui.text(id), .value = value, .box = row});
  }
  column.y += 8;
  say(ui, column, "chip.shares", {}, Tone::warning);
}

DataTable npu_derived_table(App& app) { return chip_data(app.state().npu.chip); }

}  // namespace loopnest::inline ui
