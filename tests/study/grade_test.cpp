#include "study/grade.hpp"

#include <doctest/doctest.h>

#include "search/exhaustive.hpp"
#include "search/rules.hpp"
#include "support/requests.hpp"

namespace loopnest {
namespace {

constexpr const char* best_text = "DRAM: M2 N4 K8; GB: N2 M128 rows K16 cols N16; RF: N4 K4";
constexpr const char* swapped = "DRAM: M2 N4 K8; GB: M128 N2 rows K16 cols N16; RF: N4 K4";

std::vector<Grade> graded(const SearchRequest& problem, std::vector<std::string> mappings) {
  GradeJob job({problem, std::move(mappings)});
  finish(job);
  return job.result().grades;
}

SearchRequest homework() { return request_for(gemm(256, 512, 512), "K|N"); }

TEST_CASE("legal mappings are ranked, and ties share a rank") {
  const auto grades = graded(homework(), {swapped, best_text, "nonsense", best_text});
  CHECK(grades[0].rank == 3);
  CHECK(grades[0].score->ratio > 1.25);
  CHECK((grades[1].rank == 1 && grades[3].rank == 1));
  CHECK(grades[1].score->ratio == 1);
  CHECK(grades[1].score->cheaper == 0);
  CHECK((!grades[2].rank && !grades[2].score));
}

TEST_CASE("each way to be illegal is named") {
  const auto code = [](const SearchRequest& problem, const char* text) {
    return graded(problem, {text}).at(0).problems.at(0).code;
  };
  SearchRequest problem = homework();
  CHECK(code(problem, " ") == "mapping_empty");
  CHECK(code(problem, "DRAM: M2") == "dimension_not_covered");
  CHECK(code(problem, "GB: M256 N32 K32 rows K16 cols N16") == "memory_overflow");
  CHECK(code(problem, "DRAM: M257 N32 K32; GB: rows K16 cols N16") == "padding_not_allowed");
  CHECK(code(problem, "DRAM: M256 N32 K64; GB: rows K8 cols N16") == "array_not_followed");
  problem.options.fill = Fill::best;
  CHECK(graded(problem, {"DRAM: M256 N32 K64; GB: rows K8 cols N16"}).at(0).legal());
  CHECK(code(problem, "DRAM: M16 N32 K512; GB: rows M16 cols N16") == "dataflow_not_followed");
  problem.options.max_rf_factor = 2;
  CHECK(code(problem, best_text) == "bound_above_cap");
  CHECK(broken_rules(problem, starting_mapping(problem)).empty());
}

TEST_CASE("a mapping's place among all others is that of counting them") {
  const SearchRequest problem = request_for(gemm(8, 64, 64), "K|N");
  const Grade grade = graded(problem, {"DRAM: K2 M4 N4; GB: M2 rows K16 cols N16; RF: K2"}).at(0);
  double cheaper = 0;
  for_each_mapping(problem, [&](const Evaluation& e) { cheaper += e.pj_per_mac < grade.score->pj_per_mac - 1e-6; });
  CHECK(cheaper > 0);
  CHECK(grade.score->cheaper == cheaper);
}

TEST_CASE("the largest cause of a difference is put in a sentence") {
  const auto cause = [](const SearchRequest& problem, const char* text) {
    return graded(problem, {text})[0].score->cause;
  };
  SearchRequest problem = homework();
  CHECK(cause(problem, best_text).code == "cause_no_more_energy");
  CHECK(cause(problem, swapped).text.starts_with("Moving B between GB and RF costs"));
  CHECK(cause(problem, swapped).text.find(" pJ/MAC more, counting both ends: ") != std::string::npos);
  CHECK(cause(problem, swapped).text.ends_with(" turns of m, and this mapping for 1"));
  CHECK(cause(problem, "DRAM: M256 N32 K32; GB: rows K16 cols N16").code == "cause_smaller_tile");
  CHECK(cause(problem, "DRAM: M2 N4 K8; GB: K16 N2 M128 cols N16; RF: N4 K4").code == "cause_less_sharing");
  CHECK(cause(problem, "DRAM: M4 N4 K8; GB: N2 M128 rows K16 cols N16; RF: N4 K4").code == "cause_padding");
  problem.options.objective = Objective::cycles;
  CHECK(cause(problem, "DRAM: M256 N32 K512; GB: cols N16").text == "This mapping uses 16 PEs, and the best 256");
}

TEST_CASE("a bypass, static power, a sliding window or filling the array can be the largest cause") {
  SearchRequest problem = homework();
  const auto cause = [&](const char* own, const char* best) {
    const auto run = [&](const char* text) {
      return evaluate(problem.workload, problem.arch, parse_mapping(text, problem.workload, problem.arch));
    };
    return largest_cause(problem, run(own), run(best));
  };
  const char* const bypassing = "DRAM: M2 N4 K8; GB: N2 M128 rows K16 cols N16; RF: N4 K4 keeps A C";
  CHECK(cause(bypassing, best_text).text.ends_with("the best keeps it in RF, which it bypasses in this mapping"));
  CHECK(cause(bypassing, best_text).text.starts_with("Moving B"));
  CHECK(
      cause("DRAM: M256 N32 K32; GB: rows K16 cols N16", "DRAM: M256 N32 K32; GB: rows K16 cols N16 keeps A C").code ==
      "cause_not_bypassed");

  problem.arch.clock_mhz = 1000;
  problem.arch.static_mw = 10'000;
  CHECK(cause("DRAM: M2 N4 K8; GB: K16 N2 M128 cols N16; RF: N4 K4", best_text).code == "cause_static");

  problem = homework();
  problem.arch.levels[1].systolic = Systolic::weight;
  problem.options.objective = Objective::cycles;
  CHECK(cause(swapped, best_text).text.find("in 16,384 passes, and in the best") != std::string::npos);

  problem = request_for(make_einsum("O[p] += I[p+r] * W[r]", {{"P", 64}, {"R", 8}}), "any");
  problem.arch.levels[2].slides = true;
  problem.arch.levels[2].keeps = {"input"};
  problem.arch.levels[1].keeps = {"weight", "output"};
  CHECK(cause("GB: R8 P64", "GB: P64; RF: R8").code == "cause_less_overlap");
}

TEST_CASE("any two mappings have a cause, whatever they bypass") {
  Random random(18);
  for (int round = 0; round < 200; ++round) {
    SearchRequest problem{.workload = random_einsum(random, 3)};
    problem.arch = random_arch(random, problem.workload, 1 + random.below(4));
    add_chip_fields(random, problem.workload, problem.arch);
    const Mapping loops = random_mapping(random, problem.workload, problem.arch);
    const auto bypassing = [&] {
      Mapping mapping = loops;
      for (LevelId level = 1; level < mapping.size(); ++level) {
        mapping[level].keeps.emplace();
        for (TensorId tensor = 0; tensor < problem.workload.tensors.size(); ++tensor) {
          const bool kept = keeps(problem.arch.levels[level], problem.workload, tensor);
          if (kept && random.below(2) == 0) mapping[level].keeps->push_back(tensor);
        }
      }
      return evaluate(problem.workload, problem.arch, mapping);
    };
    const Evaluation own = bypassing();
    const Evaluation best = bypassing();
    const std::string code = largest_cause(problem, own, best).code;
    CAPTURE(code);
    if (own.total_pj <= best.total_pj * (1 + tie_tolerance)) continue;
    CHECK((code == "cause_bypassed" || code == "cause_not_bypassed" || code == "cause_static"));
  }
}

}  // namespace
}  // namespace loopnest
