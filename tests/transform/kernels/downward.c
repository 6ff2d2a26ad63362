// Loops that count down.
void kernel(int N, int M) {
#pragma scop
  for (int i = N - 1; i >= 0; i--)
    for (int j = M; j > i; j -= 2)
      A[i][j] = A[i + 1][j] - 0.5 * A[i][j + 2];
#pragma endscop
}
