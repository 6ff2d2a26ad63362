// A stencil in place, which cannot be tiled until it is skewed.
void kernel(int N, int M) {
#pragma scop
  for (int t = 0; t < M; t++)
    for (int i = 1; i < N - 1; i++)
      x[i] = (x[i - 1] + x[i] + x[i + 1]) / 3;
#pragma endscop
}
