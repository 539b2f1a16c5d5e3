// HLSL's wave operations. The values are model-worked from the Shader Model 6.0 and 6.5 specifications and DXC's gen_intrin_main.txt.

//== WaveActiveAllEqual answers for each component => 1 0 1 0
// launch: --wave 32
RWStructuredBuffer<uint> o;
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    bool2 same = WaveActiveAllEqual(uint2(7, i));
    o[i] = uint4(same, WaveActiveAllEqual(1.5), WaveActiveAllEqual(uint64_t(i) << 32))[i];
}

//== WaveMatch compares every component => 5 2 5 8
// launch: --wave 32
RWStructuredBuffer<uint> o;
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    o[i] = WaveMatch(float2(i & 1, i == 3)).x;
}

//== WaveMatch compares all 64 bits => 3 3 12 12
// launch: --wave 32
RWStructuredBuffer<uint> o;
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    o[i] = WaveMatch(uint64_t(i / 2) << 40).x;
}

//== WaveMatch and WaveMultiPrefixSum span a wave of 64 => 2863311530 31
// launch: --wave 64
RWStructuredBuffer<uint> o;
[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) {
    uint4 same = WaveMatch(i & 1);
    uint before = WaveMultiPrefixSum(1, same);
    if (i == 63) { o[0] = same.y; o[1] = before; }
}

//== the WaveMultiPrefix family => 0 0 3 4 0 0 1 0 1 1 3 4 -1 -1 3 4 0 0 3 4 0 0 3 4
// launch: --wave 32
RWStructuredBuffer<int> o;
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    uint4 same = WaveMatch(i & 1);
    int x = i + 3;
    o[i] = WaveMultiPrefixSum(x, same);
    o[4 + i] = WaveMultiPrefixCountBits(x == 3, same);
    o[8 + i] = WaveMultiPrefixProduct(x, same);
    o[12 + i] = WaveMultiPrefixBitAnd(x, same);
    o[16 + i] = WaveMultiPrefixBitOr(x, same);
    o[20 + i] = WaveMultiPrefixBitXor(x, same);
}

//== a prefix leaves out lanes that are switched off => 0 1 2 6
// launch: --wave 32
RWStructuredBuffer<float> o;
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    if (i > 0) o[i] = WavePrefixProduct(float2(1, i + 1)).y;
}

//== a reduction has the width of its value => 28928 2 6 2
// launch: --wave 32
RWStructuredBuffer<uint> o;
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    uint16_t x = 40000;
    uint high = WaveActiveSum(uint64_t(i) << 32) >> 32;
    o[i] = uint4(WaveActiveSum(x), sizeof(WaveActiveMax(float16_t(i))), high, sizeof(WavePrefixSum(x)))[i];
}
