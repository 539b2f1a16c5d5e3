__global__ void blend(float *out, int cut) {
  unsigned i = threadIdx.x;
  float x = i;
  int h = i;
  for (int k = 0; k < 4; k++)
    h += h >> 1;
  for (int k = 0; k < 8; k++)
    x = x * 0.5f + 1.0f;
  float m = i % 64 < cut;
  out[i] = m * h + (1.0f - m) * x;
}
// launch: --grid 1 --block 32 --arg out=zeros:256 --arg cut=16
