__global__ void chain(int *in, int *out) {
  int i = threadIdx.x;
  int a = in[i];
  int b = in[a + 32];
  int c = in[b + 32];
  int d = in[c + 32];
  out[i] = a + b + c + d;
}
// launch: --grid 1 --block 32 --arg in=iota:128 --arg out=zeros:32
