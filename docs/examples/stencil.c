void smooth(int T, int N, double a[N]) {
  for (int t = 0; t < T; t++)
    for (int i = 1; i < N - 1; i++)
      a[i] = (a[i - 1] + a[i] + a[i + 1]) / 3;
}
