__global__ void collatz(int *steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned n = i + 1;
  int count = 0;
  while (n != 1) {
    n = n % 2 ? 3 * n + 1 : n / 2;
    count++;
  }
  steps[i] = count;
}
// launch: --grid 12 --block 256 --arg steps=zeros:3072
