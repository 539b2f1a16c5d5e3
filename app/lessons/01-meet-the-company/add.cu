__global__ void add(float *a, float *b,
                    float *c, int n) {
  int first = blockIdx.x * blockDim.x;
  int i = first + threadIdx.x;
  if (i < n) {
    float x = a[i];
    float y = b[i];
    c[i] = x + y;
  }
}
// launch: --grid 1 --block 32 --arg a=iota:6144 --arg b=noise:6144 --arg c=zeros:6144 --arg n=6144
