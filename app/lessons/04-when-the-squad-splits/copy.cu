__global__ void copy(float *in, float *out) {
  int first = blockIdx.x * blockDim.x;
  int i = first + threadIdx.x;
  out[i] = in[i];
}
// launch: --grid 32 --block 256 --arg in=iota:8192 --arg out=zeros:8192
