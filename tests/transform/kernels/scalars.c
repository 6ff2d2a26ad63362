// A scalar that every iteration reuses, and a sum.
void kernel(int N, int M) {
#pragma scop
  for (int i = 0; i < N; i++) {
    s = 0;
    for (int j = 0; j < M; j++)
      s += A[i][j] * x[j];
    y[i] = s;
  }
#pragma endscop
}
