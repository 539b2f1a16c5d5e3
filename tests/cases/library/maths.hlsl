// HLSL's maths. The values are model-worked from DXC's gen_intrin_main.txt, HLOperationLower.cpp and DXIL.rst.

//== pow has no value for a negative base, unless it is squared => NaN 4 1024 3 NaN 1000
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = pow(-2 * one, 3); o[1] = pow(-2 * one, 2); o[2] = pow(2 * one, 10); o[3] = pow(float2(-1, 9) * one, 0.5).y;
    o[4] = pow(-one, 0); o[5] = pow(10, 3);
}

//== pow squares a negative base only if the 2 is a constant, and folds two constants as C does => NaN -8
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = pow(-3 * one, 2 * one); o[1] = pow(-2.0, 3.0);
}

//== frac stays below 1 => 0.99999994 0.75 NaN 0.99951171875
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = frac(-1e-10 * one); o[1] = frac(-1.25 * one); o[2] = frac(one / zero); o[3] = frac(float16_t(-1e-5 * one));
}

//== step, saturate, sign and round at their edges => 1 0 1 0 0 -1 2 0.15625 3
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    float none = asfloat(0x7fc00000 + zero);
    o[0] = step(one, 1); o[1] = step(one, 0.5); o[2] = step(0, none); o[3] = saturate(none); o[4] = sign(none);
    o[5] = sign(-3 * one); o[6] = round(2.5 * one); o[7] = smoothstep(0, 4, 1 + zero); o[8] = lerp(4u, 2u, 0.5);
}

//== faceforward flips a normal that is at right angles => -2 2
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = faceforward(float2(one, 2), float2(1, 0), float2(0, 1)).y;
    o[1] = faceforward(float2(one, 2), float2(1, 0), float2(-1, 0)).y;
}

//== geometry takes integers as floats => 65536 1 5 4294967296 1e+30
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    int big = 65536 + zero;
    o[0] = length(int2(big, 0)); o[1] = normalize(int2(big, 0)).x; o[2] = distance(uint2(1, zero), uint2(4, 4));
    o[3] = cross(int3(big, 0, 0), int3(0, big, 0)).z; o[4] = length(-1e30 * (1 + zero));
}

//== reflect and refract => about 1 -0.9539392 0
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = reflect(float2(one, -1), float2(0, 1)).y; o[1] = refract(float2(0.6, -0.8) * one, float2(0, 1), 0.5).y;
    o[2] = refract(float2(0.8, -0.6) * one, float2(0, 1), 2).x;
}

//== doubles keep their precision => 0.3333333333333333 0.5000000000000001 2.220446049250313e-16 0.3333333333333333 0.5000000000000001
RWStructuredBuffer<double> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    double three = 3 + zero, tiny = asdouble(1, 0x3fe00000 + zero);
    o[0] = rcp(three); o[1] = saturate(tiny); o[2] = fma(tiny, 2, -1); o[3] = rcp(double2(1, three)).y; o[4] = clamp(tiny, 0, 1);
}

//== the library keeps 16-bit floats at 16 bits => 2 6 6 6 2 6 6 2 2 6 2 2 6 6 2
RWStructuredBuffer<uint> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float16_t h = 1 + zero;
    float16_t3 v = h;
    o[0] = sizeof(saturate(h)); o[1] = sizeof(lerp(v, v, h)); o[2] = sizeof(step(h, v)); o[3] = sizeof(smoothstep(h, h, v));
    o[4] = sizeof(length(v)); o[5] = sizeof(normalize(v)); o[6] = sizeof(pow(v, h)); o[7] = sizeof(rcp(h));
    o[8] = sizeof(round(h)); o[9] = sizeof(frac(v)); o[10] = sizeof(radians(h)); o[11] = sizeof(ldexp(h, h));
    o[12] = sizeof(cross(v, v)); o[13] = sizeof(refract(v, v, h)); o[14] = sizeof(dot(v, v));
}

//== built-in maths keeps 16-bit floats at 16 bits => 1.4140625 2 4
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float16_t two = 2 + zero;
    o[0] = sqrt(two); o[1] = sizeof(floor(two)); o[2] = sizeof(sin(float16_t2(two, two)));
}

//== 16-bit integers are not promoted => 24464 24764 48928 2
RWStructuredBuffer<int> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    uint16_t a = 300 + zero;
    o[0] = a * a; o[1] = mad(a, a, a); o[2] = dot(uint16_t2(a, a), uint16_t2(a, a)); o[3] = sizeof(min(a, a));
}

//== frexp, ldexp and modf => 0.75 4 0 0 0.75 -0.5 -2
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    float2 exponent, whole;
    float2 mantissa = frexp(float2(-12, 0) * one, exponent), part = modf(float2(-2.5, 7) * one, whole);
    o[0] = mantissa.x; o[1] = exponent.x; o[2] = mantissa.y; o[3] = exponent.y; o[4] = ldexp(3 * one, -2); o[5] = part.x;
    o[6] = whole.x;
}

//== lit and dst => 1 0.5 0.125 1 0 1 12 3 8
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    float4 light = lit(0.5 * one, 0.5, 3), d = dst(float4(one, 2, 3, 4), float4(5, 6, 7, 8));
    o[0] = light.x; o[1] = light.y; o[2] = light.z; o[3] = light.w; o[4] = lit(-one, 0.5, 3).z; o[5] = d.x; o[6] = d.y;
    o[7] = d.z; o[8] = d.w;
}

//== determinants of every size => 3 -2 18 -29
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = determinant(float1x1(3 * one)); o[1] = determinant(float2x2(one, 2, 3, 4));
    o[2] = determinant(float3x3(2, 0, one, 1, 3, 2, 1, 1, 4));
    o[3] = determinant(float4x4(2, 7, 1, 8, 2, 8, 1, 9, 3, 1, 4, 1, 5, 9, 2, 6) * one);
}

//== a determinant needs a square => refused determinant
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main() { o[0] = determinant((float3x4)1); }

//== maths works on each cell of a matrix => 0.5 0.75 8 1 3 64
RWStructuredBuffer<float> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float2x2 m = float2x2(-1.25, 0.5, 2, 3) + zero;
    o[0] = saturate(m)._12; o[1] = frac(m)._11; o[2] = pow(m, 3)._21; o[3] = step(1, m)._22; o[4] = lerp(m, 4, 0.5)._21;
    o[5] = asuint(m)._21 >> 24;
}

//== isnormal => 1 0 0 0
RWStructuredBuffer<int> o;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupID) {
    float one = 1 + zero;
    o[0] = isnormal(one); o[1] = isnormal(1e-40 * one); o[2] = isnormal(float2(0, one)).x;
    o[3] = isnormal(float16_t(1e-5 * one));
}

//== a shader may declare its own FLT_MAX, and a buffer named like an intrinsic => 5 1.1920928955078125e-07
// launch: --arg dst=zeros:1
RWStructuredBuffer<float> o;
static const float FLT_MAX = 5;
RWStructuredBuffer<float> dst;
[numthreads(1, 1, 1)]
void main() {
    dst[0] = FLT_MAX;
    o[0] = dst[0]; o[1] = FLT_EPSILON;
}
