// cuda_fp16.h and cuda_bf16.h. The values are from CUDA 12.9's headers run on the host, or for what only a device has, from glibc.

//== a double is rounded to half once => 1.0009765625 1.00390625 -inf 5.960464477539063e-08
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = __half2float(__double2half(1.00048828125000022 * one)); o[1] = __half2float(__double2half(1.00390625000000022 * one));
    o[2] = __half2float(__double2half(-1e300 * one)); o[3] = __half2float(__double2half(2.9802322387695319e-8 * one));
}

//== -0.7f to half in each way => -0.7001953125 -0.69970703125 -0.69970703125 -0.7001953125
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = float(__float2half_rn(-0.7f * one)); o[1] = float(__float2half_rz(-0.7f * one));
    o[2] = float(__float2half_ru(-0.7f * one)); o[3] = float(__float2half_rd(-0.7f * one));
}

//== 1e6f to half in each way => inf 65504 inf 65504
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = float(__float2half_rn(1e6f * one)); o[1] = float(__float2half_rz(1e6f * one));
    o[2] = float(__float2half_ru(1e6f * one)); o[3] = float(__float2half_rd(1e6f * one));
}

//== 1e-42f to half in each way => 0 0 5.960464477539063e-08 0
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = float(__float2half_rn(1e-42f * one)); o[1] = float(__float2half_rz(1e-42f * one));
    o[2] = float(__float2half_ru(1e-42f * one)); o[3] = float(__float2half_rd(1e-42f * one));
}

//== short to half in each way => -2052 -2050 -2050 -2052
__global__ void test(double *o) {
    long long a = -2051;
    a += threadIdx.x;
    o[0] = float(__short2half_rn(a)); o[1] = float(__short2half_rz(a)); o[2] = float(__short2half_ru(a));
    o[3] = float(__short2half_rd(a));
}

//== ushort to half in each way => inf 65504 inf 65504
__global__ void test(double *o) {
    long long a = 65535;
    a += threadIdx.x;
    o[0] = float(__ushort2half_rn(a)); o[1] = float(__ushort2half_rz(a)); o[2] = float(__ushort2half_ru(a));
    o[3] = float(__ushort2half_rd(a));
}

//== int to half in each way => inf 65504 inf 65504
__global__ void test(double *o) {
    long long a = 16842753;
    a += threadIdx.x;
    o[0] = float(__int2half_rn(a)); o[1] = float(__int2half_rz(a)); o[2] = float(__int2half_ru(a));
    o[3] = float(__int2half_rd(a));
}

//== uint to half in each way => inf 65504 inf 65504
__global__ void test(double *o) {
    long long a = 4294967295u;
    a += threadIdx.x;
    o[0] = float(__uint2half_rn(a)); o[1] = float(__uint2half_rz(a)); o[2] = float(__uint2half_ru(a));
    o[3] = float(__uint2half_rd(a));
}

//== ll to half in each way => -inf -65504 -65504 -inf
__global__ void test(double *o) {
    long long a = -(1ll << 60) - (1ll << 52) - 1;
    a += threadIdx.x;
    o[0] = float(__ll2half_rn(a)); o[1] = float(__ll2half_rz(a)); o[2] = float(__ll2half_ru(a)); o[3] = float(__ll2half_rd(a));
}

//== ull to half in each way => inf 65504 inf 65504
__global__ void test(double *o) {
    long long a = ~0ull;
    a += threadIdx.x;
    o[0] = float(__ull2half_rn(a)); o[1] = float(__ull2half_rz(a)); o[2] = float(__ull2half_ru(a));
    o[3] = float(__ull2half_rd(a));
}

//== half -2.5f to integers => -2 -2 -2 -3 0 0 0 0 -2 -2 -2 -3 0 0 0 0 -2 -2 -2 -3 0 0 0 0 -2 0
__global__ void test(double *o) {
    half a = -2.5f + threadIdx.x;
    o[0] = __half2short_rn(a); o[1] = __half2short_rz(a); o[2] = __half2short_ru(a); o[3] = __half2short_rd(a);
    o[4] = __half2ushort_rn(a); o[5] = __half2ushort_rz(a); o[6] = __half2ushort_ru(a); o[7] = __half2ushort_rd(a);
    o[8] = __half2int_rn(a); o[9] = __half2int_rz(a); o[10] = __half2int_ru(a); o[11] = __half2int_rd(a);
    o[12] = __half2uint_rn(a); o[13] = __half2uint_rz(a); o[14] = __half2uint_ru(a); o[15] = __half2uint_rd(a);
    o[16] = __half2ll_rn(a); o[17] = __half2ll_rz(a); o[18] = __half2ll_ru(a); o[19] = __half2ll_rd(a); o[20] = __half2ull_rn(a);
    o[21] = __half2ull_rz(a); o[22] = __half2ull_ru(a); o[23] = __half2ull_rd(a); o[24] = __half2char_rz(a);
    o[25] = __half2uchar_rz(a);
}

//== half 60001.0f to integers => 32767 60000 60000 60000 60000 60000 127 255
__global__ void test(double *o) {
    half a = 60001.0f + threadIdx.x;
    o[0] = __half2short_rn(a); o[1] = __half2ushort_rn(a); o[2] = __half2int_rn(a); o[3] = __half2uint_rn(a);
    o[4] = __half2ll_rn(a); o[5] = __half2ull_rn(a); o[6] = __half2char_rz(a); o[7] = __half2uchar_rz(a);
}

//== half NAN to integers => 0 0 0 0 -9.223372036854776e+18 9.223372036854776e+18 0 0
__global__ void test(double *o) {
    half a = NAN + threadIdx.x;
    o[0] = __half2short_rn(a); o[1] = __half2ushort_rn(a); o[2] = __half2int_rn(a); o[3] = __half2uint_rn(a);
    o[4] = __half2ll_rn(a); o[5] = __half2ull_rn(a); o[6] = __half2char_rz(a); o[7] = __half2uchar_rz(a);
}

//== half rounding to whole numbers => -3 -2 -2 -2 2 3 2 2
__global__ void test(double *o) {
    half a = -2.5f + threadIdx.x;
    half2 v = {a, -a};
    o[0] = float(hfloor(a)); o[1] = float(hceil(a)); o[2] = float(htrunc(a)); o[3] = float(hrint(a)); o[4] = float(h2floor(v).y);
    o[5] = float(h2ceil(v).y); o[6] = float(h2trunc(v).y); o[7] = float(h2rint(v).y);
}

//== half maths => 1.732421875 20.078125 8 1000 1.0986328125 1.5849609375 0.47705078125 0.14111328125 -0.990234375 0.9951171875 0.333251953125 0.5771484375
__global__ void test(double *o) {
    half a = 3.0f + threadIdx.x;
    half2 v = {-a, a};
    o[0] = float(h2sqrt(v).y); o[1] = float(h2exp(v).y); o[2] = float(h2exp2(v).y); o[3] = float(h2exp10(v).y);
    o[4] = float(h2log(v).y); o[5] = float(h2log2(v).y); o[6] = float(h2log10(v).y); o[7] = float(h2sin(v).y);
    o[8] = float(h2cos(v).y); o[9] = float(h2tanh(v).y); o[10] = float(h2rcp(v).y); o[11] = float(h2rsqrt(v).y);
}

//== half saturation and NaN => 1 0 0.5625 0 0.75 NaN NaN -0.75 0.75 1 -1 0 NaN 1 -1.875
__global__ void test(double *o) {
    half a = 0.75f + threadIdx.x, none = NAN;
    half2 v = {a, -a}, w = {a, none};
    o[0] = float(__hadd_sat(a, a)); o[1] = float(__hsub_sat(a, none)); o[2] = float(__hmul_sat(a, a));
    o[3] = float(__hmul2_sat(v, -v).x); o[4] = float(__hmax(a, none)); o[5] = float(__hmax_nan(a, none));
    o[6] = float(__hmin2_nan(v, w).y); o[7] = float(__hmin2(v, w).y); o[8] = float(__habs2(v).y); o[9] = float(__hisnan2(w).y);
    o[10] = float(__hisinf(a / -(a - a))); o[11] = float(__hfma_relu(a, -a, a - a)); o[12] = float(__hfma2_relu(v, w, v).y);
    o[13] = float(__hfma2_sat(v, v, v).x); o[14] = float(__hcmadd(v, v, v).y);
}

//== half pairs compared with an equal and a NaN => 65535 0 0 65535 0 65535 4294967295 4294901760 4294901760 4294967295 4294901760 4294967295
__global__ void test(double *o) {
    half a = 0.75f + threadIdx.x, none = NAN;
    half2 v = {a, -a}, w = {a, none};
    o[0] = __heq2_mask(v, w); o[1] = __hne2_mask(v, w); o[2] = __hlt2_mask(v, w); o[3] = __hle2_mask(v, w);
    o[4] = __hgt2_mask(v, w); o[5] = __hge2_mask(v, w); o[6] = __hequ2_mask(v, w); o[7] = __hneu2_mask(v, w);
    o[8] = __hltu2_mask(v, w); o[9] = __hleu2_mask(v, w); o[10] = __hgtu2_mask(v, w); o[11] = __hgeu2_mask(v, w);
}

//== half pairs compared with a greater and a lesser => 0 1 0 0 1 1 0 1 0 0 1 1 1 0 0
__global__ void test(double *o) {
    half a = 0.75f + threadIdx.x, none = NAN;
    half2 v = {a, -a}, w = {a, none};
    o[0] = float(__heq2(v, -v).x); o[1] = float(__hne2(v, -v).x); o[2] = float(__hlt2(v, -v).x); o[3] = float(__hle2(v, -v).x);
    o[4] = float(__hgt2(v, -v).x); o[5] = float(__hge2(v, -v).x); o[6] = float(__hequ2(v, -v).x); o[7] = float(__hneu2(v, -v).x);
    o[8] = float(__hltu2(v, -v).x); o[9] = float(__hleu2(v, -v).x); o[10] = float(__hgtu2(v, -v).x);
    o[11] = float(__hgeu2(v, -v).x); o[12] = __hbne2(v, -v); o[13] = __hblt2(v, -v); o[14] = __hbgeu2(v, -v);
}

//== half pairs are rearranged => 0.75 -0.75 -0.75 -0.75 -0.75
__global__ void test(double *o) {
    half a = 0.75f + threadIdx.x, none = NAN;
    half2 v = {a, -a}, w = {a, none};
    o[0] = float(__low2half2(v).y); o[1] = float(__high2half2(v).x); o[2] = float(__lows2half2(v, -v).y);
    o[3] = float(__highs2half2(v, w).x); o[4] = float(__lowhigh2highlow(v).x);
}

//== a double is rounded to bfloat16 once => 1 1.0078125 -inf 2.9802322387695312e-08
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = __bfloat162float(__double2bfloat16(1.00048828125000022 * one));
    o[1] = __bfloat162float(__double2bfloat16(1.00390625000000022 * one));
    o[2] = __bfloat162float(__double2bfloat16(-1e300 * one));
    o[3] = __bfloat162float(__double2bfloat16(2.9802322387695319e-8 * one));
}

//== -0.7f to bfloat16 in each way => -0.69921875 -0.69921875 -0.69921875 -0.703125
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = float(__float2bfloat16_rn(-0.7f * one)); o[1] = float(__float2bfloat16_rz(-0.7f * one));
    o[2] = float(__float2bfloat16_ru(-0.7f * one)); o[3] = float(__float2bfloat16_rd(-0.7f * one));
}

//== FLT_MAX to bfloat16 in each way => inf 3.3895313892515355e+38 inf 3.3895313892515355e+38
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = float(__float2bfloat16_rn(FLT_MAX * one)); o[1] = float(__float2bfloat16_rz(FLT_MAX * one));
    o[2] = float(__float2bfloat16_ru(FLT_MAX * one)); o[3] = float(__float2bfloat16_rd(FLT_MAX * one));
}

//== 1e-42f to bfloat16 in each way => 0 0 9.183549615799121e-41 0
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = float(__float2bfloat16_rn(1e-42f * one)); o[1] = float(__float2bfloat16_rz(1e-42f * one));
    o[2] = float(__float2bfloat16_ru(1e-42f * one)); o[3] = float(__float2bfloat16_rd(1e-42f * one));
}

//== short to bfloat16 in each way => -2048 -2048 -2048 -2064
__global__ void test(double *o) {
    long long a = -2051;
    a += threadIdx.x;
    o[0] = float(__short2bfloat16_rn(a)); o[1] = float(__short2bfloat16_rz(a)); o[2] = float(__short2bfloat16_ru(a));
    o[3] = float(__short2bfloat16_rd(a));
}

//== ushort to bfloat16 in each way => 65536 65280 65536 65280
__global__ void test(double *o) {
    long long a = 65535;
    a += threadIdx.x;
    o[0] = float(__ushort2bfloat16_rn(a)); o[1] = float(__ushort2bfloat16_rz(a)); o[2] = float(__ushort2bfloat16_ru(a));
    o[3] = float(__ushort2bfloat16_rd(a));
}

//== int to bfloat16 in each way => 16908288 16777216 16908288 16777216
__global__ void test(double *o) {
    long long a = 16842753;
    a += threadIdx.x;
    o[0] = float(__int2bfloat16_rn(a)); o[1] = float(__int2bfloat16_rz(a)); o[2] = float(__int2bfloat16_ru(a));
    o[3] = float(__int2bfloat16_rd(a));
}

//== uint to bfloat16 in each way => 4294967296 4278190080 4294967296 4278190080
__global__ void test(double *o) {
    long long a = 4294967295u;
    a += threadIdx.x;
    o[0] = float(__uint2bfloat16_rn(a)); o[1] = float(__uint2bfloat16_rz(a)); o[2] = float(__uint2bfloat16_ru(a));
    o[3] = float(__uint2bfloat16_rd(a));
}

//== ll to bfloat16 in each way => -1.161928703861588e+18 -1.152921504606847e+18 -1.152921504606847e+18 -1.161928703861588e+18
__global__ void test(double *o) {
    long long a = -(1ll << 60) - (1ll << 52) - 1;
    a += threadIdx.x;
    o[0] = float(__ll2bfloat16_rn(a)); o[1] = float(__ll2bfloat16_rz(a)); o[2] = float(__ll2bfloat16_ru(a));
    o[3] = float(__ll2bfloat16_rd(a));
}

//== ull to bfloat16 in each way => 1.8446744073709552e+19 1.8374686479671624e+19 1.8446744073709552e+19 1.8374686479671624e+19
__global__ void test(double *o) {
    long long a = ~0ull;
    a += threadIdx.x;
    o[0] = float(__ull2bfloat16_rn(a)); o[1] = float(__ull2bfloat16_rz(a)); o[2] = float(__ull2bfloat16_ru(a));
    o[3] = float(__ull2bfloat16_rd(a));
}

//== bfloat16 -2.5f to integers => -2 -2 -2 -3 0 0 0 0 -2 -2 -2 -3 0 0 0 0 -2 -2 -2 -3 0 0 0 0 -2 0
__global__ void test(double *o) {
    nv_bfloat16 a = -2.5f + threadIdx.x;
    o[0] = __bfloat162short_rn(a); o[1] = __bfloat162short_rz(a); o[2] = __bfloat162short_ru(a); o[3] = __bfloat162short_rd(a);
    o[4] = __bfloat162ushort_rn(a); o[5] = __bfloat162ushort_rz(a); o[6] = __bfloat162ushort_ru(a);
    o[7] = __bfloat162ushort_rd(a); o[8] = __bfloat162int_rn(a); o[9] = __bfloat162int_rz(a); o[10] = __bfloat162int_ru(a);
    o[11] = __bfloat162int_rd(a); o[12] = __bfloat162uint_rn(a); o[13] = __bfloat162uint_rz(a); o[14] = __bfloat162uint_ru(a);
    o[15] = __bfloat162uint_rd(a); o[16] = __bfloat162ll_rn(a); o[17] = __bfloat162ll_rz(a); o[18] = __bfloat162ll_ru(a);
    o[19] = __bfloat162ll_rd(a); o[20] = __bfloat162ull_rn(a); o[21] = __bfloat162ull_rz(a); o[22] = __bfloat162ull_ru(a);
    o[23] = __bfloat162ull_rd(a); o[24] = __bfloat162char_rz(a); o[25] = __bfloat162uchar_rz(a);
}

//== bfloat16 60001.0f to integers => 32767 59904 59904 59904 59904 59904 127 255
__global__ void test(double *o) {
    nv_bfloat16 a = 60001.0f + threadIdx.x;
    o[0] = __bfloat162short_rn(a); o[1] = __bfloat162ushort_rn(a); o[2] = __bfloat162int_rn(a); o[3] = __bfloat162uint_rn(a);
    o[4] = __bfloat162ll_rn(a); o[5] = __bfloat162ull_rn(a); o[6] = __bfloat162char_rz(a); o[7] = __bfloat162uchar_rz(a);
}

//== bfloat16 NAN to integers => 0 0 0 0 -9.223372036854776e+18 9.223372036854776e+18 0 0
__global__ void test(double *o) {
    nv_bfloat16 a = NAN + threadIdx.x;
    o[0] = __bfloat162short_rn(a); o[1] = __bfloat162ushort_rn(a); o[2] = __bfloat162int_rn(a); o[3] = __bfloat162uint_rn(a);
    o[4] = __bfloat162ll_rn(a); o[5] = __bfloat162ull_rn(a); o[6] = __bfloat162char_rz(a); o[7] = __bfloat162uchar_rz(a);
}

//== bfloat16 rounding to whole numbers => -3 -2 -2 -2 2 3 2 2
__global__ void test(double *o) {
    nv_bfloat16 a = -2.5f + threadIdx.x;
    nv_bfloat162 v = {a, -a};
    o[0] = float(hfloor(a)); o[1] = float(hceil(a)); o[2] = float(htrunc(a)); o[3] = float(hrint(a)); o[4] = float(h2floor(v).y);
    o[5] = float(h2ceil(v).y); o[6] = float(h2trunc(v).y); o[7] = float(h2rint(v).y);
}

//== bfloat16 maths => 1.734375 20.125 8 1000 1.1015625 1.5859375 0.4765625 0.1416015625 -0.98828125 0.99609375 0.333984375 0.578125
__global__ void test(double *o) {
    nv_bfloat16 a = 3.0f + threadIdx.x;
    nv_bfloat162 v = {-a, a};
    o[0] = float(h2sqrt(v).y); o[1] = float(h2exp(v).y); o[2] = float(h2exp2(v).y); o[3] = float(h2exp10(v).y);
    o[4] = float(h2log(v).y); o[5] = float(h2log2(v).y); o[6] = float(h2log10(v).y); o[7] = float(h2sin(v).y);
    o[8] = float(h2cos(v).y); o[9] = float(h2tanh(v).y); o[10] = float(h2rcp(v).y); o[11] = float(h2rsqrt(v).y);
}

//== bfloat16 saturation and NaN => 1 0 0.5625 0 0.75 NaN NaN -0.75 0.75 1 -1 0 NaN 1 -1.875
__global__ void test(double *o) {
    nv_bfloat16 a = 0.75f + threadIdx.x, none = NAN;
    nv_bfloat162 v = {a, -a}, w = {a, none};
    o[0] = float(__hadd_sat(a, a)); o[1] = float(__hsub_sat(a, none)); o[2] = float(__hmul_sat(a, a));
    o[3] = float(__hmul2_sat(v, -v).x); o[4] = float(__hmax(a, none)); o[5] = float(__hmax_nan(a, none));
    o[6] = float(__hmin2_nan(v, w).y); o[7] = float(__hmin2(v, w).y); o[8] = float(__habs2(v).y); o[9] = float(__hisnan2(w).y);
    o[10] = float(__hisinf(a / -(a - a))); o[11] = float(__hfma_relu(a, -a, a - a)); o[12] = float(__hfma2_relu(v, w, v).y);
    o[13] = float(__hfma2_sat(v, v, v).x); o[14] = float(__hcmadd(v, v, v).y);
}

//== bfloat16 pairs compared with an equal and a NaN => 65535 0 0 65535 0 65535 4294967295 4294901760 4294901760 4294967295 4294901760 4294967295
__global__ void test(double *o) {
    nv_bfloat16 a = 0.75f + threadIdx.x, none = NAN;
    nv_bfloat162 v = {a, -a}, w = {a, none};
    o[0] = __heq2_mask(v, w); o[1] = __hne2_mask(v, w); o[2] = __hlt2_mask(v, w); o[3] = __hle2_mask(v, w);
    o[4] = __hgt2_mask(v, w); o[5] = __hge2_mask(v, w); o[6] = __hequ2_mask(v, w); o[7] = __hneu2_mask(v, w);
    o[8] = __hltu2_mask(v, w); o[9] = __hleu2_mask(v, w); o[10] = __hgtu2_mask(v, w); o[11] = __hgeu2_mask(v, w);
}

//== bfloat16 pairs compared with a greater and a lesser => 0 1 0 0 1 1 0 1 0 0 1 1 1 0 0
__global__ void test(double *o) {
    nv_bfloat16 a = 0.75f + threadIdx.x, none = NAN;
    nv_bfloat162 v = {a, -a}, w = {a, none};
    o[0] = float(__heq2(v, -v).x); o[1] = float(__hne2(v, -v).x); o[2] = float(__hlt2(v, -v).x); o[3] = float(__hle2(v, -v).x);
    o[4] = float(__hgt2(v, -v).x); o[5] = float(__hge2(v, -v).x); o[6] = float(__hequ2(v, -v).x); o[7] = float(__hneu2(v, -v).x);
    o[8] = float(__hltu2(v, -v).x); o[9] = float(__hleu2(v, -v).x); o[10] = float(__hgtu2(v, -v).x);
    o[11] = float(__hgeu2(v, -v).x); o[12] = __hbne2(v, -v); o[13] = __hblt2(v, -v); o[14] = __hbgeu2(v, -v);
}

//== bfloat16 pairs are rearranged => 0.75 -0.75 -0.75 -0.75 -0.75
__global__ void test(double *o) {
    nv_bfloat16 a = 0.75f + threadIdx.x, none = NAN;
    nv_bfloat162 v = {a, -a}, w = {a, none};
    o[0] = float(__low2bfloat162(v).y); o[1] = float(__high2bfloat162(v).x); o[2] = float(__lows2bfloat162(v, -v).y);
    o[3] = float(__highs2bfloat162(v, w).x); o[4] = float(__lowhigh2highlow(v).x);
}

//== a float argument becomes a half first => 1 0 0.0099945068359375 65504
__global__ void test(double *o) {
    half a = 0.1f + threadIdx.x;
    o[0] = __heq(a, 0.1f); o[1] = float(__hsub(0.1f, a)); o[2] = float(__hmul(0.1f, a)); o[3] = float(CUDART_MAX_NORMAL_FP16);
}

//== a bfloat16 fused multiply-add rounds once => 258 258
__global__ void test(double *o) {
    nv_bfloat16 a = 7.0f + threadIdx.x, b = 37.0f, c = -1e-20f;
    o[0] = float(__hfma(a, b, c)); o[1] = float(__hfma2(nv_bfloat162{a, a}, nv_bfloat162{b, b}, nv_bfloat162{c, c}).y);
}

//== a half fused multiply-add rounds once => 15352
__global__ void test(double *o) {
    half a = __ushort_as_half(0xfa00 + threadIdx.x), b = __ushort_as_half(0xb4ff), c = __ushort_as_half(0xe7b);
    o[0] = float(__hfma(a, b, c));
}

//== a cast to a 16-bit float rounds once => 1.0009765625 1.0078125 16908288
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = float(half(1.00048828125000022 * one)); o[1] = float(nv_bfloat16(1.00390625000000022 * one));
    o[2] = float(nv_bfloat16(16842753 + int(threadIdx.x)));
}
