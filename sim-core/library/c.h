// The parts of the C library that kernels use.

#define NULL nullptr
#define CHAR_BIT 8
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX 2147483647
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 4294967295u
#define LLONG_MAX 9223372036854775807ll
#define LLONG_MIN (-LLONG_MAX - 1)
#define ULLONG_MAX 18446744073709551615ull
#define LONG_MAX LLONG_MAX
#define LONG_MIN LLONG_MIN
#define ULONG_MAX ULLONG_MAX
#define SIZE_MAX ULLONG_MAX
#define INT8_MAX 127
#define INT8_MIN (-128)
#define UINT8_MAX UCHAR_MAX
#define INT16_MAX SHRT_MAX
#define INT16_MIN SHRT_MIN
#define UINT16_MAX USHRT_MAX
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define UINT32_MAX UINT_MAX
#define INT64_MAX LLONG_MAX
#define INT64_MIN LLONG_MIN
#define UINT64_MAX ULLONG_MAX
#define UINT64_C(n) n##ull
#define DBL_MAX 1.7976931348623157e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.220446049250313e-16
#define INFINITY (1.0f / 0.0f)
#define HUGE_VALF INFINITY
#define HUGE_VAL (1.0 / 0.0)
#define NAN (0.0f / 0.0f)
#define M_PI 3.14159265358979323846
#define M_PI_2 (M_PI / 2)
#define M_PI_4 (M_PI / 4)
#define M_1_PI (1 / M_PI)
#define M_2_PI (2 / M_PI)
#define M_2_SQRTPI 1.12837916709551257390
#define M_E 2.7182818284590452354
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_LOG2E (1 / M_LN2)
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 (M_SQRT2 / 2)

long labs(long x) { return abs(x); }
long llabs(long x) { return abs(x); }
float nearbyintf(float x) { return rintf(x); }
auto nearbyint(auto x) { return rint(x); }
long lrintf(float x) { return rintf(x); }
long lrint(double x) { return rint(x); }
long lroundf(float x) { return roundf(x); }
long lround(double x) { return round(x); }
long llrintf(float x) { return rintf(x); }
long llroundf(float x) { return roundf(x); }
long llrint(double x) { return rint(x); }
long llround(double x) { return round(x); }
template <class T> auto ldexp(T x, int by) { using Real = decltype(x + 0.0f); return x * exp2(Real(by / 2)) * exp2(Real(by - by / 2)); }
float ldexpf(float x, int by) { return ldexp(x, by); }
auto scalbn(auto x, int by) { return ldexp(x, by); }
float scalbnf(float x, int by) { return ldexp(x, by); }
int ilogb(auto x) { return logb(x); }
int ilogbf(float x) { return logb(x); }
auto frexp(auto x, int *exponent) { *exponent = x != 0 && isfinite(x) ? ilogb(x) + 1 : 0; return ldexp(x, -*exponent); }
float frexpf(float x, int *exponent) { return frexp(x, exponent); }
float nextafterf(float x, float goal) {
    if (x == goal || isnan(x + goal)) return x == goal ? goal : x + goal;
    return x == 0 ? copysignf(__int_as_float(1), goal) : __int_as_float(__float_as_int(x) + ((x < goal) == (x > 0) ? 1 : -1));
}
float modff(float x, float *whole) { *whole = truncf(x); return x - *whole; }
double modf(double x, double *whole) { *whole = trunc(x); return x - *whole; }
bool signbit(auto x) { return copysign(1, x) < 0; }
void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x); *cosine = cosf(x); }
template <class T> void sincos(auto x, T *sine, T *cosine) { *sine = sin((T)x); *cosine = cos((T)x); }

template <class Word> void __copy(void *to, const void *from, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(Word); ++i) ((Word *)to)[i] = ((const Word *)from)[i];
    for (size_t i = bytes - bytes % sizeof(Word); i < bytes; ++i) ((char *)to)[i] = ((const char *)from)[i];
}
// It moves the widest word that both pointers are aligned for.
template <class T, class U> void memcpy(T *to, const U *from, size_t bytes) {
    constexpr size_t width = min(alignof(T), alignof(U));
    if constexpr (width >= 16) __copy<uint4>(to, from, bytes);
    else if constexpr (width >= 4) __copy<unsigned>(to, from, bytes);
    else if constexpr (width == 2) __copy<unsigned short>(to, from, bytes);
    else __copy<unsigned char>(to, from, bytes);
}
void memset(void *to, int byte, size_t bytes) { for (size_t i = 0; i < bytes; ++i) ((char *)to)[i] = byte; }
