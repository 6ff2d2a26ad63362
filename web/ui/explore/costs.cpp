// What one access costs on this machine, beside the table that the figures come from.
#include "catalog/presets.hpp"
#include "ui/explore/panels.hpp"

namespace loopnest::inline ui {
namespace {

void cost_bars(Ui& ui, Column& column, const Arch& arch) {
  const std::vector<AccessCost> costs = access_costs(arch);
  constexpr float pitch = 23;
  Box rows = column.take(pitch * static_cast<float>(costs.size()), x_axis_height + 8);
  Box plot = rows;
  cut_left(plot, 116);
  cut_right(plot, 44);
  const Scale scale{0.01, std::max(1.0, std::ranges::max(costs, {}, &AccessCost::pj).pj), plot.x, right(plot), true};
  x_axis(ui, plot, scale, ui.text("costs.axis"));
  for (LevelId id = 0; id < costs.size(); ++id) {
    const AccessCost& cost = costs[id];
    const std::optional<LevelId> level = id < arch.levels.size() ? std::optional(id) : std::nullopt;
    std::string name = cost.name + (cost.bytes ? " · " + bytes_text(*cost.bytes) : "");
    if (!level) name = ui.text(id == arch.levels.size() ? "costs.hop" : "mac");
    const Box row = cut_top(rows, pitch);
    const std::string value = ui.text(cost.write_pj ? "costs.read_write" : "costs.pj",
                                      {{"pj", plain(cost.pj)}, {"write", plain(cost.write_pj.value_or(0))}});
    ui.record({.id = "cost." + cost.name, .label = name, .value = value, .box = row});
    if (ui.pointing(row, {.level = level}) && mac_pj(arch) > 0) {
      ui.explain(joined({name, value}, ": "), ui.text("costs.why", {{"macs", plain(cost.pj / mac_pj(arch))}}));
    }
    const float end = std::max(plot.x + 1, scale.at(std::max(cost.pj, scale.least)));
    const Colour shade = level ? ui.theme.level(arch, *level) : ui.theme.neutral;
    ui.draw.text({row.x, row.y, 110, row.height}, name, font::small, ui.theme.ink);
    ui.draw.fill(middle({plot.x, row.y, end - plot.x, row.height}, 12),
                 level && ui.lit().level == level ? ui.theme.accent : shade, 2);
    ui.draw.text(Point{end + 6, centre(row).y}, plain(cost.pj), font::small_strong, ui.theme.ink);
  }
}

// The paper's sizes of one kind of memory, each with its energy below it.
void table_row(Ui& ui, Column& column, MemoryKind kind) {
  const std::string id = "costs." + std::string(name_of(kind, memory_kind_names));
  Box row = column.take(42);
  const Box whole = row;
  ui.draw.horizontal(row.x, right(row), row.y, ui.theme.rule);
  ui.draw.text(cut_left(row, 40), ui.text(id), font::small_strong, ui.theme.ink);
  const std::vector<AccessCost> costs = tabled_costs(kind);
  std::vector<std::string> entries;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    Box box = inset(cell(row, i, costs.size()), 0, 4);
    const std::string pj = ui.text("costs.pj", {{"pj", plain(costs[i].pj)}});
    ui.draw.text(cut_top(box, 17), bytes_text(*costs[i].bytes), font::small, ui.theme.muted, Align::right);
    ui.draw.text(box, plain(costs[i].pj), font::small_strong, ui.theme.ink, Align::right);
    entries.push_back(bytes_text(*costs[i].bytes) + ": " + pj);
  }
  ui.record({.id = id, .label = ui.text(id), .value = joined(entries), .box = whole});
}

}  // namespace

void costs_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "costs");
  cost_bars(ui, column, app.state().request.arch);
  const SearchRequest& request = app.state().request;
  if (has_widths(request.workload, request.arch) || prices_writes(request.arch)) say(ui, column, "costs.word");
  say(ui, column, "costs.source");
  column.y += 4;
  table_row(ui, column, MemoryKind::rf);
  table_row(ui, column, MemoryKind::sram);
}

// What the model counts, and what it leaves out.
void assumptions_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "assumptions");
  const auto point = [&](const std::string& id, const std::string& text) {
    paragraph(ui, column, id + ".name", ui.text(id + ".name"), Tone::plain, font::small_strong);
    paragraph(ui, column, id, text);
    column.y += 8;
  };
  for (const char* id : {"assumptions.energy", "assumptions.reuse", "assumptions.time", "assumptions.omitted"}) {
    point(id, ui.text(id));
  }
  const ArchPreset* const preset = item_with(arch_presets(), app.state().request.arch, &ArchPreset::arch);
  if (preset != nullptr) point("assumptions.machine", ui.text(preset->note));
}

}  // namespace loopnest::inline ui
