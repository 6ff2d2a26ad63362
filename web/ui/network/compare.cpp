// One fixed dataflow against the best for each layer: over the whole network, and where it matters most.
#include <algorithm>
#include <array>
#include <utility>

#include "app/network_layers.hpp"
#include "model/names.hpp"
#include "ui/kit/chart.hpp"
#include "ui/kit/table.hpp"
#include "ui/network/panels.hpp"
#include "ui/parts/common.hpp"

namespace loopnest {
namespace {

constexpr std::size_t listed_gains = 6;
constexpr double least_gain = 1.005;  // anything less is written 1.00×
constexpr float comparison_row_height = 32;
constexpr float gain_name_share = 0.3F;

// The named ones, the state's own, and last "any".
std::vector<std::string> compared(const State& state) {
  std::vector<std::string> all;
  for (const NamedDataflow& named : network_dataflows(state)) all.push_back(named.text);
  const std::string& own = state.network.dataflow;
  if (own != "any" && std::ranges::find(all, own) == all.end()) all.push_back(own);
  all.emplace_back("any");
  return all;
}

std::string fixed_dataflow(const State& state) {
  return state.network.dataflow == "any" ? compared(state).front() : state.network.dataflow;
}

// Totals over different sets of layers cannot be compared.
const Total* whole_total(const NetworkAnswer& answer) {
  const bool whole = answer.current && !answer.error && answer.last->result.pending + answer.last->result.failed == 0;
  return whole ? &answer.last->result.total : nullptr;
}

std::string why_no_total(const Ui& ui, const NetworkAnswer& answer) {
  if (answer.error) return ui.text(*answer.error);
  if (!answer.current) return ui.text(answer.pending ? "result.pending" : "result.none");
  const NetworkResult& result = answer.last->result;
  const auto layers = static_cast<Count>(result.shape_of.size());
  return ui.text(
      result.pending > 0 ? "network.partial" : "network.failed",
      {{"done", grouped(layers - result.pending)}, {"failed", grouped(result.failed)}, {"layers", grouped(layers)}});
}

struct Cells {
  Box label;
  Box energy;
  Box cycles;
  Box last;
};

Cells cells_of(Box row, float label_share = 0.2F) {
  Cells cells;
  cells.label = cut_left(row, std::max(76.0F, row.width * label_share), 8);
  cells.last = cut_right(row, 64, 8);
  cells.energy = cell(row, 0, 2, 14);
  cells.cycles = cell(row, 1, 2, 14);
  return cells;
}

void dataflow_total(Ui& ui, const Box& row, App& app, const std::string& dataflow, const Total& most) {
  const Theme& theme = ui.theme();
  const NetworkAnswer& answer = network_under(app, dataflow);
  const Total* const total = whole_total(answer);
  const std::string value = total == nullptr
                                ? why_no_total(ui, answer)
                                : ui.text("network.cost", {{"energy", energy_text(total->energy_pj)},
                                                           {"each", significant(total->pj_per_mac())},
                                                           {"cycles", abbreviated(total->cycles)},
                                                           {"utilization", percent(total->utilization())}});
  const bool any = dataflow == "any";
  const bool selected = dataflow == app.state().network.dataflow;
  const std::string label = any ? ui.text("network.any") : dataflow;
  const Response response = ui.control({.id = "network.compare." + dataflow,
                                        .role = Role::option,
                                        .label = label,
                                        .value = value,
                                        .box = row,
                                        .selected = selected,
                                        .disabled = ui.locked});
  row_wash(ui, row, selected, response.hovered);
  if (ui.pointing(row)) ui.explain(label, value);
  if (response.pressed) app.edit([&](State& state) { state.network.dataflow = dataflow; });
  const Cells cells = cells_of(row);
  ui.draw.text(cells.label, label, any ? font::small_strong : font::small_code, selected ? theme.accent : theme.ink);
  if (total == nullptr) {
    ui.draw.text({cells.energy.x, row.y, right(row) - cells.energy.x, row.height}, value, font::small, theme.muted);
    return;
  }
  const Colour colour = selected ? theme.accent : theme.neutral;
  value_bar(ui, cells.energy, (total->optimal ? "" : "≤") + significant(total->pj_per_mac()),
            total->energy_pj / most.energy_pj, colour);
  value_bar(ui, cells.cycles, abbreviated(total->cycles), total->cycles / most.cycles, colour);
  ui.draw.text(cells.last, percent(total->utilization()), font::small, theme.ink, Align::right);
}

// What one layer pays for the fixed dataflow, as ratios to its own best.
struct Gain {
  std::size_t layer = 0;
  double energy = 1;
  double cycles = 1;
};

struct Gains {
  const SolvedNetwork* fixed = nullptr;
  const SolvedNetwork* best = nullptr;
  bool pending = false;
  std::vector<Gain> layers;  // those that both have mapped
};

Gains gains_of(App& app) {
  const NetworkAnswer& fixed = network_under(app, fixed_dataflow(app.state()));
  const NetworkAnswer& best = network_under(app, "any");
  Gains gains{.pending = fixed.pending || best.pending};
  if (!fixed.current || !best.current) return gains;
  gains.fixed = &*fixed.last;
  gains.best = &*best.last;
  for (std::size_t layer = 0; layer < fixed.last->result.shape_of.size(); ++layer) {
    const Evaluation* const with = best_of(*fixed.last, layer);
    const Evaluation* const free = best_of(*best.last, layer);
    if (with == nullptr || free == nullptr || free->total_pj <= 0) continue;
    gains.layers.push_back({layer, with->total_pj / free->total_pj,
                            static_cast<double>(with->cycles) / static_cast<double>(free->cycles)});
  }
  return gains;
}

void gain_row(Ui& ui, const Box& row, const Gains& gains, const Gain& gain, const Gain& most) {
  const std::string& name = gains.best->request.network.layers()[gain.layer].name;
  const std::string dataflow = with_dashes(used_dataflow(*gains.best, gain.layer));
  const std::string value = ui.text("network.gain", {{"fixed", with_dashes(used_dataflow(*gains.fixed, gain.layer))},
                                                     {"best", dataflow},
                                                     {"energy", times(gain.energy)},
                                                     {"cycles", times(gain.cycles)}});
  ui.record({.id = "network.gain." + std::to_string(gain.layer + 1), .label = name, .value = value, .box = row});
  if (ui.pointing(row)) ui.explain(excerpt(name), value);
  const Cells cells = cells_of(row, gain_name_share);
  ui.draw.text(cells.label, name, font::small_strong, ui.theme().ink);
  ui.draw.text(cells.last, dataflow, font::small_code, ui.theme().ink, Align::right);
  value_bar(ui, cells.energy, times(gain.energy), gain.energy / most.energy, ui.theme().neutral);
  value_bar(ui, cells.cycles, times(gain.cycles), gain.cycles / most.cycles, ui.theme().neutral);
}

}  // namespace

void network_compare_panel(Ui& ui, Column& column, App& app) {
  const std::vector<std::string> dataflows = compared(app.state());
  const std::string dataflow = fixed_dataflow(app.state());
  heading(ui, column, "network.compare", ui.text("panel.network.compare"));
  column.y -= 4;
  const Total* const fixed = whole_total(network_under(app, dataflow));
  const Total* const best = whole_total(network_under(app, "any"));
  paragraph(ui, column, "network.compare.summary",
            fixed == nullptr || best == nullptr || best->energy_pj <= 0
                ? ui.text("network.compare.about")
                : ui.text("network.compare.summary", {{"dataflow", dataflow},
                                                      {"energy", times(fixed->energy_pj / best->energy_pj)},
                                                      {"cycles", times(fixed->cycles / best->cycles)}}));
  column.y += 10;
  const Cells cells = cells_of(column.take(0));
  table_head(ui, column.take(22, 4),
             {{cells.energy, ui.text("unit.pj_per_mac")},
              {cells.cycles, ui.text("network.column.cycles")},
              {cells.last, ui.text("network.column.utilization"), Align::right}});
  Total most;
  for (const std::string& one : dataflows) {
    if (const Total* const total = whole_total(network_under(app, one))) {
      most.energy_pj = std::max(most.energy_pj, total->energy_pj);
      most.cycles = std::max(most.cycles, total->cycles);
    }
  }
  for (const std::string& one : dataflows) dataflow_total(ui, column.take(comparison_row_height, 2), app, one, most);
}

void network_gains_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "network.gains", ui.text("panel.network.gains"));
  column.y -= 4;
  paragraph(ui, column, "network.gains.about",
            ui.text("network.gains.about", {{"dataflow", fixed_dataflow(app.state())}}));
  column.y += 10;
  Gains gains = gains_of(app);
  std::vector<Gain>& layers = gains.layers;
  const bool compared_any = !layers.empty();
  std::erase_if(layers, [&](const Gain& gain) {
    const bool repeats = gains.best->result.layer(gain.layer).first_layer != gain.layer;
    return repeats || std::max(gain.energy, gain.cycles) < least_gain;
  });
  if (layers.empty() && compared_any && !gains.pending) {
    paragraph(ui, column, "network.gains.none", ui.text("network.gains.none"), Tone::plain);
    return;
  }
  if (layers.empty()) {
    no_result(ui, column, {.pending = gains.pending}, 4 * comparison_row_height);
    return;
  }
  std::ranges::sort(layers, {}, [](const Gain& gain) { return std::pair(-gain.energy * gain.cycles, gain.layer); });
  layers.resize(std::min(layers.size(), listed_gains));
  Gain most;
  for (const Gain& gain : layers) most = {0, std::max(most.energy, gain.energy), std::max(most.cycles, gain.cycles)};

  const Cells cells = cells_of(column.take(0), gain_name_share);
  table_head(ui, column.take(22, 4),
             {{cells.energy, ui.text("network.column.energy")},
              {cells.cycles, ui.text("network.column.cycles")},
              {cells.last, ui.text("network.gains.best"), Align::right}});
  for (const Gain& gain : layers) gain_row(ui, column.take(comparison_row_height - 6), gains, gain, most);
}

Table network_dataflows_table(App& app) {
  Table table{{"dataflow", "energy_pj", "pj_per_mac", "cycles", "utilization"}};
  for (const std::string& dataflow : compared(app.state())) {
    const NetworkAnswer& answer = network_under(app, dataflow);
    if (answer.pending) return {};
    if (const Total* const total = whole_total(answer)) {
      table.push_back({dataflow, total->energy_pj, total->pj_per_mac(), total->cycles, total->utilization()});
    } else {
      table.push_back({dataflow, "", "", "", ""});
    }
  }
  return table;
}

Table network_gains_table(App& app) {
  const Gains gains = gains_of(app);
  if (gains.pending) return {};
  Table table{{"layer", "fixed_dataflow", "best_dataflow", "energy_ratio", "cycles_ratio"}};
  for (const Gain& gain : gains.layers) {
    table.push_back({gains.best->request.network.layers()[gain.layer].name, used_dataflow(*gains.fixed, gain.layer),
                     used_dataflow(*gains.best, gain.layer), gain.energy, gain.cycles});
  }
  return table;
}

}  // namespace loopnest
