__global__ void turns(float *out) {
  int i = threadIdx.x;
  float x = i, y = x + 1.0f;
  for (int k = 0; k < 20; k++) {
    x = x * 0.5f + 1.0f;
    y = y * 0.5f + 2.0f;
  }
  out[i] = x + y;
}
// launch: --grid 1 --block 768 --arg out=zeros:768
