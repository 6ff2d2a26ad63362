#include "cli/tables/report.hpp"

#include "base/numbers.hpp"
#include "npu/chip_fields.hpp"
#include "report/certainty.hpp"

namespace loopnest::inline cli {
namespace {

constexpr std::size_t time_bar_cells = 24;
constexpr std::array<std::string_view, 3> bound_titles{"cube", "L2", "GM"};

std::string bound_text(const MatmulSeconds& seconds) { return std::string(name_of(seconds.bound(), bound_titles)); }

std::string shape_text(const GemmShape& shape) {
  return (shape.g > 1 ? std::format("{}×", shape.g) : "") + std::format("{}×{}×{}", shape.m, shape.n, shape.k);
}

std::string plan_text(const MatmulPlan& plan) {
  return std::format("{}×{}×{}", plan.tm, plan.tn, plan.tk) +
         (plan.split_k > 1 ? std::format(", K split {} ways", plan.split_k) : "");
}

std::string tflops_text(double flops, double seconds) { return seconds > 0 ? decimal(flops / seconds / 1e12) : ""; }

void print_setting(std::ostream& out, const Chip& chip, const MatmulTypes& types) {
  out << "Chip      " << chip_text(chip) << "\n"
      << std::format("Types     A {}, B {}, C {}\n", dtype_name(types.a), dtype_name(types.b), dtype_name(types.c));
  if (const std::optional<Dtype> dtype = assumed_rate(chip, types)) {
    out << "Assumed   the cube's rate for " << dtype_name(*dtype) << ", and so each time marked *\n";
  }
}

std::string time_text(double seconds, const auto& request) {
  return with_mark(duration_text(seconds), rate_certainty(request.chip, request.types));
}

Table buffer_table(const PlanScore& score) {
  Table table{{left("Buffer"), "A", "B", "C", "Holds", "Full"}};
  for (const BufferUse& buffer : score.buffers) {
    std::vector<std::string>& row = table.rows.emplace_back(1, std::string(buffer.name));
    for (const double bytes : buffer.tensors) row.push_back(bytes > 0 ? chip_value_text(bytes, ChipUnit::bytes) : "");
    table.add({bytes_text(buffer.capacity), percent(buffer.bytes() / real(buffer.capacity))});
  }
  return table;
}

Table time_table(const MatmulResult& result) {
  const MatmulSeconds& seconds = result.score.seconds;
  Table table{{left("Limit"), "Time", left("Of the total")}};
  const auto add = [&](const char* name, double time) {
    table.rows.push_back({name, duration_text(time), bar(time / seconds.total, time_bar_cells)});
  };
  add("cube", seconds.cube);
  add("L2", seconds.l2);
  add("GM", seconds.gm);
  if (seconds.reduce > 0) add("then reduce", seconds.reduce);
  add("roofline", result.roofline.seconds);
  return table;
}

}  // namespace

std::string chip_text(const Chip& chip) {
  return std::format("{}: {} cube cores, {}, GM {}", printable(chip.name), chip.aic_num,
                     chip_value_text(chip.cube_peak_tflops, ChipUnit::tflops),
                     chip_value_text(chip.bw_gm, ChipUnit::bytes_per_second));
}

void print_result(std::ostream& out, const MatmulResult& result, const MatmulRequest& request) {
  const PlanScore& score = result.score;
  const PlanScore& best = result.best.score;
  const char* const standing = result.best.optimal ? "proven best" : "the best found";
  print_misfits(out, score.problems);
  out << "Product   " << shape_text(result.shape) << "\n";
  print_setting(out, request.chip, request.types);
  const std::string speed = std::format(": {} TFLOP/s, {} of the peak for these types",
                                        decimal(score.flops_per_second / 1e12), percent(score.utilization));
  out << "\nPlan      " << plan_text(score.plan) << " (" << (request.plan ? "yours" : standing) << ")\n"
      << std::format("Time      {}, bound by {}{}\n", time_text(score.seconds.total, request),
                     bound_text(score.seconds), score.fits() ? speed : ", if it did fit")
      << std::format("Tasks     {} in {}; the last has {} of {} cores busy\n", grouped(score.tasks),
                     counted(score.waves, "wave", "waves"), score.last_wave, request.chip.aic_num);
  if (request.plan) {
    out << std::format(
        "Best      {} ({}): {}{}\n", plan_text(best.plan), standing, time_text(best.seconds.total, request),
        score.fits() ? "; yours takes " + times(score.seconds.total / best.seconds.total) + " that" : "");
  }
  out << "\n" << time_table(result) << "\n" << buffer_table(score) << "\n";
  for (const Message& warning : score.warnings) out << "Rule of thumb: " << warning.text << "\n";
}

void print_result(std::ostream& out, const MatmulSweepResult& result, const MatmulSweepRequest& request) {
  const GemmShape shape = gemm_shape(request.matmul.workload);
  out << std::format("Product   {}M×{}×{}\n", shape.g > 1 ? std::format("{}×", shape.g) : "", shape.n, shape.k);
  print_setting(out, request.matmul.chip, request.matmul.types);
  Table table{{"M", left("Best plan"), "Waves", left("Bound"), "Time", "Your plan", "Roofline"}};
  for (const auto& [m, best, held, roofline] : result.points) {
    const PlanScore& score = best.score;
    table.rows.push_back(
        {grouped(m), plan_text(score.plan), grouped(score.waves), bound_text(score.seconds),
         time_text(score.seconds.total, request.matmul),
         held ? time_text(held->seconds.total, request.matmul) + (held->fits() ? "" : ", does not fit") : "",
         time_text(roofline, request.matmul)});
  }
  out << "\n" << table << "\n";
}

void print_result(std::ostream& out, const MatmulNetworkResult& result, const MatmulNetworkRequest& request) {
  print_setting(out, request.chip, request.types);
  Table table{{"#", left("Layer"), "Count", left("Product"), left("Plan"), left("Bound"), "TFLOP/s", "Time", "Share",
               left("Left out")}};
  for (std::size_t at = 0; at < result.layers.size(); ++at) {
    const Layer& layer = request.network.layers()[at];
    const MatmulLayer& found = result.layers[at];
    const double seconds = found.seconds.total * real(layer.count);
    table.rows.push_back({std::to_string(at + 1), layer.name, grouped(layer.count)});
    if (found.error) {
      table.end_row(found.error->text);
    } else {
      table.add({shape_text(found.shape), plan_text(found.plan), bound_text(found.seconds),
                 tflops_text(found.shape.flops(), found.seconds.total), time_text(seconds, request),
                 percent(seconds / result.seconds)});
    }
  }
  table.rows.push_back(
      {"", "total", "", "", "", "", tflops_text(result.flops, result.seconds), time_text(result.seconds, request)});
  out << "\n" << table << "\n";
}

}  // namespace loopnest::inline cli
