__global__ void vector_add(const float *a, const float *b,
                           float *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    c[i] = a[i] + b[i];
}
// launch: --grid 32 --block 256 --arg a=iota:8192 --arg b=noise:8192 --arg c=zeros:8192 --arg n=8192
