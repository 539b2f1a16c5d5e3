// HLSL's barriers and quads, which depend on how a group's threads are laid out.

void GroupMemoryBarrierWithGroupSync() { __syncthreads(); }
void DeviceMemoryBarrierWithGroupSync() { __threadfence(); __syncthreads(); }
void AllMemoryBarrierWithGroupSync() { __threadfence(); __syncthreads(); }
void GroupMemoryBarrier() { __threadfence(); }
void DeviceMemoryBarrier() { __threadfence(); }
void AllMemoryBarrier() { __threadfence(); }

auto QuadReadAcrossX(auto value) { return __shfl_xor(value, 1, 4); }
auto QuadReadAcrossY(auto value) { return __shfl_xor(value, 2, 4); }
auto QuadReadAcrossDiagonal(auto value) { return __shfl_xor(value, 3, 4); }
auto QuadReadLaneAt(auto value, uint lane) { return __shfl(value, lane, 4); }
