#include "search/network.hpp"

#include <algorithm>

#include "search/search_queue.hpp"
#include "search/shapes.hpp"

namespace loopnest {
namespace {

// A workload with every dimension of its kind, G first.
Workload with_all_letters(WorkloadKind kind) {
  if (kind == WorkloadKind::conv) return make_conv({{"G", 2}});
  return make_gemm({{"G", 2}, {"M", 1}, {"N", 1}, {"K", 1}});
}

// The dataflow, if the letters of this kind spell it.
std::optional<Dataflow> read_as(WorkloadKind kind, const std::string& text, const Workload& layer, const Arch& arch) {
  const Workload letters = with_all_letters(kind);
  Dataflow dataflow;
  try {
    dataflow = parse_dataflow(text, letters);
  } catch (const Error&) {
    return std::nullopt;
  }
  unrollings_by_level(dataflow, arch);  // carry_over would mend what the user should hear of
  if (!layer.find_dim("G")) {
    for (Unrolling& unrolling : dataflow) {
      std::erase(unrolling.rows, Dim{0});
      std::erase(unrolling.cols, Dim{0});
    }
  }
  return carry_over(dataflow, letters, layer, arch);
}

}  // namespace

void Total::add(const SearchResult& result, double count, const Arch& arch) {
  const Evaluation& best = result.best;
  macs += count * real(best.macs);
  energy_pj += count * best.total_pj;
  mac_pj += count * best.mac_pj;
  array_pj += count * best.array_pj;
  level_pj.resize(best.levels.size());
  for (LevelId level = 0; level < level_pj.size(); ++level) level_pj[level] += count * best.levels[level].energy_pj;
  cycles += count * real(best.cycles);
  pe_cycles += count * real(best.compute_cycles) * real(arch.mac_units());
  optimal = optimal && result.optimal;
}

double objective_value(const Total& total, Objective objective) {
  if (objective == Objective::energy) return total.energy_pj;
  return objective == Objective::cycles ? total.cycles : total.energy_pj * total.cycles;
}

Dataflow layer_dataflow(const std::string& dataflow, const Workload& workload, const Arch& arch) {
  try {
    return parse_dataflow(dataflow, workload);
  } catch (const Error&) {
    const bool gemm = workload.kind == WorkloadKind::gemm;
    for (const bool as_gemm : {gemm, !gemm}) {
      const WorkloadKind kind = as_gemm ? WorkloadKind::gemm : WorkloadKind::conv;
      if (auto carried = read_as(kind, dataflow, workload, arch)) return std::move(*carried);
    }
    throw;
  }
}

struct NetworkJob::State {
  State(const NetworkRequest& request, unsigned threads)
      : study{request.network, request.arch, request.dataflow, request.options},
        shapes(study),
        queue(
            shapes.list.size(), threads,
            [this](std::size_t shape) { return shapes.list[shape].request(study.arch, study.options); },
            [this](std::size_t shape, Outcome outcome) { take(shape, std::move(outcome)); }) {
    if (request.brief) study.options.distribution = false;
    result.shapes.reserve(shapes.list.size());
    for (const LayerShape& shape : shapes.list) result.shapes.push_back({.first_layer = shape.first_layer});
    result.shape_of = shapes.of_layer;
    result.total.level_pj.resize(study.arch.levels.size());
    result.pending = std::ssize(shapes.of_layer);
    result.warnings = shapes.warnings;
    for (Message& warning : arch_warnings(study.arch)) result.warnings.push_back(std::move(warning));
  }

  void take(std::size_t index, Outcome outcome) {
    const LayerShape& shape = shapes.list[index];
    if (outcome.result) result.total.add(*outcome.result, shape.runs, study.arch);
    if (outcome.error) result.failed += shape.layers;
    result.pending -= shape.layers;
    result.shapes[index] = {shape.first_layer, std::move(outcome.result), std::move(outcome.error)};
  }

  Study study;
  Shapes shapes;
  SearchQueue queue;
  NetworkResult result;
};

NetworkJob::NetworkJob(const NetworkRequest& request, unsigned threads)
    : state_(std::make_unique<State>(request, threads)) {}
NetworkJob::~NetworkJob() = default;

bool NetworkJob::advance(Count work) { return state_->queue.advance(work); }
double NetworkJob::progress() const { return state_->queue.progress(); }
const NetworkResult& NetworkJob::result() const { return state_->result; }

}  // namespace loopnest
