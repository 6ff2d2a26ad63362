// The best mapping for every choice of one dimension on the rows and one on the columns.

#include "app/explore/lanes.hpp"
#include "ui/explore/panels.hpp"
#include "ui/parts/spread.hpp"

namespace loopnest::inline ui {
namespace {

// The colours have a fixed scale, so that a layer on which the dataflow hardly matters looks even.
constexpr double palest_ratio = 2;
constexpr float side_width = 40;
constexpr float cell_gap = 3;

struct Pair {
  Dataflow dataflow;
  std::string name;
  const SearchAnswer* answer = nullptr;
};

// A search each, so that they spread over the workers and arrive one by one. Row by row.
std::vector<Pair> ask_pairs(App& app) {
  const SearchRequest& request = app.state().request;
  return mapped(grid_dataflows(request), [&](const Dataflow& dataflow) {
    return Pair{dataflow, unrolling_text(dataflow.back(), request.workload), &app.best_under(dataflow)};
  });
}

std::string explanation(Ui& ui, const Pair& pair, double least_pj) {
  const Evaluation* const best = last_best(*pair.answer);
  if (pair.answer->error) return ui.text(*pair.answer->error);
  if (best == nullptr) return ui.text("pairs.waiting");
  return ui.text(pair.answer->last->result.optimal ? "pairs.why" : "pairs.unproven",
                 {{"pj", significant(best->pj_per_mac)},
                  {"ratio", times(least_pj > 0 ? best->pj_per_mac / least_pj : 1)},
                  {"busy", percent(best->utilization)},
                  {"cycles", grouped(best->cycles)}});
}

void pair_cell(Ui& ui, App& app, const Box& box, const Pair& pair, double least_pj) {
  const Evaluation* const best = last_best(*pair.answer);
  std::string value = pair.answer->error ? "–" : "…";
  std::optional<double> goodness;
  if (best != nullptr && app.state().view.pairs_by_utilization) {
    value = amounts_of(*pair.answer).utilization.text(percent);
    goodness = best->utilization;
  } else if (best != nullptr) {
    value = amounts_of(*pair.answer).pj_per_mac.text(significant);
    goodness = best->pj_per_mac > least_pj ? 1 - std::log(best->pj_per_mac / least_pj) / std::log(palest_ratio) : 1;
  }
  const bool selected = pair.dataflow == app.state().request.dataflow;
  const std::string why = explanation(ui, pair, least_pj);
  const Response response =
      operate(ui, box, Role::option, {"pairs." + pair.name, pair.name, selected, why, ui.locked}, value);
  if (response.pressed) app.edit([&](State& state) { state.request.dataflow = pair.dataflow; });
  if (ui.pointing(box)) ui.explain(pair.name, why);

  dim_if_stale(ui, app, *pair.answer);
  heat_cell(ui, box, value, goodness);
  ui.draw.set_opacity(1);
  heat_outline(ui, box, selected, response.hovered);
}

void grid(Ui& ui, App& app, Box box, const Unrolling& sides, const std::vector<Pair>& pairs, double least_pj) {
  const Workload& workload = app.state().request.workload;
  const auto dim_label = [&](const Box& at, Dim dim) {
    ui.pointing(at, {.dim = dim});
    ui.draw.text(at, workload.dims[dim].name, font::small_strong, ui.lit().dim == dim ? ui.theme.accent : ui.theme.ink,
                 Align::centre);
  };
  Box side = cut_left(box, side_width);
  ui.draw.text(cut_top(box, 16), ui.text("pairs.cols"), font::small, ui.theme.muted, Align::centre);
  const Box top = cut_top(box, 20);
  ui.draw.text_upwards({cut_left(side, 14).x + 6, centre(box).y}, ui.text("pairs.rows"), font::small, ui.theme.muted);
  const float height = (box.height + cell_gap) / static_cast<float>(sides.rows.size()) - cell_gap;
  const std::size_t cols = sides.cols.size();
  for (std::size_t j = 0; j < cols; ++j) dim_label(cell(top, j, cols, cell_gap), sides.cols[j]);
  for (std::size_t i = 0; i < sides.rows.size(); ++i) {
    const Box row = cut_top(box, height, cell_gap);
    dim_label({side.x, row.y, side.width, row.height}, sides.rows[i]);
    for (std::size_t j = 0; j < cols; ++j) {
      pair_cell(ui, app, cell(row, j, cols, cell_gap), pairs[i * cols + j], least_pj);
    }
  }
}

}  // namespace

void pairs_panel(Ui& ui, Column& column, App& app) {
  const Box aside = heading(ui, column, "pairs");
  const State& state = app.state();
  const Unrolling sides = unrollable(state.request);
  if (sides.rows.empty() || sides.cols.empty() || state.request.arch.mac_units() == 1) {
    paragraph(ui, column, "pairs.summary", ui.text("pairs.none"));
    return;
  }
  const bool by_utilization = state.view.pairs_by_utilization;
  const auto measure =
      two_way(ui, beside_heading(column, aside, 164), "pairs.energy", "pairs.utilization", by_utilization);
  if (measure) app.edit([&](State& next) { next.view.pairs_by_utilization = *measure; });

  const std::vector<Pair> pairs = ask_pairs(app);
  std::vector<double> energies;
  for (const Pair& pair : pairs) {
    if (const Evaluation* const best = last_best(*pair.answer)) energies.push_back(best->pj_per_mac);
  }
  const double least_pj = energies.empty() ? 0 : std::ranges::min(energies);
  const double near_ratio = within_ratios.front();
  const auto near = std::ranges::count_if(energies, [&](double pj) { return pj <= near_ratio * least_pj; });

  const auto rows = static_cast<float>(sides.rows.size());
  grid(ui, app, column.take(36 + rows * std::clamp(190 / rows, 32.0F, 56.0F), 8), sides, pairs, least_pj);
  Box below = column.take(20, 8);
  cut_left(below, side_width);
  heat_legend(ui, below, by_utilization ? percent(1) : ui.text("pairs.least"),
              by_utilization ? percent(0) : ui.text("pairs.most", {{"ratio", plain(palest_ratio)}}));
  joint_summary(
      ui, column, "pairs.summary", mapped(pairs, &Pair::answer),
      ui.text(energies.empty() ? "result.none" : "pairs.summary", {{"near", Count{near}},
                                                                   {"all", static_cast<Count>(energies.size())},
                                                                   {"ratio", plain(near_ratio)},
                                                                   {"pj", significant(least_pj)}}));
}

}  // namespace loopnest::inline ui
