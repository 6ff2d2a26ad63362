#include "transform/examples.hpp"

#include <array>

namespace loopnest::inline transform {
namespace {

constexpr auto all = std::to_array<NestExample>({
    {"notebook", R"(const int M = 1024;
const int N = 2048;
int a[M * N];

for (int i = 0; i < M; i++)
  for (int j = 0; j < N; j++)
    a[i * N + j] = i * N + j;
)"},
    {"gemm", R"(for (int i = 0; i < M; i++)
  for (int j = 0; j < N; j++)
    for (int k = 0; k < K; k++)
      C[i][j] += A[i][k] * B[k][j];
)"},
    {"stencil", R"(for (int t = 0; t < T; t++)
  for (int i = 1; i <= N; i++)
    a[i] = (a[i-1] + a[i] + a[i+1]) / 3;
)"},
    {"fuse", R"(for (int i = 0; i <= N; i++)
  b[i] = a[i] * a[i];

for (int j = 0; j < N; j++)
  c[j] = b[j] + b[j + 1];
)"},
});

}  // namespace

std::span<const NestExample> nest_examples() { return all; }

}  // namespace loopnest::inline transform
