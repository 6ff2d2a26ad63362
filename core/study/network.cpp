#include "study/network.hpp"

#include "base/lists.hpp"
#include "study/groups/grouping.hpp"
#include "study/search_queue.hpp"

namespace loopnest::inline study {

Layer NetworkRequest::layer(std::size_t index) const {
  Layer layer = network.layers()[index];
  layer.workload = as_run(std::move(layer.workload), elements, im2col);
  return layer;
}

void Total::add(const SearchResult& result, double count, const Arch& arch) {
  const Evaluation& best = result.best;
  macs += count * real(best.macs);
  energy_pj += count * best.total_pj;
  mac_pj += count * best.mac_pj;
  array_pj += count * best.array_pj;
  level_pj.resize(best.levels.size());
  for (LevelId level = 0; level < level_pj.size(); ++level) level_pj[level] += count * best.levels[level].energy_pj;
  static_pj += count * best.static_pj;
  const double busy_cycles = (throughput * cycles) + (count * best.throughput * real(best.cycles));
  cycles += count * real(best.cycles);
  fill_cycles += count * real(best.array_cycles() - best.compute_cycles);
  skipped_cycles += count * real(best.steps - best.compute_cycles);
  seconds += count * best.seconds.value_or(0);
  pe_cycles += count * real(best.steps) * real(arch.mac_units());
  throughput = arch.zeros == Zeros::skip ? busy_cycles / cycles : macs / (cycles * real(arch.mac_units()));
  optimal = optimal && result.optimal;
}

bool beats(const Cost& a, const Cost& b, Objective objective) {
  const auto below = [&](Objective by) {
    return objective_value(a, by) * (1 + tie_tolerance) < objective_value(b, by);
  };
  if (objective_value(a, objective) > objective_value(b, objective) * (1 + tie_tolerance)) return false;
  return below(objective) || below(objective == Objective::energy ? Objective::cycles : Objective::energy);
}

const LayerGroup* Fused::group_of(std::size_t layer) const {
  const auto after = std::ranges::upper_bound(groups, layer, {}, &LayerGroup::first);
  return after != groups.begin() && layer < after[-1].first + after[-1].steps ? &after[-1] : nullptr;
}

struct NetworkJob::State {
  State(const NetworkRequest& request, unsigned threads)
      : study{request.network,  request.arch,   request.dataflow, request.options,
              request.elements, request.im2col, request.fuse},
        shapes(study),
        queue(
            shapes.list.size(), threads,
            [this](std::size_t shape) { return shapes.list[shape].request(study.arch, study.options); },
            [this](std::size_t shape, Outcome outcome) { take(shape, std::move(outcome)); }) {
    if (request.brief) study.options.distribution = false;
    result.shapes = mapped(shapes.list, [](const LayerShape& shape) { return ShapeResult{shape.first_layer}; });
    result.shape_of = shapes.of_layer;
    result.total.level_pj.resize(study.arch.levels.size());
    result.total.optimal = !study.fuse;
    result.pending = std::ssize(shapes.of_layer);
    result.warnings = shapes.warnings;
    append(result.warnings, arch_warnings(study.arch));
  }

  void take(std::size_t index, Outcome outcome) {
    const LayerShape& shape = shapes.list[index];
    if (outcome.result) result.total.add(*outcome.result, shape.runs, study.arch);
    if (outcome.error) result.failed += shape.layers;
    result.pending -= shape.layers;
    if (result.failed == std::ssize(shapes.of_layer)) result.total.optimal = false;
    result.shapes[index] = {shape.first_layer, std::move(outcome.result), std::move(outcome.error)};
  }

  bool advance(Count work) {
    if (!queue.advance(work)) return false;
    if (!study.fuse || result.fused) return true;
    if (!grouping) {
      grouping.emplace(shapes, study, study.arch, mapped(result.shapes, [&](const ShapeResult& shape) {
                         return UnfusedShape{shapes.list[shapes.of_layer[shape.first_layer]].workload, shape.result};
                       }));
    }
    if (!grouping->advance(work)) return false;
    take_groups(*grouping);
    return true;
  }

  // Each step of each different group becomes a shape of its own.
  void take_groups(const Grouping& done) {
    std::vector<ShapeResult> all = std::exchange(result.shapes, {});
    std::map<const Plan*, std::size_t> first_step;
    for (const auto& [span, plan, proven] : done.groups()) {
      const auto [entry, fresh] = first_step.try_emplace(plan, all.size());
      for (std::size_t step = 0; step < span.steps; ++step) {
        const auto& [slice, evaluation] = plan->steps[step];
        if (fresh) all.push_back({.result = SearchResult{.best = evaluation, .optimal = proven}, .slice = slice});
        result.shape_of[span.first + step] = entry->second + step;
      }
    }
    std::map<std::size_t, std::size_t> places;
    for (std::size_t layer = 0; layer < result.shape_of.size(); ++layer) {
      const auto [place, fresh] = places.try_emplace(result.shape_of[layer], result.shapes.size());
      if (fresh) result.shapes.emplace_back(std::move(all[place->first])).first_layer = layer;
      result.shape_of[layer] = place->second;
    }
    result.total = done.total();
    result.fused = done.fused();
  }

  Study study;
  Shapes shapes;
  SearchQueue queue;
  std::optional<Grouping> grouping;
  NetworkResult result;
};

NetworkJob::NetworkJob(const NetworkRequest& request, unsigned threads)
    : state_(std::make_unique<State>(request, threads)) {}
NetworkJob::~NetworkJob() = default;

bool NetworkJob::advance(Count work) { return state_->advance(work); }
double NetworkJob::progress() const {
  const double unfused = state_->study.fuse ? 0.1 : 1;
  return (unfused * state_->queue.progress()) + ((1 - unfused) * (state_->grouping ? state_->grouping->progress() : 0));
}

const NetworkResult& NetworkJob::result() const { return state_->result; }

}  // namespace loopnest::inline study
