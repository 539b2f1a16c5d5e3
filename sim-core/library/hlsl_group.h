// HLSL's barriers and quads, which depend on how a group's threads are laid out.

// The number says what is fenced: 0 is groupshared memory, 1 buffers and textures, and 3 both.
void GroupMemoryBarrierWithGroupSync() { __barrier(0); }
void DeviceMemoryBarrierWithGroupSync() { __fence(1); __barrier(1); }
void AllMemoryBarrierWithGroupSync() { __fence(3); __barrier(3); }
void GroupMemoryBarrier() { __fence(0); }
void DeviceMemoryBarrier() { __fence(1); }
void AllMemoryBarrier() { __fence(3); }

// A shader that uses these has its threads dealt out so that each four neighbouring lanes are a quad.
auto QuadReadAcrossX(auto value) { return __shfl_xor(value, 1, 4); }
auto QuadReadAcrossY(auto value) { return __shfl_xor(value, 2, 4); }
auto QuadReadAcrossDiagonal(auto value) { return __shfl_xor(value, 3, 4); }
auto QuadReadLaneAt(auto value, uint lane) { return __shfl(value, lane, 4); }
