// Steps, constant bounds, and variables that go below zero.
void kernel(int N, int M) {
#pragma scop
  for (int i = -7; i <= 8; i += 3)
    for (int j = -4; j < 3; j++)
      A[i + 10][j + 5] = A[i + 7][j + 6] / 2 + B[8 - i][-j + 3] * i - j;
#pragma endscop
}
