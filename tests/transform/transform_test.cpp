#include "transform/transform.hpp"

#include <doctest/doctest.h>

#include <array>

#include "base/names.hpp"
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
  CHECK(violation.parameters == Named<Count>{{"T", 2}, {"N", 6}});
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

constexpr const char* private_sum = R"(
for (int i = 0; i < M; i++)
  for (int j = 0; j < N; j++) {
    float sum = 0;
    for (int k = 0; k < K; k++) sum += a[i][k] * b[k][j];
    c[i][j] = sum;
  })";

TEST_CASE("each iteration has its own copy of a temporary") {
  const TransformResult swapped = transformed(private_sum, {{interchange, {"i", "j"}}});
  CHECK(swapped.legal());
  CHECK(outline(swapped) == "[j*] [i*] S_0 [k+] S_1 S_2");
  CHECK(swapped.code.find("i++) {  // parallel\n    float sum;\n") != std::string::npos);

  const TransformResult split = transformed(private_sum, {{tile, {"j"}, {8}}, {distribute, {"j"}}});
  CHECK(split.legal());
  CHECK(split.code.find("float sum[8];") != std::string::npos);

  const Violation violation = transformed(private_sum, {{reverse, {"k"}}}).steps.back().violation.value();
  CHECK(element_text(violation) == "sum");
  CHECK_FALSE(transformed("float t; for (int i = 0; i < N; i++) { t = a[i]; b[i] = t; }", {{reverse, {"i"}}}).legal());
}

TEST_CASE("a size keeps its relation to the one that it is derived from, while that one cannot have changed") {
  const auto reversible = [](const std::string& before) {
    return transformed("int g; void f(int n, double *a) {" + before +
                           "\n#pragma scop\nfor (int i = 0; i < m; i++) a[i + n] = a[i];\n#pragma endscop\n}",
                       {{reverse, {"i"}}})
        .legal();
  };
  for (const char* before : {"int m = n - 1;", "int k = n - 2, m = k + 1; puts(s);", "int m; m = min(n, g);",
                             "scanf(s, &n); long m = n - 1;"}) {
    CAPTURE(before);
    CHECK(reversible(before));
  }
  for (const char* before :
       {"int m = n + 1;", "int m = n - 1; n = 1;", "int m = n - 1; (m)++, (m)++;",
        "int *p = &n; int m = n - 1; *p = 1;", "int m = 9; if (g) m = n - 1;", "short m = n - 1;", "int m = n * g;"}) {
    CAPTURE(before);
    CHECK_FALSE(reversible(before));
  }
  const char* const nest = "\n#pragma scop\nfor (int i = 0; i < m; i++) a[i + n] = a[i];\n#pragma endscop\n}";
  for (const std::string before :
       {"int n; void f() { int m = n - 1; g();", "void f(int n) { int m = n - 1; { int n;"}) {
    CAPTURE(before);
    CHECK_FALSE(transformed(before + nest, {{reverse, {"i"}}}).legal());
  }
  CHECK(transformed("void f(int n, double *a) { int m = n - 1; for (int i = 0; i < m; i++) a[i + n] = a[i]; }",
                    {{reverse, {"i"}}})
            .legal());
}

TEST_CASE("unsigned arithmetic that the model does not follow is refused, with values at which it wraps around") {
  const auto refused = [](const std::string& nest) {
    const Message error = error_of([&] { transformed("typedef size_t count; count n;" + nest, {}); });
    return error.code.empty() ? "" : error.code + fill_in("{example}", error.args);
  };
  CHECK(refused("for (int i = 1; i < n - 1; i++) a[i] = 0;") == "c_loop_endless (n = 0)");
  CHECK(refused("for (count i = n; i > 0; i -= 2) a[i] = 0;") == "c_loop_endless (n = 1)");
  CHECK(refused("for (unsigned i = 5; i >= 0; i--) a[i] = 0;") == "c_loop_endless");
  CHECK(refused("for (int i = 0; i < n; i++) a[(i - 2u) / 3] = 0;") == "c_unsigned_wraps (n = 1, i = 0)");
  CHECK(refused("for (int i = 0; i < 9; i++) if (i - 1u < n) a[i] = 0;") == "c_unsigned_wraps (n = 0, i = 0)");
  CHECK(refused("for (int i = 0; i < 9; i++) a[i * 2654435761u % 7] = 0;") == "c_overflows (i = 2)");
  // What the messages advise.
  CHECK(refused("for (int i = 1; i + 1 < n; i++) a[i] = 0;").empty());
  CHECK(refused("if (n > 0) for (int i = 1; i < n - 1; i++) a[i] = 0;").empty());
  CHECK(refused("for (int i = 0; i < n; i++) if (i > 1 && (i - 2u) / 3 < 4) a[i] = 0;").empty());
  CHECK(refused("for (long i = 0; i < 9; i++) a[i * 2654435761u % 7] = 0;").empty());
}

TEST_CASE("a loop may hold as many statements as the manual says") {
  for (const char* statement : {"a{k}[i] = 0;", "a[i][{k}] = 0;", "a[200 * i + {k}] += b[i];"}) {
    CAPTURE(statement);
    std::string body;
    for (Count k = 0; k < 200; ++k) body += fill_in(statement, {{"k", std::to_string(k)}});
    const TransformResult result = transformed("for (int i = 0; i < N; i++) {" + body + "}", {{reverse, {"i"}}});
    CHECK(result.legal());
    CHECK(result.statements.size() == 200);
  }
}

TEST_CASE("a nest that is too hard by itself is refused for its source, not for its steps") {
  const char* const moduli =
      "for (int i = 0; i < N; i++) for (int j = 0; j < M; j++) "
      "a[(i * 97 + j * 89) % 101][(i * 83 + j * 79) % 103] = a[(i * 71 + j * 67) % 107][(i + j * 61) % 109];";
  const Message error = error_of([&] { transformed(moduli, {{reverse, {"i"}}}); });
  CHECK(error.code == "isl_limit_source");
  CHECK(error.path == "source");
}

TEST_CASE("the program is the source with the code in place of its nest") {
  const auto program = [](const std::string& source) { return transformed(source, {{reverse, {"i"}}}).program; };
  const std::string nest = "for (i = 0; i < 4; i++) a[i] = 0;";
  const std::string code = "for (int i = 3; i >= 0; i--)  // parallel\n  a[i] = 0;\n";
  CHECK(program(nest) == code + "i = 4;\n");
  CHECK(program("int f() { int i; " + nest + " return 0; }") == "int f() { int i;\n" + code + "return 0; }");
  CHECK(program("int f() { int i; " + nest + " return i; }") == "int f() { int i;\n" + code + "i = 4;\nreturn i; }");
  CHECK(program("#define LOOP(n) for (int i = 0; i < n; i++)\n// kept\n#pragma omp for\nLOOP(4)\n#if 0\n b[i] = 0;\n"
                "#else\n a[i] = 0;\n#endif\n") ==
        "#define LOOP(n) for (int i = 0; i < n; i++)\n// kept\n#if 0\n#else\n" + code + "#endif\n");
}

void check_every_limit(const char* source, const std::vector<TransformStep>& steps) {
  const TransformResult whole = transformed(source, steps);
  for (Count operations = 1;; operations += 1 + (operations / 4)) {
    CAPTURE(operations);
    std::optional<TransformResult> result;
    const Message error = error_of([&] { result = transformed(source, steps, operations); });
    if (result) {
      CHECK(*result == whole);
      break;
    }
    REQUIRE(error.code == (error.path == "source" ? "isl_limit_source" : "isl_limit"));
  }
}

TEST_CASE("wherever isl meets its limit, the job ends in that message or the whole answer") {
  check_every_limit(stencil, {{tile, {"t", "i"}, {4, 4}}, {scale_down, {"t"}, {}, 2}, {coalesce, {"t", "i"}}});
  check_every_limit("size_t n; for (i = 0; i < n; i++) { double t = a[i / 2u]; b[i] = t; }", {{distribute, {"i"}}});
}

}  // namespace
}  // namespace loopnest
