// The functions of C's math.h that are not built in.

// A function without `f` works in the type that this gives its argument.
double __real(auto x) { return x; }
float __real(float x) { return x; }
float __real(half x) { return x; }
float __real(bfloat16 x) { return x; }
// Adding 1 to these bits gives the next number away from zero. They are negative if the sign is set.
short __bits(half x) { return __bit_cast<short>(x); }
short __bits(bfloat16 x) { return __bit_cast<short>(x); }
int __bits(float x) { return __float_as_int(x); }
long long __bits(double x) { return __bit_cast<long long>(x); }
template <class T> T __step_outwards(T x, int steps) { return __bit_cast<T>(decltype(__bits(x))(__bits(x) + steps)); }
template <class T> struct __Format {
    static constexpr int FRACTION = sizeof(T) == 4 ? 23 : 52, BIAS = sizeof(T) == 4 ? 127 : 1023;
    // For the exponent of a normal number.
    static T power(int exponent) { return __bit_cast<T>(decltype(__bits(T()))(exponent + BIAS) << FRACTION); }
    static int exponent(T x) { return int(__bits(fabs(x)) >> FRACTION) - BIAS; }
};

// A NaN's tag is its payload, in decimal, octal or hexadecimal. Any other text gives none.
uint64_t __payload(const char *tag) {
    if (tag[0] == 0) return 0;
    unsigned base = tag[0] != '0' ? 10 : (tag[1] | 32) == 'x' ? 16 : 8;
    uint64_t payload = 0;
    for (int at = base == 16 ? 2 : 0; tag[at] != 0; ++at) {
        unsigned digit = tag[at] <= '9' ? tag[at] - '0' : tag[at] >= 'A' ? (tag[at] | 32) - 'a' + 10 : base;
        if (digit >= base) return 0;
        payload = payload * base + digit;
    }
    return payload;
}
float nanf(const char *tag) { return __int_as_float(0x7fc00000 | __payload(tag) & 0x3fffff); }
double nan(const char *tag) { return __bit_cast<double>(0x7ff8ull << 48 | __payload(tag) & (1ull << 51) - 1); }
float __builtin_nanf(const char *tag) { return nanf(tag); }
double __builtin_nan(const char *tag) { return nan(tag); }
float __builtin_inff() { return INFINITY; }
double __builtin_inf() { return HUGE_VAL; }
float __builtin_huge_valf() { return INFINITY; }
double __builtin_huge_val() { return HUGE_VAL; }

bool signbit(auto x) { return __bits(__real(x)) < 0; }
int fpclassify(auto number) {
    auto x = __real(number);
    using Format = __Format<decltype(x)>;
    return isnan(x) ? FP_NAN : isinf(x) ? FP_INFINITE : x == 0 ? FP_ZERO : Format::exponent(x) == -Format::BIAS ? FP_SUBNORMAL : FP_NORMAL;
}
bool isnormal(auto x) { return fpclassify(x) == FP_NORMAL; }
bool isunordered(auto a, auto b) { return isnan(a) || isnan(b); }
bool isgreater(auto a, auto b) { return __real(a) > __real(b); }
bool isgreaterequal(auto a, auto b) { return __real(a) >= __real(b); }
bool isless(auto a, auto b) { return __real(a) < __real(b); }
bool islessequal(auto a, auto b) { return __real(a) <= __real(b); }
bool islessgreater(auto a, auto b) { return isless(a, b) || isgreater(a, b); }

float nearbyintf(float x) { return rintf(x); }
auto nearbyint(auto x) { return rint(x); }
long lrintf(float x) { return rintf(x); }
long lrint(auto x) { return rint(x); }
long lroundf(float x) { return roundf(x); }
long lround(auto x) { return round(x); }
long long llrintf(float x) { return rintf(x); }
long long llrint(auto x) { return rint(x); }
long long llroundf(float x) { return roundf(x); }
long long llround(auto x) { return round(x); }
template <class T> T modf(auto number, T *whole) {
    T x = number, truncated = trunc(x);
    *whole = truncated;
    return copysign(isinf(x) ? T(0) : x - truncated, x);
}
float modff(float x, float *whole) { return modf(x, whole); }

// Three factors span every exponent. The most extreme comes last, so that a result which is not 0 is rounded only once.
auto ldexp(auto number, int by) {
    using T = decltype(__real(number));
    auto within = [](int exponent) { return min(max(exponent, 1 - __Format<T>::BIAS), __Format<T>::BIAS); };
    int last = within(by), middle = within(by - last), first = within(by - last - middle);
    return fma(number * __Format<T>::power(first) * __Format<T>::power(middle), __Format<T>::power(last), T(-0.0f));
}
float ldexpf(float x, int by) { return ldexp(x, by); }
auto scalbn(auto x, int by) { return ldexp(x, by); }
float scalbnf(float x, int by) { return ldexp(x, by); }
auto scalbln(auto x, long by) { return ldexp(x, min(max(by, long(INT_MIN)), long(INT_MAX))); }
float scalblnf(float x, long by) { return scalbln(x, by); }
auto frexp(auto number, int *exponent) {
    auto x = __real(number);
    using Format = __Format<decltype(x)>;
    int lift = Format::exponent(x) == -Format::BIAS ? 64 : 0;
    auto normal = x * Format::power(lift);
    int above = Format::exponent(normal) + 1;
    bool is_ordinary = x != 0 && isfinite(x);
    *exponent = is_ordinary ? above - lift : 0;
    return is_ordinary ? __bit_cast<decltype(x)>(__bits(normal) - (decltype(__bits(x))(above) << Format::FRACTION)) : x;
}
float frexpf(float x, int *exponent) { return frexp(x, exponent); }
int ilogb(auto x) {
    int exponent;
    frexp(x, &exponent);
    return x == 0 || isnan(x) ? INT_MIN : isinf(x) ? INT_MAX : exponent - 1;
}
int ilogbf(float x) { return ilogb(x); }

auto nextafter(auto from, auto to) {
    using T = decltype(__real(from) + __real(to));
    T x = from, goal = to;
    if (isunordered(x, goal)) return x + goal;
    if (x == goal) return goal;
    return x == 0 ? copysign(__step_outwards(T(0), 1), goal) : __step_outwards(x, (x < goal) == (x > 0) ? 1 : -1);
}
float nextafterf(float x, float goal) { return nextafter(x, goal); }
// As in CUDA, the quotient has its sign and its lowest three bits.
auto remquo(auto dividend, auto divisor, int *quotient) {
    using T = decltype(__real(dividend) + __real(divisor));
    T x = dividend, y = divisor, size = fabs(y), part = fmod(fabs(x), 8 * size);
    int low = int(rint(part / size - remainder(part, size) / size)) & 7;
    *quotient = signbit(x) != signbit(y) ? -low : low;
    return remainder(x, y);
}
float remquof(float x, float y, int *quotient) { return remquo(x, y, quotient); }

void sincosf(float x, float *sine, float *cosine) { *sine = sinf(x); *cosine = cosf(x); }
template <class T> void sincos(auto x, T *sine, T *cosine) { *sine = sin((T)x); *cosine = cos((T)x); }
