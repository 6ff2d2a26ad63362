// Names that a step or a helper might want for itself.
void kernel(int N, int M) {
  double i_tile = 2, i_t = 3, c0 = 5, min = 7;
#pragma scop
  for (int i = 0; i < N; i++)
    for (int c1 = 0; c1 < M; c1++)
      A[i][c1] = i > c1 ? i_tile * c0 - i : min * i_t * -c1;
#pragma endscop
}
