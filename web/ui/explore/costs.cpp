// What one access costs on this machine, beside the table that the figures come from.
#include "model/names.hpp"
#include "ui/explore/panels.hpp"
#include "ui/kit/chart.hpp"
#include "ui/parts/common.hpp"

namespace loopnest {
namespace {

struct Cost {
  std::string id;
  std::string name;
  double pj = 0;
  std::optional<LevelId> level;
};

void cost_bars(Ui& ui, Column& column, const Arch& arch) {
  const Theme& theme = ui.theme();
  std::vector<Cost> costs;
  for (LevelId id = 0; id < arch.levels.size(); ++id) {
    const Level& level = arch.levels[id];
    costs.push_back(
        {level.name, level.name + (level.bytes ? " · " + bytes_text(*level.bytes) : ""), access_pj(arch, level), id});
  }
  costs.push_back({"array", ui.text("costs.hop"), hop_pj(arch)});
  costs.push_back({"MAC", ui.text("mac"), mac_pj(arch)});

  constexpr float pitch = 23;
  Box rows = column.take(pitch * static_cast<float>(costs.size()), x_axis_height + 8);
  Box plot = rows;
  cut_left(plot, 116);
  cut_right(plot, 44);
  const Scale scale{0.01, std::max(1.0, std::ranges::max(costs, {}, &Cost::pj).pj), plot.x, right(plot), true};
  x_axis(ui, plot, scale, ui.text("costs.axis"));
  for (const Cost& cost : costs) {
    const Box row = cut_top(rows, pitch);
    const std::string value = ui.text("costs.pj", {{"pj", plain(cost.pj)}});
    ui.record({.id = "cost." + cost.id, .label = cost.name, .value = value, .box = row});
    if (ui.pointing(row, {.level = cost.level}) && mac_pj(arch) > 0) {
      ui.explain(cost.name + ": " + value, ui.text("costs.why", {{"macs", plain(cost.pj / mac_pj(arch))}}));
    }
    const float end = std::max(plot.x + 1, scale.at(std::max(cost.pj, scale.least)));
    const Colour shade = cost.level ? theme.level(arch, *cost.level) : theme.neutral;
    ui.draw.text({row.x, row.y, 110, row.height}, cost.name, font::small, theme.ink);
    ui.draw.fill(middle({plot.x, row.y, end - plot.x, row.height}, 12),
                 cost.level && ui.lit().level == cost.level ? theme.accent : shade, 2);
    ui.draw.text(Point{end + 6, centre(row).y}, plain(cost.pj), font::small_strong, theme.ink);
  }
}

// The paper's sizes of one kind of memory, each with its energy below it.
void table_row(Ui& ui, Column& column, MemoryKind kind, Count least, Count most) {
  const std::string id = "costs." + std::string(memory_kind_names.at(static_cast<std::size_t>(kind)));
  Box row = column.take(42);
  const Box whole = row;
  ui.draw.horizontal(row.x, right(row), row.y, ui.theme().rule);
  ui.draw.text(cut_left(row, 40), ui.text(id), font::small_strong, ui.theme().ink);
  const std::vector<Count> sizes = slider_stops(least, most, false);
  std::vector<std::string> entries;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    Box box = inset(cell(row, i, sizes.size()), 0, 4);
    const std::string pj = ui.text("costs.pj", {{"pj", plain(table_pj(kind, sizes[i]))}});
    ui.draw.text(cut_top(box, 17), bytes_text(sizes[i]), font::small, ui.theme().muted, Align::right);
    ui.draw.text(box, plain(table_pj(kind, sizes[i])), font::small_strong, ui.theme().ink, Align::right);
    entries.push_back(bytes_text(sizes[i]) + ": " + pj);
  }
  ui.record({.id = id, .label = ui.text(id), .value = joined(entries), .box = whole});
}

}  // namespace

void costs_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "costs", ui.text("panel.costs"));
  cost_bars(ui, column, app.state().request.arch);
  paragraph(ui, column, "costs.source", ui.text("costs.source"));
  column.y += 4;
  table_row(ui, column, MemoryKind::rf, 16, 512);
  table_row(ui, column, MemoryKind::sram, Count{32} << 10, Count{512} << 10);
}

}  // namespace loopnest
