// C's and CUDA's maths. The values are from g++ and glibc, from mpmath, and from the special cases in CUDA 12.9's headers.

//== ldexp rounds once, whatever the exponent => 0 1.7014118346046923e+38 1.401298464324817e-45 1.401298464324817e-45 inf 8.98846567431158e+307 inf 12
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = ldexpf(0 * one, 300); o[1] = ldexpf(FLT_TRUE_MIN * one, 276); o[2] = ldexpf(FLT_MAX * one, -277);
    o[3] = ldexpf(1.0000001f * one, -150); o[4] = ldexpf(INFINITY * one, INT_MIN); o[5] = ldexp(DBL_TRUE_MIN * one, 2097);
    o[6] = scalbln(1.0 * one, 1l << 32); o[7] = ldexp(3, 2);
}

//== frexp and ilogb of subnormal and special numbers => 0.9999999999999998 -1022 -0.75 -147 0.9999999999999999 1024 0.5 -2147483648 -2147483648 2147483647 -1074
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    int e;
    o[0] = frexp(nextafter(DBL_MIN * one, 0.0), &e); o[1] = e; o[2] = frexpf(-3 * FLT_TRUE_MIN * one, &e); o[3] = e;
    o[4] = frexp(DBL_MAX * one, &e); o[5] = e; o[6] = frexp(8, &e); o[7] = ilogbf(0 * one); o[8] = ilogbf(NAN * one);
    o[9] = ilogb(HUGE_VAL * one); o[10] = ilogb(DBL_TRUE_MIN * one);
}

//== logb of the largest subnormal double => -1023
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = logb((DBL_MIN - DBL_TRUE_MIN) * one);
}

//== modf keeps the sign, and an infinity has no fraction => 0 inf -inf -0.5 -2
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    float whole;
    o[0] = modff(INFINITY * one, &whole); o[1] = whole; o[2] = 1 / modff(-2 * one, &whole); o[3] = modf(-2.5f * one, &whole);
    o[4] = whole;
}

//== nextafter => 3.4028234663852886e+38 1.0000000000000002 -5e-324 0.9999999403953552 0.9999999999999999 NaN
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = nextafterf(INFINITY * one, -INFINITY); o[1] = nextafter(1.0 * one, 2.0); o[2] = nextafter(0.0 * one, -1.0);
    o[3] = nextafter(one, 0.0f); o[4] = nextafter(one, 0); o[5] = nextafterf(one, NAN);
}

//== remquo => -1 4 -1 -3 1 1
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    int q;
    o[0] = remquof(7 * one, 2, &q); o[1] = q; o[2] = remquo(-10.0 * one, 3.0, &q); o[3] = q; o[4] = remquo(1e300 * one, 7.0, &q);
    o[5] = q % 8;
}

//== NaNs and classes of numbers => NaN NaN 8 0 1 3 4 2 0 1 0 1
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = nanf(""); o[1] = nan(""); o[2] = sizeof(nan("")); o[3] = signbit(NAN); o[4] = signbit(-0.0f * one);
    o[5] = fpclassify(1e-40f * one); o[6] = fpclassify(1e-40 * one); o[7] = fpclassify(0); o[8] = isnormal(INFINITY * one);
    o[9] = isunordered(one, NAN); o[10] = islessgreater(one, NAN); o[11] = isgreater(2, one);
}

//== a NaN's tag is its payload => 2143289344 2143289356 2143289354 2143289375 2143289344 9221120241336057861
__global__ void test(long long *o) {
    float x[] = {nanf(""), nanf("12"), nanf("012"), nanf("0x1F"), nanf("1z")};
    double d = nan("0x100000005");
    o[0] = ((int *)x)[0]; o[1] = ((int *)x)[1]; o[2] = ((int *)x)[2]; o[3] = ((int *)x)[3]; o[4] = ((int *)x)[4];
    o[5] = *(long long *)&d;
}

//== NAN and nanf are constants => NaN NaN NaN
__global__ void test(double *o) {
    constexpr float a = NAN, b = __builtin_nanf("");
    static const float table[] = {NAN, INFINITY};
    o[0] = a; o[1] = b; o[2] = table[threadIdx.x];
}

//== constants => 1.4426950408889634 0.4342944819032518 0.3183098861837907 0.6366197723675814 0.7071067811865476 5e-324 1.4426950216293335 1.5707963705062866 0.3333333432674408 2.3025851249694824
__global__ void test(double *o) {
    o[0] = M_LOG2E; o[1] = M_LOG10E; o[2] = M_1_PI; o[3] = M_2_PI; o[4] = M_SQRT1_2; o[5] = DBL_TRUE_MIN; o[6] = CUDART_L2E_F;
    o[7] = CUDART_PIO2_F; o[8] = CUDART_THIRD_F; o[9] = CUDART_LNT_F;
}

//== sinpi and cospi are exact at multiples of a half => 0 0 -inf inf inf 1 -1 -1 NaN
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = sinpif(one); o[1] = sinpif(1000001 * one); o[2] = 1 / sinpif(-3 * one); o[3] = 1 / sinpif(3 * one);
    o[4] = 1 / cospif(1.5f * one); o[5] = cospif(1e30f * one); o[6] = sinpi(1e15 + 1.5 * one);
    o[7] = cospi(4503599627370497.0 * one); o[8] = sinpif(INFINITY * one);
}

//== sinpi and cospi of large numbers => about 0.70710678 0.00031411776
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = sinpif(100000.25f * one); o[1] = cospif(0.4999f * one);
}

//== norms neither overflow nor underflow => about 1e+20 2 2e-31 1e+30 5e-30 5e+200 inf -0.5
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    float v[] = {3e-30f * one, 4e-30f};
    o[0] = norm3df(1e20f * one, 0, 0); o[1] = norm4df(one, 1, 1, 1); o[2] = rhypotf(3e30f * one, 4e30f);
    o[3] = rnorm3df(0, 1e-30f * one, 0); o[4] = normf(2, v); o[5] = norm3d(3e200 * one, 4e200, 0);
    o[6] = norm3df(INFINITY, NAN, one); o[7] = rcbrt(-8.0 * one);
}

//== the tails of the normal distribution => about -9.2623401 -37.047096 1.959964 8.1486162 -inf NaN 1.7764821e-33 0.0056416138 108.9409
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = normcdfinvf(1e-20f * one); o[1] = normcdfinv(1e-300 * one); o[2] = normcdfinvf(0.975f * one);
    o[3] = erfcinvf(1e-30f * one); o[4] = erfcinv(2.0 * one); o[5] = erfcinv(-1e-30 * one); o[6] = normcdff(-12 * one);
    o[7] = erfcxf(100 * one); o[8] = erfcx(-2.0 * one);
}

//== erfinv near 0 and near 1 => about 8.8622693e-36 5.8050187
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = erfinvf(1e-35f * one); o[1] = erfinv(1 - DBL_EPSILON * one);
}

//== __fdividef gives 0 for a divisor above 2^126 on NVIDIA => 0
// launch: --machine h100 --block 1
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = __fdividef(1e38f * one, 2e38f);
}

//== clamp is helper_math.h's, and saturate makes NaN 0 => 1 3 0 0.75
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = clamp(NAN * one, 0.0f, 1.0f); o[1] = clamp(5 * one, 3.0f, 2.0f); o[2] = __saturatef(NAN * one);
    o[3] = fracf(make_float2(0, -1.25f * one)).y;
}

//== std::clamp keeps a NaN => NaN
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    o[0] = std::clamp(NAN * one, 0.0f, 1.0f);
}

//== complex numbers => about 5 2 -1.5 -5 1
__global__ void test(double *o) {
    float one = 1 + threadIdx.x;
    cuDoubleComplex a = make_cuDoubleComplex(3 * one, 4), b = make_cuDoubleComplex(0, 2);
    o[0] = cuCabs(a); o[1] = cuCreal(cuCdiv(a, b)); o[2] = cuCimag(cuCdiv(a, b)); o[3] = cuCreal(cuCfma(a, b, a));
    o[4] = cuCrealf(cuCdivf(make_cuComplex(1e30f * one, 0), make_cuComplex(1e30f, 0)));
}

//== memcpy and memset return their destination => 1 16843009
__global__ void test(double *o) {
    int a = 1 + threadIdx.x, b;
    o[0] = *(int *)memcpy(&b, &a, 4); o[1] = *(int *)memset(&b, 1, 4);
}
