#include "study/fusion/step_shape.hpp"

#include <algorithm>

#include "search/bounds/hierarchy.hpp"
#include "study/layers.hpp"
#include "study/shapes.hpp"

namespace loopnest::inline study {
namespace {

SearchRequest step_request(const Workload& workload, const Arch& arch, const std::string& dataflow,
                           SearchOptions options) {
  validate(arch, workload);
  options.slack = 0;  // it is the group's to spend
  options.distribution = false;
  return {workload, arch, layer_dataflow(dataflow, workload, arch), layer_options(std::move(options), workload)};
}

// A tensor that may bypass the buffer is only sure to cross the outermost level's port.
Space with_free_buffer(SearchRequest request) {
  Level& buffer = request.arch.levels[buffer_level];
  buffer.energy_pj = buffer.write_pj = 0;
  buffer.keeps.reset();
  return Space(std::move(request));
}

}  // namespace

Cost StepAnswer::least() const {
  Cost least = beyond.value_or(Cost{HUGE_VAL, HUGE_VAL});
  for (const FoundMapping& one : found)
    least = {std::min(least.energy, one.cost.energy), std::min(least.cycles, one.cost.cycles)};
  return least;
}

Cost SliceTraffic::beside(const Cost& relaxed, const Arch& arch) const {
  const double time = Timing::whole(std::max(relaxed.cycles, cycles));
  return {relaxed.energy + energy + (time * static_pj_per_cycle(arch)), time};
}

StepShape::StepShape(const Workload& workload, const Arch& arch, const std::string& dataflow,
                     const SearchOptions& options)
    : whole_(Space(step_request(workload, arch, dataflow, options))),
      buffered_(whole_.space.kept[buffer_level]),
      relaxed_arch_(arch) {
  relaxed_arch_.static_mw.reset();
  const auto pads_freely = [](const Level& level) { return level.rows * level.cols <= max_padded_array; };
  relaxes_ = !options.bypass && space().pins.named == 0 && std::ranges::all_of(arch.levels, pads_freely);
  if (relaxes_) {
    Problem relaxed{Space(relaxed_request(workload))};
    relaxes_ = !Hierarchy(relaxed, 0).has_odd_shapes();
  }
  macs_alone_.beyond = least_cost(workload, relaxed_arch_);
  cycles_a_mac_ = macs_alone_.beyond->cycles / real(workload.macs());
  const Tariff tariff = relaxes_ ? whole_.exact : Tariff(with_free_buffer(space().request), Tariff::Kind::exact);
  const std::optional<double>& rate = arch.levels[0].words_per_cycle;
  for (const Link& link : tariff.into[buffer_level]) {
    energy_[link.tensor] = link.prices[0];
    if (rate)
      cycles_[link.tensor] = {.crossing = link.prices[1].crossing / *rate, .fresh = link.prices[1].fresh / *rate};
  }
  for (TensorId id = 0; id < space().tensors; ++id) bytes_a_word_[id] = slice_bytes(workload, arch, id, 1);
}

void StepShape::add_traffic(SliceTraffic& traffic, TensorId tensor, double words, double loads, double distinct) const {
  traffic.energy += words * energy_[tensor].of_whole(loads, distinct);
  traffic.cycles += words * cycles_[tensor].of_whole(loads, distinct);
}

SearchRequest StepShape::request(Workload slice) const {
  SearchRequest request = space().request;
  request.workload = std::move(slice);
  return request;
}

SearchRequest StepShape::relaxed_request(Workload slice) const {
  slice.slicing = {.shared = std::move(slice.slicing.shared), .intermediates = slice.slicing.intermediates | buffered_};
  SearchOptions options = space().request.options;
  options.objective = Objective::energy;
  options.fill = Fill::best;  // a greedy fill differs from slice to slice
  if (space().levels == buffer_level + 1) options.max_rf_factor.reset();
  return {std::move(slice), relaxed_arch_, space().request.dataflow, std::move(options)};
}

const StepAnswer* StepShape::relaxed_answer(unsigned intermediates, const Extents& bounds) const {
  if (!relaxes_) return &macs_alone_;
  const StepAnswer* highest = nullptr;
  for (const StepAnswer& answer : relaxed_) {
    const auto divides = [&](const SharedLoop& loop) { return bounds[loop.dim] % loop.bound == 0; };
    if (answer.slicing.intermediates != (intermediates | buffered_) ||
        !std::ranges::all_of(answer.slicing.shared, divides)) {
      continue;
    }
    if (slice_count(answer.slicing) == static_cast<Count>(product_over(space().all_dims(), bounds))) return &answer;
    if (highest == nullptr || answer.least().energy >= highest->least().energy) highest = &answer;
  }
  return highest;
}

// The order of the shared loops matters only to the loads of resident tensors.
std::vector<Count> StepShape::key_of(const Slicing& slicing) const {
  std::vector<Count> key(space().dims + space().tensors, 0);
  for (const SharedLoop& loop : slicing.shared) key[loop.dim] = loop.bound;
  for (TensorId id = 0; id < space().tensors; ++id) {
    if (!slicing.holds(id)) continue;
    key[space().dims + id] =
        slicing.is_resident(id) ? resident_loads(slicing, space().request.workload.tensors[id]) : -1;
  }
  return key;
}

const StepAnswer* StepShape::answer(const Slicing& slicing) const {
  const auto known = answers_.find(key_of(slicing));
  if (known == answers_.end()) return nullptr;
  const StepAnswer* nearest = nullptr;
  for (const StepAnswer& answer : known->second) {
    const double held = answer.slicing.held_bytes;
    if (held <= slicing.held_bytes && (nearest == nullptr || held >= nearest->slicing.held_bytes)) nearest = &answer;
  }
  return nearest;
}

void StepShape::remember(StepAnswer answer, bool relaxed) {
  (relaxed ? relaxed_ : answers_[key_of(answer.slicing)]).push_back(std::move(answer));
}

StepShape& StepShapes::of(const Workload& workload) {
  return shapes_.try_emplace(shape_key(workload), workload, arch, dataflow_, options).first->second;
}

}  // namespace loopnest::inline study
