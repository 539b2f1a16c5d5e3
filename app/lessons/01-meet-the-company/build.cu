__global__ void build(float *out) {
  int hole = threadIdx.x;
  float slab = 0.0f;
  for (int k = 0; k < 4; k++) {
    hole += hole >> 1;
    float bars = hole > 20 ? 2.0f : 1.0f;
    slab = slab * 0.5f + bars;
    slab = slab * slab;
  }
  out[threadIdx.x] = slab;
}
// launch: --grid 1 --block 32 --arg out=zeros:32
