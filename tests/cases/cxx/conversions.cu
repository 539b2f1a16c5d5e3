// Promotions and conversions.

//== small unsigned types promote to int => -1 -2 -2 4 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  unsigned char a = z + 1; unsigned short b = z + 2; o[0] = a - b; o[1] = ~a; o[2] = -b; o[3] = sizeof(+a);
  o[4] = (a - b) / 2;
}

//== int against unsigned compares as unsigned => 0 1 0 1 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z - 1; o[0] = a < 1u; o[1] = a < 1L; o[2] = a < 1ul; o[3] = a < (unsigned short)1; o[4] = a == 4294967295u;
}

//== long holds every unsigned => -1 -2 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  long a = z - 2; unsigned b = z + 1; o[0] = a + b; o[1] = a / b; o[2] = a < b;
}

//== long long with unsigned long is unsigned => 0 3
__global__ void test(double *o) {
  int z = threadIdx.x;
  long long a = z - 2; unsigned long b = 1; o[0] = a < b; o[1] = (a + b) >> 62;
}

//== conversion to bool tests the whole value => 1 1 1 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  bool a = z + 256, b = z + 0.25, c = (z + 1LL) << 40, d = -0.0f * (z + 1); o[0] = a; o[1] = b; o[2] = c; o[3] = d;
}

//== NaN is true => 1 0 1 1 0 3
#include <limits>
#include <limits>
__global__ void test(double *o) {
  int z = threadIdx.x;
  float n = std::numeric_limits<float>::quiet_NaN() + z; o[0] = (bool)n; o[1] = !n; o[2] = n != n; o[3] = !(n < 1);
  o[4] = n >= 1; o[5] = n ? 3 : 4;
}

//== narrowing integers wraps => -128 128 -128 65408
__global__ void test(double *o) {
  int z = threadIdx.x;
  int v = z + 0x1ff80; o[0] = (char)v; o[1] = (unsigned char)v; o[2] = (short)v; o[3] = (unsigned short)v;
}

//== widening follows the source's sign => 18446744073709551615 4294967295 4294967295 65535
__global__ void test(unsigned long long *o) {
  int z = threadIdx.x;
  signed char c = z - 1; unsigned u = z - 1; o[0] = (unsigned long long)c; o[1] = (long long)u; o[2] = (unsigned)c;
  o[3] = (unsigned short)c;
}

//== reals truncate towards zero => -2 -2 0 -2 200
__global__ void test(double *o) {
  int z = threadIdx.x;
  double d = o[0] - 2.9; o[0] = (int)d; o[1] = (long long)d; o[2] = (unsigned)(d + 2); o[3] = (char)d;
  o[4] = (unsigned char)(200.9 + z);
}

//== a 64-bit integer is rounded once on its way to float => 1152921642045800448 1152921642045800448
__global__ void test(long long *o) {
  int z = threadIdx.x;
  long long v = (1LL << 60) + (1LL << 36) + 1; o[0] = (long long)(float)v; o[1] = (long long)(float)(v + z);
}

//== large unsigned values convert to reals => 4294967296 4294967295 18446744073709552000 18446744073709552000
__global__ void test(double *o) {
  int z = threadIdx.x;
  unsigned u = z - 1; unsigned long long w = z - 1; o[0] = (float)u; o[1] = (double)u; o[2] = (float)w;
  o[3] = (double)w;
}

//== large reals convert to unsigned => 3000000000 10000000000000000000 9999999980506447872
__global__ void test(unsigned long long *o) {
  int z = threadIdx.x;
  o[0] = (unsigned)(3e9f + z); o[1] = (unsigned long long)(1e19 + z); o[2] = (unsigned long long)1e19f;
}

//== an integer beside a float becomes a float => 1 16777216 16777217 4
__global__ void test(double *o) {
  int z = threadIdx.x;
  int i = z + 16777217; long long l = i; o[0] = i == 16777216.0f; o[1] = l + 0.0f; o[2] = i + 0.0;
  o[3] = sizeof(l * 1.0f);
}

//== a shift has the type of its left side => 4 -4 -4 4080 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = sizeof(1 << 1LL); o[1] = (z - 8) >> 1u; o[2] = (z - 8) >> 1ull; o[3] = (unsigned char)(z + 255) << 4;
  o[4] = (1u + z) << 31LL << 1LL;
}

//== arguments and results are converted => 44 4464 2 1
__device__ unsigned char low(int v) { return v; }
__device__ int whole(short v) { return v; }
__device__ bool any(float v) { return v; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = low(z + 300); o[1] = whole(z + 70000); o[2] = whole(z + 2.75); o[3] = any(z + 0.5f);
}

//== a bool promotes for arithmetic => -2 -1 8 4 0.5
__global__ void test(double *o) {
  int z = threadIdx.x;
  bool t = z == 0; o[0] = ~t; o[1] = -t; o[2] = t << 3; o[3] = sizeof(t & t); o[4] = t / 2.0;
}

//== wide characters promote by their range => -1 4294967295 -1
__global__ void test(double *o) {
  int z = threadIdx.x;
  char16_t a = z; char32_t b = z; wchar_t c = z; o[0] = a - 1; o[1] = b - 1; o[2] = c - 1;
}

//== division and remainder with mixed signs => -3 -3 2147483644 1 3 3 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z - 7; o[0] = a / 2; o[1] = a % 4; o[2] = a / 2u; o[3] = a % 4u; o[4] = a / -2; o[5] = 7 % (z - 4);
  o[6] = a / 8L;
}

//== sizeof makes arithmetic unsigned => 1 0 -2
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = z - 8; o[0] = n / sizeof(int) > 0; o[1] = n < sizeof(int); o[2] = n / (int)sizeof(int);
}

//== negative zero survives where it should => -inf inf inf -inf inf
__global__ void test(double *o) {
  int z = threadIdx.x;
  float p = o[0]; o[0] = 1 / -p; o[1] = 1 / (0 - p); o[2] = 1 / (-p + 0.0f); o[3] = 1 / (p * -1);
  o[4] = 1 / (float)-z;
}

//== adding and subtracting a real does not cancel => 0 1 16777216
__global__ void test(double *o) {
  float f = o[0] + 1; o[0] = (f + 1e8f) - 1e8f; o[1] = (f + 1e8) - 1e8; o[2] = (f * 16777216 + 1) + 1;
}

//== a functional cast converts like a C cast => 1 4294967295 1 0 -1 0.5
using U8 = unsigned char;
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = U8(z + 257); o[1] = unsigned(z - 1); o[2] = bool(z + 2); o[3] = int(); o[4] = short(z + 65535);
  o[5] = float(z + 1) / 2;
}

//== a round trip through a narrower type loses bits => 0.10000000149011612 -2147483648 2147483648 16777216
__global__ void test(double *o) {
  int z = threadIdx.x;
  double d = o[0] + 0.1; long l = z + 0x180000000; o[0] = (double)(float)d; o[1] = (long)(int)l;
  o[2] = (long)(unsigned)l; o[3] = (int)(float)(z + 16777217);
}

//== dividing by a constant is not multiplying by its inverse => 1.6666666269302368 1 0.7142857313156128
__global__ void test(double *o) {
  float f = o[0] + 5; double d = o[0] + 49; o[0] = f / 3.0f; o[1] = d / 49.0; o[2] = f / 7;
}

//== a void pointer does not convert implicitly => error
__global__ void test(double *o) { void *p = o; int *q = p; o[0] = *q; }

//== a pointer does not convert to a pointer to another type => error
__global__ void test(double *o) { float f = 1; int *p = &f; o[0] = *p; }
