// All the matrix multiplies of the Network page's network, each with its best plan.
#include <map>

#include "report/labels.hpp"
#include "ui/npu/panels.hpp"

namespace loopnest::inline ui {
namespace {

using SolvedGemms = Answer<MatmulNetworkRequest>::Solved;

constexpr float layer_row_height = 26;
constexpr float second_line = 18;  // for the shape and the plan, where they have no columns
constexpr float columns_width = 640;
constexpr std::size_t most_layer_rows = 14;

const Answer<MatmulNetworkRequest>& gemms_answer(App& app) {
  const State& state = app.state();
  return app.answers().ask("npu.network", MatmulNetworkRequest{state.npu.chip, state.npu.types, state.network.network},
                           Priority::shown);
}

// The layers of one shape.
struct GemmGroup {
  std::size_t first = 0;
  Count runs = 0;
  double seconds = 0;
};

// The longest first.
std::vector<GemmGroup> groups_of(const SolvedGemms& solved) {
  std::map<GemmShape, std::size_t> places;
  std::vector<GemmGroup> groups;
  for (std::size_t i = 0; i < solved.result.layers.size(); ++i) {
    const MatmulLayer& layer = solved.result.layers[i];
    if (layer.error) continue;
    const auto [place, fresh] = places.try_emplace(layer.shape, groups.size());
    if (fresh) groups.push_back({i});
    const Count runs = solved.request.network.layers()[i].count;
    groups[place->second].runs += runs;
    groups[place->second].seconds += real(runs) * layer.seconds.total;
  }
  std::ranges::sort(groups, {}, [](const GemmGroup& group) { return std::pair(-group.seconds, group.first); });
  return groups;
}

void bound_shares(Ui& ui, Column& column, const MatmulNetworkResult& result) {
  if (result.seconds <= 0) return;
  const Box whole = column.take(12, 4);
  Box bar = whole;
  Legend legend(ui, column);
  legend.title(ui.text("npu.network.limits"));
  std::vector<std::string> shares;
  for (const MatmulBound bound : {MatmulBound::cube, MatmulBound::l2, MatmulBound::gm}) {
    const double share = result.seconds_by_bound.at(static_cast<std::size_t>(bound)) / result.seconds;
    if (share <= 0) continue;
    const Colour colour = bound_colour(ui.theme, bound);
    ui.draw.fill(cut_left(bar, whole.width * static_cast<float>(share)), colour, 2);
    shares.push_back(bound_name(ui, bound) + " " + percent(share));
    legend.swatch(shares.back(), colour);
  }
  column.y += 6;
  describe_chart(ui, "npu.network.bounds", whole, ui.text("npu.network.bounds"), joined(shares));
}

struct GemmCells {
  Box name, shape, plan, bar, time;
};

GemmCells cells_of(Box row) {
  const float width = row.width;
  GemmCells cells;
  if (width < columns_width) {
    cells.plan = cut_bottom(row, second_line + 6, -6);
    cells.shape = cut_left(cells.plan, std::min(150.0F, width * 0.36F), 6);
  }
  cells.time = cut_right(row, 66, 8);
  cells.bar = cut_right(row, width * (width < columns_width ? 0.25F : 0.14F), 10);
  if (width >= columns_width) {
    cells.plan = cut_right(row, 204, 8);
    cells.shape = cut_right(row, 140, 8);
  }
  cells.name = row;
  return cells;
}

bool any_batched(const MatmulNetworkResult& result) {
  return std::ranges::any_of(result.layers, [](const MatmulLayer& layer) { return layer.shape.g > 1; });
}

void group_row(Ui& ui, const Box& row, App& app, const SolvedGemms& solved, const GemmGroup& group, double longest) {
  const Layer& layer = solved.request.network.layers()[group.first];
  const MatmulLayer& planned = solved.result.layers[group.first];
  const std::string shape = gemm_text(planned.shape, any_batched(solved.result));
  const std::string plan = plan_label(ui, planned.plan);
  const std::string cost =
      ui.text("npu.network.row", {{"shape", shape},
                                  {"runs", grouped(group.runs)},
                                  {"each", rated(duration_text(planned.seconds.total), solved.request)},
                                  {"share", percent(group.seconds / solved.result.seconds)},
                                  {"plan", plan},
                                  {"bound", bound_name(ui, planned.seconds.bound())}});
  const Response response = operate(
      ui, row, Role::button,
      {.id = "npu.network.layer." + std::to_string(group.first + 1), .label = layer.name, .disabled = ui.locked}, cost);
  if (ui.pointing(row)) {
    row_wash(ui, row, false, true);
    ui.explain(layer_label(layer.name), ui.locked ? cost : cost + "\n" + ui.text("npu.network.opens"));
  }
  const GemmCells cells = cells_of(row);
  counted_name(ui, cells.name, layer.name, group.runs, ui.theme.ink);
  ui.draw.text(cells.shape, shape, row.width < columns_width ? font::small : font::small_code, ui.theme.muted);
  ui.draw.text(cells.plan, plan, font::small, ui.theme.muted);
  meter(ui, middle(cells.bar, 8), group.seconds / longest, bound_colour(ui.theme, planned.seconds.bound()));
  ui.draw.text(cells.time, rated(duration_text(group.seconds), solved.request), font::small, ui.theme.ink,
               Align::right);
  ui.draw.horizontal(row.x, right(row), bottom(row), ui.theme.rule);
  if (response.pressed) app.edit([&](State& state) { set_matmul_shape(state, planned.shape); });
}

void titles(Ui& ui, const Box& row, bool batched) {
  const GemmCells cells = cells_of(row);
  const Colour muted = ui.theme.muted;
  ui.draw.text(cells.name, ui.text("npu.network.name"), font::small, muted);
  ui.draw.text(cells.shape, batched ? "G·M×N×K" : "M×N×K", font::small, muted);
  ui.draw.text(cells.plan, ui.text("npu.network.plan"), font::small, muted);
  ui.draw.text(cells.time, ui.text("npu.network.time"), font::small, muted, Align::right);
  ui.draw.horizontal(row.x, right(row), bottom(row), ui.theme.border);
}

}  // namespace

void npu_network_panel(Ui& ui, Column& column, App& app) {
  heading(ui, column, "npu.network");
  const SolvedGemms* const solved = shown(ui, column, app, gemms_answer(app), 10 * layer_row_height);
  if (solved == nullptr) return;
  const MatmulNetworkResult& result = solved->result;
  const bool whole = result.layers.size() == solved->request.network.layers().size();
  paragraph(ui, column, "npu.network.total",
            ui.text(whole ? "npu.network.total" : "npu.network.so_far",
                    {{"time", rated(duration_text(result.seconds), solved->request)},
                     {"utilization", rated(percent(result.utilization), solved->request)}}),
            Tone::plain, font::strong);
  assumed_note(ui, column, "npu.network.assumed", solved->request.chip, solved->request.types);
  column.y += 6;
  bound_shares(ui, column, result);

  const std::vector<GemmGroup> groups = groups_of(*solved);
  const float row_height = layer_row_height + (column.width < columns_width ? second_line : 0);
  titles(ui, column.take(row_height), any_batched(result));
  double rest = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (i < most_layer_rows) group_row(ui, column.take(row_height), app, *solved, groups[i], groups.front().seconds);
    if (i >= most_layer_rows) rest += groups[i].seconds;
  }
  column.y += 6;
  if (groups.size() > most_layer_rows) {
    say(ui, column, "npu.network.rest",
        {{"shapes", static_cast<Count>(groups.size() - most_layer_rows)},
         {"time", rated(duration_text(rest), solved->request)}});
  }
  const auto failed =
      std::ranges::find_if(result.layers, [](const MatmulLayer& layer) { return layer.error.has_value(); });
  if (failed != result.layers.end()) {
    const std::string& name =
        solved->request.network.layers()[static_cast<std::size_t>(failed - result.layers.begin())].name;
    say(ui, column, "npu.network.failed",
        {{"count", result.failed}, {"layer", layer_label(name)}, {"reason", ui.text(*failed->error)}}, Tone::warning);
  }
  for (const Message& note : result.notes) paragraph(ui, column, "npu.network.note." + note.code, ui.text(note));
}

DataTable npu_network_table(App& app) { return table_of(gemms_answer(app)); }

}  // namespace loopnest::inline ui
