#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "api/codec/chip.hpp"
#include "api/codec/npu.hpp"
#include "api/run.hpp"
#include "api/task.hpp"
#include "base/random.hpp"
#include "catalog/presets.hpp"
#include "npu/matmul_jobs.hpp"
#include "npu/planner.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

PlanScore best_for(const GemmShape& shape) { return find_best_plan(chip_preset(), {}, shape).best.score; }

double sum_of(const MatmulSeconds& seconds) { return seconds.cube + seconds.l2 + seconds.gm; }

TEST_CASE("a large square is bound by the cube, and one row by GM") {
  const MatmulSeconds square = best_for({1, 8192, 8192, 8192}).seconds;
  CHECK(std::lround(square.total * 1e6) == 2262);
  CHECK(square.bound() == MatmulBound::cube);
  const MatmulSeconds row = best_for({1, 1, 4096, 4096}).seconds;
  CHECK(std::lround(row.total * 1e8) == 2098);
  CHECK(row.bound() == MatmulBound::gm);
}

TEST_CASE("a plan by hand has the figures that the formulas give") {
  Chip chip = chip_preset();
  chip.t_cmd_ns = 100;
  const PlanScore score =
      score_plan(chip, {Dtype::fp8, Dtype::fp4, Dtype::fp32}, {3, 100, 700, 1000}, {64, 256, 128, 2});
  CHECK(score.depth == 512);
  CHECK(score.tasks == 3 * 2 * 3 * 2);
  CHECK(score.last_wave == 4);
  CHECK(score.buffers[0].bytes() == 2 * 128 * (64 + 128));
  const auto near = [](double value) { return doctest::Approx(value).epsilon(1e-12).scale(0); };
  CHECK(score.seconds.cube == near(2 * 2.0 * 64 * 256 * 512 / (2 * 15.1875e12)));
  // Both moves have rows of 128 B, and so run at half speed.
  CHECK(score.seconds.l2 == near((3 * ((100e3 * 3 / 0.5) + (350e3 * 2 / 0.5)) / 5.2e12) + (100e-9 * 2 * 2 * 4)));
  CHECK(score.seconds.gm == near(3 * (100e3 + 350e3 + 280e3) / 1.6e12));
  CHECK(score.seconds.reduce == near(4 * 3 * 2 * 70e3 / 5.2e12));
  CHECK(codes(score.warnings) ==
        "row_under_recommended, move_too_small, row_under_recommended, core_moves_little, last_wave_empty");
}

TEST_CASE("a plan that overflows is scored, and one that is no plan names its field") {
  const GemmShape shape{1, 2048, 2048, 40};
  const PlanScore large = score_plan(chip_preset(), {}, shape, {2048, 2048, 48, 1});
  CHECK(large.problems.size() == 4);
  CHECK(large.problems.back().text == "The tiles need 16 MB of L0C, 15.8 MB more than its 256 KB; shrink tm × tn");
  CHECK(fill_in("{needed} {bytes}", large.problems.back().args) == "16777216 262144");
  CHECK(large.warnings.at(1).text == "Each core reads 320 KB in all, under the 480 KB that keeps it efficient");
  CHECK(codes(large.warnings) == "row_under_minimum, core_moves_little, few_cores");
  const auto refusal = [&](const MatmulPlan& plan) {
    const Message error = error_of([&] { score_plan(chip_preset(), {}, shape, plan); });
    return error.code + " " + error.path;
  };
  CHECK(refusal({100, 16, 16, 1}) == "plan_tile plan.tm");
  CHECK(refusal({16, 0, 16, 1}) == "plan_tile plan.tn");
  CHECK(refusal({16, 16, 64, 1}) == "plan_tile plan.tk");
  CHECK(refusal({16, 16, 16, 33}) == "plan_split plan.split_k");
  CHECK(refusal({16, 16, 16, 4}) == "plan_empty_slice plan.split_k");
}

Chip random_chip(Random& random) {
  Chip chip = chip_preset();
  const auto scaled = [&](double value) { return value / static_cast<double>(Count{1} << random.between(0, 7)); };
  chip.aic_num = random.between(1, 9);
  chip.fractal = random.between(1, 16);
  const Count block = 8 * chip.fractal * chip.fractal;
  chip.l0a_bytes = block * random.between(1, 6);
  chip.l0b_bytes = block * random.between(1, 6);
  chip.l0c_bytes = block * random.between(1, 12);
  chip.l1_bytes = block * random.between(2, 24);
  chip.l2_bytes = block * random.between(1, 50);
  chip.min_tile_size = block * random.between(1, 4) / 4;
  chip.dvalue_hw_min = chip.fractal * random.between(1, 8);
  chip.cube_peak_tflops = scaled(chip.cube_peak_tflops);
  chip.bw_l2 = scaled(chip.bw_l2);
  chip.bw_gm = scaled(chip.bw_gm * 8);
  chip.t_cmd_ns = random.below(2) == 0 ? 0 : scaled(1);
  return chip;
}

template <typename Visit>
void for_each_plan(const Chip& chip, const GemmShape& shape, Visit visit) {
  const Count unit = chip.fractal;
  for (Count split = 1; split <= chip.aic_num; ++split) {
    if (ceil_div(shape.k, ceil_div(ceil_div(shape.k, split), unit) * unit) != split) continue;
    for (Count tm = unit; tm < shape.m + unit; tm += unit) {
      for (Count tn = unit; tn < shape.n + unit; tn += unit) {
        for (Count tk = unit; tk < shape.k + unit; tk += unit) visit(MatmulPlan{tm, tn, tk, split});
      }
    }
  }
}

TEST_CASE("the planner finds the best of all plans, and none beats the roofline") {
  Random random(8);
  std::array<int, 3> bounds{};
  int splits = 0;
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const Chip chip = random_chip(random);
    const auto type = [&] { return all_dtypes[random.below(all_dtypes.size())]; };
    const auto size = [&] { return random.between(1, 8 * chip.fractal); };
    const MatmulTypes types{type(), type(), type()};
    const GemmShape shape{random.between(1, 2), size(), size(), size()};
    const BestPlan best = find_best_plan(chip, types, shape).best;
    const MatmulSeconds& found = best.score.seconds;
    CHECK((best.optimal && best.score.fits()));
    double fastest = HUGE_VAL;  // of all plans, whether they fit or not
    bool beaten = false;
    for_each_plan(chip, shape, [&](const MatmulPlan& plan) {
      const PlanScore score = score_plan(chip, types, shape, plan);
      fastest = std::min(fastest, score.seconds.total);
      if (!score.fits() || score.seconds.total > found.total * (1 + 1e-13)) return;
      beaten = beaten || score.seconds.total < found.total * (1 - 1e-11) ||
               sum_of(score.seconds) < sum_of(found) * (1 - 1e-11);
    });
    CHECK_FALSE(beaten);
    CHECK(fastest >= matmul_roofline(chip, types, shape).seconds * (1 - 1e-12));
    ++bounds[static_cast<std::size_t>(found.bound())];
    splits += best.score.plan.split_k > 1 ? 1 : 0;
  }
  CHECK(std::ranges::min(bounds) > 10);
  CHECK(splits > 10);
}

TEST_CASE("the planner's work is bounded, and it always has a plan or a reason") {
  const GemmShape shape{1, 10007, 10009, 10037};
  CHECK(find_best_plan(chip_preset(), {}, shape).bounds < default_planner_bounds / 50);
  const Planning hurried = find_best_plan(chip_preset(), {}, shape, 5);
  CHECK(hurried.bounds < 10);
  CHECK_FALSE(hurried.best.optimal);
  CHECK(hurried.best.score.fits());
  Chip tiny = chip_preset();
  tiny.l0b_bytes = 1000;
  CHECK(error_of([&] { find_best_plan(tiny, {}, shape); }).path == "chip.l0b_bytes");
}

template <typename Request>
auto through_json(const Request& request, Request (*decode)(const Field&)) {
  const Json json = encode(request);
  CHECK(decode(Field(json)) == request);
  return read_result(run(npu_tasks(), json.text()), request);
}

TEST_CASE("a matmul survives JSON, and a convolution says how it ran") {
  const MatmulRequest request{chip_preset(), {Dtype::int8}, example("resnet-3x3").workload, MatmulPlan{64, 64, 64, 2}};
  const MatmulResult result = through_json(request, decode_matmul_request);
  CHECK(result == plan_matmul(request));
  CHECK(result.shape == GemmShape{1, 784, 128, 1152});
  CHECK(result.score.seconds.total > result.best.score.seconds.total);
  CHECK(codes(result.notes) == "matmul_is_a_model, matmul_im2col");
  const Json reply =
      parse_json(run(npu_tasks(), R"({"task": "matmul", "workload": "lecture-fc", "dtypes": {"B": "fp7"}})"));
  CHECK(Field(reply)["error"]["path"].text() == "dtypes.B");
}

TEST_CASE("time against M steps up where a held plan needs another wave") {
  const MatmulSweepRequest request{{chip_preset(), {}, gemm(1000, 4096, 4096), MatmulPlan{256, 256, 256, 1}}};
  const std::vector<MatmulSweepPoint> points = through_json(request, decode_matmul_sweep_request).points;
  const auto at = [&](Count m) {
    return points.at(static_cast<std::size_t>(std::ranges::find(points, m, &MatmulSweepPoint::m) - points.begin()));
  };
  CHECK(points.size() <= 260);
  CHECK(at(1000).best.score == best_for({1, 1000, 4096, 4096}));
  CHECK(at(513).held->seconds.cube == 2 * at(512).held->seconds.cube);
  CHECK(at(1).held->plan.tm == 16);
  CHECK(error_of([&] { const MatmulSweepJob job({request.matmul, {1, max_size}}); }).path == "m[1]");
}

TEST_CASE("a network's layers add up, and one that is no GEMM is reported") {
  const Workload other = make_einsum("O[i] += A[i,j]", {{"I", 4}, {"J", 4}});
  const MatmulNetworkRequest request{chip_preset(),
                                     {},
                                     Network({{"a", gemm(1, 4096, 4096), 2},
                                              {"sum", other, 1},
                                              {"b", gemm(4096, 4096, 4096), 1},
                                              {"a", gemm(1, 4096, 4096), 3}})};
  const MatmulNetworkResult result = through_json(request, decode_matmul_network_request);
  MatmulNetworkJob job(request);
  while (!job.advance(1)) CHECK(job.progress() < 1);
  CHECK(result == job.result());
  CHECK(result.layers.at(1).error->code == "matmul_needs_gemm");
  CHECK(result.failed == 1);
  CHECK(result.seconds_by_bound[0] == best_for({1, 4096, 4096, 4096}).seconds.total);
  CHECK(result.seconds / result.layers[0].seconds.total ==
        doctest::Approx(5 + (result.seconds_by_bound[0] / result.layers[0].seconds.total)));
}

TEST_CASE("the weights' type is not that of attention's keys") {
  Workload scores = gemm(1, 4096, 4096);
  scores.weightless = true;
  const MatmulNetworkRequest request{
      chip_preset(), {.b = Dtype::fp4}, Network({{"projection", gemm(1, 4096, 4096)}, {"scores", scores}})};
  const MatmulNetworkResult result = through_json(request, decode_matmul_network_request);
  CHECK(result.layers[1].seconds.total == best_for({1, 1, 4096, 4096}).seconds.total);
  CHECK(result.layers[0].seconds.total < result.layers[1].seconds.total / 2);
}

TEST_CASE("a network whose layers have bits is told that the data types count instead") {
  Workload workload = gemm(64, 64, 64);
  const auto last_note = [&] {
    return MatmulNetworkJob({chip_preset(), {}, Network({{"a", workload}})}).result().notes.back().code;
  };
  CHECK(last_note() == "matmul_is_a_model");
  workload.elements.bits = {{"weight", 4}};
  CHECK(last_note() == "matmul_elements_ignored");
}

}  // namespace
}  // namespace loopnest
