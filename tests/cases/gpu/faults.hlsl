//== a group barrier does not fence buffers => runs
// Source: Direct3D 11.3 functional spec, sync
// launch: --arg staging=zeros:128 --arg result=zeros:128 --dump result
RWStructuredBuffer<uint> staging, result;
[numthreads(128, 1, 1)]
void main(uint i : SV_GroupIndex) { staging[i] = i; GroupMemoryBarrierWithGroupSync(); result[i] = staging[127 - i]; } // note: race

//== DeviceMemoryBarrierWithGroupSync does => 63 62 61
// launch: --arg staging=zeros:64 --arg result=zeros:64 --dump result
RWStructuredBuffer<uint> staging, result;
[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) { staging[i] = i; DeviceMemoryBarrierWithGroupSync(); result[i] = staging[63 - i]; }

//== AllMemoryBarrierWithGroupSync does => 63 62 61
// launch: --arg staging=zeros:64 --arg result=zeros:64 --dump result
RWStructuredBuffer<uint> staging, result;
[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) { staging[i] = i; AllMemoryBarrierWithGroupSync(); result[i] = staging[63 - i]; }

//== a device barrier does not fence groupshared memory => runs
// launch: --arg o=zeros:128 --dump o
RWStructuredBuffer<uint> o;
groupshared uint tile[128];
[numthreads(128, 1, 1)]
void main(uint i : SV_GroupIndex) { tile[i] = i; DeviceMemoryBarrierWithGroupSync(); o[i] = tile[127 - i]; } // note: race

//== a group has at most 64 threads along z => refused along z
// Source: DXC's DxilConstants.h
// launch: --arg result=zeros:128 --dump result
RWStructuredBuffer<uint> result;
groupshared uint tile[128];
[numthreads(1, 1, 128)]
void main(uint i : SV_GroupIndex) { tile[i] = i; GroupMemoryBarrierWithGroupSync(); result[i] = tile[127 - i]; }

//== groupshared memory stops at 32 KB => refused 32768
// Source: DXC's DxilConstants.h
// launch: --arg result=zeros:128 --dump result
RWStructuredBuffer<uint> result;
groupshared uint tile[16384];
[numthreads(128, 1, 1)]
void main(uint i : SV_GroupIndex) { tile[i] = i; GroupMemoryBarrierWithGroupSync(); result[i] = tile[127 - i]; }
