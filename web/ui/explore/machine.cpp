// The machine's preset and its main sizes.
#include "app/explore/edits.hpp"
#include "app/explore/machine_edits.hpp"
#include "app/pages.hpp"
#include "ui/explore/panels.hpp"

namespace loopnest::inline ui {
namespace {

void preset_list(Ui& ui, const Box& box, App& app) {
  std::vector<Choice> choices;
  std::vector<const Arch*> offered;
  for (const ArchPreset& preset : arch_presets()) {
    const std::string id = "preset." + preset.name;
    const bool selected = preset.arch == app.state().request.arch;
    if (preset.superseded && !selected) continue;
    choices.push_back({id, ui.text(id), selected, ui.text(preset.note)});
    offered.push_back(&preset.arch);
  }
  if (const auto pressed = select(ui, box, "preset", ui.text("preset"), choices, ui.text("preset.custom"))) {
    app.edit([&](State& state) { set_arch(state, *offered[*pressed]); });
  }
}

void capacity_row(Ui& ui, Column& column, App& app, LevelId id) {
  const Arch& arch = app.state().request.arch;
  const Level& level = arch.levels[id];
  Box row = column.take(control_height, 4);
  if (ui.lit().level == id) ui.draw.fill(inset(row, -6, -1), ui.theme.accent_wash, control_radius);
  Box label = cut_left(row, level_names_width(arch) + 10, 4);
  if (ui.pointing(label, {.level = id})) {
    ui.explain(level.name, ui.text(level.write_pj ? "machine.read_write" : "machine.access",
                                   {{"pj", plain(access_pj(arch, level))}, {"write", plain(write_pj(arch, level))}}));
  }
  ui.draw.fill(middle(cut_left(label, 4, 6), 16), ui.theme.level(arch, id), 2);
  ui.draw.text(label, level.name, font::strong, ui.theme.ink);
  quantity_slider(ui, column, row, app,
                  {.id = "level." + level.name + ".bytes",
                   .label = ui.text("machine.bytes", {{"level", level.name}}),
                   .value = *level.bytes,
                   .stops = level.kind == MemoryKind::rf ? slider_stops(8, 2048, false)
                                                         : slider_stops(Count{4} << 10, Count{32} << 20, false),
                   .set = [id](State& state, Count bytes) { resize_level(state, id, bytes); },
                   .bytes = true});
}

void array_row(Ui& ui, Column& column, App& app, LevelId id) {
  const Level& level = app.state().request.arch.levels[id];
  const auto side = [&](const std::string& name, Count Level::* member) {
    return Quantity{.id = "level." + level.name + "." + name,
                    .label = ui.text("machine." + name),
                    .value = level.*member,
                    .stops = slider_stops(1, 1024, true),
                    .set = [=](State& state, Count value) {
                      change_level(state, id, [&](Level& changed) { changed.*member = value; });
                    }};
  };
  quantity_pair(ui, column, labelled_row(ui, column, ui.text("machine.array")), app, side("rows", &Level::rows),
                side("cols", &Level::cols));
}

}  // namespace

void machine_panel(Ui& ui, Column& column, App& app) {
  preset_list(ui, heading(ui, column, "machine"), app);
  const Arch& arch = app.state().request.arch;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    if (arch.levels[id].bytes) capacity_row(ui, column, app, id);
    // An array that was shrunk to one PE keeps its controls, so that it can grow again.
    const bool usual_place = arch.mac_units() == 1 && id + 2 == std::max<std::size_t>(arch.levels.size(), 2);
    if (arch.levels[id].has_array() || usual_place) array_row(ui, column, app, id);
  }
  // Other pages have their own questions, and must not start Explore's search.
  if (page_question(app.state()).task != "search") return;
  // The notice above the results may be out of sight from here.
  if (const std::optional<Message>& error = app.best().error; error && error->path.starts_with("arch")) {
    paragraph(ui, column, "machine.problem", ui.text(*error), Tone::warning);
  }
}

}  // namespace loopnest::inline ui
