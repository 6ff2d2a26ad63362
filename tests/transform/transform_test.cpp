#include "transform/transform.hpp"

#include <doctest/doctest.h>

#include <array>

#include "model/names.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

using enum StepOp;

constexpr const char* gemm = R"(
for (int i = 0; i < M; i++)
  for (int j = 0; j < N; j++) {
    c[i][j] = 0;
    for (int k = 0; k < K; k++) c[i][j] += a[i][k] * b[k][j];
  })";
constexpr const char* stencil =
    "for (int t = 0; t < T; t++) for (int i = 1; i < N - 1; i++) a[i] = a[i - 1] + a[i + 1];";
constexpr const char* pair =
    "for (int i = 0; i < N; i++) b[i] = a[i]; for (int i = 0; i < N - 1; i++) c[i] = b[i + 1];";

TransformResult transformed(const std::string& source, std::vector<TransformStep> steps,
                            Count operations = default_isl_operations) {
  TransformJob job({source, std::move(steps)}, operations);
  finish(job);
  return job.result();
}

// Bands in brackets, with * for a parallel loop and + for a reduction.
std::string outline(const TransformResult& result) {
  std::vector<std::string> parts;
  for (const ScheduleNode& node : result.nodes) {
    std::vector<std::string> loops;
    loops.reserve(node.loops.size());
    for (const ScheduleLoop& loop : node.loops) {
      loops.push_back(loop.id + std::array{"", "*", "+"}[static_cast<std::size_t>(loop.parallelism)]);
    }
    if (node.kind == ScheduleKind::band) parts.push_back("[" + joined(loops, " ") + "]");
    if (node.kind == ScheduleKind::mark) parts.push_back("#" + node.text);
    if (node.kind == ScheduleKind::leaf) parts.push_back(statement_name(node.statements.at(0)));
  }
  return joined(parts, " ");
}

std::string refusal(const char* source, const TransformStep& step) {
  const Message error = error_of([&] { transformed(source, {{.op = shift, .loops = {"i"}}, step}); });
  return error.code + " " + error.path;
}

TEST_CASE("steps shape the tree, and name their loops") {
  CHECK(outline(transformed(gemm, {})) == "[i*] [j*] S_0 [k+] S_1");
  CHECK(outline(transformed(gemm, {{distribute, {"i"}}, {interchange, {"k", "i_2", "j_2"}}})) ==
        "[i*] [j*] S_0 [k+] [i_2*] [j_2*] S_1");
  CHECK(outline(transformed(gemm, {{tile, {"i", "j"}, {8, 8}}, {tile, {"i"}, {2}}})) ==
        "[i_t* j_t*] [i_t2*] [i*] [j*] S_0 [k+] S_1");
  CHECK(outline(transformed(gemm, {{combine_bands, {"i"}}})) == "[i* j*] S_0 [k+] S_1");
  CHECK(outline(transformed(gemm, {{combine_bands, {"i", "j"}}, {split_band, {"i"}}})) == "[i*] [j*] S_0 [k+] S_1");
  CHECK(outline(transformed(gemm, {{mark, {"j"}, {}, 1, "simd"}, {interchange, {"i", "j"}}})) ==
        "#simd [j*] [i*] S_0 [k+] S_1");
  CHECK(outline(transformed(gemm, {{scale_down, {"j"}, {}, 4}})) == "[i*] [j*] [j_r*] S_0 [k+] [j_r2*] S_1");
  CHECK(outline(transformed(gemm, {{scale, {"j"}, {}, 4}, {scale_down, {"j"}, {}, 4}})) == "[i*] [j*] S_0 [k+] S_1");
  CHECK(outline(transformed(gemm, {{tile, {"k"}, {4}}, {coalesce, {"k_t", "k"}}})) == "[i*] [j*] S_0 [k_t_k+] S_1");
}

TEST_CASE("a single tile size serves every loop") {
  CHECK(transformed(gemm, {{tile, {"i", "j"}, {8}}}) == transformed(gemm, {{tile, {"i", "j"}, {8, 8}}}));
}

TEST_CASE("a stencil must be skewed before it is tiled") {
  const TransformStep tiling{tile, {"t", "i"}, {4, 4}};
  const TransformResult wrong = transformed(stencil, {tiling, {mark, {"i"}}});
  const Violation& violation = wrong.steps.at(1).violation.value();
  CHECK(violation.step == 0);
  CHECK(violation.parameters == NamedValues{{"T", 2}, {"N", 6}});
  CHECK(violation.first.iterators == std::vector<Count>{0, 4});
  CHECK(violation.second.iterators == std::vector<Count>{1, 3});
  CHECK(violation.index == std::vector<Count>{4});

  const TransformResult right = transformed(stencil, {{skew, {"t", "i"}}, tiling});
  CHECK(right.legal());
  CHECK(right.steps[1].made == std::vector<std::string>{"t_t", "i_t"});
  CHECK(schedule_loops(right).back().schedule == "t + i");
  CHECK(schedule_loops(right).front().schedule == "t - t mod 4");
}

TEST_CASE("a stencil's dependences have their distances") {
  std::vector<std::string> found;
  for (const Dependence& dependence : transformed(stencil, {{interchange, {"t", "i"}}}).dependences) {
    found.push_back(std::string(dependence_kind_names[static_cast<std::size_t>(dependence.kind)]) + " " +
                    joined(dependence.distance, ",") + (dependence.violated ? "!" : ""));
  }
  CHECK(joined(found, "; ") == "flow 0,1; flow 1,-1!; anti 1,-1!; anti 0,1; output 1,0");
}

TEST_CASE("a shift makes a fusion legal, and a later step can mend an earlier") {
  CHECK_FALSE(transformed(pair, {{fuse, {"i", "i_2"}}}).legal());
  const TransformResult shifted = transformed(pair, {{shift, {"i_2"}}, {fuse, {"i"}}});
  CHECK(shifted.legal());
  CHECK(schedule_loops(shifted).at(0).schedule == "S_0: i; S_1: 1 + i");
  const TransformResult mended = transformed(pair, {{fuse, {"i"}}, {distribute, {"i"}}});
  CHECK(mended.steps[0].violation);
  CHECK(mended.legal());
}

TEST_CASE("reordering a sum is a violation of its own kind") {
  CHECK(transformed(gemm, {{reverse, {"k"}}}).steps.back().violation->reduction);
  const char* seeded = "for (int k = 0; k < N; k++) { if (k == 0) s = 0; s += a[k]; }";
  CHECK_FALSE(transformed(seeded, {{reverse, {"k"}}}).steps.back().violation->reduction);
}

TEST_CASE("a step with no meaning names its place") {
  CHECK(refusal(gemm, {interchange, {"i", "k"}}) == "nest_not_perfect steps[1].loops");
  CHECK(refusal(gemm, {reverse, {"i", "x"}}) == "unknown_loop steps[1].loops[1]");
  CHECK(refusal(gemm, {tile, {"i", "j"}, {4, 4, 4}}) == "tile_sizes steps[1].sizes");
  CHECK(refusal(gemm, {tile, {"i", "j"}, {}}) == "tile_sizes steps[1].sizes");
  CHECK(refusal(gemm, {scale, {"i"}, {}, 0}) == "step_factor steps[1].by");
  CHECK(refusal(gemm, {shift, {"i"}, {}, max_size}) == "step_too_large steps[1]");
  CHECK(refusal(gemm, {coalesce, {"i", "j"}}) == "coalesce_width steps[1].loops");
  CHECK(refusal(gemm, {fuse, {"i", "j"}}) == "fuse_apart steps[1].loops");
  CHECK(refusal(pair, {skew, {"i", "i_2"}}) == "loops_not_nested steps[1].loops");
  CHECK(refusal(pair, {distribute, {"i"}}) == "distribute_nothing steps[1].loops");
  CHECK(refusal(pair, {mark, {"i"}, {}, 1, "a\nb"}) == "mark_text steps[1].text");
}

TEST_CASE("a loop that never runs is no trouble") {
  const char* never = "for (int i = 0; i < 0; i++) for (int j = 0; j < 4; j++) a[0] = a[j];";
  CHECK(transformed(never, {{coalesce, {"i", "j"}}, {reverse, {"i_j"}}}).legal());
}

TEST_CASE("wherever isl meets its limit, the job ends in that message or the whole answer") {
  const std::vector<TransformStep> steps{
      {tile, {"t", "i"}, {4, 4}}, {scale_down, {"t"}, {}, 2}, {coalesce, {"t", "i"}}};
  const TransformResult whole = transformed(stencil, steps);
  for (Count operations = 1;; operations += 1 + (operations / 4)) {
    CAPTURE(operations);
    std::optional<TransformResult> result;
    const Message error = error_of([&] { result = transformed(stencil, steps, operations); });
    if (result) {
      CHECK(*result == whole);
      break;
    }
    REQUIRE(error.code == "isl_limit");
  }
}

}  // namespace
}  // namespace loopnest
