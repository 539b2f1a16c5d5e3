// The arithmetic of cuda_fp16.h and cuda_bf16.h. Where both types, or their pairs, have a function, it is written once.

// The type that arguments are converted to: a half, unless one is a bfloat16 or a pair.
half __short(auto x) { return x; }
bfloat16 __short(bfloat16 x) { return x; }
half2 __short(half2 x) { return x; }
bfloat162 __short(bfloat162 x) { return x; }
template <class A, class B = A> using __Short = decltype(__short(A()) + __short(B()));

half __hadd(half a, half b) { return a + b; }
bfloat16 __hadd(bfloat16 a, bfloat16 b) { return a + b; }
template <class A, class B> auto __hadd_rn(A a, B b) { using T = __Short<A, B>; return T(a) + T(b); }
template <class A, class B> auto __hsub(A a, B b) { using T = __Short<A, B>; return T(a) - T(b); }
template <class A, class B> auto __hmul(A a, B b) { using T = __Short<A, B>; return T(a) * T(b); }
template <class A, class B> auto __hdiv(A a, B b) { using T = __Short<A, B>; return T(a) / T(b); }
template <class A, class B> auto __hmax(A a, B b) { using T = __Short<A, B>; return max(T(a), T(b)); }
template <class A, class B> auto __hmin(A a, B b) { using T = __Short<A, B>; return min(T(a), T(b)); }
template <class A, class B> auto __hmax_nan(A a, B b) { using T = __Short<A, B>; return isunordered(a, b) ? T(NAN) : __hmax(a, b); }
template <class A, class B> auto __hmin_nan(A a, B b) { using T = __Short<A, B>; return isunordered(a, b) ? T(NAN) : __hmin(a, b); }
template <class T> __Short<T> __hneg(T x) { return -__Short<T>(x); }
template <class T> __Short<T> __habs(T x) { return abs(__Short<T>(x)); }
auto __hsub_rn(auto a, auto b) { return __hsub(a, b); }
auto __hmul_rn(auto a, auto b) { return __hmul(a, b); }
half __hfma(half a, half b, half c) { return __fma_f16(a, b, c); }
// A float that has been rounded onto a tie between two bfloat16s is moved off it, towards the exact result.
bfloat16 __hfma(bfloat16 a, bfloat16 b, bfloat16 c) {
    float sum = fmaf(a, b, c);
    if ((__bits(sum) & 0xffff) == 0x8000) {
        float lost = fabsf(c) > fabsf(float(a) * b) ? fmaf(a, b, c - sum) : fmaf(a, b, -sum) + c;
        sum = __directed(lost > 0 ? 1 : -1, sum, lost);
    }
    return sum;
}
template <class T> T __saturated(T x) { return saturate(x); }
auto __hadd_sat(auto a, auto b) { return __saturated(__hadd_rn(a, b)); }
auto __hsub_sat(auto a, auto b) { return __saturated(__hsub(a, b)); }
auto __hmul_sat(auto a, auto b) { return __saturated(__hmul(a, b)); }
auto __hfma_sat(auto a, auto b, auto c) { return __saturated(__hfma(a, b, c)); }
auto __hfma_relu(auto a, auto b, auto c) { return __hmax_nan(__hfma(a, b, c), 0); }

auto __hadd2(auto a, auto b) { return __hadd_rn(a, b); }
auto __hsub2(auto a, auto b) { return __hsub(a, b); }
auto __hmul2(auto a, auto b) { return __hmul(a, b); }
auto __h2div(auto a, auto b) { return __hdiv(a, b); }
auto __hmax2(auto a, auto b) { return __hmax(a, b); }
auto __hmin2(auto a, auto b) { return __hmin(a, b); }
auto __hadd2_rn(auto a, auto b) { return __hadd_rn(a, b); }
auto __hsub2_rn(auto a, auto b) { return __hsub_rn(a, b); }
auto __hmul2_rn(auto a, auto b) { return __hmul_rn(a, b); }
auto __hadd2_sat(auto a, auto b) { return __hadd_sat(a, b); }
auto __hsub2_sat(auto a, auto b) { return __hsub_sat(a, b); }
auto __hmul2_sat(auto a, auto b) { return __hmul_sat(a, b); }
template <class T> T __hmax2_nan(T a, T b) { return {__hmax_nan(a.x, b.x), __hmax_nan(a.y, b.y)}; }
template <class T> T __hmin2_nan(T a, T b) { return {__hmin_nan(a.x, b.x), __hmin_nan(a.y, b.y)}; }
auto __hneg2(auto v) { return __hneg(v); }
auto __habs2(auto v) { return __habs(v); }
half2 __hfma2(half2 a, half2 b, half2 c) { return __fma_f16(a, b, c); }
bfloat162 __hfma2(bfloat162 a, bfloat162 b, bfloat162 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
auto __hfma2_sat(auto a, auto b, auto c) { return __saturated(__hfma2(a, b, c)); }
template <class T> T __hfma2_relu(T a, T b, T c) { return __hmax2_nan(__hfma2(a, b, c), T{0, 0}); }
// The pairs are complex numbers.
template <class T> T __hcmadd(T a, T b, T c) { return __hfma2(T{-a.y, a.y}, T{b.y, b.x}, __hfma2(T{a.x, a.x}, b, c)); }

// With a NaN, a plain comparison is false, and one that ends in `u` is true.
template <class A, class B> bool __heq(A a, B b) { using T = __Short<A, B>; return T(a) == T(b); }
template <class A, class B> bool __hne(A a, B b) { using T = __Short<A, B>; return T(a) < T(b) || T(a) > T(b); }
template <class A, class B> bool __hlt(A a, B b) { using T = __Short<A, B>; return T(a) < T(b); }
template <class A, class B> bool __hle(A a, B b) { using T = __Short<A, B>; return T(a) <= T(b); }
template <class A, class B> bool __hgt(A a, B b) { using T = __Short<A, B>; return T(a) > T(b); }
template <class A, class B> bool __hge(A a, B b) { using T = __Short<A, B>; return T(a) >= T(b); }
bool __hequ(auto a, auto b) { return !__hne(a, b); }
bool __hneu(auto a, auto b) { return !__heq(a, b); }
bool __hltu(auto a, auto b) { return !__hge(a, b); }
bool __hleu(auto a, auto b) { return !__hgt(a, b); }
bool __hgtu(auto a, auto b) { return !__hle(a, b); }
bool __hgeu(auto a, auto b) { return !__hlt(a, b); }
bool __hisnan(auto x) { return isnan(x); }
int __hisinf(auto x) { return isinf(__short(x)) ? (x < 0 ? -1 : 1) : 0; }
template <class T> T __hisnan2(T v) { return {isnan(v.x), isnan(v.y)}; }
template <class T> T __heq2(T a, T b) { return {__heq(a.x, b.x), __heq(a.y, b.y)}; }
template <class T> T __hne2(T a, T b) { return {__hne(a.x, b.x), __hne(a.y, b.y)}; }
template <class T> T __hlt2(T a, T b) { return {__hlt(a.x, b.x), __hlt(a.y, b.y)}; }
template <class T> T __hle2(T a, T b) { return {__hle(a.x, b.x), __hle(a.y, b.y)}; }
template <class T> T __hgt2(T a, T b) { return {__hgt(a.x, b.x), __hgt(a.y, b.y)}; }
template <class T> T __hge2(T a, T b) { return {__hge(a.x, b.x), __hge(a.y, b.y)}; }
template <class T> T __hequ2(T a, T b) { return {__hequ(a.x, b.x), __hequ(a.y, b.y)}; }
template <class T> T __hneu2(T a, T b) { return {__hneu(a.x, b.x), __hneu(a.y, b.y)}; }
template <class T> T __hltu2(T a, T b) { return {__hltu(a.x, b.x), __hltu(a.y, b.y)}; }
template <class T> T __hleu2(T a, T b) { return {__hleu(a.x, b.x), __hleu(a.y, b.y)}; }
template <class T> T __hgtu2(T a, T b) { return {__hgtu(a.x, b.x), __hgtu(a.y, b.y)}; }
template <class T> T __hgeu2(T a, T b) { return {__hgeu(a.x, b.x), __hgeu(a.y, b.y)}; }
bool __hbeq2(auto a, auto b) { return __heq(a.x, b.x) && __heq(a.y, b.y); }
bool __hbne2(auto a, auto b) { return __hne(a.x, b.x) && __hne(a.y, b.y); }
bool __hblt2(auto a, auto b) { return __hlt(a.x, b.x) && __hlt(a.y, b.y); }
bool __hble2(auto a, auto b) { return __hle(a.x, b.x) && __hle(a.y, b.y); }
bool __hbgt2(auto a, auto b) { return __hgt(a.x, b.x) && __hgt(a.y, b.y); }
bool __hbge2(auto a, auto b) { return __hge(a.x, b.x) && __hge(a.y, b.y); }
bool __hbequ2(auto a, auto b) { return __hequ(a.x, b.x) && __hequ(a.y, b.y); }
bool __hbneu2(auto a, auto b) { return __hneu(a.x, b.x) && __hneu(a.y, b.y); }
bool __hbltu2(auto a, auto b) { return __hltu(a.x, b.x) && __hltu(a.y, b.y); }
bool __hbleu2(auto a, auto b) { return __hleu(a.x, b.x) && __hleu(a.y, b.y); }
bool __hbgtu2(auto a, auto b) { return __hgtu(a.x, b.x) && __hgtu(a.y, b.y); }
bool __hbgeu2(auto a, auto b) { return __hgeu(a.x, b.x) && __hgeu(a.y, b.y); }
unsigned __half_masks(bool low, bool high) { return (low ? 0xffffu : 0) | (high ? 0xffff0000u : 0); }
unsigned __heq2_mask(auto a, auto b) { return __half_masks(__heq(a.x, b.x), __heq(a.y, b.y)); }
unsigned __hne2_mask(auto a, auto b) { return __half_masks(__hne(a.x, b.x), __hne(a.y, b.y)); }
unsigned __hlt2_mask(auto a, auto b) { return __half_masks(__hlt(a.x, b.x), __hlt(a.y, b.y)); }
unsigned __hle2_mask(auto a, auto b) { return __half_masks(__hle(a.x, b.x), __hle(a.y, b.y)); }
unsigned __hgt2_mask(auto a, auto b) { return __half_masks(__hgt(a.x, b.x), __hgt(a.y, b.y)); }
unsigned __hge2_mask(auto a, auto b) { return __half_masks(__hge(a.x, b.x), __hge(a.y, b.y)); }
unsigned __hequ2_mask(auto a, auto b) { return __half_masks(__hequ(a.x, b.x), __hequ(a.y, b.y)); }
unsigned __hneu2_mask(auto a, auto b) { return __half_masks(__hneu(a.x, b.x), __hneu(a.y, b.y)); }
unsigned __hltu2_mask(auto a, auto b) { return __half_masks(__hltu(a.x, b.x), __hltu(a.y, b.y)); }
unsigned __hleu2_mask(auto a, auto b) { return __half_masks(__hleu(a.x, b.x), __hleu(a.y, b.y)); }
unsigned __hgtu2_mask(auto a, auto b) { return __half_masks(__hgtu(a.x, b.x), __hgtu(a.y, b.y)); }
unsigned __hgeu2_mask(auto a, auto b) { return __half_masks(__hgeu(a.x, b.x), __hgeu(a.y, b.y)); }

template <class T> __Short<T> htrunc(T x) { return truncf(__Short<T>(x)); }
template <class T> __Short<T> hfloor(T x) { return floorf(__Short<T>(x)); }
template <class T> __Short<T> hceil(T x) { return ceilf(__Short<T>(x)); }
template <class T> __Short<T> hrint(T x) { return rintf(__Short<T>(x)); }
template <class T> __Short<T> hsqrt(T x) { return sqrtf(__Short<T>(x)); }
template <class T> __Short<T> hrsqrt(T x) { return rsqrtf(__Short<T>(x)); }
template <class T> __Short<T> hrcp(T x) { return __frcp_rn(__Short<T>(x)); }
template <class T> __Short<T> hexp(T x) { return __expf(__Short<T>(x)); }
template <class T> __Short<T> hexp2(T x) { return exp2f(__Short<T>(x)); }
template <class T> __Short<T> hexp10(T x) { return __exp10f(__Short<T>(x)); }
template <class T> __Short<T> hlog(T x) { return __logf(__Short<T>(x)); }
template <class T> __Short<T> hlog2(T x) { return log2f(__Short<T>(x)); }
template <class T> __Short<T> hlog10(T x) { return log10f(__Short<T>(x)); }
template <class T> __Short<T> hsin(T x) { return __sinf(__Short<T>(x)); }
template <class T> __Short<T> hcos(T x) { return __cosf(__Short<T>(x)); }
template <class T> __Short<T> htanh(T x) { return tanhf(__Short<T>(x)); }
template <class T> __Short<T> htanh_approx(T x) { return __tanhf(__Short<T>(x)); }
template <class T> T h2trunc(T v) { return {htrunc(v.x), htrunc(v.y)}; }
template <class T> T h2floor(T v) { return {hfloor(v.x), hfloor(v.y)}; }
template <class T> T h2ceil(T v) { return {hceil(v.x), hceil(v.y)}; }
template <class T> T h2rint(T v) { return {hrint(v.x), hrint(v.y)}; }
template <class T> T h2sqrt(T v) { return {hsqrt(v.x), hsqrt(v.y)}; }
template <class T> T h2rsqrt(T v) { return {hrsqrt(v.x), hrsqrt(v.y)}; }
template <class T> T h2rcp(T v) { return {hrcp(v.x), hrcp(v.y)}; }
template <class T> T h2exp(T v) { return {hexp(v.x), hexp(v.y)}; }
template <class T> T h2exp2(T v) { return {hexp2(v.x), hexp2(v.y)}; }
template <class T> T h2exp10(T v) { return {hexp10(v.x), hexp10(v.y)}; }
template <class T> T h2log(T v) { return {hlog(v.x), hlog(v.y)}; }
template <class T> T h2log2(T v) { return {hlog2(v.x), hlog2(v.y)}; }
template <class T> T h2log10(T v) { return {hlog10(v.x), hlog10(v.y)}; }
template <class T> T h2sin(T v) { return {hsin(v.x), hsin(v.y)}; }
template <class T> T h2cos(T v) { return {hcos(v.x), hcos(v.y)}; }
template <class T> T h2tanh(T v) { return {htanh(v.x), htanh(v.y)}; }
template <class T> T h2tanh_approx(T v) { return {htanh_approx(v.x), htanh_approx(v.y)}; }
