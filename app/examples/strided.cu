__global__ void strided(const float *in, float *out,
                        int stride) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // With stride=1, 32 lanes share a single line.
  out[i] = 2.0f * in[i * stride];
}
// launch: --grid 16 --block 256 --arg in=iota:131072 --arg out=zeros:4096 --arg stride=32
