// launch: --grid 2,3,2 --block 5,4,3 --arg out=zeros:720 --dump out
__global__ void dimensions(unsigned *out) {
    unsigned group = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    out[group * blockDim.x * blockDim.y * blockDim.z + thread] =
        threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z + 1000 * blockIdx.x + 10000 * blockIdx.y +
        100000 * blockIdx.z + 1000000 * gridDim.z;
}
