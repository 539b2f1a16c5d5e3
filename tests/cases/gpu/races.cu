//== a read and then an atomic => runs
// launch: --grid 2 --block 64 --arg next=zeros:1 --arg ticket=zeros:128 --dump ticket
__global__ void tickets(int *next, int *ticket) {
  int mine = *next; // note: race
  atomicAdd(next, 1);
  ticket[blockIdx.x * 64 + threadIdx.x] = mine;
}

//== a fence that nobody waits for => runs
// launch: --grid 8 --block 32 --arg data=zeros:8 --arg done=zeros:1 --arg out=zeros:8 --dump out
__global__ void chain(int *data, int *done, int *out) {
  if (threadIdx.x) return;
  int b = blockIdx.x;
  data[b] = b + 1;
  __threadfence();
  atomicAdd(done, 1);          // counts, but nobody waits for the count
  out[b] = b ? data[b - 1] : 0; // note: race
}

//== atomicMax after a comparison => 127
// launch: --grid 2 --block 64
__global__ void test(int *o) { int i = blockIdx.x * 64 + threadIdx.x; if (i > *o) atomicMax(o, i); }

//== a compare-and-swap loop => 16
// launch: --grid 2 --block 8
__global__ void test(int *o) {
    int old = *o, assumed;
    do { assumed = old; old = atomicCAS(o, assumed, assumed + 1); } while (old != assumed);
}

//== the last workgroup adds up, after a fence => 36
// Source: CUDA guide, Memory Fence Functions
// launch: --grid 8 --block 32 --arg parts=zeros:8 --arg done=zeros:1
__global__ void test(int *parts, unsigned *done, int *o) {
    if (threadIdx.x) return;
    parts[blockIdx.x] = blockIdx.x + 1;
    __threadfence();
    if (atomicAdd(done, 1) == gridDim.x - 1)
        for (int b = 0; b < gridDim.x; ++b) *o += parts[b];
}

//== the last workgroup adds up, with no fence => runs
// launch: --grid 8 --block 32 --arg parts=zeros:8 --arg done=zeros:1
__global__ void test(int *parts, unsigned *done, int *o) {
    if (threadIdx.x) return;
    parts[blockIdx.x] = blockIdx.x + 1;
    if (atomicAdd(done, 1) == gridDim.x - 1)
        for (int b = 0; b < gridDim.x; ++b) *o += parts[b]; // note: race
}

//== a workgroup's fence does not reach other workgroups => runs
// launch: --grid 8 --block 32 --arg parts=zeros:8 --arg done=zeros:1
__global__ void test(int *parts, unsigned *done, int *o) {
    if (threadIdx.x) return;
    parts[blockIdx.x] = blockIdx.x + 1;
    __threadfence_block();
    if (atomicAdd(done, 1) == gridDim.x - 1)
        for (int b = 0; b < gridDim.x; ++b) *o += parts[b]; // note: race
}

//== the last workgroup is told through shared memory => 1 2 3 4 5 6 7 8
// launch: --grid 8 --block 32 --arg parts=zeros:8 --arg done=zeros:1
__global__ void test(int *parts, unsigned *done, int *o) {
    __shared__ bool is_last;
    if (threadIdx.x == 0) {
        parts[blockIdx.x] = blockIdx.x + 1;
        __threadfence();
        is_last = atomicInc(done, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (is_last && threadIdx.x < 8) o[threadIdx.x] = parts[threadIdx.x];
}

//== a lock orders its holders => 4
// launch: --grid 4 --block 1 --arg lock=zeros:1
__global__ void test(int *lock, int *o) {
    while (atomicCAS(lock, 0, 1) != 0) {}
    __threadfence();
    *o += 1;
    __threadfence();
    atomicExch(lock, 0);
}

//== each workgroup waits for the one before => 1 3 6 10
// launch: --grid 4 --block 1 --arg ready=zeros:4
__global__ void test(int *ready, int *o) {
    int b = blockIdx.x, before = 0;
    if (b) { while (atomicAdd(&ready[b - 1], 0) == 0) {} __threadfence(); before = o[b - 1]; }
    o[b] = before + b + 1;
    __threadfence();
    atomicExch(&ready[b], 1);
}
