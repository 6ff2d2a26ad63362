#include "report/fusion_data.hpp"

#include "base/lists.hpp"
#include "base/names.hpp"

namespace loopnest::inline report {
namespace {

std::vector<Count> axis_spans(const Tensor& tensor, const std::vector<Dimension>& dims) {
  return mapped(tensor.axes, [&](const Axis& axis) { return axis_span(axis, dims); });
}

Holding holding_in(const PlanStep& step, TensorId tensor) {
  const Slicing& slicing = step.slice.slicing;
  if (slicing.holds(tensor)) return slicing.is_resident(tensor) ? Holding::resident : Holding::intermediate;
  return step.evaluation.counts.tiles[buffer_level][tensor] ? Holding::tile : Holding::bypass;
}

std::vector<Count> buffered_spans(const PlanStep& step, TensorId tensor) {
  std::vector<Dimension> dims = step.slice.dims;
  if (holding_in(step, tensor) == Holding::bypass) return {};
  if (holding_in(step, tensor) == Holding::tile) {
    Nest inner = flatten(step.evaluation.mapping);
    std::erase_if(inner, [](const NestLoop& loop) { return loop.level < buffer_level; });
    const std::vector<Count> covered = padded_sizes(inner, step.slice);
    for (Dim dim = 0; dim < dims.size(); ++dim) dims[dim].size = std::min(dims[dim].size, covered[dim]);
  }
  return axis_spans(step.slice.tensors[tensor], dims);
}

double buffered_bytes(const PlanStep& step, const Arch& arch, TensorId tensor) {
  const Holding holding = holding_in(step, tensor);
  if (holding == Holding::bypass) return 0;
  if (holding == Holding::tile) return tile_bytes(step.slice, arch, step.evaluation.counts, buffer_level, tensor);
  return slice_bytes(step.slice, arch, tensor, real(slice_words(step.slice, tensor)));
}

PlanTensor first_use(const PlanStep& step, const Workload& whole, const Arch& arch, TensorId id) {
  return {.name = whole.tensors[id].name,
          .text = tensor_text(whole, id),
          .holding = holding_in(step, id),
          .whole = axis_spans(whole.tensors[id], whole.dims),
          .on_chip = buffered_spans(step, id),
          .words = real(slice_words(whole, id)) * stored_width(whole, arch, 0, id),
          .level_pj = std::vector<double>(arch.levels.size())};
}

std::string shape_cell(const std::vector<Count>& spans) {
  return joined(mapped(spans, [](Count span) { return std::to_string(span); }), " x ");
}

}  // namespace

std::vector<PlanTensor> plan_tensors(const Plan& plan, const Chain& chain, const Arch& arch) {
  std::vector<PlanTensor> tensors;
  std::size_t first = 0;
  for (const Group& group : plan.groups) {
    const std::size_t end = first + group.mappings.size();
    for (std::size_t index = first; index < end; ++index) {
      const PlanStep& step = plan.steps[index];
      for (TensorId id = 0; id < step.slice.tensors.size(); ++id) {
        const std::size_t place = index_of(tensors, step.slice.tensors[id].name, &PlanTensor::name);
        const bool seen = place < tensors.size();
        PlanTensor& tensor =
            seen ? tensors[place] : tensors.emplace_back(first_use(step, chain.steps[index], arch, id));
        tensor.passed_on = seen;
        tensor.step_bytes.resize(plan.steps.size());
        const bool resident = step.slice.slicing.is_resident(id);
        for (std::size_t during = resident ? first : index; during < (resident ? end : index + 1); ++during) {
          tensor.step_bytes[during] = buffered_bytes(step, arch, id);
        }
        for (LevelId level = 0; level < arch.levels.size(); ++level) {
          tensor.level_pj[level] += step.evaluation.levels[level].tensor_pj[id];
        }
        tensor.array_pj += step.evaluation.tensor_array_pj[id];
      }
    }
    first = end;
  }
  const std::vector<TensorTraffic> traffic = dram_traffic(plan, arch);
  for (std::size_t place = 0; place < tensors.size(); ++place) tensors[place].dram_words = traffic[place].dram_words;
  return tensors;
}

DataTable plans_data(std::span<const NamedPlan> plans, const Chain& chain, const Arch& arch) {
  DataTable table{"plan", "tensor", "holding", "whole", "on_chip", "words", "dram_words", "traffic_bytes"};
  for (std::size_t step = 1; step <= chain.steps.size(); ++step)
    table.column("step_" + std::to_string(step) + "_bytes");
  for (const Level& level : arch.levels) table.column(level.name + "_pj");
  table.columns({"array_pj", "energy_pj"});
  for (const auto& [name, plan] : plans) {
    for (const PlanTensor& tensor : plan_tensors(*plan, chain, arch)) {
      table.row(name, tensor.name, holding_names.at(static_cast<std::size_t>(tensor.holding)), shape_cell(tensor.whole),
                shape_cell(tensor.on_chip), tensor.words, tensor.dram_words, tensor.dram_words * real(arch.word_bytes));
      for (const double bytes : tensor.step_bytes) table.add(bytes);
      double pj = tensor.array_pj;
      for (const double part : tensor.level_pj) {
        table.add(part);
        pj += part;
      }
      table.add(tensor.array_pj, pj);
    }
    table.row(name, "MAC").skip_to("energy_pj").add(plan_sum(*plan, &Evaluation::mac_pj));
    if (arch.static_mw) table.row(name, "static").skip_to("energy_pj").add(plan_sum(*plan, &Evaluation::static_pj));
  }
  return table;
}

double plan_sum(const Plan& plan, double Evaluation::* figure) {
  return sum_of(plan.steps, [&](const PlanStep& step) { return step.evaluation.*figure; });
}

DataTable result_data(const ChainTrafficResult& result, const ChainTrafficRequest& request) {
  DataTable table;
  table.column(request.grow.empty() ? "bytes" : joined(request.grow, "="));
  table.columns({"compulsory_words", "unfused_words", "fused_words", "best_words", "compulsory_bytes", "unfused_bytes",
                 "fused_bytes", "best_bytes", "optimal", "error"});
  for (const ChainTrafficPoint& point : result.points) {
    table.row(point.size);
    if (point.error) {
      table.skip_to("error").add(point.error->text);
      continue;
    }
    for (const double unit : {1.0, real(request.arch.word_bytes)}) {
      table.add(point.compulsory * unit, point.unfused * unit,
                point.fused ? std::optional(*point.fused * unit) : std::nullopt, point.best * unit);
    }
    table.add(point.optimal);
  }
  return table;
}

}  // namespace loopnest::inline report
