// The numbers of an NPU: its figures, its plans for matrix products, and the axes of its vector kernels.
#include <algorithm>

#include "api/codec.hpp"
#include "base/lists.hpp"
#include "npu/chip_fields.hpp"
#include "report/certainty.hpp"
#include "report/tables.hpp"

namespace loopnest::inline report {
namespace {

void plan_columns(DataTable& table) {
  table.columns({"G", "M", "N", "K", "tm", "tn", "tk", "split_k", "cube_seconds", "l2_seconds", "gm_seconds",
                 "reduce_seconds", "total_seconds", "bound"});
}

void add_plan(DataTable& table, const GemmShape& shape, const MatmulPlan& plan, const MatmulSeconds& seconds) {
  table.add(shape.g, shape.m, shape.n, shape.k, plan.tm, plan.tn, plan.tk, plan.split_k, seconds.cube, seconds.l2,
            seconds.gm, seconds.reduce, seconds.total, name_of(seconds.bound(), matmul_bound_names));
}

}  // namespace

DataTable chip_data(const Chip& chip) {
  DataTable table{"figure", "value", "source"};
  for (const ChipField& field : chip_fields()) {
    table.row(field.name(), field.value(chip), field.assumed(chip) ? "assumed" : "given");
  }
  for (const ChipFigure& figure : derived_figures(chip)) table.row(figure.name, figure.value, "derived");
  return table;
}

DataTable result_data(const MatmulResult& result, const MatmulRequest& request) {
  DataTable table{"fits"};
  plan_columns(table);
  table.columns(
      {"plan", "tasks", "waves", "last_wave", "cores", "utilization", "roofline_seconds", "rate_assumed", "optimal"});
  const auto add = [&](const char* name, const PlanScore& score) {
    add_plan(table.row(score.fits()), result.shape, score.plan, score.seconds);
    table.add(name, score.tasks, score.waves, score.last_wave, request.chip.aic_num, score.utilization,
              result.roofline.seconds, assumed_rate(request.chip, request.types).has_value());
  };
  if (request.plan) add("yours", result.score);
  add("best", result.best.score);
  table.add(result.best.optimal);
  return table;
}

DataTable result_data(const MatmulSweepResult& result, const MatmulSweepRequest& request) {
  const MatmulRequest& matmul = request.matmul;
  DataTable table;
  plan_columns(table);
  table.column("roofline_seconds");
  if (matmul.plan) table.columns({"your_plan_seconds", "your_plan_fits"});
  table.columns({"tasks", "waves", "rate_assumed", "optimal"});
  GemmShape shape = gemm_shape(matmul.workload);
  for (const auto& [m, best, held, roofline] : result.points) {
    shape.m = m;
    add_plan(table.row(), shape, best.score.plan, best.score.seconds);
    table.add(roofline);
    if (held) table.add(held->seconds.total, held->fits());
    table.skip_to("tasks").add(best.score.tasks, best.score.waves, assumed_rate(matmul.chip, matmul.types).has_value(),
                               best.optimal);
  }
  return table;
}

DataTable result_data(const MatmulNetworkResult& result, const MatmulNetworkRequest& request) {
  DataTable table{"layer", "count"};
  plan_columns(table);
  table.columns({"error", "all_runs_seconds", "rate_assumed", "optimal"});
  for (std::size_t at = 0; at < result.layers.size(); ++at) {
    const Layer& layer = request.network.layers()[at];
    const MatmulLayer& found = result.layers[at];
    table.row(layer.name, layer.count);
    if (found.error) {
      table.skip_to("error").add(found.error->text);
      continue;
    }
    add_plan(table, found.shape, found.plan, found.seconds);
    table.add("", found.seconds.total * real(layer.count), assumed_rate(request.chip, request.types).has_value(),
              found.optimal);
  }
  return table;
}

DataTable buffers_data(const PlanScore& score) {
  DataTable table{"buffer", "a_bytes", "b_bytes", "c_bytes", "used_bytes", "capacity_bytes"};
  for (const BufferUse& buffer : score.buffers) {
    table.row(buffer.name, buffer.tensors[0], buffer.tensors[1], buffer.tensors[2], buffer.bytes(), buffer.capacity);
  }
  return table;
}

DataTable roofline_data(const MatmulResult& result, const MatmulRequest& request) {
  constexpr double tera = 1e12;
  const Chip& chip = request.chip;
  DataTable table{"dtype",         "peak_tflops",    "ridge_flop_per_byte",
                  "flop_per_byte", "least_seconds",  "gm_tb_per_second",
                  "rate_assumed",  "allowed_tflops", "reached_tflops"};
  const auto add = [&](std::string_view name, const MatmulTypes& types) {
    const MatmulRoofline roof = matmul_roofline(chip, types, result.shape);
    table.row(name, roof.peak_flops / tera, roof.ridge, roof.intensity, roof.seconds, chip.bw_gm / tera,
              assumed_rate(chip, types).has_value(), std::min(roof.peak_flops, roof.intensity * chip.bw_gm) / tera);
  };
  for (const Dtype dtype : all_dtypes) add(dtype_name(dtype), {dtype, dtype, dtype});
  add("plan", request.types);
  table.add(result.score.flops_per_second / tera);
  return table;
}

DataTable axes_data(const VectorKernel& kernel, const AxisChoice& choice) {
  DataTable table{"axis", "length", "reduction", "low", "split", "tiling"};
  for (const VectorAccess& load : kernel.loads) table.column("load_stride " + load.name);
  for (const VectorAccess& store : kernel.stores) table.column("store_stride " + store.name);
  for (std::size_t at = 0; at < kernel.axes.size(); ++at) {
    const VectorAxis& axis = kernel.axes[at];
    table.row(axis.name, axis.length, axis.reduction, contains(choice.low, at), contains(choice.split, at),
              contains(choice.tiling, at));
    for (const VectorAccess& load : kernel.loads) table.add(load.strides[at]);
    for (const VectorAccess& store : kernel.stores) table.add(store.strides[at]);
  }
  return table;
}

}  // namespace loopnest::inline report
