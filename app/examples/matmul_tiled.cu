#define T 16

__global__ void matmul_tiled(const float *a, const float *b,
                             float *c, int n) {
  __shared__ float left[T][T], right[T][T];
  int x = threadIdx.x, col = blockIdx.x * T + x;
  int y = threadIdx.y, row = blockIdx.y * T + y;
  float sum = 0.0f;
  for (int base = 0; base < n; base += T) {
    left[y][x] = a[row * n + base + x];
    right[y][x] = b[(base + y) * n + col];
    __syncthreads();
    for (int k = 0; k < T; k++)
      sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}
// launch: --grid 4,4 --block 16,16 --arg a=noise:4096 --arg b=iota:4096 --arg c=zeros:4096 --arg n=64
