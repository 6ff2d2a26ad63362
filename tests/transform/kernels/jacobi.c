// Two loops inside a third, which fuse only after a shift.
void kernel(int N, int M) {
#pragma scop
  for (int t = 0; t < M; t++) {
    for (int i = 1; i < N - 1; i++)
      y[i] = (x[i - 1] + x[i + 1]) / 2;
    for (int i = 1; i < N - 1; i++)
      x[i] = 0.75 * y[i];
  }
#pragma endscop
}
