#include "transform/c/parser.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>

#include "support/messages.hpp"
#include "support/problems.hpp"

namespace loopnest {
namespace {

using Indices = std::vector<Count>;

// Adds the first subscript of each element that is written, in order. Every symbolic size is `size`.
void run_nodes(const Kernel& kernel, const std::vector<KernelNode>& nodes, Count size, Indices& iterators,
               Indices& written) {
  const Indices sizes(kernel.parameters.size(), size);
  const auto value = [&](const Affine& affine) { return affine_value(affine, iterators, sizes); };
  for (const KernelNode& node : nodes) {
    if (node.kind == KernelNodeKind::statement) {
      written.push_back(value(kernel.statements[node.statement].writes[0].index[0]));
    } else if (node.kind == KernelNodeKind::branch) {
      if (value(node.condition) != 0) run_nodes(kernel, node.body, size, iterators, written);
    } else {
      for (iterators.push_back(value(node.loop.start)); value(node.loop.condition) != 0;
           iterators.back() += node.loop.step) {
        run_nodes(kernel, node.body, size, iterators, written);
      }
      iterators.pop_back();
    }
  }
}

Indices writes_of(const std::string& source, Count size) {
  const Kernel kernel = parse_kernel(source);
  Indices iterators;
  Indices written;
  run_nodes(kernel, kernel.body, size, iterators, written);
  return written;
}

struct Recorder {
  Indices written;
  int element = 0;
  int& operator[](Count index) {
    written.push_back(index);
    return element;
  }
};

// The compiler runs the loops, and the parser reads their text.
#define CHECK_AS_COMPILED(...)                      \
  for (const int n : {0, 1, 7, 12}) {               \
    Recorder a;                                     \
    __VA_ARGS__                                     \
    CHECK(writes_of(#__VA_ARGS__, n) == a.written); \
  }

// The statements, with `value` for every iterator if one is given.
std::string printed(const std::string& source, const std::string& value = "") {
  std::vector<std::string> lines;
  for (const KernelStatement& statement : parse_kernel(source).statements) {
    lines.push_back(statement_text(
        statement, value.empty() ? statement.iterators : std::vector(statement.iterators.size(), value)));
  }
  return joined(lines, " ");
}

std::string in_loop(const std::string& body) { return "for (int i = 0; i < n; i++) {\n" + body + "\n}"; }

// "code line:column"
std::string refusal(const std::string& source) {
  const Message error = error_of([&] { parse_kernel(source); });
  CHECK(error.path == "source");
  return error.code + fill_in(" {line}:{column}", error.args);
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int time = 0; time < times; ++time) all += text;
  return all;
}

// clang-format off
TEST_CASE("loops count as the compiler's do") {
  using std::min, std::max;
  CHECK_AS_COMPILED(for (int i = n - 1; i >= -3; i -= 3) for (int j = i; j < n && 2 * j <= 9; ++j) a[(i * 0x10) + j] = 0;)
  CHECK_AS_COMPILED(int i = 0; for (i = -n / 3; n > i; i = 2 + i) { a[i / 4] = 0; a[i % -5] = 1; a[(i >> 1) - (1 << 3)] = 2; })
  CHECK_AS_COMPILED(for (int i = max(2, n - 6); n - i > 0; i++) for (int j = min(i, 4); j > 0; j = j - 1) a[j < i ? i : j] = 0;)
}

TEST_CASE("conditions and local integers mean what they do to the compiler") {
  CHECK_AS_COMPILED(for (int i = -4; i < n; i++) { if (i % 2 || !(i != 4)) a[i] = 0; else if (i >= n - 3) a[99] = 0; })
  CHECK_AS_COMPILED(const int t = 010; for (int i = 0; i < n; i += t) for (int j = 0; j < t; j++) { const int k = i + j; if (k < n) a[k] = 0; })
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wold-style-cast"
TEST_CASE("unsigned numbers compare and wrap around as they do for the compiler") {
  CHECK_AS_COMPILED(for (int i = -4; i < n; i++) { if (i - 3U < 4) a[i] = 0; if ((unsigned)i > n) a[i + 50] = 0; if (i >= 0xFFFFFFFE) a[99] = 0; })
  CHECK_AS_COMPILED(for (int i = -4; i < n; i++) { a[(i - 1U) % 8] = 0; a[(int)(i - 2U) / 3] = 0; a[i < 2U ? 1 : 0] = 0; if (i - 4294967294 < -4294967290) a[7] = 0; })
  CHECK_AS_COMPILED(for (int i = -2; i < 5U; i++) a[i] = 0; for (unsigned i = 0; i < n; i++) { const unsigned k = i - 2; if (k > 3 || k == 0xFFFFFFFF / 0x7FFFFFFF) a[i] = 0; })
}
#pragma GCC diagnostic pop
// clang-format on

TEST_CASE("a statement keeps its meaning whatever stands for its iterators") {
  const std::string source = in_loop("a[i] = 2*i - i + -i + (float)i + sqrtf(i) + (i > 1 ? i : 0);");
  CHECK(printed(source, "x + 1") ==
        "a[x + 1] = 2 * (x + 1) - (x + 1) + -(x + 1) + (float)(x + 1) + sqrtf(x + 1) + (x + 1 > 1 ? x + 1 : 0);");
  CHECK(printed(source, "-x") == "a[-x] = 2 * -x - -x + -(-x) + (float)-x + sqrtf(-x) + (-x > 1 ? -x : 0);");
  CHECK(printed(in_loop("a[i] = 6 / i + - -i;"), "min(x + 1, 3) / 2") ==
        "a[min(x + 1, 3) / 2] = 6 / (min(x + 1, 3) / 2) + - -(min(x + 1, 3) / 2);");
  CHECK(printed(in_loop("int k = i + 1, m = k; a[m] = 3 * m;")) == "a[i + 1] = 3 * (i + 1);");
}

TEST_CASE("a statement computes with its iterators in the source's types") {
  const std::string source =
      "void f(size_t n) { for (size_t i = 0; i < n; i++) for (int j = 0; j < 4; j++) a[i][j] = i * j; }";
  CHECK(printed(source) == "a[i][j] = (size_t)i * (int)j;");
  const Kernel kernel = parse_kernel(source);
  CHECK(kernel.long_iterators);
  CHECK(joined(kernel.unsigned_parameters) == "n");
  CHECK(!parse_kernel(in_loop("a[i] = i;")).long_iterators);
  CHECK(codes(parse_kernel(in_loop("if (alpha > 0 && i < n) a[i] = 0;")).warnings) == "c_assumed_integer");
}

TEST_CASE("the nest is the same with or without a function and pragmas around it") {
  const std::string nest = "for (int i = 0; i < N; i++) a[i*N + 1] += 2;";
  for (const std::string& source : {
           "const int N = 3;" + nest,
           "struct P { int x; }; enum { M, N = 3 }; rows: " + nest,
           "\xEF\xBB\xBF```c\r\n#define N (1 + \\\r\n 2)\r\n/* twice */ // each\r\n" + nest + "\r\n```",
           "#ifndef N\r#  define N 3\r#endif\r#if defined(N) && N > 3\r don't \r#else\r" + nest + "\r#endif",
           "int N = 3;\nstatic double half(double x) { return x / 2; }\nint f(float *restrict a) {\u00A0" + nest +
               "return 0; }",
           "const int N = 9; int main() { while (1) puts(\"}\"); } void f() { const int N = 3; { int a; }\n#pragma "
           "scop\n#pragma omp for\n" +
               nest + "\n#pragma endscop\nfree(a); }",
       }) {
    CAPTURE(source);
    CHECK(writes_of(source, 99) == Indices{1, 4, 7});
  }
  CHECK(joined(parse_kernel("int N = 3; void g() { N++; } void f() { for (int i = 0; i < N; i++) a[i] = 0; }")
                   .parameters) == "N");
}

TEST_CASE("a kernel in PolyBench's style is read with its macros") {
  const Kernel kernel = parse_kernel(R"(#include <polybench.h>
    #define larger(x, y) ((x) >= (y) ? (x) : (y))
    static void init(int n, DATA_TYPE POLYBENCH_1D(v, N, n)) { for (int i = 0; i < n; i++) v[i] = rand(); }
    static void kernel_peaks(int n, DATA_TYPE POLYBENCH_2D(grid, N, N, n, n), cell POLYBENCH_1D(v, N, n)) {
      int i, j;
      DATA_TYPE low, high;
      low = high = SCALAR_VAL(1.0) / (DATA_TYPE)_PB_N;
      for (i = 0; i < _PB_N; i++)
        for (j = 0; j <= i; j++) grid[i][j] = larger(SQRT_FUN(v[j]), (cell)low + high);
    })");
  CHECK(joined(kernel.parameters) == "_PB_N");
  CHECK(kernel.statements[0].writes == std::vector<ArrayAccess>{{"low"}, {"high"}});
  CHECK(statement_text(kernel.statements[1], kernel.statements[1].iterators) ==
        "grid[i][j] = (SQRT_FUN(v[j]) >= ((cell)low + high) ? SQRT_FUN(v[j]) : ((cell)low + high));");
  CHECK(std::ranges::binary_search(kernel.names, "larger"));
  CHECK(!std::ranges::binary_search(kernel.names, "j"));
}

TEST_CASE("variables declared in the nest get names of their own") {
  const std::string source = "float t;" + in_loop("const double t = a[i]; int j; for (j = 0; j < 2; j++) b[i] = t;") +
                             "const int m = n / 2;" + in_loop("int t[m + 1]; t[0] = i;") + "t = 0;";
  const Kernel kernel = parse_kernel(source);
  std::string declarations;
  for (const KernelLocal& local : kernel.locals)
    declarations +=
        fill_in("{type} {name}{rest}; ", {{"type", local.type}, {"name", local.name}, {"rest", local.rest}}) +
        (local.temporary ? "(temporary) " : "");
  CHECK(declarations == "double t_2; (temporary) const int m = n / 2; int t_3[m + 1]; (temporary) ");
  CHECK(printed(source) == "t_2 = a[i]; b[i] = t_2; t_3[0] = i; t = 0;");
}

TEST_CASE("a reduction updates its target with one operator, and reads it only for that") {
  const auto statement = [](const std::string& text) { return parse_kernel(in_loop(text)).statements[0]; };
  for (const char* text : {"s += a[i];", "s -= a[i];", "s++;", "s = a[i] + (s - 1);", "s[1] = s[0] + s[0 + 1];"}) {
    CAPTURE(text);
    CHECK(statement(text).reduction == ReductionKind::sum);
    CHECK(statement(text).reads[0] == statement(text).writes[0]);
  }
  CHECK(statement("s = a[i] * s;").reduction == ReductionKind::product);
  CHECK(statement("s = fmax(s, a[i]);").reduction == ReductionKind::max);
  for (const char* text :
       {"s = a[i] - s;", "s += s * a[i];", "s = 2 * s + 1;", "s /= 2;", "t = s += 1;", "s = a[i];"}) {
    CAPTURE(text);
    CHECK(statement(text).reduction == ReductionKind::none);
  }
}

TEST_CASE("what is outside the subset is refused with its line, column and reason") {
  using Case = std::pair<const char*, const char*>;
  for (const auto& [body, expected] : std::initializer_list<Case>{
           {"a[i * n] = 0;", "c_product 2:5"},
           {"a[b[i]] = 0;", "c_data_dependent 2:3"},
           {"if (a[i] > 0) a[i] = 0;", "c_data_dependent 2:5"},
           {"a[i / n] = 0;", "c_divisor 2:5"},
           {"a[i & 1] = 0;", "c_not_affine 2:5"},
           {"a[0.5] = 0;", "c_not_affine 2:3"},
           {"a[(char)i] = 0;", "c_not_affine 2:3"},
           {"a[1 << 52 << 52] = 0;", "c_constant_large 2:11"},
           {"n = n - 1;", "c_size_assigned 1:21"},
           {"k = i; a[k] = 0;", "c_size_assigned 2:10"},
           {"int k = i; k++; a[k] = 0;", "c_size_is_data 2:19"},
           {"i += 1;", "c_fixed_assigned 2:1"},
           {"for (j = 0; j < i; j++) a[j] = 0; a[0] = j;", "c_iterator_outside 2:42"},
           {"*p = 0;", "c_pointer 2:1"},
           {"a[i].x = 0;", "c_pointer 2:5"},
           {"double *p = a;", "c_local 2:9"},
           {"double t[i];", "c_local_extent 2:10"},
           {"a[i] = rand();", "c_unknown_function 2:8"},
           {"a[i] = a[i][0];", "c_rank 2:8"},
           {"a[i] = k++;", "c_nested_assignment 2:9"},
           {"a[i] == 0;", "c_no_effect 2:6"},
           {"a[i] + 1 = 0;", "c_target 2:10"},
           {"break;", "c_control 2:1"},
           {"a[2i] = 0;", "c_bad_number 2:3"},
           {"a[i] = ;", "c_operand_missing 2:8"},
           {"a[i] = 0", "c_expected 3:1"},
           {"/* 注释 */ a[i] = 0；", "c_foreign_character 2:18"},
           {"/* a[i] = 0;", "c_comment_open 2:1"},
           {"{ a[i] = 0;", "c_ends_early 3:2"},
           {"a[i] = 0; }", "c_stray 3:1"},
           {"#pragma scop", "c_pragma_unmatched 2:9"},
           {"#endif", "c_conditional_unmatched 2:2"},
           {"#define f(x) x\na[i] = f(1, 2);", "c_macro_arguments 3:8"},
           {"for (;;) a[i] = 0;", "c_loop_form 2:6"},
           {"for (int j = 1; j < n; j *= 2) a[j] = 0;", "c_loop_step 2:26"},
           {"for (int j = 0; j < n; j--) a[j] = 0;", "c_loop_test 2:17"},
           {"for (int j = 0; j != n; j++) a[j] = 0;", "c_loop_test 2:17"},
           {"for (int j = 0; j < n && j % 2 == 0; j++) a[j] = 0;", "c_loop_test 2:17"},
           {"for (float x = 0; x < n; x++) a[i] = x;", "c_iterator_type 2:12"},
           {"a[-1ul / 2] = 0;", "c_constant_large 2:8"},
           {"", "c_no_loop 1:1"},
       }) {
    CHECK(refusal(in_loop(body)) == expected);
  }
  CHECK(refusal("double x;" + in_loop("if (x > 0) a[i] = 0;")) == "c_size_is_data 2:5");
  CHECK(refusal("double *p = a + 1;" + in_loop("p[i] = a[i];")) == "c_alias 2:1");
  CHECK(refusal("index n;" + in_loop("a[i] = 0;")) == "c_size_type 1:29");
  CHECK(refusal("#define END a[0] = 0; }\nvoid f() {" + in_loop("a[i] = 0;") + " END") == "c_macro_edge 4:3");
  CHECK(refusal("if (n > 1)\n#pragma scop\n" + in_loop("a[i] = 0;") + "\n#pragma endscop") == "c_pragma_unbraced 2:9");
  CHECK(refusal("int t; int f() {" + in_loop("a[i] = t;") + "int t = a[0]; return t; }") == "c_local_hides 3:6");
  CHECK(refusal(in_loop("int t = a[i];") + "t = 0;") == "c_name_reused 3:2");
  CHECK(refusal("void f() {" + in_loop("a[i] = 0;") + "} void g() {" + in_loop("a[i] = 0;") + "}") ==
        "c_several_functions 3:9");
}

TEST_CASE("input past a limit is refused") {
  CHECK(refusal(in_loop("a[i] = " + repeated("(", 100))).starts_with("c_too_deep"));
  CHECK(refusal(repeated("{", 100)).starts_with("c_too_deep"));
  CHECK(refusal(in_loop("a[i] = 1" + repeated("+1", 400) + ";")).starts_with("c_expression_long"));
  CHECK(refusal(repeated("for (int i = 0; i < n; i++)", 17)).starts_with("c_too_many_loops"));
  CHECK(refusal(in_loop(repeated("a[i] = 0;", 201))).starts_with("c_too_many_statements"));
  CHECK(refusal("#define d(x) x x x x\n" + repeated("d(", 20) + ";" + repeated(")", 20)).starts_with("c_too_long"));
  CHECK(
      refusal(in_loop("a[" + repeated("abs(", 30) + "i" + repeated(")", 30) + "] = 0;")).starts_with("c_affine_long"));
}

TEST_CASE("the manual's sample is read, and each mutilation of it is read or refused") {
  std::ifstream file("docs/transform.md");
  const std::string manual(std::istreambuf_iterator<char>(file), {});
  const std::size_t start = manual.find("```c\n");
  const std::string source = manual.substr(start, manual.find("```\n", start) - start);
  CHECK(parse_kernel(source).statements.size() == 3);
  Random random(7);
  for (int round = 0; round < 400; ++round) {
    std::string text = source;
    text.replace(random.below(text.size()), random.below(12),
                 source.substr(random.below(source.size()), random.below(8)));
    const Message error = error_of([&] { parse_kernel(text); });
    CHECK((error.code.empty() || error.text.starts_with("Line ")));
  }
}

}  // namespace
}  // namespace loopnest
