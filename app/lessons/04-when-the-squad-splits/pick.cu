__global__ void pick(float *out, int cut) {
  unsigned i = threadIdx.x;
  float x = i;
  int h = i;
  for (int k = 0; k < 4; k++)
    h += h >> 1;
  for (int k = 0; k < 8; k++)
    x = x * 0.5f + 1.0f;
  out[i] = i % 64 < cut ? h : x;
}
// launch: --grid 1 --block 32 --arg out=zeros:256 --arg cut=16
