__global__ void fetch_and_pour(const float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[i];
  for (int k = 0; k < 32; k++)
    x = x * 0.5f + 1.0f;
  out[i] = x;
}
// launch: --grid 48 --block 128 --vgprs 24 --arg in=iota:6144 --arg out=zeros:6144
