__global__ void stencil(const float *in, float *out,
                        int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int i = y * width + x;
  if (x > 0 && x < width - 1 && y > 0 && y < height - 1) {
    float across = in[i - 1] + in[i + 1];
    float down = in[i - width] + in[i + width];
    out[i] = 0.5f * in[i] + 0.125f * (across + down);
  }
}
// launch: --grid 8,8 --block 32,8 --arg in=noise:16384 --arg out=zeros:16384 --arg width=256 --arg height=64
