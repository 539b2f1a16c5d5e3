// The maths that CUDA and HIP add to C's.

float fdividef(float a, float b) { return a / b; }
double fdivide(double a, double b) { return a / b; }
float __saturatef(float x) { return saturate(x); }
float __powf(float x, float y) { return __expf(y * __logf(x)); }
float __exp10f(float x) { return __expf(x * float(M_LN10)); }
float __log2f(float x) { return __logf(x) * float(M_LOG2E); }
float __log10f(float x) { return __logf(x) * float(M_LOG10E); }
float __tanf(float x) { return __sinf(x) * __frcp_rn(__cosf(x)); }
void __sincosf(float x, float *sine, float *cosine) { *sine = __sinf(x); *cosine = __cosf(x); }
int __isnanf(float x) { return isnan(x); }
int __isnan(double x) { return isnan(x); }
int __isinff(float x) { return isinf(x); }
int __isinf(double x) { return isinf(x); }
int __finitef(float x) { return isfinite(x); }
int __finite(double x) { return isfinite(x); }
int __signbitf(float x) { return signbit(x); }
int __signbit(double x) { return signbit(x); }
auto rcbrt(auto x) { return 1 / cbrt(x); }
float rcbrtf(float x) { return rcbrt(x); }

// Whole turns are taken away before multiplying by pi, while that is still exact. What is left lies from -1 to 1.
template <class T> T __part_of_turn(T x) { return x - 2 * rint(x * 0.5f); }
auto sinpi(auto number) {
    using T = decltype(__real(number));
    T x = number, part = __part_of_turn(x), angle = fmin(fabs(part), 1 - fabs(part));
    return copysign(sin(angle * T(M_PI)), angle == 0 ? x : part);
}
auto cospi(auto number) {
    using T = decltype(__real(number));
    return sin((0.5f - fabs(__part_of_turn(T(number)))) * T(M_PI));
}
float sinpif(float x) { return sinpi(x); }
float cospif(float x) { return cospi(x); }
template <class T> void sincospi(auto x, T *sine, T *cosine) { *sine = sinpi(T(x)); *cosine = cospi(T(x)); }
void sincospif(float x, float *sine, float *cosine) { sincospi(x, sine, cosine); }

// Very large or small coordinates are scaled by a power of two, so that their squares stay in range.
template <bool IS_RECIPROCAL, class T> T __norm(int count, const T *coordinates) {
    using Format = __Format<T>;
    T largest = 0, sum = 0;
    for (int i = 0; i < count; ++i) largest = fmax(largest, fabs(coordinates[i]));
    int exponent = Format::exponent(largest), far = Format::BIAS * 3 / 8;
    int shift = exponent > far ? -2 * far : exponent < -far ? 2 * far : 0;
    for (int i = 0; i < count; ++i) {
        T scaled = coordinates[i] * Format::power(shift);
        sum += scaled * scaled;
    }
    // An infinite coordinate outweighs one that is not a number.
    if (isinf(largest)) sum = largest;
    return IS_RECIPROCAL ? rsqrt(sum) * Format::power(shift) : sqrt(sum) * Format::power(-shift);
}
float rhypotf(float x, float y) { float all[] = {x, y}; return __norm<true>(2, all); }
float norm3df(float x, float y, float z) { float all[] = {x, y, z}; return __norm<false>(3, all); }
float norm4df(float x, float y, float z, float w) { float all[] = {x, y, z, w}; return __norm<false>(4, all); }
float normf(int count, const float *all) { return __norm<false>(count, all); }
float rnorm3df(float x, float y, float z) { float all[] = {x, y, z}; return __norm<true>(3, all); }
float rnorm4df(float x, float y, float z, float w) { float all[] = {x, y, z, w}; return __norm<true>(4, all); }
float rnormf(int count, const float *all) { return __norm<true>(count, all); }
double rhypot(double x, double y) { double all[] = {x, y}; return __norm<true>(2, all); }
double norm3d(double x, double y, double z) { double all[] = {x, y, z}; return __norm<false>(3, all); }
double norm4d(double x, double y, double z, double w) { double all[] = {x, y, z, w}; return __norm<false>(4, all); }
double norm(int count, const double *all) { return __norm<false>(count, all); }
double rnorm3d(double x, double y, double z) { double all[] = {x, y, z}; return __norm<true>(3, all); }
double rnorm4d(double x, double y, double z, double w) { double all[] = {x, y, z, w}; return __norm<true>(4, all); }
double rnorm(int count, const double *all) { return __norm<true>(count, all); }

// The tail magnifies the rounding of x / sqrt(2), so what that lost is put back along the slope.
auto normcdf(auto number) {
    using T = decltype(__real(number));
    T x = number, high = M_SQRT1_2, low = M_SQRT1_2 - high - 4.8336466567264567e-17;
    T scaled = -x * high, lost = fma(-x, high, -scaled) - x * low;
    return 0.5f * erfc(scaled) * (scaled > 1 && scaled < 30 ? 1 - 2 * scaled * lost : T(1));
}
float normcdff(float x) { return normcdf(x); }
// Where erfc would underflow, its asymptotic series takes over (Abramowitz and Stegun, 7.1.23).
double __erfcx(double x) {
    if (x < -27) return HUGE_VAL;
    double square = x * x, series = 1;
    if (x < 25) return exp(square) * erfc(x) * (1 + fma(x, x, -square));
    for (int odd = 13; odd > 0; odd -= 2) series = 1 - series * odd * (0.5 / square);
    return M_2_SQRTPI / 2 * series / x;
}
auto erfcx(auto x) { return decltype(__real(x))(__erfcx(x)); }
float erfcxf(float x) { return __erfcx(x); }
// In a tail, 1 - y has lost the digits of y. Newton's method on log(erfc(x)) is used there, from a start above the root.
template <class T> double __erfcinv(double y) {
    double tail = fmin(y, 2 - y);
    if (!(tail > 0 && tail < (sizeof(T) == 4 ? 1e-6 : 0.5))) return tail < 0 ? NAN : erfinv(1 - y);
    double wanted = log(tail), x = sqrt(-wanted);
    #pragma unroll 1
    for (int i = 0; i < 6; ++i) {
        double scaled = __erfcx(x);
        x += (log(scaled) - fma(x, x, wanted)) * scaled / M_2_SQRTPI;
    }
    return y < 1 ? x : -x;
}
auto erfcinv(auto y) { using T = decltype(__real(y)); return T(__erfcinv<T>(y)); }
float erfcinvf(float y) { return erfcinv(y); }
auto normcdfinv(auto p) { using T = decltype(__real(p)); return T(M_SQRT2 * (0 - __erfcinv<T>(2.0 * p))); }
float normcdfinvf(float p) { return normcdfinv(p); }
