// Four loops with a sliding window.
void kernel(int N, int M) {
#pragma scop
  for (int p = 0; p < N; p++)
    for (int q = 0; q < 4; q++)
      for (int r = 0; r < 3; r++)
        for (int c = 0; c < 2; c++)
          C[p][q] += A[2 * p + r][q + c] * B[r][c];
#pragma endscop
}
