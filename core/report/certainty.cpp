#include "report/certainty.hpp"

#include "base/lists.hpp"

namespace loopnest::inline report {

std::string with_mark(const std::string& figure, Certainty certainty) {
  if (certainty == Certainty::assumed) return figure + "*";
  if (figure.starts_with('<')) return figure;  // "<0.1%" claims little enough
  return std::array{"", "≤", "≥", "≈"}.at(static_cast<std::size_t>(certainty)) + figure;
}

Amounts amounts_of(const Total& total, Objective objective) {
  const auto certainty = [&](bool minimized) {
    if (total.optimal) return Certainty::proven;
    return minimized ? Certainty::at_most : Certainty::estimated;
  };
  return {.energy_pj = {total.energy_pj, certainty(objective == Objective::energy)},
          .pj_per_mac = {total.pj_per_mac(), certainty(objective == Objective::energy)},
          .cycles = {total.cycles, certainty(objective == Objective::cycles)},
          .utilization = {total.utilization(), certainty(false)}};
}

Total total_of(const SearchResult& result, const Arch& arch, Count count) {
  Total total;
  total.add(result, real(count), arch);
  return total;
}

Amounts amounts_of(const SearchResult& result, const Arch& arch, Objective objective, Count count) {
  return amounts_of(total_of(result, arch, count), objective);
}

Amount ratio_of(const Amount& part, const Amount& whole) {
  Certainty certainty = whole.certainty == Certainty::proven ? part.certainty : Certainty::estimated;
  if (part.certainty == Certainty::proven && whole.certainty == Certainty::at_most) certainty = Certainty::at_least;
  return {whole.value > 0 ? part.value / whole.value : 1, certainty};
}

Amount tuning_gain(const TuneResult& result) {
  if (result.optimal) return {*result.gain};
  return {*result.gain, result.current->total.optimal ? Certainty::at_least : Certainty::estimated};
}

Amount percentile(const Distribution& distribution, int rank) {
  if (rank == 0) return {distribution.min};
  if (rank == 100) return {distribution.max, distribution.exact ? Certainty::proven : Certainty::at_least};
  const auto place = index_of(percentile_ranks, rank);
  return {distribution.percentiles.at(place), distribution.exact ? Certainty::proven : Certainty::estimated};
}

std::optional<Dtype> assumed_rate(const Chip& chip, const MatmulTypes& types) {
  for (const Dtype dtype : {types.a, types.b}) {
    if (chip.q_cube(dtype, dtype) > chip.q_cube(types.a, types.b)) continue;
    const std::string factor = "cube_dtype_factor." + std::string(dtype_name(dtype));
    if (contains(chip.assumed, factor) || contains(chip.assumed, "cube_peak_tflops")) return dtype;
  }
  return std::nullopt;
}

Certainty rate_certainty(const Chip& chip, const MatmulTypes& types) {
  return assumed_rate(chip, types) ? Certainty::assumed : Certainty::proven;
}

}  // namespace loopnest::inline report
