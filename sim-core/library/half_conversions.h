// The conversions of cuda_fp16.h and cuda_bf16.h. Each rounds once, and one to an integer stops at the ends of its range.

// NaN gives 0 in a narrower integer, but the top bit in these.
template <class T> T __long_from(float x) { return isnan(x) ? T(LLONG_MIN) : T(x); }
float __low2float(auto v) { return v.x; }
float __high2float(auto v) { return v.y; }
template <class T> T __lowhigh2highlow(T v) { return {v.y, v.x}; }

// An integer that a float cannot hold is far beyond the range of a half, so going through a float does no harm.
half __float2half(float x) { return x; }
half __double2half(double x) { return __odd_float(x); }
float __half2float(half x) { return x; }
half __float2half_rn(float x) { return x; }
half __float2half_rz(float x) { return __narrowed<half>(0, x); }
half __float2half_ru(float x) { return __narrowed<half>(1, x); }
half __float2half_rd(float x) { return __narrowed<half>(-1, x); }
half __short2half_rn(short x) { return x; }
half __short2half_rz(short x) { return __narrowed<half>(0, float(x)); }
half __short2half_ru(short x) { return __narrowed<half>(1, float(x)); }
half __short2half_rd(short x) { return __narrowed<half>(-1, float(x)); }
half __ushort2half_rn(unsigned short x) { return x; }
half __ushort2half_rz(unsigned short x) { return __narrowed<half>(0, float(x)); }
half __ushort2half_ru(unsigned short x) { return __narrowed<half>(1, float(x)); }
half __ushort2half_rd(unsigned short x) { return __narrowed<half>(-1, float(x)); }
half __int2half_rn(int x) { return x; }
half __int2half_rz(int x) { return __narrowed<half>(0, float(x)); }
half __int2half_ru(int x) { return __narrowed<half>(1, float(x)); }
half __int2half_rd(int x) { return __narrowed<half>(-1, float(x)); }
half __uint2half_rn(unsigned x) { return x; }
half __uint2half_rz(unsigned x) { return __narrowed<half>(0, float(x)); }
half __uint2half_ru(unsigned x) { return __narrowed<half>(1, float(x)); }
half __uint2half_rd(unsigned x) { return __narrowed<half>(-1, float(x)); }
half __ll2half_rn(long long x) { return x; }
half __ll2half_rz(long long x) { return __narrowed<half>(0, float(x)); }
half __ll2half_ru(long long x) { return __narrowed<half>(1, float(x)); }
half __ll2half_rd(long long x) { return __narrowed<half>(-1, float(x)); }
half __ull2half_rn(unsigned long long x) { return x; }
half __ull2half_rz(unsigned long long x) { return __narrowed<half>(0, float(x)); }
half __ull2half_ru(unsigned long long x) { return __narrowed<half>(1, float(x)); }
half __ull2half_rd(unsigned long long x) { return __narrowed<half>(-1, float(x)); }
short __half2short_rn(half x) { return clamp(int(rintf(x)), SHRT_MIN, SHRT_MAX); }
short __half2short_rz(half x) { return clamp(int(x), SHRT_MIN, SHRT_MAX); }
short __half2short_ru(half x) { return clamp(int(ceilf(x)), SHRT_MIN, SHRT_MAX); }
short __half2short_rd(half x) { return clamp(int(floorf(x)), SHRT_MIN, SHRT_MAX); }
unsigned short __half2ushort_rn(half x) { return clamp(int(rintf(x)), 0, USHRT_MAX); }
unsigned short __half2ushort_rz(half x) { return clamp(int(x), 0, USHRT_MAX); }
unsigned short __half2ushort_ru(half x) { return clamp(int(ceilf(x)), 0, USHRT_MAX); }
unsigned short __half2ushort_rd(half x) { return clamp(int(floorf(x)), 0, USHRT_MAX); }
int __half2int_rn(half x) { return rintf(x); }
int __half2int_rz(half x) { return x; }
int __half2int_ru(half x) { return ceilf(x); }
int __half2int_rd(half x) { return floorf(x); }
unsigned __half2uint_rn(half x) { return rintf(x); }
unsigned __half2uint_rz(half x) { return x; }
unsigned __half2uint_ru(half x) { return ceilf(x); }
unsigned __half2uint_rd(half x) { return floorf(x); }
long long __half2ll_rn(half x) { return __long_from<long long>(rintf(x)); }
long long __half2ll_rz(half x) { return __long_from<long long>(x); }
long long __half2ll_ru(half x) { return __long_from<long long>(ceilf(x)); }
long long __half2ll_rd(half x) { return __long_from<long long>(floorf(x)); }
unsigned long long __half2ull_rn(half x) { return __long_from<unsigned long long>(rintf(x)); }
unsigned long long __half2ull_rz(half x) { return __long_from<unsigned long long>(x); }
unsigned long long __half2ull_ru(half x) { return __long_from<unsigned long long>(ceilf(x)); }
unsigned long long __half2ull_rd(half x) { return __long_from<unsigned long long>(floorf(x)); }
signed char __half2char_rz(half x) { return clamp(int(x), SCHAR_MIN, SCHAR_MAX); }
unsigned char __half2uchar_rz(half x) { return clamp(int(x), 0, UCHAR_MAX); }
short __half_as_short(half x) { return __bit_cast<short>(x); }
unsigned short __half_as_ushort(half x) { return __bit_cast<unsigned short>(x); }
half __short_as_half(short x) { return __bit_cast<half>(x); }
half __ushort_as_half(unsigned short x) { return __bit_cast<half>(x); }

half2 __floats2half2_rn(float low, float high) { return {low, high}; }
half2 __float2half2_rn(float x) { return {x, x}; }
half2 __float22half2_rn(float2 v) { return {v.x, v.y}; }
half2 __halves2half2(half low, half high) { return {low, high}; }
half2 __half2half2(half x) { return {x, x}; }
float2 __half22float2(half2 v) { return {v.x, v.y}; }
half __low2half(half2 v) { return v.x; }
half __high2half(half2 v) { return v.y; }
half2 __low2half2(half2 v) { return {v.x, v.x}; }
half2 __high2half2(half2 v) { return {v.y, v.y}; }
half2 __lows2half2(half2 a, half2 b) { return {a.x, b.x}; }
half2 __highs2half2(half2 a, half2 b) { return {a.y, b.y}; }

bfloat16 __float2bfloat16(float x) { return x; }
bfloat16 __double2bfloat16(double x) { return __odd_float(x); }
float __bfloat162float(bfloat16 x) { return x; }
bfloat16 __float2bfloat16_rn(float x) { return x; }
bfloat16 __float2bfloat16_rz(float x) { return __narrowed<bfloat16>(0, x); }
bfloat16 __float2bfloat16_ru(float x) { return __narrowed<bfloat16>(1, x); }
bfloat16 __float2bfloat16_rd(float x) { return __narrowed<bfloat16>(-1, x); }
bfloat16 __short2bfloat16_rn(short x) { return x; }
bfloat16 __short2bfloat16_rz(short x) { return __narrowed<bfloat16>(0, float(x)); }
bfloat16 __short2bfloat16_ru(short x) { return __narrowed<bfloat16>(1, float(x)); }
bfloat16 __short2bfloat16_rd(short x) { return __narrowed<bfloat16>(-1, float(x)); }
bfloat16 __ushort2bfloat16_rn(unsigned short x) { return x; }
bfloat16 __ushort2bfloat16_rz(unsigned short x) { return __narrowed<bfloat16>(0, float(x)); }
bfloat16 __ushort2bfloat16_ru(unsigned short x) { return __narrowed<bfloat16>(1, float(x)); }
bfloat16 __ushort2bfloat16_rd(unsigned short x) { return __narrowed<bfloat16>(-1, float(x)); }
bfloat16 __int2bfloat16_rn(int x) { return __odd_float(x); }
bfloat16 __int2bfloat16_rz(int x) { return __narrowed<bfloat16>(0, __odd_float(x)); }
bfloat16 __int2bfloat16_ru(int x) { return __narrowed<bfloat16>(1, __odd_float(x)); }
bfloat16 __int2bfloat16_rd(int x) { return __narrowed<bfloat16>(-1, __odd_float(x)); }
bfloat16 __uint2bfloat16_rn(unsigned x) { return __odd_float(x); }
bfloat16 __uint2bfloat16_rz(unsigned x) { return __narrowed<bfloat16>(0, __odd_float(x)); }
bfloat16 __uint2bfloat16_ru(unsigned x) { return __narrowed<bfloat16>(1, __odd_float(x)); }
bfloat16 __uint2bfloat16_rd(unsigned x) { return __narrowed<bfloat16>(-1, __odd_float(x)); }
bfloat16 __ll2bfloat16_rn(long long x) { return __odd_float(__odd_double(x)); }
bfloat16 __ll2bfloat16_rz(long long x) { return __narrowed<bfloat16>(0, __odd_float(__odd_double(x))); }
bfloat16 __ll2bfloat16_ru(long long x) { return __narrowed<bfloat16>(1, __odd_float(__odd_double(x))); }
bfloat16 __ll2bfloat16_rd(long long x) { return __narrowed<bfloat16>(-1, __odd_float(__odd_double(x))); }
bfloat16 __ull2bfloat16_rn(unsigned long long x) { return __odd_float(__odd_double(x)); }
bfloat16 __ull2bfloat16_rz(unsigned long long x) { return __narrowed<bfloat16>(0, __odd_float(__odd_double(x))); }
bfloat16 __ull2bfloat16_ru(unsigned long long x) { return __narrowed<bfloat16>(1, __odd_float(__odd_double(x))); }
bfloat16 __ull2bfloat16_rd(unsigned long long x) { return __narrowed<bfloat16>(-1, __odd_float(__odd_double(x))); }
short __bfloat162short_rn(bfloat16 x) { return clamp(int(rintf(x)), SHRT_MIN, SHRT_MAX); }
short __bfloat162short_rz(bfloat16 x) { return clamp(int(x), SHRT_MIN, SHRT_MAX); }
short __bfloat162short_ru(bfloat16 x) { return clamp(int(ceilf(x)), SHRT_MIN, SHRT_MAX); }
short __bfloat162short_rd(bfloat16 x) { return clamp(int(floorf(x)), SHRT_MIN, SHRT_MAX); }
unsigned short __bfloat162ushort_rn(bfloat16 x) { return clamp(int(rintf(x)), 0, USHRT_MAX); }
unsigned short __bfloat162ushort_rz(bfloat16 x) { return clamp(int(x), 0, USHRT_MAX); }
unsigned short __bfloat162ushort_ru(bfloat16 x) { return clamp(int(ceilf(x)), 0, USHRT_MAX); }
unsigned short __bfloat162ushort_rd(bfloat16 x) { return clamp(int(floorf(x)), 0, USHRT_MAX); }
int __bfloat162int_rn(bfloat16 x) { return rintf(x); }
int __bfloat162int_rz(bfloat16 x) { return x; }
int __bfloat162int_ru(bfloat16 x) { return ceilf(x); }
int __bfloat162int_rd(bfloat16 x) { return floorf(x); }
unsigned __bfloat162uint_rn(bfloat16 x) { return rintf(x); }
unsigned __bfloat162uint_rz(bfloat16 x) { return x; }
unsigned __bfloat162uint_ru(bfloat16 x) { return ceilf(x); }
unsigned __bfloat162uint_rd(bfloat16 x) { return floorf(x); }
long long __bfloat162ll_rn(bfloat16 x) { return __long_from<long long>(rintf(x)); }
long long __bfloat162ll_rz(bfloat16 x) { return __long_from<long long>(x); }
long long __bfloat162ll_ru(bfloat16 x) { return __long_from<long long>(ceilf(x)); }
long long __bfloat162ll_rd(bfloat16 x) { return __long_from<long long>(floorf(x)); }
unsigned long long __bfloat162ull_rn(bfloat16 x) { return __long_from<unsigned long long>(rintf(x)); }
unsigned long long __bfloat162ull_rz(bfloat16 x) { return __long_from<unsigned long long>(x); }
unsigned long long __bfloat162ull_ru(bfloat16 x) { return __long_from<unsigned long long>(ceilf(x)); }
unsigned long long __bfloat162ull_rd(bfloat16 x) { return __long_from<unsigned long long>(floorf(x)); }
signed char __bfloat162char_rz(bfloat16 x) { return clamp(int(x), SCHAR_MIN, SCHAR_MAX); }
unsigned char __bfloat162uchar_rz(bfloat16 x) { return clamp(int(x), 0, UCHAR_MAX); }
short __bfloat16_as_short(bfloat16 x) { return __bit_cast<short>(x); }
unsigned short __bfloat16_as_ushort(bfloat16 x) { return __bit_cast<unsigned short>(x); }
bfloat16 __short_as_bfloat16(short x) { return __bit_cast<bfloat16>(x); }
bfloat16 __ushort_as_bfloat16(unsigned short x) { return __bit_cast<bfloat16>(x); }

bfloat162 __floats2bfloat162_rn(float low, float high) { return {low, high}; }
bfloat162 __float2bfloat162_rn(float x) { return {x, x}; }
bfloat162 __float22bfloat162_rn(float2 v) { return {v.x, v.y}; }
bfloat162 __halves2bfloat162(bfloat16 low, bfloat16 high) { return {low, high}; }
bfloat162 __bfloat162bfloat162(bfloat16 x) { return {x, x}; }
float2 __bfloat1622float2(bfloat162 v) { return {v.x, v.y}; }
bfloat16 __low2bfloat16(bfloat162 v) { return v.x; }
bfloat16 __high2bfloat16(bfloat162 v) { return v.y; }
bfloat162 __low2bfloat162(bfloat162 v) { return {v.x, v.x}; }
bfloat162 __high2bfloat162(bfloat162 v) { return {v.y, v.y}; }
bfloat162 __lows2bfloat162(bfloat162 a, bfloat162 b) { return {a.x, b.x}; }
bfloat162 __highs2bfloat162(bfloat162 a, bfloat162 b) { return {a.y, b.y}; }
