// A scalar that belongs to one iteration.
void kernel(int N, int M) {
#pragma scop
  for (int i = 0; i < N; i++)
    for (int j = 0; j < i; j++) {
      double kept = A[i][j];
      A[i][j] = A[j][i];
      A[j][i] = kept;
    }
#pragma endscop
}
