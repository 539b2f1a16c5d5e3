__global__ void total(int *in, int *out) {
  int i = threadIdx.x;
  int sum = 0;
  #pragma unroll 4
  for (int k = 0; k < 4; k++)
    sum += in[k * 32 + i];
  out[i] = sum;
}
// launch: --grid 1 --block 32 --arg in=iota:128 --arg out=zeros:32
