#include "study/fusion/plan.hpp"

#include <algorithm>

namespace loopnest::inline study {

Plan evaluate(const Chain& chain, const Arch& arch, std::vector<Group> groups) {
  Plan plan{std::move(groups)};
  for (const auto& [fusion, mappings] : plan.groups) {
    std::vector<Workload> slices = fused_steps(chain.part(plan.steps.size(), mappings.size()), arch, fusion);
    for (std::size_t step = 0; step < slices.size(); ++step) {
      Evaluation evaluation = evaluate(slices[step], arch, mappings[step]);
      plan.energy_pj += evaluation.total_pj;
      plan.cycles += real(evaluation.cycles);
      plan.dram_words += evaluation.levels[0].words;
      plan.steps.push_back({std::move(slices[step]), std::move(evaluation)});
    }
  }
  return plan;
}

std::vector<TensorTraffic> dram_traffic(const Plan& plan, const Arch& arch) {
  std::vector<TensorTraffic> traffic;
  for (const auto& [slice, evaluation] : plan.steps) {
    for (TensorId id = 0; id < slice.tensors.size(); ++id) {
      auto entry = std::ranges::find(traffic, slice.tensors[id].name, &TensorTraffic::name);
      if (entry == traffic.end()) entry = traffic.insert(entry, {slice.tensors[id].name});
      if (!evaluation.counts.tiles[0][id]) continue;
      const auto [read, written] = words_accessed(slice, arch, evaluation.counts, 0, id);
      entry->dram_words += read + written;
    }
  }
  return traffic;
}

double compulsory_words(const Chain& chain, const Arch& arch) {
  double words = 0;
  for (const auto& [step, tensor] : chain.outer_tensors()) {
    words += real(slice_words(chain.steps[step], tensor)) * stored_width(chain.steps[step], arch, 0, tensor);
  }
  return words;
}

Message largest_cause(const Plan& own, const Plan& best, const Arch& arch, Objective objective) {
  const double extra = objective_value(own.cost(), objective) - objective_value(best.cost(), objective);
  if (extra <= objective_value(best.cost(), objective) * tie_tolerance)
    return message("cause_as_good", "This is as good as the best");
  const std::vector<TensorTraffic> mine = dram_traffic(own, arch);
  const std::vector<TensorTraffic> theirs = dram_traffic(best, arch);
  std::size_t worst = 0;
  const auto more_words = [&](std::size_t tensor) { return mine[tensor].dram_words - theirs[tensor].dram_words; };
  for (std::size_t tensor = 1; tensor < mine.size(); ++tensor) {
    if (more_words(tensor) > more_words(worst)) worst = tensor;
  }
  const Level& outermost = arch.levels[0];
  const double more_in_all = own.dram_words - best.dram_words;
  const bool by_traffic =
      objective == Objective::cycles
          ? more_in_all / outermost.words_per_cycle.value_or(HUGE_VAL) >= (own.cycles - best.cycles) / 2
          : more_in_all * access_pj(arch, outermost) >= (own.energy_pj - best.energy_pj) / 2;
  if (!by_traffic || more_words(worst) <= 0) {
    return message("cause_small_slices", "Its slices, or the room that they leave, allow less reuse inside the chip");
  }
  const MessageArgs args{{"tensor", mine[worst].name},
                         {"level", outermost.name},
                         {"own", std::llround(mine[worst].dram_words)},
                         {"best", std::llround(theirs[worst].dram_words)}};
  if (theirs[worst].dram_words == 0) {
    return message("cause_cut",
                   "{tensor} goes out to {level} and back, {own:count} words; the best keeps it on the chip", args);
  }
  return message("cause_reloaded", "{tensor} moves {own:count} words to or from {level}, and {best:count} in the best",
                 args);
}

}  // namespace loopnest::inline study
