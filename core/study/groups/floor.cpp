#include "study/groups/floor.hpp"

#include "study/fusion/step_shape.hpp"

namespace loopnest::inline study {

// The relaxed step, and one crossing of each tensor that must cross. An intermediate that would bypass the buffer
// changes the relaxed step itself, and then only the MACs are sure.
LayerFloor fused_floor(const Workload& layer, unsigned intermediates, const Arch& arch, const Study& study) {
  const StepShape shape(layer, arch, study.dataflow, study.options);
  if ((intermediates & ~shape.buffered()) != 0 || !shape.relaxes()) return {least_cost(layer, arch)};
  const auto relaxed = [&](Objective objective) {
    SearchRequest request = shape.relaxed_request(layer);
    request.options.objective = objective;
    request.options.budget = 1;
    Mapper mapper(std::move(request), Mapper::Wanted::best);
    while (!mapper.advance(slice_work)) {
    }
    return mapper.lower_bound();
  };
  SliceTraffic traffic;
  for (TensorId id = 0; id < layer.tensors.size(); ++id) {
    if (!has(intermediates, id)) shape.add_traffic(traffic, id, real(slice_words(layer, id)), 1, 1);
  }
  const bool timed = study.options.objective != Objective::energy || arch.static_mw;
  const Cost least = traffic.beside({relaxed(Objective::energy), timed ? relaxed(Objective::cycles) : 0}, arch);
  const bool all_buffered = shape.buffered() + 1U == 1U << layer.tensors.size();
  return {least, all_buffered ? std::optional(least.energy - traffic.energy) : std::nullopt};
}

Cost outermost_floor(double words, const Arch& arch) {
  const Level& level = arch.levels[0];
  return {words * std::min(access_pj(arch, level), write_pj(arch, level)),
          words / level.words_per_cycle.value_or(HUGE_VAL)};
}

}  // namespace loopnest::inline study
