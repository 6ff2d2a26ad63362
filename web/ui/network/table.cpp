// A row for each layer, in any order.
#include <array>

#include "report/labels.hpp"
#include "ui/network/panels.hpp"
#include "ui/parts/prices.hpp"

namespace loopnest::inline ui {
namespace {

constexpr float layer_row_height = 28;
constexpr float menu_size = 24;
constexpr float column_gap = 10;
constexpr float gain_width = 50;
constexpr float phone_room = 330;  // in which the gain takes the place of the utilization

struct ColumnPlan {
  LayerColumn column;
  float width;  // at least
  float grow;   // its share of what is left over
  float needs;  // the table's width from which it is shown
};

constexpr auto plans = std::to_array<ColumnPlan>({
    {LayerColumn::order, 34, 0, 0},
    {LayerColumn::name, 70, 6, 0},
    {LayerColumn::shape, 190, 2, 860},
    {LayerColumn::dataflow, 76, 0, 640},
    {LayerColumn::macs, 56, 0.4F, 540},
    {LayerColumn::energy, 58, 0.4F, 0},
    {LayerColumn::gain, gain_width, 0.4F, 0},
    {LayerColumn::pj_per_mac, 58, 0.4F, 390},
    {LayerColumn::cycles, 56, 0.4F, 460},
    {LayerColumn::time, 60, 0.4F, 720},
    {LayerColumn::utilization, 76, 0.6F, 0},
});

struct Cell {
  LayerColumn column;
  float x = 0;
  float width = 0;
  [[nodiscard]] Box in(const Box& row) const { return {x, row.y, width, row.height}; }
  [[nodiscard]] bool is_figure() const { return column >= LayerColumn::macs && column != LayerColumn::dataflow; }
};

std::vector<Cell> cells_of(const Column& column, const NetworkRequest& request) {
  const bool timed = request.arch.clock_mhz.has_value();
  const float room = column.width - (request.fuse ? gain_width + column_gap : 0);
  const auto left_out = [&](const ColumnPlan& plan) {
    if (plan.column == LayerColumn::gain) return !request.fuse;
    if (plan.column == LayerColumn::utilization && request.fuse && room < phone_room) return true;
    return plan.needs > room || (plan.column == LayerColumn::time && !timed);
  };
  const std::vector<ColumnPlan> kept = filtered(plans, std::not_fn(left_out));
  const float needed = sum_of(kept, [](const ColumnPlan& plan) { return plan.width + column_gap; });
  const float spare = column.width - menu_size - needed;
  std::vector<Cell> cells;
  float x = column.x;
  for (const ColumnPlan& plan : kept) {
    cells.push_back({plan.column, x, std::floor(plan.width + spare * plan.grow / sum_of(kept, &ColumnPlan::grow))});
    x += cells.back().width + column_gap;
  }
  return cells;
}

void column_title(Ui& ui, Box box, App& app, const Cell& cell) {
  const NetworkView& view = app.state().view.network;
  const std::string name(name_of(cell.column, layer_column_names));
  const std::string title = ui.text("network.column." + name);
  const bool sorted = view.sort == cell.column;
  const std::string order = ui.text(view.descending ? "network.descending" : "network.ascending");
  const Response response =
      operate(ui, box, Role::button, {"network.sort." + name, ui.text("network.sort", {{"column", title}}), sorted},
              sorted ? order : "");
  const Colour resting = response.hovered ? ui.theme.ink : ui.theme.muted;
  const Colour ink = sorted ? ui.theme.accent : resting;
  const float width = ui.draw.text(box, title, font::small, ink, cell.is_figure() ? Align::right : Align::left);
  if (sorted) {
    const Point at{cell.is_figure() ? right(box) - width - 7 : box.x + width + 7, centre(box).y};
    const float tip = view.descending ? 2 : -2;
    ui.draw.line({{at.x - 3.5F, at.y - tip}, {at.x, at.y + tip}, {at.x + 3.5F, at.y - tip}}, ink, 1.4F);
  }
  if (!response.pressed) return;
  app.edit([&](State& state) {
    // What costs most, or is least used, comes first.
    const bool worst_first = cell.is_figure() && cell.column != LayerColumn::utilization;
    state.view.network.descending = sorted ? !view.descending : worst_first;
    state.view.network.sort = cell.column;
    state.view.network.first_row = 0;
  });
}

// Of all the runs of a layer that has a mapping.
Amounts layer_amounts(const SolvedNetwork& solved, std::size_t index) {
  const auto& [request, result] = solved;
  return amounts_of(*result.layer(index).result, request.arch, request.options.objective,
                    request.network.layers()[index].count);
}

std::string figure_text(const Amounts& amounts, LayerColumn column, const Arch& arch) {
  if (column == LayerColumn::time) return time_of(amounts, arch).text(time_text);
  if (column == LayerColumn::energy) return amounts.energy_pj.text(energy_text);
  return column == LayerColumn::cycles ? amounts.cycles.text(abbreviated) : amounts.pj_per_mac.text(significant);
}

void draw_cell(Ui& ui, Box box, const SolvedNetwork& solved, std::size_t index, LayerColumn column) {
  const Layer& layer = solved.request.network.layers()[index];
  const ShapeResult& shape = solved.result.layer(index);
  if (column == LayerColumn::order) {
    ui.draw.text(box, std::to_string(index + 1), font::small, ui.theme.muted);
  } else if (column == LayerColumn::name) {
    counted_name(ui, box, layer.name, layer.count, shape.error ? ui.theme.danger : ui.theme.ink);
  } else if (column == LayerColumn::shape) {
    ui.draw.text(box, shape_text(solved.request.layer(index).workload), font::small_code, ui.theme.muted);
  } else if (column == LayerColumn::dataflow) {
    ui.draw.text(box, with_dashes(used_dataflow(solved, index)), font::small_code, ui.theme.ink);
  } else if (column == LayerColumn::gain) {
    const LayerGroup* const group = solved.result.group_of(index);
    if (group == nullptr || group->first != index) return;
    ui.draw.text(box, gain_text(group->gain, solved.result.total), font::small_strong, ui.theme.accent, Align::right);
  } else if (const double figure = layer_figure(solved, index, column); std::isnan(figure)) {
    ui.draw.text(box, shape.error ? "×" : "…", font::small, shape.error ? ui.theme.danger : ui.theme.muted,
                 Align::right);
  } else if (column == LayerColumn::utilization) {
    ui.draw.text(cut_right(box, 36, 2), percent(figure), font::small, figure < 0.5 ? ui.theme.warning : ui.theme.ink,
                 Align::right);
    meter(ui, middle(cut_right(box, std::min(box.width - 6, 52.0F)), 6), figure, ui.theme.neutral);
  } else {
    const std::string text = column == LayerColumn::macs
                                 ? abbreviated(figure)
                                 : figure_text(layer_amounts(solved, index), column, solved.request.arch);
    ui.draw.text(box, text, font::small, ui.theme.ink, Align::right);
  }
}

// The row in words, and what the columns leave out.
std::pair<std::string, std::string> row_texts(const Ui& ui, const SolvedNetwork& solved, std::size_t index) {
  const Layer layer = solved.request.layer(index);
  const ShapeResult& shape = solved.result.layer(index);
  std::vector<std::string> more{shape_text(layer.workload)};
  if (!shape.result) return {shape.error ? ui.text(*shape.error) : ui.text("result.pending"), more.front()};
  append(more, group_lines(ui, solved, index));
  more.push_back(mapping_text(shape.result->best.mapping, layer.workload, solved.request.arch));
  if (const Arch& arch = solved.request.arch; arch.clock_mhz) {
    const Clocked clock =
        clocked(ui, arch, layer_amounts(solved, index), layer_figure(solved, index, LayerColumn::macs));
    more.push_back(joined({clock.time, clock.power, clock.efficiency}));
  }
  if (layer.count > 1) more.push_back(ui.text("network.repeated", {{"count", grouped(layer.count)}}));
  if (shape.first_layer != index) {
    more.push_back(
        ui.text("network.same", {{"layer", layer_label(solved.request.network.layers()[shape.first_layer].name)}}));
  }
  if (!shape.result->optimal) more.push_back(ui.text("network.layer.unproven"));
  return {cost_text(ui, layer_amounts(solved, index)), joined(more, "\n")};
}

void draw_row(Ui& ui, Box row, App& app, const SolvedNetwork& solved, std::size_t index,
              const std::vector<Cell>& cells) {
  const Layer& layer = solved.request.network.layers()[index];
  ui.draw.horizontal(row.x, right(row), bottom(row), ui.theme.rule);
  const Box menu = middle(cut_right(row, menu_size, column_gap), menu_size);
  const auto [cost, more] = row_texts(ui, solved, index);
  const bool opens = may_leave(ui, app.state(), "network");
  const Response response = ui.control({.id = "network.layer." + std::to_string(index + 1),
                                        .role = opens ? Role::button : Role::text,
                                        .label = layer.name,
                                        .value = cost,
                                        .box = row,
                                        .disabled = !opens,
                                        .hint = more});
  if (ui.pointing(row)) {
    row_wash(ui, row, false, true);
    const std::string action = opens ? "\n" + ui.text("network.opens", {{"layer", layer_label(layer.name)}}) : "";
    ui.explain(cost, more + action);
  }
  for (const Cell& cell : cells) draw_cell(ui, cell.in(row), solved, index, cell.column);
  if (response.pressed) open_elsewhere(ui, app, [&](State& state) { explore_layer(state, layer); });
  timeloop_menu(ui, menu, app, solved, index);
}

// A row's part of the bracket around its group, which closes where the next row is not of it.
void draw_bracket(Ui& ui, const Box& row, float x, bool opens, bool closes) {
  constexpr float inset = 7;
  constexpr float tip = 5;
  std::vector<Point> points{{x, opens ? row.y + inset : row.y}, {x, closes ? bottom(row) - inset : bottom(row) + 1}};
  if (opens) points.insert(points.begin(), {x + tip, row.y + inset});
  if (closes) points.push_back({x + tip, bottom(row) - inset});
  ui.draw.line(points, ui.theme.accent, 1.6F);
}

// At the right of the box. Its elements' ids begin with `id`.
void pager(Ui& ui, Box box, App& app, const std::string& id, Count first, Count per_page, Count rows) {
  for (const Count step : {per_page, -per_page}) {
    const std::string way = step > 0 ? ".next" : ".previous";
    const Choice choice{
        .id = id + way, .label = ui.text("network" + way), .disabled = first + step < 0 || first + step >= rows};
    if (arrow_button(ui, cut_right(box, control_height, 4), choice, step > 0 ? 1 : -1)) {
      app.edit([&](State& state) { state.view.network.first_row = first + step; });
    }
  }
  cut_right(box, 4);
  const std::string range = ui.text(
      "network.range",
      {{"first", grouped(first + 1)}, {"last", grouped(std::min(rows, first + per_page))}, {"rows", grouped(rows)}});
  caption(ui, {.id = id + ".range", .value = range, .box = box}, font::small, ui.theme.muted, Align::right);
}

}  // namespace

void network_table_panel(Ui& ui, Column& column, App& app) {
  const Box aside = heading(ui, column, "network.table");
  const NetworkAnswer& answer = network_answer(app);
  const SolvedNetwork* const solved = shown(ui, column, app, answer, 8 * layer_row_height);
  if (solved == nullptr) return;
  const std::vector<std::size_t> order = sorted_layers(*solved, app.state().view.network);
  const auto rows = static_cast<Count>(order.size());
  // Where other things follow the table, it must not be long.
  const Count per_page = column.width < 400 || app.state().page != "network" ? 12 : 60;
  const Count first = std::min(app.state().view.network.first_row, rows - 1) / per_page * per_page;
  if (rows > per_page) pager(ui, aside, app, "network", first, per_page, rows);

  const std::vector<Cell> cells = cells_of(column, solved->request);
  const Box head = column.take(24);
  for (const Cell& cell : cells) column_title(ui, cell.in(head), app, cell);
  ui.draw.horizontal(head.x, right(head), bottom(head), ui.theme.border);
  const auto group_at = [&](Count row) {
    return row >= 0 && row < rows ? solved->result.group_of(order[static_cast<std::size_t>(row)]) : nullptr;
  };
  for (Count row = first; row < std::min(rows, first + per_page); ++row) {
    const Box box = column.take(layer_row_height);
    draw_row(ui, box, app, *solved, order[static_cast<std::size_t>(row)], cells);
    if (const LayerGroup* const group = group_at(row)) {
      draw_bracket(ui, box, cells[1].x - 11, group_at(row - 1) != group, group_at(row + 1) != group);
    }
  }
  column.y += control_gap;
  if (rows > per_page) pager(ui, column.take(control_height), app, "network.foot", first, per_page, rows);
}

// The layers for a spreadsheet, in the order shown.
DataTable layers_table(App& app) {
  const NetworkAnswer& answer = network_answer(app);
  if (!finished(answer)) return {};
  const SolvedNetwork& solved = *answer.last;
  return network_data(solved.result, solved.request, nullptr, sorted_layers(solved, app.state().view.network));
}

}  // namespace loopnest::inline ui
