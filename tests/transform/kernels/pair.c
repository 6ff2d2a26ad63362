// A producer and a consumer, of different lengths.
void kernel(int N, int M) {
#pragma scop
  for (int i = 0; i < N; i++)
    x[i] = sqrt(A[i][i] + 2);
  for (int j = 0; j < M; j++)
    y[j] = x[j] * y[j];
#pragma endscop
}
