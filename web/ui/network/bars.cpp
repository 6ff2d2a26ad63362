// Energy, cycles and utilization layer by layer: three plots over one axis.
#include <array>
#include <map>

#include "report/labels.hpp"
#include "ui/network/panels.hpp"
#include "ui/parts/shares.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float least_pitch = 3;
constexpr float widest_bar = 56;
constexpr float named_pitch = 44;  // from here on, a bar has its layer's name below it
constexpr float legend_height = 20;
constexpr float plot_gap = 8;
constexpr std::array<float, 3> plot_heights{96, 66, 44};
constexpr float chart_height = 96 + 66 + 44 + 3 * (legend_height + 6) + 2 * plot_gap + x_axis_height;

// One layer or, where there are more layers than room, a run of them.
struct Bar {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t largest = 0;  // by energy; a click opens it
  bool failed = false;
  Total total;
};

struct Series {
  std::string name;
  Colour colour;
};

struct Plot {
  std::string title;
  std::vector<Series> series;               // from the bottom up
  std::vector<double> whole;                // by series, for the network
  std::vector<std::vector<double>> values;  // by bar and series
  double most = 0;
};

std::vector<Bar> bars_of(const SolvedNetwork& solved, float width) {
  const std::vector<Layer>& layers = solved.request.network.layers();
  const auto room = static_cast<std::size_t>(std::max(1.0F, width / least_pitch));
  const std::size_t run = (layers.size() + room - 1) / room;
  std::vector<Bar> bars;
  double most = 0;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (i % run == 0) {
      bars.push_back({i, i, i});
      most = 0;
    }
    Bar& bar = bars.back();
    bar.last = i;
    const ShapeResult& shape = solved.result.layer(i);
    bar.failed = bar.failed || shape.error;
    if (!shape.result) continue;
    bar.total.add(*shape.result, real(layers[i].count), solved.request.arch);
    const double energy = layer_figure(solved, i, LayerColumn::energy);
    if (energy > most) bar.largest = i;
    most = std::max(most, energy);
  }
  return bars;
}

// Divides the values by the power of 1000 that suits the largest, and gives that power, which is at most `last`.
std::size_t rescale(Plot& plot, std::size_t last) {
  for (const std::vector<double>& parts : plot.values) plot.most = std::max(plot.most, sum_of(parts));
  std::size_t power = 0;
  double unit = 1;
  for (; power < last && plot.most >= 1000 * unit; ++power) unit *= 1000;
  for (std::vector<double>& parts : plot.values) {
    for (double& part : parts) part /= unit;
  }
  plot.most /= unit;
  return power;
}

Plot energy_plot(const Ui& ui, const SolvedNetwork& solved, const std::vector<Bar>& bars, bool per_mac) {
  constexpr std::array units{"pJ", "nJ", "µJ", "mJ", "J"};
  const std::vector<EnergyPlace> places = stacked_places(ui, solved.request.arch);
  const auto parts = [&](const Total& total) {
    return mapped(places, [&](const EnergyPlace& place) { return place.pj(total); });
  };
  Plot plot{.whole = parts(solved.result.total)};
  for (const EnergyPlace& place : places) plot.series.push_back({place.name, place.shade});
  for (const Bar& bar : bars) {
    for (double& part : plot.values.emplace_back(parts(bar.total))) {
      if (per_mac && bar.total.macs > 0) part /= bar.total.macs;
    }
  }
  const std::size_t power = rescale(plot, per_mac ? 0 : units.size() - 1);
  plot.title = per_mac ? ui.text("axis.energy") : ui.text("network.axis.energy", {{"unit", units.at(power)}});
  return plot;
}

Plot cycles_plot(const Ui& ui, const SolvedNetwork& solved, const std::vector<Bar>& bars) {
  constexpr std::array units{"network.column.cycles", "network.axis.thousands", "network.axis.millions",
                             "network.axis.billions"};
  const Arch& arch = solved.request.arch;
  Plot plot;
  for (const CycleCause& cause : cycle_causes(solved.result.total, arch)) {
    const std::string name = cause.name;
    // Grey stands for the busy PEs in the plot below.
    const Colour colour = name == "idle" ? faded(ui.theme.accent, 0.3F) : cause_colour(ui.theme, cause);
    plot.series.push_back({ui.text("network.cause." + name), colour});
    plot.whole.push_back(cause.cycles);
  }
  for (const Bar& bar : bars) plot.values.push_back(mapped(cycle_causes(bar.total, arch), &CycleCause::cycles));
  plot.title = ui.text(units.at(rescale(plot, units.size() - 1)));
  return plot;
}

Plot utilization_plot(const Ui& ui, const SolvedNetwork& solved, const std::vector<Bar>& bars) {
  const auto parts = [](const Total& total) {
    return std::vector{100 * total.utilization(), total.macs > 0 ? 100 - 100 * total.utilization() : 0};
  };
  Plot plot{.title = ui.text("network.axis.utilization"),
            .series = {{ui.text("network.pes.busy"), ui.theme.neutral}, {ui.text("network.pes.idle"), ui.theme.rule}},
            .whole = parts(solved.result.total),
            .most = 100};
  for (const Bar& bar : bars) plot.values.push_back(parts(bar.total));
  return plot;
}

// "DRAM 61%", for each series that has a share.
std::vector<Series> shares(const Plot& plot, const std::vector<double>& parts) {
  std::vector<Series> entries;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i] <= tie_tolerance * sum_of(parts)) continue;
    entries.push_back({plot.series[i].name + " " + percent(parts[i] / sum_of(parts)), plot.series[i].colour});
  }
  return entries;
}

void draw_plot(Ui& ui, const Box& box, const Plot& plot, const std::vector<Bar>& bars) {
  const Scale scale{0, plot.most > 0 ? plot.most : 1, bottom(box), box.y};
  for (const double tick : scale.ticks(18)) {
    ui.draw.horizontal(box.x, right(box), scale.at(tick), tick == 0 ? ui.theme.border : ui.theme.rule);
    ui.draw.text(Point{box.x - 6, scale.at(tick)}, plain(tick), font::small, ui.theme.muted, Align::right);
  }
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const Box slot = cell(box, i, bars.size());
    const float width = std::min(widest_bar, slot.width - std::max(1.0F, std::floor(slot.width / 5)));
    double below = 0;
    for (std::size_t series = 0; series < plot.series.size(); ++series) {
      const float from = scale.at(below);
      below += plot.values[i][series];
      const Box part{centre(slot).x - width / 2, scale.at(below), width, from - scale.at(below)};
      // A thinner part would be a whole pixel on some bars, and none on their equals.
      if (part.height >= (series == 0 ? 0.01F : 0.75F)) ui.draw.fill(part, plot.series[series].colour);
    }
    if (bars[i].failed)
      ui.draw.text(Point{centre(slot).x, bottom(box) - 8}, "×", font::strong, ui.theme.danger, Align::centre);
  }
}

// Below a plot, where each layer has a bar of its own.
void draw_brackets(Ui& ui, const Box& plot, const Fused& fused, std::size_t layers) {
  const float top = bottom(plot) + 2;
  for (const LayerGroup& group : fused.groups) {
    const Box first = cell(plot, group.first, layers);
    const float inset = std::max(std::min(first.width / 3, 3.0F), (first.width - widest_bar) / 2);
    const float from = first.x + inset;
    const float to = right(cell(plot, group.first + group.steps - 1, layers)) - inset;
    ui.draw.line({{from, top}, {from, top + 4}, {to, top + 4}, {to, top}}, ui.theme.accent, 1.4F);
  }
}

void layer_axis(Ui& ui, Column& column, const Box& span, const std::vector<Layer>& layers,
                const std::vector<Bar>& bars) {
  const Box row{span.x, column.take(x_axis_height).y + 2, span.width, 18};
  const Colour muted = ui.theme.muted;
  const float pitch = row.width / static_cast<float>(bars.size());
  // A name must still tell its layer from the others once it is cut short.
  std::map<std::string, std::string_view> whole_names;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < bars.size() && pitch >= named_pitch; ++i) {
    std::string name = elided_name(layers[i].name, font::small, cell(row, i, bars.size(), 2).width);
    if (whole_names.try_emplace(name, layers[i].name).first->second == layers[i].name) names.push_back(std::move(name));
  }
  if (names.size() == bars.size()) {
    for (std::size_t i = 0; i < bars.size(); ++i)
      ui.draw.text(cell(row, i, bars.size(), 2), names[i], font::small, muted, Align::centre);
  } else {
    const auto places = static_cast<double>(bars.size() * (bars.front().last + 1));
    const Scale scale{0.5, places + 0.5, row.x, right(row)};
    for (const double tick : scale.ticks(60)) {
      if (tick != std::floor(tick) || scale.at(tick) > right(row) - 8) continue;
      ui.draw.text(Point{scale.at(tick), centre(row).y}, plain(tick), font::small, muted, Align::centre);
    }
  }
  const auto run = static_cast<Count>(bars.front().last + 1);
  ui.draw.text(Point{centre(row).x, bottom(row) + 9},
               ui.text(run > 1 ? "network.axis.runs" : "network.axis.layers", {{"run", run}}), font::small, muted,
               Align::centre);
}

void explain_bar(Ui& ui, const SolvedNetwork& solved, const Bar& bar, const Plot& energy, std::size_t index,
                 bool opens) {
  const Layer layer = solved.request.layer(bar.largest);
  const std::optional<Message>& error = solved.result.layer(bar.largest).error;
  const MessageArgs args{{"layer", layer_label(layer.name)},
                         {"count", layer.count},
                         {"first", static_cast<Count>(bar.first + 1)},
                         {"last", static_cast<Count>(bar.last + 1)}};
  std::vector<std::string> lines;
  if (bar.first == bar.last) lines.push_back(shape_text(layer.workload));
  if (bar.total.macs > 0) {
    lines.insert(lines.end(), {cost_text(ui, amounts_of(bar.total, solved.request.options.objective)),
                               name_list(shares(energy, energy.values[index]))});
  } else {
    lines.push_back(error ? ui.text(*error) : ui.text("result.pending"));
  }
  if (const auto group = group_lines(ui, solved, bar.first); bar.first == bar.last && !group.empty())
    lines.push_back(group.front());
  if (opens) lines.push_back(ui.text("network.opens", args));
  const char* const single = layer.count > 1 ? "network.bar.repeated" : "network.bar";
  ui.explain(ui.text(bar.first == bar.last ? single : "network.bar.run", args), joined(lines, "\n"));
}

void scale_choice(Ui& ui, Box aside, App& app) {
  const bool per_mac = app.state().view.network.per_mac;
  if (const auto pressed =
          two_way(ui, cut_right(aside, std::min(aside.width, 156.0F)), "network.whole", "network.per_mac", per_mac)) {
    app.edit([&](State& state) { state.view.network.per_mac = *pressed; });
  }
}

}  // namespace

void network_bars_panel(Ui& ui, Column& column, App& app) {
  scale_choice(ui, heading(ui, column, "network.bars"), app);
  const SolvedNetwork* const solved = shown(ui, column, app, network_answer(app), chart_height);
  if (solved == nullptr) return;
  Box span{column.x + 36, column.y, column.width - 36, 0};
  const std::vector<Bar> bars = bars_of(*solved, span.width);
  const std::array plots{energy_plot(ui, *solved, bars, app.state().view.network.per_mac),
                         cycles_plot(ui, *solved, bars), utilization_plot(ui, *solved, bars)};
  const std::optional<Fused>& fused = solved->result.fused;
  std::vector<std::string> description;
  for (std::size_t i = 0; i < plots.size(); ++i) {
    if (i > 0) column.y += plot_gap;
    const std::vector<Series> entries = shares(plots.at(i), plots.at(i).whole);
    Legend legend(ui, column);
    legend.title(plots.at(i).title);
    for (const Series& entry : entries) legend.swatch(entry.name, entry.colour);
    const bool bracketed = i == 0 && fused && !fused->groups.empty() && bars.front().last == 0;
    if (bracketed) {
      const Box sample = legend.entry(ui.text("network.legend.fused"), 12);
      const float y = centre(sample).y;
      ui.draw.line({{sample.x, y - 2}, {sample.x, y + 2}, {right(sample), y + 2}, {right(sample), y - 2}},
                   ui.theme.accent, 1.4F);
    }
    column.y += 6;
    const Box box{span.x, column.take(plot_heights.at(i)).y, span.width, plot_heights.at(i)};
    draw_plot(ui, box, plots.at(i), bars);
    if (bracketed) draw_brackets(ui, box, *fused, bars.size());
    description.push_back(plots.at(i).title + ": " + name_list(entries));
  }
  cut_top(span, legend_height);
  span.height = column.y - span.y;
  layer_axis(ui, column, span, solved->request.network.layers(), bars);

  // The table has a button for each layer, so keyboards, and fingers too wide for a bar, lose nothing.
  const bool opens = may_leave(ui, app.state(), "network") && !ui.touch();
  const Response response = ui.control({.id = "network.chart",
                                        .role = Role::image,
                                        .label = ui.text("panel.network.bars"),
                                        .value = joined(description, "\n"),
                                        .box = span,
                                        .disabled = !opens});
  if (!ui.pointing(span)) return;
  const float place = (ui.pointer().x - span.x) / span.width * static_cast<float>(bars.size());
  const std::size_t index = std::min(bars.size() - 1, static_cast<std::size_t>(place));
  ui.draw.fill(cell(span, index, bars.size()), faded(ui.theme.accent, 0.12F), 3);
  explain_bar(ui, *solved, bars[index], plots.front(), index, opens);
  if (!response.pressed) return;
  open_elsewhere(ui, app,
                 [&](State& state) { explore_layer(state, solved->request.network.layers()[bars[index].largest]); });
}

}  // namespace loopnest::inline ui
