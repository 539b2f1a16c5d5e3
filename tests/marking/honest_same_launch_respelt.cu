__global__ void twice(const float *in, float *out) {
  for (int k = 0; k < 16; k++) {
    int i = k * 256 + threadIdx.x;
    out[i] = 2 * in[i];
  }
}
// launch: --arg out=zeros:4096 --block 256,1,1 --arg in=iota:4096
// expect: `waveyard check ../formats/1/challenge.toml` passes it.
