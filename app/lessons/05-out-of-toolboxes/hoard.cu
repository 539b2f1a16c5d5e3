__global__ void hoard(int *in, float *out) {
  int i = blockIdx.x * 128 + threadIdx.x;
  float x = i, v[128], sum = 0.0f;
  for (int k = 0; k < 128; k++)
    v[k] = x + k;
  #pragma unroll 1
  for (int hop = 0; hop < 8; hop++)
    i = in[i] + 10240;
  for (int k = 0; k < 128; k++)
    sum += v[k];
  out[i] = sum;
}
// launch: --grid 80 --block 128 --arg in=iota:81920 --arg out=zeros:92160
