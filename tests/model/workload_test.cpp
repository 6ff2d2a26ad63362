#include "model/workload.hpp"

#include <doctest/doctest.h>

#include "support/problems.hpp"

namespace loopnest {
namespace {

TEST_CASE("each kind prints its statement") {
  CHECK(statement(gemm(1, 2, 3)) == "C[m,n] += A[m,k] * B[k,n]");
  CHECK(statement(make_conv({{"G", 4}}, {.stride = {2, 1}, .dilation = {1, 3}, .input = {}})) ==
        "O[g,n,k,p,q] += I[g,n,c,2*p+r,q+3*s] * W[g,k,c,r,s]");
}

TEST_CASE("a convolution's output size follows from its input") {
  const Window window{.stride = {2, 2}, .input = HeightWidth{224, 224}, .padding = {3, 3}};
  const Workload conv = make_conv({{"K", 64}, {"C", 3}, {"R", 7}, {"S", 7}}, window);
  CHECK(conv.dims[3].size == 112);
  CHECK(with_size(conv, 5, 3).dims[3].size == 114);
  CHECK(!with_size(conv, 3, 100).window.input);
  CHECK(im2col(conv) == gemm(12544, 64, 147));
  CHECK(error_of([&] { with_size(conv, 5, 231); }).code == "filter_exceeds_input");
}

TEST_CASE("sizes are checked") {
  CHECK(error_of([] { gemm(0, 1, 1); }).text == "M is 0; a size must be between 1 and 2147483647");
  CHECK(error_of([] { gemm(1, max_size + 1, 1); }).path == "workload.dims.N");
  CHECK(gemm(1 << 20, 1 << 20, 1 << 10).macs() == max_macs);
  CHECK(error_of([] { gemm(max_size, max_size, max_size); }).code == "too_many_macs");
  CHECK(error_of([] { make_gemm({{"M", 1}, {"N", 1}}); }).code == "size_missing");
  CHECK(error_of([] { make_gemm({{"X", 1}}); }).code == "unknown_dimension");
}

TEST_CASE("a statement reads the same however it is typed") {
  const Workload clean = parse_statement("O[k,p] += I[c,2*p+r] * W[k,c,r]");
  for (const char* text : {"O[K,P]=I[C,2P+R]*W[K,C,R];", " O[k][p] += I[c][p*2 + r] × W[k][c][r]\n",
                           "O【k，p】+= I【c，2*p+r】* W【k，c，r】"}) {
    CHECK(parse_statement(text) == clean);
  }
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const Workload workload = random_einsum(random, 6);
    REQUIRE(parse_statement(statement(workload)) == workload);
  }
}

TEST_CASE("what the rules do not cover is refused by name") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"O[i] += A[i,i]", "dimension_repeated"},
      {"O[i+j] += A[i] * B[j]", "sum_in_output"},
      {"O[i] += A[i] * A[j]", "tensor_repeated"},
      {"O[i] += A[i] * B[i] * C[i] * D[i]", "too_many_tensors"},
      {"O[a] += A[a,b,c,d,e,f,g,h,i,j,k]", "too_many_dimensions"},
      {"O[i] += A[65537*i]", "coefficient_out_of_range"},
      {"O[i] += A[99999999999999999999999*i]", "coefficient_out_of_range"},
      {"O[i] += A[i] + B[i]", "statement_syntax"},
      {"O[i] += A[i-1]", "statement_syntax"},
      {"O[i] += softmax(A[i])", "statement_function"},
      {"O(i) += A(i)", "statement_syntax"},
      {"O[] += A[]", "no_dimensions"},
      {"", "statement_name"}};
  for (const auto& [text, code] : cases) CHECK(error_of([&] { parse_statement(text); }).code == code);
}

}  // namespace
}  // namespace loopnest
