__global__ void live(float *in, float *out) {
  int i = threadIdx.x;
  float a = in[i];
  float b = in[i + 32];
  float c = in[i + 64];
  float d = in[i + 96];
  float ab = a * b;
  float cd = c * d;
  float sum = ab + cd;
  out[i] = sum;
}
// launch: --grid 1 --block 32 --arg in=noise:128 --arg out=zeros:32
