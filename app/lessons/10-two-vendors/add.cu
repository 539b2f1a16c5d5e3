__global__ void add(float *a, float *b,
                    float *sum) {
  int first = blockIdx.x * blockDim.x;
  int i = first + threadIdx.x;
  sum[i] = a[i] + b[i];
}
// launch: --grid 4 --block 128 --arg a=noise:512 --arg b=noise:512 --arg sum=zeros:512
