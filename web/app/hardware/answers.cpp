#include "app/hardware/answers.hpp"

#include <utility>

#include "app/explore/edits.hpp"
#include "app/hardware/axes.hpp"

namespace loopnest::inline app {

const SweepAnswer& ask_sweep(App& app) {
  SweepRequest request = sweep_request(app.state());
  Arch last = point_machine(request, static_cast<std::size_t>(point_count(request)) - 1);
  // The dataflow must still find its arrays.
  if (std::ranges::equal(last.levels, request.study.arch.levels, {}, &Level::has_array, &Level::has_array)) {
    request.study.arch = std::move(last);
  }
  return app.answers().ask("sweep", request, Priority::shown);
}

const SweepAnswer& ask_current_machine(App& app) {
  const Level& level = app.state().request.arch.levels.front();
  const SweepRequest request{study_of(app.state()), {{level.name, Knob::rows, {{level.rows}}}}};
  return app.answers().ask("current machine", request, Priority::headline);
}

const Answer<TuneRequest>* ask_tuning(App& app) {
  const State& state = app.state();
  const HardwareView& view = state.view.hardware;
  if (state.hardware.of_network && !view.tune_network) return nullptr;
  return &app.answers().ask("tune", TuneRequest{study_of(state), view.budget}, Priority::detail);
}

const Answer<TrafficRequest>& ask_traffic(App& app) {
  TrafficRequest request{study_of(app.state())};
  Study& study = request.study;
  study.dataflow = "any";
  study.options.objective = Objective::energy;
  study.options.constraints.clear();
  study.arch.levels.resize(2);
  study.arch.levels[1].bytes = max_size;
  study.arch.levels[1].energy_pj.reset();
  study.arch.levels[1].write_pj.reset();
  for (Level& level : study.arch.levels) {
    level.rows = level.cols = 1;
    level.systolic.reset();
    level.constraints = {};
  }
  return app.answers().ask("traffic", request, Priority::shown);
}

void load_point(State& state, SweepRequest request, std::size_t point) {
  request.study.arch = state.request.arch;
  const std::vector<SweepAxis> axes = swept_axes(state);
  set_arch(state, point_machine(request, point));
  if (swept_axes(state) != axes) set_axes(state, axes);  // the chart stays as it is under the pointer
  if (!contains(request.vary, Knob::bits, &SweepAxis::knob)) return;
  Elements& elements = state.hardware.of_network ? state.network.elements : state.request.workload.elements;
  elements = point_workload(request, point, studied_layer(study_of(state))).elements;
}

const SweepPoint* solved_point(const Sweep& sweep, std::size_t point) {
  const std::vector<SweepPoint>& points = sweep.result.points;
  return point < points.size() && !points[point].error ? &points[point] : nullptr;
}

}  // namespace loopnest::inline app
