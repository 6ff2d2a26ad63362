#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "search/exhaustive.hpp"
#include "study/sweep.hpp"
#include "study/traffic.hpp"
#include "study/tune.hpp"
#include "support/requests.hpp"

namespace loopnest {
namespace {

Study conv3(const char* arch = "lecture") { return {example("alexnet-conv3").workload, arch_preset(arch), "C|K"}; }

Study small_network() {
  return {Network({{"wide", gemm(8, 48, 32), 3}, {"thin", gemm(60, 8, 3), 1}, {"deep", gemm(4, 6, 128), 2}}),
          arch_preset("lecture"), "K|N"};
}

TEST_CASE("CONV3 is cheapest with a 32 B register file") {
  const SweepResult result =
      answer<SweepJob>(SweepRequest{conv3(), {{"RF", Knob::bytes, {{16}, {32}, {64}, {128}, {256}, {512}}}}});
  std::vector<long> thousandths;
  thousandths.reserve(result.points.size());
  for (const SweepPoint& point : result.points) thousandths.push_back(std::lround(point.total.pj_per_mac() * 1000));
  CHECK(thousandths == std::vector<long>{3111, 2657, 2957, 3069, 3885, 5974});
  CHECK(result.best == 1);
  CHECK(result.points[1].on_chip_bytes == (128 * 1024) + (256 * 32));
}

TEST_CASE("a sweep's points are the network on each machine, and its front is every undominated point") {
  const SweepRequest request{small_network(),
                             {{"gb", Knob::bytes, {{512}, {8192}, {2048}}},
                              {"GB", Knob::shape, {{16, 16}, {2, 8}, {4, 4}}},
                              {"RF", Knob::bytes, {{4}, {64}, {16}}}}};
  const SweepResult result = answer<SweepJob>(request);
  REQUIRE(result.points.size() == 27);
  CHECK(point_machine(request, 4).levels[1].cols == 8);
  CHECK(result.points[0].error->code == "nothing_fits");
  CHECK(result.points[0].layer == "wide");
  for (std::size_t i = 0; i < result.points.size(); ++i) {
    const SweepPoint& point = result.points[i];
    NetworkJob plain({std::get<Network>(request.study.work), point_machine(request, i), "K|N"});
    finish(plain);
    CHECK(point.error.has_value() == (plain.result().failed > 0));
    if (!point.error) CHECK(point.total == plain.result().total);
    const auto dominates = [&](const SweepPoint& other) {
      const std::array gains{point.total.energy_pj - other.total.energy_pj, point.total.cycles - other.total.cycles,
                             point.on_chip_bytes - other.on_chip_bytes};
      return !other.error && std::ranges::min(gains) >= 0 && std::ranges::max(gains) > 0;
    };
    CHECK(point.pareto == (!point.error && std::ranges::none_of(result.points, dominates)));
  }
  CHECK(answer<SweepJob>(request, 3) == result);
}

TEST_CASE("a sweep refuses what it cannot vary") {
  const auto code = [](std::vector<SweepAxis> vary) {
    return error_of([&] { const SweepJob job({conv3(), vary}); }).code;
  };
  const std::vector<KnobValue> many(101);
  CHECK(code({}) == "sweep_empty");
  CHECK(code({{"L2", Knob::bytes, {{1}}}}) == "unknown_level");
  CHECK(code({{"RF", Knob::bytes, {}}}) == "no_values");
  CHECK(code({{"GB", Knob::rows, {{1}}}, {"gb", Knob::shape, {{1}}}}) == "sweep_repeats");
  CHECK(code({{"GB", Knob::rows, many}, {"GB", Knob::cols, many}}) == "too_many_points");
}

// Searches every layer on every machine.
std::map<Count, Total> tuned_plainly(const TuneRequest& request) {
  std::map<Count, Total> best;
  const Study& study = request.study;
  for (const Arch& arch : Machines(request).list) {
    NetworkJob job({std::get<Network>(study.work), arch, study.dataflow, study.options, false, study.elements});
    finish(job);
    if (job.result().failed > 0) continue;
    Total& held = best.try_emplace(rf_levels_of(arch), job.result().total).first->second;
    if (beats(job.result().total, held, study.options.objective)) held = job.result().total;
  }
  return best;
}

TEST_CASE("tuning finds what searching every machine finds") {
  Random random(6);
  for (int round = 0; round < 42; ++round) {
    CAPTURE(round);
    std::vector<Layer> layers(1 + random.below(3));
    for (Layer& layer : layers) layer = {"", random_workload(random, 20'000), random.between(1, 4)};
    TuneRequest request{.study = {Network(layers), arch_preset("lecture")},
                        .max_on_chip_bytes = random.between(400, 3000),
                        .rf_bytes = {4, 8, 16, 48},
                        .sram_bytes = {32, 128, 1024}};
    Study& study = request.study;
    study.arch.levels[1].rows = study.arch.levels[1].cols = 3;
    if (round % 2 == 0) study.arch.levels[0].words_per_cycle = 1;
    study.options = {.objective = static_cast<Objective>(round % 3),
                     .padding = round % 8 == 1 ? Padding::any : Padding::awkward};
    if (round >= 24) {
      Workload sample = gemm(2, 2, 2);
      add_chip_fields(random, sample, study.arch);
      study.elements = sample.elements;
      study.options.bypass = round == 36;
      if (study.options.bypass) {  // it multiplies the searches
        layers.resize(1);
        request.rf_bytes = {8, 48};
        request.sram_bytes = {32, 128};
      }
      for (Layer& layer : layers) {
        if (layer.workload.output() < 2) layer.workload = gemm(12, 6, 10);  // a systolic array needs a weight
      }
      study.work = Network(layers);
    }
    const TuneResult result = answer<TuneJob>(request);
    const std::map<Count, Total> plain = tuned_plainly(request);
    REQUIRE(result.by_rf_levels.size() == plain.size());
    for (const TunedMachine& machine : result.by_rf_levels) {
      CHECK_FALSE(beats(plain.at(machine.rf_levels), machine.total, study.options.objective));
      CHECK_FALSE(beats(machine.total, plain.at(machine.rf_levels), study.options.objective));
      CHECK_FALSE(beats(machine.total, result.best->total, study.options.objective));
      CHECK(on_chip_bytes(machine.arch) <= static_cast<double>(*request.max_on_chip_bytes));
    }
    CHECK(result.optimal);
    CHECK(result.settled == result.machines);
    CHECK(answer<TuneJob>(request, 3) == result);
  }
}

TEST_CASE("tuning the paper's baseline for CONV3 shrinks its register file") {
  const TuneResult result = answer<TuneJob>(TuneRequest{.study = conv3("lecture-512"), .rf_levels = {1}});
  CHECK(result.best->arch.levels.back().bytes == 32);
  CHECK(result.best->arch.mac_units() == 256);
  CHECK(*result.gain == doctest::Approx(5.974 / 2.657).epsilon(1e-3));
}

TEST_CASE("by default no machine's tuning loses, or spends more bytes") {
  for (const ArchPreset& preset : arch_presets()) {
    CAPTURE(preset.name);
    const TuneResult result = answer<TuneJob>(TuneRequest{{gemm(32, 64, 48), preset.arch, "K|N"}});
    CHECK(*result.gain >= 1);
    CHECK(on_chip_bytes(result.best->arch) <= on_chip_bytes(preset.arch));
    CHECK(result.best->arch.mac_units() == preset.arch.mac_units());
  }
}

TEST_CASE("the best machine stays the best once it is the current one") {
  TuneRequest request{{gemm(256, 512, 512), arch_preset("gemmini"), "K|N"}};
  request.sram_bytes = {8 * kb, 256 * kb};
  const TunedMachine best = *answer<TuneJob>(request).best;
  REQUIRE(best.rf_levels == 2);
  request.study.arch = best.arch;
  CHECK(answer<TuneJob>(request).gain == 1);
}

TEST_CASE("tuning copes with a machine that cannot run, or has energies of its own") {
  TuneRequest request{small_network()};
  request.study.arch.levels[2].bytes = 2;
  TuneResult result = answer<TuneJob>(request);
  CHECK_FALSE(result.gain);
  CHECK(result.warnings.at(0).code == "nothing_fits");
  CHECK(result.best->total.optimal);

  request.rf_bytes = {2};
  CHECK(error_of([&] { answer<TuneJob>(request); }).code == "nothing_fits");
  request.max_on_chip_bytes = 100;
  CHECK(error_of([&] { answer<TuneJob>(request); }).code == "no_machine_in_budget");
}

TEST_CASE("every machine that a tuning tries keeps what the current one does besides holding words") {
  TuneRequest request{{gemm(32, 64, 48), arch_preset("eyeriss")}};
  request.study.arch.levels.back().write_pj = 1;
  for (const Arch& arch : Machines(request).list) {
    CHECK((arch.levels.back().slides && arch.levels.back().write_pj && arch.levels.front().compressed));
    CHECK((arch.zeros == Zeros::gate && arch.clock_mhz == 200));
  }
  request.study.arch = arch_preset("gemmini");
  request.study.arch.levels.back().constraints.factors = {{"M", {1}}};
  for (const Arch& arch : Machines(request).list) {
    CHECK((arch.levels[2].systolic && arch.levels[3].double_buffered && arch.sum_bits == 32));
    CHECK(std::ranges::count(arch.levels, request.study.arch.levels.back().constraints, &Level::constraints) == 1);
  }
}

TEST_CASE("tuning leaves alone several register files that have constraints, and refuses one level") {
  TuneRequest request{{gemm(32, 64, 48), arch_preset("eyeriss")}};
  request.study.options.constraints = {{"wpad", {.factors = {{"K", {4}}}}}};
  const TuneResult result = answer<TuneJob>(request);
  CHECK(result.warnings.at(0).code == "tune_files_kept");
  CHECK(result.machines > 1);
  CHECK(result.best->rf_levels == 3);

  request.study.options = {};
  request.study.arch.levels.resize(1);
  CHECK(error_of([&] { answer<TuneJob>(request); }).code == "tune_without_memories");
  CHECK(error_of([&] { answer<TrafficJob>(TrafficRequest{request.study}); }).code == "traffic_without_buffer");
}

TEST_CASE("traffic is in the machine's words, whatever the elements' widths") {
  TrafficRequest request{{gemm(12, 8, 18), arch_preset("lecture")}, {64, 4096}};
  request.study.elements = {.bits = {{"A", 8}, {"C", 8}}, .density = {{"B", 0.25}}};
  request.study.arch.levels[0].compressed = true;
  request.study.arch.sum_bits = 32;
  const TrafficResult result = answer<TrafficJob>(request);
  CHECK(result.compulsory_words == ((12 * 18 * 8) + (18 * 8 * 5) + (12 * 8 * 8)) / 16.0);
  CHECK(result.points.at(1).words == result.compulsory_words);
  Arch arch = request.study.arch;
  arch.levels.pop_back();
  arch.levels[1] = {.name = "GB", .bytes = 64, .double_buffered = true, .energy_pj = 0};
  const Workload workload = as_run(gemm(12, 8, 18), request.study.elements, false);
  CHECK(result.points.at(0).words == exhaustive_search({workload, arch, {}, {.slack = 0}}).levels[0].words);
}

TEST_CASE("the least traffic falls to the compulsory traffic") {
  const TrafficResult result = answer<TrafficJob>(TrafficRequest{conv3()});
  CHECK(result.compulsory_words == (16 * 256 * 15 * 15) + (384 * 256 * 9) + (16 * 384 * 13 * 13));
  CHECK(std::ranges::is_sorted(result.points, std::greater{}, &TrafficPoint::words));
  CHECK(result.points.back().words == result.compulsory_words);
  CHECK(std::ranges::all_of(result.points, &TrafficPoint::optimal));
}

TEST_CASE("the least traffic is that of trying every mapping") {
  const Workload workload = gemm(12, 8, 18);
  const TrafficResult result =
      answer<TrafficJob>(TrafficRequest{{Network({{"", workload, 2}}), arch_preset("lecture")}, {4, 40, 100, 300}});
  CHECK(result.points.at(0).error->code == "nothing_fits");
  for (std::size_t i = 1; i < 4; ++i) {
    Arch arch = arch_preset("lecture");
    arch.levels.pop_back();
    arch.levels[1] = {.name = "GB", .bytes = result.points.at(i).bytes, .double_buffered = true, .energy_pj = 0};
    const Evaluation best = exhaustive_search({workload, arch, {}, {}});
    CHECK(result.points[i].words == 2.0 * static_cast<double>(best.levels[0].accesses));
  }
}

}  // namespace
}  // namespace loopnest
