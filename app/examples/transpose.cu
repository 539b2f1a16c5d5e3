#define TILE 32
#define ROWS 8
#define PAD 1

__global__ void transpose(const float *__restrict__ in,
                          float *__restrict__ out, int n) {
  __shared__ float tile[TILE][TILE + PAD];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
  for (int r = 0; r < TILE; r += ROWS)
    tile[y + r][x] = in[(top + y + r) * n + left + x];
  __syncthreads();
  for (int r = 0; r < TILE; r += ROWS)
    out[(left + y + r) * n + top + x] = tile[x][y + r];
}
// launch: --grid 4,4 --block 32,8 --arg in=iota:16384 --arg out=zeros:16384 --arg n=128
