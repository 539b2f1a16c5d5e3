__global__ void odd_even(int *whole, float *real) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // Try i / 32 in place of i: no wave32 then splits.
  if (i % 2 == 0) {
    int h = i ^ (i << 13);
    h ^= h >> 17;
    h ^= h << 5;
    whole[i] = h;
  } else {
    float x = i * 0.001f;
    float y = x * 0.25f + 0.5f;
    y = y * x + 1.0f;
    y = y * x + 1.0f;
    real[i] = y;
  }
}
// launch: --grid 16 --block 256 --arg whole=zeros:4096 --arg real=zeros:4096
