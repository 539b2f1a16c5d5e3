// HLSL's buffers, textures and atomics. The values are model-worked from DXC's gen_intrin_main.txt and the Direct3D specifications.

//== a raw buffer is read and written at 16 bits => 1 2 458761 7 6 6 3
// launch: --arg raw=[1073757184,9,3,0]
RWStructuredBuffer<float> o;
RWByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main() {
    raw.Store<uint16_t>(6, 7);
    raw.Store(10, float16_t2(5, 6));
    o[0] = raw.Load<float16_t>(0); o[1] = raw.Load<float16_t>(2); o[2] = raw.Load(4); o[3] = raw.Load<uint16_t3>(2).z;
    o[4] = raw.Load<float16_t2>(10).y; o[5] = raw.Load<float16_t>(12); o[6] = raw.Load<uint16_t>(8);
}

//== a raw buffer is read and written at 64 bits, and as structs and bools => 0.1 21474902016 1 5 1 1
// launch: --arg raw=[65536,5,0,0,9,9]
RWStructuredBuffer<double> o;
struct Pair { uint16_t a; uint16_t2 b; };
RWByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main() {
    raw.Store<double>(8, 0.1L);
    Pair pair = raw.Load<Pair>(2);
    raw.Store(16, bool2(false, true));
    o[0] = raw.Load<double>(8); o[1] = raw.Load<uint64_t>(0); o[2] = pair.a; o[3] = pair.b.x; o[4] = raw.Load<bool>(0);
    o[5] = raw.Load(20);
}

//== a struct of 16-bit vectors may start in the middle of a word => 1 5 65541 5
// launch: --arg raw=[65536,5,0]
RWStructuredBuffer<uint> o;
struct Pairs { uint16_t2 v; };
RWByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    Pairs pairs = raw.Load<Pairs>(2 + zero);
    raw.Store(6 + zero, pairs);
    o[0] = pairs.v.x; o[1] = pairs.v.y; o[2] = raw.Load(4); o[3] = raw.Load(8);
}

//== a raw buffer holds a matrix column by column => 2 1 5 12
// launch: --arg raw=iota:6
RWStructuredBuffer<uint> o;
RWByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main() {
    uint2x3 m = raw.Load<uint2x3>(0);
    raw.Store(0, uint2x2(10, 11, 12, 13));
    o[0] = m._12; o[1] = m._21; o[2] = m._23; o[3] = raw.Load(4);
}

//== a struct in a raw buffer holds its bools as words, and its matrices column by column => 0 1 4
// launch: --arg raw=iota:6
RWStructuredBuffer<uint> o;
struct Item { bool a, b; uint2x2 m; };
ByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main() {
    Item item = raw.Load<Item>(0);
    o[0] = item.a; o[1] = item.b; o[2] = item.m._12;
}

//== 64-bit and float atomics on a raw buffer => 4294967296 8589934592 1.5 2.5
// launch: --arg raw=zeros:4
RWStructuredBuffer<double> o;
RWByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main() {
    uint64_t old;
    float was, then;
    raw.InterlockedAdd64(0, 0xffffffffull);
    raw.InterlockedAdd64(0, 1);
    raw.InterlockedMax64(0, int64_t(-1), old);
    raw.InterlockedCompareStore64(0, old, old * 2);
    raw.InterlockedExchangeFloat(8, 1.5, was);
    raw.InterlockedCompareExchangeFloatBitwise(8, 1.5, 2.5, then);
    o[0] = old; o[1] = raw.Load<uint64_t>(0); o[2] = then; o[3] = raw.Load<float>(8);
}

//== a raw minimum takes its sign from the value, and its width from the function's name => 5 -1 5 9 0
// launch: --arg raw=[5,5,5,0]
RWStructuredBuffer<int> o;
RWByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main() {
    uint old;
    raw.InterlockedMin(0, int(-1), old);
    raw.InterlockedMin(4, 0xffffffffu);
    raw.InterlockedMax(8, uint64_t(1) << 32 | 9);
    o[0] = old; o[1] = raw.Load(0); o[2] = raw.Load(4); o[3] = raw.Load(8); o[4] = raw.Load(12);
}

//== 64-bit and float atomics on variables => 1099511627777 -3 0 1.5 2.5
RWStructuredBuffer<double> o;
groupshared int64_t wide;
groupshared float real;
[numthreads(1, 1, 1)]
void main() {
    int64_t old;
    float was, then;
    wide = 1;
    real = 0;
    InterlockedAdd(wide, 1ll << 40);
    InterlockedMin(wide, -3, old);
    InterlockedCompareStoreFloatBitwise(real, -0.0, 9);
    InterlockedExchange(real, 1.5, was);
    InterlockedCompareExchangeFloatBitwise(real, 1.5, 2.5, then);
    o[0] = old; o[1] = wide; o[2] = was; o[3] = then; o[4] = real;
}

//== there is no InterlockedAdd on a float => refused Interlocked
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main() { InterlockedAdd(o[0], 1.5); }

//== a texture's Load takes a mip level => 3 0 1 0 2 2 0 1
// launch: --arg t=iota:2x2 --arg rw=iota:2x2
RWStructuredBuffer<float> o;
Texture2D<float> t;
RWTexture2D<float> rw;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    uint width, height, levels;
    t.GetDimensions(1, width, height, levels);
    o[0] = t.Load(int3(1, 1, zero)); o[1] = t.Load(uint3(1, 1, 1 + zero)); o[2] = t.Load(int3(0, 1, 0), int2(1, -1));
    o[3] = t.Load(int3(-1, 1, 0)); o[4] = rw.Load(int2(0, 1)); o[5] = rw.Load(uint3(0, 1, 5)); o[6] = width; o[7] = levels;
}

//== Gather keeps a texture's type => 3 4 2 16777217
// launch: --arg t=[16777217,2,3,4]:2x2
RWStructuredBuffer<uint> o;
Texture2D<uint> t;
SamplerState linear_clamp;
[numthreads(1, 1, 1)]
void main() {
    uint4 four = t.Gather(linear_clamp, 0.5);
    o[0] = four.x; o[1] = four.y; o[2] = four.z; o[3] = four.w;
}

//== every way to sample uses the one level => 4 3 1 5
// launch: --arg t=iota:2x2
RWStructuredBuffer<float> o;
Texture2D<float2> t;
SamplerState s;
[numthreads(1, 1, 1)]
void main() {
    o[0] = t.SampleLevel(s, 0.5, 3).y; o[1] = t.SampleGrad(s, 0.5, 1, 1).x; o[2] = t.SampleBias(s, 0.25, 1).y;
    o[3] = t.GatherGreen(s, 0.5).x;
}
