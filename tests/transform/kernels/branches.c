// Affine conditions.
void kernel(int N, int M) {
#pragma scop
  for (int i = 0; i < N; i++)
    for (int j = 0; j < M; j++)
      if (i == j || i + j > N)
        A[i][j] = B[j][i] + 1;
      else if (j > 0)
        B[i][j] = A[i][j - 1] * 0.5;
#pragma endscop
}
