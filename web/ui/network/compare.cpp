// One fixed dataflow against the best for each layer: over the whole network, and where it matters most.
#include <utility>

#include "report/labels.hpp"
#include "ui/network/panels.hpp"

namespace loopnest::inline ui {
namespace {

constexpr std::size_t listed_gains = 6;
constexpr double least_gain = 1.005;  // anything less is written 1.00×
constexpr float comparison_row_height = 32;
constexpr float gain_name_share = 0.3F;

// The named ones, the state's own, and last "any".
std::vector<std::string> compared(const State& state) {
  auto all = mapped(network_dataflows(state), &NamedDataflow::text);
  const std::string& own = state.network.dataflow;
  if (own != "any" && !contains(all, own)) all.push_back(own);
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
  if (!answer.current) return no_result_text(ui, answer);
  const NetworkResult& result = answer.last->result;
  return ui.text(result.pending > 0 ? "network.partial" : "network.failed", layer_counts(result));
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
  const NetworkAnswer& answer = network_under(app, dataflow);
  const Total* const total = whole_total(answer);
  const Amounts amounts = total == nullptr ? Amounts{} : amounts_of(*total, answer.last->request.options.objective);
  const std::string value = total == nullptr ? why_no_total(ui, answer) : cost_text(ui, amounts);
  const bool any = dataflow == "any";
  const bool selected = dataflow == app.state().network.dataflow;
  const std::string label = any ? ui.text("network.any") : dataflow;
  const Response response = operate(
      ui, row, Role::option,
      {.id = "network.compare." + dataflow, .label = label, .selected = selected, .disabled = ui.locked}, value);
  row_wash(ui, row, selected, response.hovered);
  if (ui.pointing(row)) ui.explain(label, value);
  if (response.pressed) app.edit([&](State& state) { state.network.dataflow = dataflow; });
  const Cells cells = cells_of(row);
  ui.draw.text(cells.label, label, any ? font::small_strong : font::small_code,
               selected ? ui.theme.accent : ui.theme.ink);
  if (total == nullptr) {
    ui.draw.text({cells.energy.x, row.y, right(row) - cells.energy.x, row.height}, value, font::small, ui.theme.muted);
    return;
  }
  const Colour colour = selected ? ui.theme.accent : ui.theme.neutral;
  value_bar(ui, cells.energy, amounts.pj_per_mac.text(significant), total->energy_pj / most.energy_pj, colour);
  value_bar(ui, cells.cycles, amounts.cycles.text(abbreviated), total->cycles / most.cycles, colour);
  ui.draw.text(cells.last, amounts.utilization.text(percent), font::small, ui.theme.ink, Align::right);
}

// What one layer pays for the fixed dataflow, as ratios to its own best.
struct Gain {
  std::size_t layer = 0;
  Amount energy{1};
  Amount cycles{1};
};

Gain gain_of(const Amounts& fixed, const Amounts& best, std::size_t layer = 0) {
  return {layer, ratio_of(fixed.energy_pj, best.energy_pj), ratio_of(fixed.cycles, best.cycles)};
}

struct Gains {
  const SolvedNetwork* fixed = nullptr;
  const SolvedNetwork* best = nullptr;
  bool pending = false;
  bool settled = false;      // every layer of both is searched and proven
  std::vector<Gain> layers;  // those that both have mapped
};

Gains gains_of(App& app) {
  const NetworkAnswer& fixed = unfused_under(app, fixed_dataflow(app.state()));
  const NetworkAnswer& best = unfused_under(app, "any");
  Gains gains{.pending = fixed.pending || best.pending};
  if (!fixed.current || !best.current) return gains;
  gains.fixed = &*fixed.last;
  gains.best = &*best.last;
  const auto settled = [](const NetworkResult& result) { return result.pending == 0 && result.total.optimal; };
  gains.settled = settled(fixed.last->result) && settled(best.last->result);
  const NetworkRequest& request = best.last->request;
  for (std::size_t layer = 0; layer < fixed.last->result.shape_of.size(); ++layer) {
    const std::optional<SearchResult>& with = fixed.last->result.layer(layer).result;
    const std::optional<SearchResult>& free = best.last->result.layer(layer).result;
    if (!with || !free || free->best.total_pj <= 0) continue;
    const Objective objective = request.options.objective;
    gains.layers.push_back(
        gain_of(amounts_of(*with, request.arch, objective), amounts_of(*free, request.arch, objective), layer));
  }
  return gains;
}

void gain_row(Ui& ui, const Box& row, const Gains& gains, const Gain& gain, const Gain& most) {
  const std::string& name = gains.best->request.network.layers()[gain.layer].name;
  const std::string dataflow = with_dashes(used_dataflow(*gains.best, gain.layer));
  const std::string value = ui.text("network.gain", {{"fixed", with_dashes(used_dataflow(*gains.fixed, gain.layer))},
                                                     {"best", dataflow},
                                                     {"energy", gain.energy.text(times)},
                                                     {"cycles", gain.cycles.text(times)}});
  ui.record({.id = "network.gain." + std::to_string(gain.layer + 1), .label = name, .value = value, .box = row});
  if (ui.pointing(row)) ui.explain(layer_label(name), value);
  const Cells cells = cells_of(row, gain_name_share);
  ui.draw.text(cells.label, elided_name(name, font::small_strong, cells.label.width), font::small_strong, ui.theme.ink);
  ui.draw.text(cells.last, dataflow, font::small_code, ui.theme.ink, Align::right);
  value_bar(ui, cells.energy, gain.energy.text(times), gain.energy.value / most.energy.value, ui.theme.neutral);
  value_bar(ui, cells.cycles, gain.cycles.text(times), gain.cycles.value / most.cycles.value, ui.theme.neutral);
}

}  // namespace

void network_compare_panel(Ui& ui, Column& column, App& app) {
  const std::vector<std::string> dataflows = compared(app.state());
  const std::string dataflow = fixed_dataflow(app.state());
  heading(ui, column, "network.compare");
  column.y -= 4;
  const Total* const fixed = whole_total(network_under(app, dataflow));
  const Total* const best = whole_total(network_under(app, "any"));
  std::string summary = ui.text("network.compare.about");
  if (fixed != nullptr && best != nullptr && best->energy_pj > 0) {
    const Objective objective = app.state().request.options.objective;
    const Gain gain = gain_of(amounts_of(*fixed, objective), amounts_of(*best, objective));
    summary =
        ui.text("network.compare.summary",
                {{"dataflow", dataflow}, {"energy", gain.energy.text(times)}, {"cycles", gain.cycles.text(times)}});
  }
  paragraph(ui, column, "network.compare.summary", summary);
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
  heading(ui, column, "network.gains");
  column.y -= 4;
  say(ui, column, "network.gains.about", {{"dataflow", fixed_dataflow(app.state())}});
  if (app.state().network.fuse) say(ui, column, "network.gains.unfused");
  column.y += 10;
  Gains gains = gains_of(app);
  std::vector<Gain>& layers = gains.layers;
  const bool compared_any = !layers.empty();
  std::erase_if(layers, [&](const Gain& gain) {
    const bool repeats = gains.best->result.layer(gain.layer).first_layer != gain.layer;
    return repeats || std::max(gain.energy.value, gain.cycles.value) < least_gain;
  });
  if (layers.empty() && compared_any && !gains.pending) {
    const std::string none = ui.text("network.gains.none");
    paragraph(ui, column, "network.gains.none", as_far_as_known(ui, none, gains.settled), Tone::plain);
    return;
  }
  if (layers.empty()) {
    no_result(ui, column, {.pending = gains.pending}, 4 * comparison_row_height);
    return;
  }
  std::ranges::sort(layers, {},
                    [](const Gain& gain) { return std::pair(-gain.energy.value * gain.cycles.value, gain.layer); });
  layers.resize(std::min(layers.size(), listed_gains));
  Gain most;
  for (const Gain& gain : layers) {
    most.energy.value = std::max(most.energy.value, gain.energy.value);
    most.cycles.value = std::max(most.cycles.value, gain.cycles.value);
  }

  const Cells cells = cells_of(column.take(0), gain_name_share);
  table_head(ui, column.take(22, 4),
             {{cells.energy, ui.text("network.column.energy")},
              {cells.cycles, ui.text("network.column.cycles")},
              {cells.last, ui.text("network.gains.best"), Align::right}});
  for (const Gain& gain : layers) gain_row(ui, column.take(comparison_row_height - 6), gains, gain, most);
}

DataTable network_dataflows_table(App& app) {
  DataTable table{"dataflow"};
  total_columns(table, app.state().request.arch);
  for (const std::string& dataflow : compared(app.state())) {
    const NetworkAnswer& answer = network_under(app, dataflow);
    if (answer.pending) return {};
    table.row(dataflow);
    if (const Total* const total = whole_total(answer)) add_total(table, *total);
  }
  return table;
}

DataTable network_gains_table(App& app) {
  const Gains gains = gains_of(app);
  if (gains.pending || gains.fixed == nullptr) return {};
  return network_data(gains.fixed->result, gains.fixed->request, &gains.best->result);
}

}  // namespace loopnest::inline ui
