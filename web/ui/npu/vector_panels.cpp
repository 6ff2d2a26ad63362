#include "ui/npu/vector_panels.hpp"

#include "ui/parts/key_figures.hpp"

namespace loopnest::inline ui {
namespace {

DataTable steps_table(App& app) {
  const AxesResult result = choose_axes(app.state().npu.axes);
  const auto names = [&](const AxisList& axes) { return joined(axis_names(result.kernel, axes)); };
  DataTable table{"step", "choice", "principle", "low", "split", "tiling"};
  Count number = 0;
  for (const AxisStep& step : result.steps) {
    table.row(++number, step.message.text, principle_message(step.principle).text, names(step.choice.low),
              names(step.choice.split), names(step.choice.tiling));
  }
  return table;
}

DataTable axes_table(App& app) {
  const VectorScene scene(app.state());
  return axes_data(scene.result.kernel, scene.choice());
}

// A row for each run of cores with equal shares.
DataTable cores_table(App& app) {
  const VectorScene scene(app.state());
  const Count fuller = scene.shares.pieces % scene.cores;
  DataTable table{"first_core", "last_core", "pieces_each", "elements_each"};
  for (const auto& [first, end] : {std::pair(Count{0}, fuller), std::pair(fuller, scene.cores)}) {
    const Count pieces = scene.pieces_on(first);
    if (first < end) table.row(first, end - 1, pieces, pieces * scene.shares.piece_elements);
  }
  return table;
}

}  // namespace

std::vector<Panel> vector_panels() {
  return {
      {"vector.headline", Place::top, vector_headline_panel, whole_row},
      {"vector.notices", Place::notice, vector_notices_panel},
      {"vector.kernel", Place::question, vector_kernel_panel, 260},
      {"vector.steps", Place::card, vector_steps_panel, 380, {}, {true, steps_table}},
      {"vector.picture", Place::card, vector_picture_panel, 420, {}, {true, cores_table}},
      {"vector.axes", Place::card, vector_axes_panel, 380, {}, {true, axes_table}},
      {"vector.cores", Place::card, vector_cores_panel, 420, {}, {true, cores_table}},
  };
}

VectorScene::VectorScene(const State& state) : result(choose_axes(state.npu.axes)), cores(state.npu.axes.cores) {
  const Count count = std::ssize(result.steps);
  step = static_cast<std::size_t>(std::clamp<Count>(state.view.npu.vector_step.value_or(count), 1, count) - 1);
  shares = core_shares(result.kernel, choice().split, cores);
}

std::string VectorScene::names(const AxisList& axes) const {
  return axes.empty() ? "–" : joined(axis_names(result.kernel, axes));
}

Count VectorScene::pieces_on(Count core) const {
  return shares.pieces / cores + (core < shares.pieces % cores ? 1 : 0);
}

std::string access_name(const Ui& ui, const VectorKernel& kernel, bool store, std::size_t index) {
  const std::string& name = (store ? kernel.stores : kernel.loads)[index].name;
  return name.empty() ? ui.text(store ? "vector.store" : "vector.load", {{"number", static_cast<Count>(index + 1)}})
                      : name;
}

Colour core_colour(const Ui& ui, Count core, float strength) {
  const float lit = std::max(ui.recalled(core_in_picture), ui.recalled(core_in_grid));
  return lit == static_cast<float>(core + 1) ? ui.theme.inputs[0] : mixed(ui.theme.card, ui.theme.accent, strength);
}

void point_at_core(Ui& ui, const VectorScene& scene, const char* key, std::optional<Count> core) {
  ui.remember(key, core ? static_cast<float>(*core + 1) : 0);
  if (!core) return;
  const Count pieces = scene.pieces_on(*core);
  ui.explain(ui.text("vector.core", {{"core", *core}}),
             ui.text(pieces == 0 ? "vector.core.idle" : "vector.core.share",
                     {{"pieces", grouped(pieces)},
                      {"each", grouped(scene.shares.piece_elements)},
                      {"elements", grouped(pieces * scene.shares.piece_elements)}}));
}

// How well a vector kernel fills the cores, once every choice is made.
void vector_headline_panel(Ui& ui, Column& column, App& app) {
  const VectorScene scene(app.state());
  const CoreShares& shares = scene.result.shares;
  const Count most = shares.most_pieces * shares.piece_elements;
  const MessageArgs args{{"cores", grouped(scene.cores)},
                         {"pieces", grouped(shares.pieces)},
                         {"most", grouped(shares.most_pieces)},
                         {"each", grouped(shares.piece_elements)},
                         {"split", scene.names(scene.result.choice.split)},
                         {"tiling", scene.names(scene.result.choice.tiling)}};
  const auto figure = [&](const std::string& id, const std::string& value, bool poor) {
    const std::string text = "vector.headline." + id;
    return key_figure(ui, id, value, ui.text(text, args), text, args, poor);
  };
  key_figures(ui, column, app, {.current = true},
              {figure("cores", grouped(shares.busy), shares.idle > 0),
               figure("utilization", percent(shares.utilization), shares.utilization < 0.8),
               figure("elements", abbreviated(real(most)), false)},
              verdict_figure(ui.text("vector.headline.split", args), ui.text("vector.headline.tiling", args),
                             ui.text("vector.headline.choice.why"), ui.theme.accent));
}

void vector_notices_panel(Ui& ui, Column& column, App& app) {
  warning_banners(ui, column, "warning", choose_axes(app.state().npu.axes).warnings);
}

}  // namespace loopnest::inline ui
