// A triangular nest.
void kernel(int N, int M) {
#pragma scop
  for (int i = 0; i < N; i++) {
    x[i] = y[i];
    for (int j = 0; j < i; j++)
      x[i] -= A[i][j] * x[j];
    x[i] = x[i] / (A[i][i] + 2);
  }
#pragma endscop
}
