// launch: --grid 2 --block 50 --arg in=noise:100 --arg out=zeros:800 --dump out
#define SQUARE(x) ((x) * (x))
#define N 4
#if N > 3 && !defined(SMALL)
const int LIMIT = N * 3;
#else
const int LIMIT = 1;
#endif

__device__ bool count(int &calls, bool result) { ++calls; return result; }
__device__ void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
__device__ int gcd(int a, int b) {
    while (b) { a %= b; swap(&a, &b); }
    return a;
}
__device__ int first_above(const int *values, int length, int floor) {
    for (int k = 0; k < length; k++)
        if (values[k] > floor) return k;
    return -1;
}

__global__ void control(const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, v = in[i], calls = 0;
    int *o = &out[i * 8];
    o[0] = count(calls, v > 3) && count(calls, v < 9) || count(calls, i & 1);
    o[1] = calls;
    o[2] = gcd(SQUARE(v + 1), i + 6);
    int sorted[N] = {v, i % 7, 9 - v}, grid[2][3] = {{1, 2}, {v, i, 5}};
    for (int a = 0; a < N; ++a)
        for (int b = N - 1; b > a; --b)
            if (sorted[b] < sorted[b - 1]) swap(sorted + b, &sorted[b - 1]);
    o[3] = sorted[i % N] * 100 + first_above(sorted, N, 4);
    grid[i & 1][v % 3] += 50;
    o[4] = grid[0][2] + grid[1][v % 2] - grid[0][0];
    const int *p = in + i, *end = in + 100;
    int sum = 0;
    do {
        if (*p == 13) continue;
        if ((sum += *p) > LIMIT * 2) break;
    } while (++p < end);
    o[5] = sum * 1000 + (p - in);
    if (v % 5 == 0) return;
    int n = v;
    o[6] = n-- > 7 ? --n : n++ * 2;
    7[o] = n + first_above(in + i / 2, v, 14);
}
