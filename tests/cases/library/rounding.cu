// Functions that name their rounding, each as _rn, _rz, _ru and _rd. The values are from g++ and glibc under fesetround.

//== float sums with a tiny term, and at overflow => 1 1 1.0000001192092896 1 -1 -0.9999999403953552 -0.9999999403953552 -1 inf 3.4028234663852886e+38 inf 3.4028234663852886e+38 inf inf inf inf
__global__ void test(double *o) {
    float x[] = {1, 1e-30f, -1, 1e-30f, FLT_MAX, FLT_MAX, INFINITY, 1};
    for (int i = threadIdx.x; i < 8; i += 2) {
        *o++ = __fadd_rn(x[i], x[i + 1]); *o++ = __fadd_rz(x[i], x[i + 1]);
        *o++ = __fadd_ru(x[i], x[i + 1]); *o++ = __fadd_rd(x[i], x[i + 1]);
    }
}

//== float differences => 1 0.9999999403953552 1 0.9999999403953552 -inf -3.4028234663852886e+38 -3.4028234663852886e+38 -inf
__global__ void test(double *o) {
    float x[] = {1, 1e-30f, -FLT_MAX, FLT_MAX};
    for (int i = threadIdx.x; i < 4; i += 2) {
        *o++ = __fsub_rn(x[i], x[i + 1]); *o++ = __fsub_rz(x[i], x[i + 1]);
        *o++ = __fsub_ru(x[i], x[i + 1]); *o++ = __fsub_rd(x[i], x[i + 1]);
    }
}

//== float terms that cancel give -0 only when rounding down => inf inf inf -inf inf inf inf -inf
__global__ void test(double *o) {
    float x[] = {1, 1, 0, 0};
    for (int i = threadIdx.x; i < 4; i += 2) {
        *o++ = 1 / __fsub_rn(x[i], x[i + 1]); *o++ = 1 / __fsub_rz(x[i], x[i + 1]);
        *o++ = 1 / __fsub_ru(x[i], x[i + 1]); *o++ = 1 / __fsub_rd(x[i], x[i + 1]);
    }
}

//== float products, with underflow and overflow => -1.000000238418579 -1.000000238418579 -1.000000238418579 -1.0000003576278687 0 0 1.401298464324817e-45 0 2.802596928649634e-45 1.401298464324817e-45 2.802596928649634e-45 1.401298464324817e-45 inf 3.4028234663852886e+38 inf 3.4028234663852886e+38
__global__ void test(double *o) {
    float x[] = {1 + FLT_EPSILON, -1 - FLT_EPSILON, 1e-30f, 1e-30f, 3 * FLT_TRUE_MIN, 0.5, FLT_MAX, 2};
    for (int i = threadIdx.x; i < 8; i += 2) {
        *o++ = __fmul_rn(x[i], x[i + 1]); *o++ = __fmul_rz(x[i], x[i + 1]);
        *o++ = __fmul_ru(x[i], x[i + 1]); *o++ = __fmul_rd(x[i], x[i + 1]);
    }
}

//== float quotients => -0.3333333432674408 -0.3333333134651184 -0.3333333134651184 -0.3333333432674408 0 0 1.401298464324817e-45 0 inf 3.4028234663852886e+38 inf 3.4028234663852886e+38 inf inf inf inf
__global__ void test(double *o) {
    float x[] = {1, -3, FLT_TRUE_MIN, 3, FLT_MAX, 0.5, 1, 0};
    for (int i = threadIdx.x; i < 8; i += 2) {
        *o++ = __fdiv_rn(x[i], x[i + 1]); *o++ = __fdiv_rz(x[i], x[i + 1]);
        *o++ = __fdiv_ru(x[i], x[i + 1]); *o++ = __fdiv_rd(x[i], x[i + 1]);
    }
}

//== float reciprocals => 0.3333333432674408 0.3333333134651184 0.3333333432674408 0.3333333134651184 2.938735877055719e-39 2.938735877055719e-39 2.938737278354183e-39 2.938735877055719e-39 inf 3.4028234663852886e+38 inf 3.4028234663852886e+38
__global__ void test(double *o) {
    float x[] = {3, FLT_MAX, FLT_TRUE_MIN};
    for (int i = threadIdx.x; i < 3; i += 1) {
        *o++ = __frcp_rn(x[i]); *o++ = __frcp_rz(x[i]);
        *o++ = __frcp_ru(x[i]); *o++ = __frcp_rd(x[i]);
    }
}

//== float square roots => 1.4142135381698608 1.4142135381698608 1.4142136573791504 1.4142135381698608 3 3 3 3 6.483745598763743e-23 6.483744967675019e-23 6.483745598763743e-23 6.483744967675019e-23 NaN NaN NaN NaN
__global__ void test(double *o) {
    float x[] = {2, 9, 3 * FLT_TRUE_MIN, -1};
    for (int i = threadIdx.x; i < 4; i += 1) {
        *o++ = __fsqrt_rn(x[i]); *o++ = __fsqrt_rz(x[i]);
        *o++ = __fsqrt_ru(x[i]); *o++ = __fsqrt_rd(x[i]);
    }
}

//== float fused multiply-adds => 1 1 1.0000001192092896 1 15 14.999999046325684 15 14.999999046325684 2 1.9999998807907104 2 1.9999998807907104 3.4028234663852886e+38 3.4028234663852886e+38 3.4028234663852886e+38 3.4028234663852886e+38 inf 3.4028234663852886e+38 inf 3.4028234663852886e+38
__global__ void test(double *o) {
    float x[] = {1e-30f, 1e-30f, 1, 3, 5, -FLT_TRUE_MIN, 1 + FLT_EPSILON, 1 - FLT_EPSILON, 1, FLT_MAX, 2, -FLT_MAX, FLT_MAX, 2, 0};
    for (int i = threadIdx.x; i < 15; i += 3) {
        *o++ = __fmaf_rn(x[i], x[i + 1], x[i + 2]); *o++ = __fmaf_rz(x[i], x[i + 1], x[i + 2]);
        *o++ = __fmaf_ru(x[i], x[i + 1], x[i + 2]); *o++ = __fmaf_rd(x[i], x[i + 1], x[i + 2]);
    }
}

//== float to int => 2 2 3 2 -2 -1 -1 -2 2147483647 2147483647 2147483647 2147483647
__global__ void test(double *o) {
    float x[] = {2.5, -1.5, 1e10};
    for (int i = threadIdx.x; i < 3; i += 1) {
        *o++ = __float2int_rn(x[i]); *o++ = __float2int_rz(x[i]);
        *o++ = __float2int_ru(x[i]); *o++ = __float2int_rd(x[i]);
    }
}

//== float to uint => 2 2 3 2 0 0 0 0 4294967295 4294967295 4294967295 4294967295
__global__ void test(double *o) {
    float x[] = {2.5, -1.5, 1e10};
    for (int i = threadIdx.x; i < 3; i += 1) {
        *o++ = __float2uint_rn(x[i]); *o++ = __float2uint_rz(x[i]);
        *o++ = __float2uint_ru(x[i]); *o++ = __float2uint_rd(x[i]);
    }
}

//== float to ll => 2 2 3 2 -2 -1 -1 -2
__global__ void test(double *o) {
    float x[] = {2.5, -1.5};
    for (int i = threadIdx.x; i < 2; i += 1) {
        *o++ = __float2ll_rn(x[i]); *o++ = __float2ll_rz(x[i]);
        *o++ = __float2ll_ru(x[i]); *o++ = __float2ll_rd(x[i]);
    }
}

//== float to ull => 2 2 3 2 0 0 0 0
__global__ void test(double *o) {
    float x[] = {2.5, -1.5};
    for (int i = threadIdx.x; i < 2; i += 1) {
        *o++ = __float2ull_rn(x[i]); *o++ = __float2ull_rz(x[i]);
        *o++ = __float2ull_ru(x[i]); *o++ = __float2ull_rd(x[i]);
    }
}

//== int to float => 16777216 16777216 16777218 16777216 -16777220 -16777218 -16777218 -16777220
__global__ void test(double *o) {
    int x[] = {16777217, -16777219};
    for (int i = threadIdx.x; i < 2; i += 1) {
        *o++ = __int2float_rn(x[i]); *o++ = __int2float_rz(x[i]);
        *o++ = __int2float_ru(x[i]); *o++ = __int2float_rd(x[i]);
    }
}

//== uint to float => 4294967296 4294967040 4294967296 4294967040
__global__ void test(double *o) {
    unsigned x[] = {UINT_MAX};
    for (int i = threadIdx.x; i < 1; i += 1) {
        *o++ = __uint2float_rn(x[i]); *o++ = __uint2float_rz(x[i]);
        *o++ = __uint2float_ru(x[i]); *o++ = __uint2float_rd(x[i]);
    }
}

//== ll to float => 1.1529216420458004e+18 1.152921504606847e+18 1.1529216420458004e+18 1.152921504606847e+18 -1.152921504606847e+18 -1.152921504606847e+18 -1.152921504606847e+18 -1.1529216420458004e+18
__global__ void test(double *o) {
    long long x[] = {(1ll << 60) + (1ll << 36) + 1, -(1ll << 60) - 1};
    for (int i = threadIdx.x; i < 2; i += 1) {
        *o++ = __ll2float_rn(x[i]); *o++ = __ll2float_rz(x[i]);
        *o++ = __ll2float_ru(x[i]); *o++ = __ll2float_rd(x[i]);
    }
}

//== ull to float => 1.8446744073709552e+19 1.8446742974197924e+19 1.8446744073709552e+19 1.8446742974197924e+19
__global__ void test(double *o) {
    unsigned long long x[] = {ULLONG_MAX};
    for (int i = threadIdx.x; i < 1; i += 1) {
        *o++ = __ull2float_rn(x[i]); *o++ = __ull2float_rz(x[i]);
        *o++ = __ull2float_ru(x[i]); *o++ = __ull2float_rd(x[i]);
    }
}

//== double sums with a tiny term, and at overflow => 1 1 1.0000000000000002 1 -1 -0.9999999999999999 -0.9999999999999999 -1 inf 1.7976931348623157e+308 inf 1.7976931348623157e+308 inf inf inf inf
__global__ void test(double *o) {
    double x[] = {1, 1e-300, -1, 1e-300, DBL_MAX, DBL_MAX, INFINITY, 1};
    for (int i = threadIdx.x; i < 8; i += 2) {
        *o++ = __dadd_rn(x[i], x[i + 1]); *o++ = __dadd_rz(x[i], x[i + 1]);
        *o++ = __dadd_ru(x[i], x[i + 1]); *o++ = __dadd_rd(x[i], x[i + 1]);
    }
}

//== double differences => 1 0.9999999999999999 1 0.9999999999999999 -inf -1.7976931348623157e+308 -1.7976931348623157e+308 -inf
__global__ void test(double *o) {
    double x[] = {1, 1e-300, -DBL_MAX, DBL_MAX};
    for (int i = threadIdx.x; i < 4; i += 2) {
        *o++ = __dsub_rn(x[i], x[i + 1]); *o++ = __dsub_rz(x[i], x[i + 1]);
        *o++ = __dsub_ru(x[i], x[i + 1]); *o++ = __dsub_rd(x[i], x[i + 1]);
    }
}

//== double terms that cancel give -0 only when rounding down => inf inf inf -inf inf inf inf -inf
__global__ void test(double *o) {
    double x[] = {1, 1, 0, 0};
    for (int i = threadIdx.x; i < 4; i += 2) {
        *o++ = 1 / __dsub_rn(x[i], x[i + 1]); *o++ = 1 / __dsub_rz(x[i], x[i + 1]);
        *o++ = 1 / __dsub_ru(x[i], x[i + 1]); *o++ = 1 / __dsub_rd(x[i], x[i + 1]);
    }
}

//== double products, with underflow and overflow => -1.0000000000000004 -1.0000000000000004 -1.0000000000000004 -1.0000000000000007 0 0 5e-324 0 1e-323 5e-324 1e-323 5e-324 inf 1.7976931348623157e+308 inf 1.7976931348623157e+308
__global__ void test(double *o) {
    double x[] = {1 + DBL_EPSILON, -1 - DBL_EPSILON, 1e-300, 1e-300, 3 * DBL_TRUE_MIN, 0.5, DBL_MAX, 2};
    for (int i = threadIdx.x; i < 8; i += 2) {
        *o++ = __dmul_rn(x[i], x[i + 1]); *o++ = __dmul_rz(x[i], x[i + 1]);
        *o++ = __dmul_ru(x[i], x[i + 1]); *o++ = __dmul_rd(x[i], x[i + 1]);
    }
}

//== double quotients => -0.3333333333333333 -0.3333333333333333 -0.3333333333333333 -0.33333333333333337 0 0 5e-324 0 inf 1.7976931348623157e+308 inf 1.7976931348623157e+308 inf inf inf inf
__global__ void test(double *o) {
    double x[] = {1, -3, DBL_TRUE_MIN, 3, DBL_MAX, 0.5, 1, 0};
    for (int i = threadIdx.x; i < 8; i += 2) {
        *o++ = __ddiv_rn(x[i], x[i + 1]); *o++ = __ddiv_rz(x[i], x[i + 1]);
        *o++ = __ddiv_ru(x[i], x[i + 1]); *o++ = __ddiv_rd(x[i], x[i + 1]);
    }
}

//== double reciprocals => 0.3333333333333333 0.3333333333333333 0.33333333333333337 0.3333333333333333 5.562684646268003e-309 5.562684646268003e-309 5.56268464626801e-309 5.562684646268003e-309 inf 1.7976931348623157e+308 inf 1.7976931348623157e+308
__global__ void test(double *o) {
    double x[] = {3, DBL_MAX, DBL_TRUE_MIN};
    for (int i = threadIdx.x; i < 3; i += 1) {
        *o++ = __drcp_rn(x[i]); *o++ = __drcp_rz(x[i]);
        *o++ = __drcp_ru(x[i]); *o++ = __drcp_rd(x[i]);
    }
}

//== double square roots => 1.4142135623730951 1.414213562373095 1.4142135623730951 1.414213562373095 3 3 3 3 3.849931087076416e-162 3.849931087076416e-162 3.8499310870764165e-162 3.849931087076416e-162 NaN NaN NaN NaN
__global__ void test(double *o) {
    double x[] = {2, 9, 3 * DBL_TRUE_MIN, -1};
    for (int i = threadIdx.x; i < 4; i += 1) {
        *o++ = __dsqrt_rn(x[i]); *o++ = __dsqrt_rz(x[i]);
        *o++ = __dsqrt_ru(x[i]); *o++ = __dsqrt_rd(x[i]);
    }
}

//== double fused multiply-adds => 1 1 1.0000000000000002 1 15 14.999999999999998 15 14.999999999999998 2 1.9999999999999998 2 1.9999999999999998 1.7976931348623157e+308 1.7976931348623157e+308 1.7976931348623157e+308 1.7976931348623157e+308 inf 1.7976931348623157e+308 inf 1.7976931348623157e+308
__global__ void test(double *o) {
    double x[] = {1e-300, 1e-300, 1, 3, 5, -DBL_TRUE_MIN, 1 + DBL_EPSILON, 1 - DBL_EPSILON, 1, DBL_MAX, 2, -DBL_MAX, DBL_MAX, 2, 0};
    for (int i = threadIdx.x; i < 15; i += 3) {
        *o++ = __fma_rn(x[i], x[i + 1], x[i + 2]); *o++ = __fma_rz(x[i], x[i + 1], x[i + 2]);
        *o++ = __fma_ru(x[i], x[i + 1], x[i + 2]); *o++ = __fma_rd(x[i], x[i + 1], x[i + 2]);
    }
}

//== double to int => 2 2 3 2 -2 -1 -1 -2 2147483647 2147483647 2147483647 2147483647
__global__ void test(double *o) {
    double x[] = {2.5, -1.5, 1e10};
    for (int i = threadIdx.x; i < 3; i += 1) {
        *o++ = __double2int_rn(x[i]); *o++ = __double2int_rz(x[i]);
        *o++ = __double2int_ru(x[i]); *o++ = __double2int_rd(x[i]);
    }
}

//== double to uint => 2 2 3 2 0 0 0 0 4294967295 4294967295 4294967295 4294967295
__global__ void test(double *o) {
    double x[] = {2.5, -1.5, 1e10};
    for (int i = threadIdx.x; i < 3; i += 1) {
        *o++ = __double2uint_rn(x[i]); *o++ = __double2uint_rz(x[i]);
        *o++ = __double2uint_ru(x[i]); *o++ = __double2uint_rd(x[i]);
    }
}

//== double to ll => 2 2 3 2 -2 -1 -1 -2
__global__ void test(double *o) {
    double x[] = {2.5, -1.5};
    for (int i = threadIdx.x; i < 2; i += 1) {
        *o++ = __double2ll_rn(x[i]); *o++ = __double2ll_rz(x[i]);
        *o++ = __double2ll_ru(x[i]); *o++ = __double2ll_rd(x[i]);
    }
}

//== double to ull => 2 2 3 2 0 0 0 0
__global__ void test(double *o) {
    double x[] = {2.5, -1.5};
    for (int i = threadIdx.x; i < 2; i += 1) {
        *o++ = __double2ull_rn(x[i]); *o++ = __double2ull_rz(x[i]);
        *o++ = __double2ull_ru(x[i]); *o++ = __double2ull_rd(x[i]);
    }
}

//== ll to double => 1.1529215733263237e+18 1.1529215733263237e+18 1.152921573326324e+18 1.1529215733263237e+18 -1.152921504606847e+18 -1.152921504606847e+18 -1.152921504606847e+18 -1.1529215046068472e+18
__global__ void test(double *o) {
    long long x[] = {(1ll << 60) + (1ll << 36) + 1, -(1ll << 60) - 1};
    for (int i = threadIdx.x; i < 2; i += 1) {
        *o++ = __ll2double_rn(x[i]); *o++ = __ll2double_rz(x[i]);
        *o++ = __ll2double_ru(x[i]); *o++ = __ll2double_rd(x[i]);
    }
}

//== ull to double => 1.8446744073709552e+19 1.844674407370955e+19 1.8446744073709552e+19 1.844674407370955e+19
__global__ void test(double *o) {
    unsigned long long x[] = {ULLONG_MAX};
    for (int i = threadIdx.x; i < 1; i += 1) {
        *o++ = __ull2double_rn(x[i]); *o++ = __ull2double_rz(x[i]);
        *o++ = __ull2double_ru(x[i]); *o++ = __ull2double_rd(x[i]);
    }
}

//== double to float => 0.10000000149011612 0.09999999403953552 0.10000000149011612 0.09999999403953552 -inf -3.4028234663852886e+38 -3.4028234663852886e+38 -inf 0 0 1.401298464324817e-45 0
__global__ void test(double *o) {
    double x[] = {0.1, -1e300, 1e-300};
    for (int i = threadIdx.x; i < 3; i += 1) {
        *o++ = __double2float_rn(x[i]); *o++ = __double2float_rz(x[i]);
        *o++ = __double2float_ru(x[i]); *o++ = __double2float_rd(x[i]);
    }
}

//== an operation to nearest is not fused with a product => 0 0 0 0 0
__global__ void test(double *o) {
    float a = 1.000244140625f + threadIdx.x;
    double d = 1 + 1.0 / (1 << 30) + threadIdx.x, square = 1 + 2.0 / (1 << 30);
    o[0] = __fadd_rn(a * a, -1.00048828125f); o[1] = __fsub_rn(1.00048828125f, a * (a + threadIdx.y));
    o[2] = __fmul_rn(a, a) - 1.00048828125f; o[3] = __dadd_rn(d * d, -square); o[4] = __dmul_rn(d, d) - square;
}

//== __frsqrt_rn is correctly rounded => 1460930287
__global__ void test(double *o) {
    float x = __int_as_float(0x103f6a6a + threadIdx.x);
    o[0] = __float_as_int(__frsqrt_rn(x));
}
