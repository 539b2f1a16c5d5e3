// Arithmetic and conversions that name their rounding: to nearest (_rn), towards zero (_rz), up (_ru) or down (_rd).
//
// The machines only round to nearest. The other ways find the sign of what that lost, and then move one step if they must.
// A `way` is 0 towards zero, 1 up and -1 down.

// `lost` has the sign of the exact result less `nearest`. It may be NaN if nothing was lost.
template <class T> T __directed(int way, T nearest, auto lost) {
    bool is_negative = __bits(nearest) < 0, goes_outwards = is_negative ? way < 0 : way > 0;
    auto further = is_negative ? -lost : lost;
    return __step_outwards(nearest, goes_outwards ? further > 0 : -(further < 0));
}
template <class To> To __narrowed(int way, auto exact) { To nearest = exact; return __directed(way, nearest, exact - nearest); }
// Rounding to an odd last bit makes a later rounding to fewer bits harmless (Boldo and Melquiond, 2008).
float __odd_float(double x) {
    float truncated = __narrowed<float>(0, x);
    return __int_as_float(__bits(truncated) | (truncated != x));
}
template <class T> double __odd_double(T x) { return fabs(double(x)) < 9e15 || (x & 0x7ff) == 0 ? x : x & ~T(0x7ff) | 0x800; }

// Adds `term` to `sum`, and gives exactly what that lost (Dekker, 1971).
template <class T> T __add_and_lose(T &sum, T term) {
    bool is_larger = fabs(term) > fabs(sum);
    T large = is_larger ? term : sum, small = is_larger ? sum : term;
    sum = large + small;
    return small - (sum - large);
}
// Terms that cancel give -0 when rounding down, and so does the negation of the negated sum.
template <class T> T __directed_sum(int way, T a, T b) {
    T sum = way < 0 ? -a : a, lost = __add_and_lose(sum, way < 0 ? -b : b);
    return way < 0 ? -__directed(1, sum, lost) : __directed(way, sum, lost);
}
template <class T> T __nearest_fma(int way, T a, T b, T c) { return way < 0 ? -fma(-a, b, -c) : fma(a, b, c); }

// A double holds the product of two floats exactly.
float __directed_product(int way, float a, float b) { return __narrowed<float>(way, double(a) * b); }
float __directed_quotient(int way, float a, float b) {
    float nearest = a / b;
    return __directed(way, nearest, (a - double(nearest) * b) * b);
}
float __directed_root(int way, float x) { float nearest = sqrtf(x); return __directed(way, nearest, x - double(nearest) * nearest); }
float __directed_fma(int way, float a, float b, float c) {
    float nearest = __nearest_fma(way, a, b, c);
    double sum = double(a) * b, lost = __add_and_lose(sum, double(c));
    return __directed(way, nearest, sum - nearest + lost);
}

// Doubles are scaled to near 1, where what was lost cannot underflow.
double __directed_product(int way, double a, double b) {
    int left, right;
    double nearest = a * b, x = frexp(a, &left), y = frexp(b, &right);
    return __directed(way, nearest, fma(x, y, -ldexp(nearest, -left - right)));
}
double __directed_quotient(int way, double a, double b) {
    int top, bottom;
    double nearest = a / b, x = frexp(a, &top), y = frexp(b, &bottom);
    return __directed(way, nearest, fma(-ldexp(nearest, bottom - top), y, x) * y);
}
double __directed_root(int way, double x) {
    int exponent;
    double nearest = sqrt(x), root = frexp(nearest, &exponent);
    return __directed(way, nearest, fma(-root, root, ldexp(x, -2 * exponent)));
}
// The exact error is kept as parts that do not overlap, and has the sign of the largest (Shewchuk, 1997).
double __directed_fma(int way, double a, double b, double c) {
    int left, right, own;
    double nearest = __nearest_fma(way, a, b, c), x = frexp(a, &left), y = frexp(b, &right), z = frexp(c, &own);
    double product = x * y;
    if (product == 0 || !isfinite(product + z)) return nearest;
    if (isinf(nearest)) return __directed(way, nearest, -nearest);
    // Of a term far below the other, only the sign matters.
    int gap = own - left - right;
    if (c != 0 && gap > 200) return __directed(way, nearest, product);
    double parts[] = {fma(x, y, -product), product, ldexp(z, max(gap, -200)), -ldexp(nearest, -left - right)}, lost = 0;
    for (int i = 2; i < 4; ++i)
        for (int j = 0; j < i; ++j) parts[j] = __add_and_lose(parts[i], parts[j]);
    for (int i = 0; i < 4; ++i) lost = parts[i] != 0 ? parts[i] : lost;
    return __directed(way, nearest, lost);
}
template <class T> double __directed_double(int way, T x) { return __directed_sum(way, double(x & ~T(UINT_MAX)), double(unsigned(x))); }

// Written as fused multiply-adds, these cannot be fused with their neighbours.
float __fadd_rn(float a, float b) { return fmaf(a, 1, b); }
float __fsub_rn(float a, float b) { return fmaf(b, -1, a); }
float __fmul_rn(float a, float b) { return fmaf(a, b, -0.0f); }
double __dadd_rn(double a, double b) { return fma(a, 1.0, b); }
double __dsub_rn(double a, double b) { return fma(b, -1.0, a); }
double __dmul_rn(double a, double b) { return fma(a, b, -0.0); }
float __fdiv_rn(float a, float b) { return a / b; }
double __ddiv_rn(double a, double b) { return a / b; }
double __drcp_rn(double x) { return 1 / x; }
double __dsqrt_rn(double x) { return sqrt(x); }
double __fma_rn(double a, double b, double c) { return fma(a, b, c); }
float __fmaf_ieee_rn(float a, float b, float c) { return fmaf(a, b, c); }

float __fadd_rz(float a, float b) { return __directed_sum(0, a, b); }
float __fadd_ru(float a, float b) { return __directed_sum(1, a, b); }
float __fadd_rd(float a, float b) { return __directed_sum(-1, a, b); }
float __fsub_rz(float a, float b) { return __directed_sum(0, a, -b); }
float __fsub_ru(float a, float b) { return __directed_sum(1, a, -b); }
float __fsub_rd(float a, float b) { return __directed_sum(-1, a, -b); }
float __fmul_rz(float a, float b) { return __directed_product(0, a, b); }
float __fmul_ru(float a, float b) { return __directed_product(1, a, b); }
float __fmul_rd(float a, float b) { return __directed_product(-1, a, b); }
float __fdiv_rz(float a, float b) { return __directed_quotient(0, a, b); }
float __fdiv_ru(float a, float b) { return __directed_quotient(1, a, b); }
float __fdiv_rd(float a, float b) { return __directed_quotient(-1, a, b); }
float __frcp_rz(float x) { return __directed_quotient(0, 1.0f, x); }
float __frcp_ru(float x) { return __directed_quotient(1, 1.0f, x); }
float __frcp_rd(float x) { return __directed_quotient(-1, 1.0f, x); }
float __fsqrt_rz(float x) { return __directed_root(0, x); }
float __fsqrt_ru(float x) { return __directed_root(1, x); }
float __fsqrt_rd(float x) { return __directed_root(-1, x); }
float __fmaf_rz(float a, float b, float c) { return __directed_fma(0, a, b, c); }
float __fmaf_ru(float a, float b, float c) { return __directed_fma(1, a, b, c); }
float __fmaf_rd(float a, float b, float c) { return __directed_fma(-1, a, b, c); }
float __fmaf_ieee_rz(float a, float b, float c) { return __directed_fma(0, a, b, c); }
float __fmaf_ieee_ru(float a, float b, float c) { return __directed_fma(1, a, b, c); }
float __fmaf_ieee_rd(float a, float b, float c) { return __directed_fma(-1, a, b, c); }

double __dadd_rz(double a, double b) { return __directed_sum(0, a, b); }
double __dadd_ru(double a, double b) { return __directed_sum(1, a, b); }
double __dadd_rd(double a, double b) { return __directed_sum(-1, a, b); }
double __dsub_rz(double a, double b) { return __directed_sum(0, a, -b); }
double __dsub_ru(double a, double b) { return __directed_sum(1, a, -b); }
double __dsub_rd(double a, double b) { return __directed_sum(-1, a, -b); }
double __dmul_rz(double a, double b) { return __directed_product(0, a, b); }
double __dmul_ru(double a, double b) { return __directed_product(1, a, b); }
double __dmul_rd(double a, double b) { return __directed_product(-1, a, b); }
double __ddiv_rz(double a, double b) { return __directed_quotient(0, a, b); }
double __ddiv_ru(double a, double b) { return __directed_quotient(1, a, b); }
double __ddiv_rd(double a, double b) { return __directed_quotient(-1, a, b); }
double __drcp_rz(double x) { return __directed_quotient(0, 1.0, x); }
double __drcp_ru(double x) { return __directed_quotient(1, 1.0, x); }
double __drcp_rd(double x) { return __directed_quotient(-1, 1.0, x); }
double __dsqrt_rz(double x) { return __directed_root(0, x); }
double __dsqrt_ru(double x) { return __directed_root(1, x); }
double __dsqrt_rd(double x) { return __directed_root(-1, x); }
double __fma_rz(double a, double b, double c) { return __directed_fma(0, a, b, c); }
double __fma_ru(double a, double b, double c) { return __directed_fma(1, a, b, c); }
double __fma_rd(double a, double b, double c) { return __directed_fma(-1, a, b, c); }

int __float2int_rn(float x) { return rintf(x); }
int __float2int_rz(float x) { return x; }
int __float2int_ru(float x) { return ceilf(x); }
int __float2int_rd(float x) { return floorf(x); }
unsigned __float2uint_rn(float x) { return rintf(x); }
unsigned __float2uint_rz(float x) { return x; }
unsigned __float2uint_ru(float x) { return ceilf(x); }
unsigned __float2uint_rd(float x) { return floorf(x); }
long long __float2ll_rn(float x) { return rintf(x); }
long long __float2ll_rz(float x) { return x; }
long long __float2ll_ru(float x) { return ceilf(x); }
long long __float2ll_rd(float x) { return floorf(x); }
unsigned long long __float2ull_rn(float x) { return rintf(x); }
unsigned long long __float2ull_rz(float x) { return x; }
unsigned long long __float2ull_ru(float x) { return ceilf(x); }
unsigned long long __float2ull_rd(float x) { return floorf(x); }

int __double2int_rn(double x) { return rint(x); }
int __double2int_rz(double x) { return x; }
int __double2int_ru(double x) { return ceil(x); }
int __double2int_rd(double x) { return floor(x); }
unsigned __double2uint_rn(double x) { return rint(x); }
unsigned __double2uint_rz(double x) { return x; }
unsigned __double2uint_ru(double x) { return ceil(x); }
unsigned __double2uint_rd(double x) { return floor(x); }
long long __double2ll_rn(double x) { return rint(x); }
long long __double2ll_rz(double x) { return x; }
long long __double2ll_ru(double x) { return ceil(x); }
long long __double2ll_rd(double x) { return floor(x); }
unsigned long long __double2ull_rn(double x) { return rint(x); }
unsigned long long __double2ull_rz(double x) { return x; }
unsigned long long __double2ull_ru(double x) { return ceil(x); }
unsigned long long __double2ull_rd(double x) { return floor(x); }

float __double2float_rn(double x) { return x; }
float __double2float_rz(double x) { return __narrowed<float>(0, x); }
float __double2float_ru(double x) { return __narrowed<float>(1, x); }
float __double2float_rd(double x) { return __narrowed<float>(-1, x); }
float __int2float_rn(int x) { return x; }
float __int2float_rz(int x) { return __narrowed<float>(0, double(x)); }
float __int2float_ru(int x) { return __narrowed<float>(1, double(x)); }
float __int2float_rd(int x) { return __narrowed<float>(-1, double(x)); }
float __uint2float_rn(unsigned x) { return x; }
float __uint2float_rz(unsigned x) { return __narrowed<float>(0, double(x)); }
float __uint2float_ru(unsigned x) { return __narrowed<float>(1, double(x)); }
float __uint2float_rd(unsigned x) { return __narrowed<float>(-1, double(x)); }
float __ll2float_rn(long long x) { return x; }
float __ll2float_rz(long long x) { return __narrowed<float>(0, __odd_double(x)); }
float __ll2float_ru(long long x) { return __narrowed<float>(1, __odd_double(x)); }
float __ll2float_rd(long long x) { return __narrowed<float>(-1, __odd_double(x)); }
float __ull2float_rn(unsigned long long x) { return x; }
float __ull2float_rz(unsigned long long x) { return __narrowed<float>(0, __odd_double(x)); }
float __ull2float_ru(unsigned long long x) { return __narrowed<float>(1, __odd_double(x)); }
float __ull2float_rd(unsigned long long x) { return __narrowed<float>(-1, __odd_double(x)); }

double __int2double_rn(int x) { return x; }
double __uint2double_rn(unsigned x) { return x; }
double __ll2double_rn(long long x) { return x; }
double __ll2double_rz(long long x) { return __directed_double(0, x); }
double __ll2double_ru(long long x) { return __directed_double(1, x); }
double __ll2double_rd(long long x) { return __directed_double(-1, x); }
double __ull2double_rn(unsigned long long x) { return x; }
double __ull2double_rz(unsigned long long x) { return __directed_double(0, x); }
double __ull2double_ru(unsigned long long x) { return __directed_double(1, x); }
double __ull2double_rd(unsigned long long x) { return __directed_double(-1, x); }
