// CUDA's and HIP's functions on one thread's numbers: bits, conversions, rounding modes and extra maths.

int __popcll(uint64_t x) { return __popc(unsigned(x)) + __popc(unsigned(x >> 32)); }
int __clzll(uint64_t x) { return x >> 32 ? __clz(unsigned(x >> 32)) : 32 + __clz(unsigned(x)); }
int __ffs(unsigned x) { return 32 - __clz(x & -x); }
int __ffsll(uint64_t x) { return 64 - __clzll(x & -x); }
uint64_t __brevll(uint64_t x) { return uint64_t(__brev(unsigned(x))) << 32 | __brev(unsigned(x >> 32)); }
int __builtin_popcount(unsigned x) { return __popc(x); }
int __builtin_popcountll(uint64_t x) { return __popcll(x); }
int __builtin_clz(unsigned x) { return __clz(x); }
int __builtin_ctz(unsigned x) { return __ffs(x) - 1; }
int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
unsigned __sad(int a, int b, unsigned sum) { return sum + max(a, b) - min(a, b); }
unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }
unsigned umin(unsigned a, unsigned b) { return min(a, b); }
unsigned umax(unsigned a, unsigned b) { return max(a, b); }
unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return (uint64_t(high) << 32 | low) << (by & 31) >> 32; }
unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return (uint64_t(high) << 32 | low) >> (by & 31); }
unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) result |= uint8_t((uint64_t(high) << 32 | low) >> 8 * (choices >> 4 * i & 7)) << 8 * i;
    return result;
}
int __dp4a(char4 a, char4 b, int sum) { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) { return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
int __dp4a(int a, int b, int sum) { return __dp4a(__bit_cast<char4>(a), __bit_cast<char4>(b), sum); }
unsigned __dp4a(unsigned a, unsigned b, unsigned sum) { return __dp4a(__bit_cast<uchar4>(a), __bit_cast<uchar4>(b), sum); }

long long __double_as_longlong(double x) { return __bit_cast<long long>(x); }
double __longlong_as_double(long long x) { return __bit_cast<double>(x); }
int __double2hiint(double x) { return __bit_cast<int2>(x).y; }
int __double2loint(double x) { return __bit_cast<int2>(x).x; }
double __hiloint2double(int high, int low) { return __bit_cast<double>(make_int2(low, high)); }
int __float2int_rn(float x) { return rintf(x); }
int __float2int_rz(float x) { return x; }
int __float2int_rd(float x) { return floorf(x); }
int __float2int_ru(float x) { return ceilf(x); }
unsigned __float2uint_rn(float x) { return rintf(x); }
unsigned __float2uint_rz(float x) { return x; }
unsigned __float2uint_rd(float x) { return floorf(x); }
long long __float2ll_rn(float x) { return rintf(x); }
int __double2int_rn(double x) { return rint(x); }
float __double2float_rn(double x) { return x; }
float __int2float_rn(int x) { return x; }
float __uint2float_rn(unsigned x) { return x; }

float __fadd_rn(float a, float b) { return a + b; }
float __fsub_rn(float a, float b) { return a - b; }
// This must not be fused with an addition.
float __fmul_rn(float a, float b) { return fmaf(a, b, -0.0f); }
float __fdiv_rn(float a, float b) { return a / b; }
double __dadd_rn(double a, double b) { return a + b; }
double __dmul_rn(double a, double b) { return fma(a, b, -0.0); }
double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
float fdividef(float a, float b) { return a / b; }
float __saturatef(float x) { return saturate(x); }
float __powf(float x, float y) { return __expf(y * __logf(x)); }
float __exp10f(float x) { return __expf(x * float(M_LN10)); }
float __log2f(float x) { return __logf(x) * float(M_LOG2E); }
float __log10f(float x) { return __logf(x) * float(1 / M_LN10); }
float __tanf(float x) { return __sinf(x) * __frcp_rn(__cosf(x)); }
void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x); *cosine = __cosf(x); }
float sinpif(float x) { return sinf(x * float(M_PI)); }
float cospif(float x) { return cosf(x * float(M_PI)); }
double sinpi(double x) { return sin(x * M_PI); }
double cospi(double x) { return cos(x * M_PI); }
void sincospif(float x, float *sine, float *cosine) { *sine = sinpif(x); *cosine = cospif(x); }
void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x); *cosine = cospi(x); }
float normcdff(float x) { return 0.5f * erfcf(-x * float(M_SQRT1_2)); }
double normcdf(double x) { return 0.5 * erfc(-x * M_SQRT1_2); }
float erfcinvf(float x) { return erfinv(1.0 - x); }
float normcdfinvf(float x) { return M_SQRT2 * erfinv(2.0 * x - 1); }
float rcbrtf(float x) { return 1 / cbrtf(x); }
float rhypotf(float x, float y) { return rsqrtf(x * x + y * y); }
float norm4df(float x, float y, float z, float w) { return sqrtf(x * x + y * y + z * z + w * w); }
float norm3df(float x, float y, float z) { return sqrtf(x * x + y * y + z * z); }
float rnorm3df(float x, float y, float z) { return rsqrtf(x * x + y * y + z * z); }

using cuFloatComplex = float2;
using cuComplex = float2;
using cufftComplex = float2;
float2 make_cuFloatComplex(float real, float imaginary) { return {real, imaginary}; }
float2 make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
float cuCrealf(float2 z) { return z.x; }
float cuCimagf(float2 z) { return z.y; }
float cuCabsf(float2 z) { return hypotf(z.x, z.y); }
float2 cuConjf(float2 z) { return {z.x, -z.y}; }
float2 cuCaddf(float2 a, float2 b) { return {a.x + b.x, a.y + b.y}; }
float2 cuCsubf(float2 a, float2 b) { return {a.x - b.x, a.y - b.y}; }
float2 cuCmulf(float2 a, float2 b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
