// An imperfect nest with a reduction.
void kernel(int N, int M) {
  int i, j, k;
#pragma scop
  for (i = 0; i < N; i++)
    for (j = 0; j < M; j++) {
      C[i][j] *= 0.5;
      for (k = 0; k < N; k++)
        C[i][j] += A[i][k] * B[k][j];
    }
#pragma endscop
}
