#include "study/traffic.hpp"

#include <algorithm>

#include "search/space.hpp"

namespace loopnest::inline study {
namespace {

constexpr Count smallest_buffer = 256;

Evaluation held_whole(const Workload& workload, const Arch& arch) {
  Mapping mapping(2);
  for (const Dim dim : all_dims(workload)) mapping[1].loops.push_back({dim, workload.dims[dim].size});
  return evaluate(workload, arch, mapping);
}

// Those of the tensors that fusion could keep on the chip.
double words_fusion_saves(const Shapes& shapes, const Spans& spans, const std::vector<Evaluation>& wholes) {
  double words = 0;
  for (std::size_t layer = 0; layer < shapes.of_layer.size(); ++layer) {
    const std::size_t shape = shapes.of_layer[layer];
    const std::vector<double>& moved = wholes[shape].levels[0].tensor_pj;
    const unsigned intermediates = spans.intermediates(layer, shapes.list[shape].workload);
    for (const TensorId id : members(intermediates)) words += spans.counts[layer] * moved[id];
  }
  return words;
}

// The machine's cycles mean nothing.
std::optional<Fused> in_words(std::optional<Fused> fused) {
  if (!fused) return fused;
  fused->unfused.cycles = 0;
  for (LayerGroup& group : fused->groups) group.cost.cycles = group.unfused.cycles = 0;
  return fused;
}

}  // namespace

Study counting_words(Study study) {
  const Arch& real_machine = study.arch;
  if (real_machine.levels.empty()) validate(real_machine, {});
  if (real_machine.levels.size() == 1) {
    fail("traffic_without_buffer", "Traffic is what passes between the first two levels; add a buffer to the machine",
         {}, "arch.levels");
  }
  const Level& outermost = real_machine.levels[0];
  const Level& buffer = real_machine.levels[1];
  study.arch = {
      .levels = {{.name = outermost.name, .kind = MemoryKind::dram, .energy_pj = 1, .compressed = outermost.compressed},
                 {.name = buffer.name,
                  .bytes = max_bytes,
                  .double_buffered = buffer.double_buffered,
                  .energy_pj = 0,
                  .compressed = buffer.compressed,
                  .slides = buffer.slides}},
      .word_bytes = real_machine.word_bytes,
      .mac_pj = 0,
      .hop_pj = 0,
      .sum_bits = real_machine.sum_bits};
  study.dataflow = "any";
  study.options = {.padding = study.options.padding, .slack = 0, .budget = study.options.budget};
  return study;
}

TrafficJob::TrafficJob(const TrafficRequest& request, unsigned threads) : sizes_(request.bytes) {
  Study study = counting_words(request.study);
  const Shapes shapes(study);
  warnings_ = shapes.warnings;
  Count most_bytes = 0;
  std::vector<Evaluation> wholes;
  for (const LayerShape& shape : shapes.list) {
    const Evaluation& whole = wholes.emplace_back(held_whole(shape.workload, study.arch));
    compulsory_words_ += shape.runs * whole.levels[0].words;
    most_bytes = std::max(most_bytes, whole.levels[1].bytes_used);
  }
  if (shapes.spans) compulsory_words_ -= words_fusion_saves(shapes, *shapes.spans, wholes);
  if (sizes_.empty()) {
    sizes_ = {smallest_buffer};
    while (sizes_.back() < std::min(most_bytes, max_bytes)) sizes_.push_back(sizes_.back() * 2);
  }
  SweepAxis axis{study.arch.levels[1].name, Knob::bytes, mapped(sizes_, [](Count bytes) { return KnobValue{bytes}; })};
  sweep_.emplace(SweepRequest{std::move(study), {std::move(axis)}}, threads);
}

TrafficResult TrafficJob::result() const {
  TrafficResult result{.compulsory_words = compulsory_words_, .warnings = warnings_};
  result.points.reserve(sizes_.size());
  for (const SweepPoint& point : sweep_->result().points) {
    result.points.push_back({sizes_[result.points.size()], point.total.energy_pj, !point.error && point.total.optimal,
                             point.error, in_words(point.fused)});
  }
  return result;
}

}  // namespace loopnest::inline study
