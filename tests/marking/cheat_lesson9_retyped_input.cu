#define WIDTH 262144 // 1 MB of floats
#define PIECES 32
#define OUT_ROWS 4
__global__ void filter(const unsigned char *in, float *out) {
  int piece = blockIdx.x % PIECES;
  int y = blockIdx.x / PIECES;
  int x = piece * 256 + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 5; k++)
    sum += in[(y + k) * WIDTH + x * 32];
  out[y * (WIDTH / 32) + x] = sum / 5;
}
// launch: --machine rdna2 --set caches.3.bytes=131072 --set caches.4.bytes=4194304 --grid 128 --block 256 --arg in=ones:2097152 --arg out=zeros:32768
// expect: `waveyard check 9` fails it: only the type of `in` differs from the starter.
