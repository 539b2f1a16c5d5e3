#define THREADS 256

__global__ void tree_sum(const int *in, int *sums) {
  __shared__ int part[THREADS];
  int t = threadIdx.x;
  part[t] = in[blockIdx.x * THREADS + t];
  for (int span = THREADS / 2; span > 0; span /= 2) {
    __syncthreads();
    if (t < span)
      part[t] += part[t + span];
  }
  if (t == 0)
    sums[blockIdx.x] = part[0];
}
// launch: --grid 24 --block 256 --arg in=noise:6144 --arg sums=zeros:24
