// A flat array with constant sizes, which can be coalesced.
void kernel(int N, int M) {
#pragma scop
  const int R = 5;
  const int W = 6;
  for (int i = 0; i < R; i++)
    for (int j = 0; j < W; j++)
      x[i * W + j + 1] = x[i * W + j] / 2 + (i * W + j) / 4;
#pragma endscop
}
