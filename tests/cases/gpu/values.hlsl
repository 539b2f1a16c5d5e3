//== WaveActiveAllEqual answers for each component => 1 0
// Source: DXC's gen_intrin_main.txt
// launch: --arg result=zeros:2 --dump result
RWStructuredBuffer<uint> result;
[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) { bool2 same = WaveActiveAllEqual(uint2(7, i)); result[i] = same[i]; }

//== bit functions take 64 bits => 8 39 32
// Source: DXC's gen_intrin_main.txt
// launch: --arg result=zeros:3 --dump result
RWStructuredBuffer<int> result;
[numthreads(1, 1, 1)]
void main() {
    uint64_t x = 0xff00000000ull;
    result[0] = countbits(x); result[1] = firstbithigh(x); result[2] = firstbitlow(x);
}

//== a raw buffer loads and stores 16 bits => 1 2 1073757184 7
// Source: DXC's tests of templated Load and Store
// launch: --arg raw=[1073757184,0] --arg result=zeros:2 --dump result --dump raw
RWByteAddressBuffer raw;
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)]
void main() {
    result[0] = raw.Load<float16_t>(0);
    result[1] = raw.Load<float16_t>(2);
    raw.Store<uint16_t>(4, 7);
}

//== column_major orders a matrix in memory => 1 2
// Source: DXC's docs/SPIR-V.rst, Packing
// launch: --arg matrices=[1,2,3,4] --arg result=zeros:2 --dump result
struct Item { column_major float2x2 m; };
StructuredBuffer<Item> matrices;
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)]
void main() { float2 v = mul(matrices[0].m, float2(1, 0)); result[0] = v.x; result[1] = v.y; }

//== column-major is the default => 1 2
// Source: DXC's docs/SPIR-V.rst, Packing
// launch: --arg matrices=[1,2,3,4] --arg result=zeros:2 --dump result
struct Item { float2x2 m; };
StructuredBuffer<Item> matrices;
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)]
void main() { float2 v = mul(matrices[0].m, float2(1, 0)); result[0] = v.x; result[1] = v.y; }

//== row_major orders it the other way => 1 3
// Source: DXC's docs/SPIR-V.rst, Packing
// launch: --arg matrices=[1,2,3,4] --arg result=zeros:2 --dump result
struct Item { row_major float2x2 m; };
StructuredBuffer<Item> matrices;
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)]
void main() { float2 v = mul(matrices[0].m, float2(1, 0)); result[0] = v.x; result[1] = v.y; }

//== an initialiser is flattened => 1 2 3 4 5 6
// Source: hlsl-specs, declarations.tex
// launch: --arg result=zeros:6 --dump result
RWStructuredBuffer<float> result;
struct Point { float2 at; float weight; };
[numthreads(1, 1, 1)]
void main() {
    float list[3] = { float2(1, 2), 3 };
    Point p = { float3(4, 5, 6) };
    for (int i = 0; i < 3; ++i) result[i] = list[i];
    result[3] = p.at.x; result[4] = p.at.y; result[5] = p.weight;
}

//== pow, f32tof16, precise and the size of a bool => NaN 14745 31743 0 4
// Source: DXC's TranslatePowImpl; Direct3D 11.3 spec, f32tof16; DXIL.rst, precise
// launch: --arg one=1 --arg result=zeros:5 --dump result
RWStructuredBuffer<float> result;
cbuffer Settings { float one; };
[numthreads(1, 1, 1)]
void main() {
    result[0] = pow(-2 * one, 3);
    result[1] = f32tof16(0.7 * one);
    result[2] = f32tof16(65536 * one);
    float a = 1.000244140625 * one;
    precise float rest = a * a - 1.00048828125;
    result[3] = rest;
    result[4] = sizeof(bool);
}

//== a quad is two by two threads => 8 9 10 11 12 13 14 15 0 1
// Source: DirectX-Specs, SM 6.6 Derivatives
// launch: --arg result=zeros:64 --dump result
RWStructuredBuffer<uint> result;
[numthreads(8, 8, 1)]
void main(uint i : SV_GroupIndex) { result[i] = QuadReadAcrossY(i); }

//== WaveSize chooses the wave => 64
// Source: DirectX-Specs, SM 6.6 WaveSize
// launch: --machine rdna3 --arg result=zeros:1 --dump result
RWStructuredBuffer<uint> result;
[WaveSize(64)]
[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) { uint sum = WaveActiveSum(1u); if (i == 0) result[0] = sum; }

//== WaveSize needs a machine that has it => refused 64
// Source: DirectX-Specs, SM 6.6 WaveSize
// launch: --machine h100 --arg result=zeros:1 --dump result
RWStructuredBuffer<uint> result;
[WaveSize(64)]
[numthreads(64, 1, 1)]
void main(uint i : SV_GroupIndex) { uint sum = WaveActiveSum(1u); if (i == 0) result[0] = sum; }
