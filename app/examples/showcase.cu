#define THREADS 128

__global__ void showcase(const float *ground,
                         const float *plans, float *out) {
  __shared__ float stock[12][THREADS];
  int t = threadIdx.x, first = blockIdx.x * THREADS;
  int i = first + t, shelf = blockIdx.x % 12;
  float height = ground[i];
  unsigned seed = i + 1;
  for (int k = 0; k < 4; k++) {
    seed ^= seed << 13;
    seed ^= seed >> 17;
    seed ^= seed << 5;
  }
  float level = t;
  if (seed % 8 < 5) {
    for (int k = 0; k < 12; k++)
      level = level * 0.5f + 1.0f;
  } else {
    for (int k = 0; k < 5; k++)
      seed += seed >> 3;
  }
  float plan = plans[(blockIdx.x * 32 + t) % 1024];
  for (int k = 0; k < 12; k++)
    level = level * plan + height;
  stock[shelf][t] = level;
  out[i] = seed % 16;
  __syncthreads();
  int other = THREADS - 1 - t;
  float mix = stock[shelf][other];
  float spread = out[first + other];
  for (int k = 0; k < 12; k++)
    mix = mix * 0.25f + spread;
  out[gridDim.x * THREADS + i] = mix;
}
// launch: --grid 96 --block 128 --vgprs 100 --arg ground=noise:12288 --arg plans=noise:1024 --arg out=zeros:24576
