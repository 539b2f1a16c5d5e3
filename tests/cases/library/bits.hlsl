// HLSL's functions on bits. The values are model-worked from DXC's gen_intrin_main.txt and DXIL.rst, and the Direct3D 11.3 specification.

//== bit counts at 64 bits => 8 39 32 39 -1 -1 -16777216 56 2
RWStructuredBuffer<int> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    uint64_t x = 0xff00000000ull + zero;
    o[0] = countbits(x); o[1] = firstbithigh(x); o[2] = firstbitlow(x); o[3] = firstbithigh(-int64_t(x));
    o[4] = firstbitlow(x - x); o[5] = firstbithigh(int64_t(zero) - 1); o[6] = reversebits(x);
    o[7] = countbits(uint64_t2(1, ~x)).y; o[8] = firstbithigh(uint64_t2(5, x)).x;
}

//== bit counts at 16 and 32 bits => 15 32767 32768 0 15 1 -1 31 1 3
RWStructuredBuffer<int> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    int16_t x = -2 + int(zero);
    o[0] = countbits(x); o[1] = reversebits(x); o[2] = reversebits(uint16_t(x + 3)); o[3] = firstbithigh(x);
    o[4] = firstbithigh(uint16_t(x)); o[5] = firstbitlow(x); o[6] = firstbithigh(zero); o[7] = firstbithigh(~zero);
    o[8] = reversebits(int(zero) + 1) < 0; o[9] = firstbitlow(uint3(1, 8, zero)).y;
}

//== f32tof16 rounds towards zero => 14745 31743 64511 31744 0 47513 3
RWStructuredBuffer<uint> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = f32tof16(0.7 * one); o[1] = f32tof16(65536 * one); o[2] = f32tof16(-1e30 * one); o[3] = f32tof16(one / zero);
    o[4] = f32tof16(5e-8 * one); o[5] = f32tof16(float3(0, 1, -0.7) * one).z; o[6] = f16tof32(uint2(0, 0xffff4200 + zero)).y;
}

//== bits are reinterpreted at every width => 2 3221749760 3 15360 3 1 1 1073741824
RWStructuredBuffer<uint> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    uint2 low, high;
    asuint(asdouble(uint2(1, 2 + zero), uint2(0x40000000, 0xc0080000)), low, high);
    o[0] = low.y; o[1] = high.y; o[2] = asdouble(zero, 0x40080000); o[3] = asuint16(float16_t(1 + zero));
    o[4] = asfloat16(uint16_t2(0, 0x4200 + zero)).y; o[5] = asint16(float16_t(-2)) < 0; o[6] = asuint(zero == 0);
    o[7] = asint(float4(0, 0, 0, 2)).w;
}

//== an enum is an integer to an intrinsic => 3 2 1 3
// launch: --arg raw=zeros:1
RWStructuredBuffer<uint> o;
enum Kind { Plain, Both = 3 };
RWByteAddressBuffer raw;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    Kind kind = Kind(3 + zero);
    raw.Store(0, kind);
    o[0] = asuint(kind); o[1] = countbits(kind); o[2] = WaveActiveAllEqual(kind); o[3] = raw.Load(0);
}

//== asuint does not split a double into a vector => refused asuint
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main() { double d = 1; o[0] = asuint(d).x; }

//== asfloat does not join two 16-bit numbers => refused asfloat
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main() { o[0] = asfloat(uint16_t2(1, 2)); }

//== asfloat16 does not cut a word => refused asfloat16
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main() { o[0] = asfloat16(1u); }

//== packing and unpacking bytes => 128 -128 -1 255 67305985 16777471 524032 16744320
RWStructuredBuffer<int> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    uint8_t4_packed p = 0x80ff7f01 + zero;
    o[0] = unpack_u8u32(p).w; o[1] = unpack_s8s32(p).w; o[2] = unpack_s8s16(p).z; o[3] = unpack_u8u16(p).z;
    o[4] = pack_u8(uint4(257, 2, 3, 4)); o[5] = pack_s8(int16_t4(-1, 0, 0, 1)); o[6] = pack_clamp_u8(int4(-5, 300, 7, 0));
    o[7] = pack_clamp_s8(int4(-500, 300, -1, 0));
}

//== packed dot products => 97540 265 90007
RWStructuredBuffer<int> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    uint p = 0x80ff7f01 + zero;
    o[0] = dot4add_u8packed(p, p, 1); o[1] = dot4add_i8packed(p, 0x01020304, 10);
    o[2] = dot2add(float16_t2(300, 2), float16_t2(300, 3), 1);
}

//== msad4, AddUint64 and D3DCOLORtoUBYTE4 => 0 3 6 19 3 127
RWStructuredBuffer<uint> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    uint4 sums = msad4(0x04000201 + zero, uint2(0x04030201, 0x08070605), uint4(0, 0, 0, 10));
    o[0] = sums.x; o[1] = sums.y; o[2] = sums.z; o[3] = sums.w; o[4] = AddUint64(uint2(~zero, 1), uint2(1, 1)).y;
    o[5] = D3DCOLORtoUBYTE4(float4(1, 0, 0.5, 0)).x;
}
