// CUDA's, HIP's and clang's functions on the bits of one thread's integers.

int __popcll(unsigned long long x) { return __popc(unsigned(x)) + __popc(unsigned(x >> 32)); }
int __clzll(unsigned long long x) { return x >> 32 ? __clz(unsigned(x >> 32)) : 32 + __clz(unsigned(x)); }
int __ffs(unsigned x) { return 32 - __clz(x & -x); }
int __ffsll(unsigned long long x) { return 64 - __clzll(x & -x); }
unsigned long long __brevll(unsigned long long x) { return uint64_t(__brev(unsigned(x))) << 32 | __brev(unsigned(x >> 32)); }
// Counts set bits from `base`, upwards or, with a negative offset, downwards. An offset of 0 tests `base` alone.
unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0) return mask >> base & 1 ? base : UINT_MAX;
    unsigned rest = offset > 0 ? mask >> base : __brev(mask) >> (31 - base);
    for (unsigned left = abs(offset); left > 1 && rest != 0; --left) rest &= rest - 1;
    return rest == 0 ? UINT_MAX : offset > 0 ? base + __ffs(rest) - 1 : base - __ffs(rest) + 1;
}

int __builtin_popcount(unsigned x) { return __popc(x); }
int __builtin_parity(unsigned x) { return __popc(x) & 1; }
int __builtin_clz(unsigned x) { return __clz(x); }
int __builtin_ctz(unsigned x) { return __ffs(x) - 1; }
int __builtin_ffs(int x) { return __ffs(x); }
int __builtin_popcountl(unsigned long x) { return __popcll(x); }
int __builtin_parityl(unsigned long x) { return __popcll(x) & 1; }
int __builtin_clzl(unsigned long x) { return __clzll(x); }
int __builtin_ctzl(unsigned long x) { return __ffsll(x) - 1; }
int __builtin_ffsl(long x) { return __ffsll(x); }
int __builtin_popcountll(unsigned long long x) { return __popcll(x); }
int __builtin_parityll(unsigned long long x) { return __popcll(x) & 1; }
int __builtin_clzll(unsigned long long x) { return __clzll(x); }
int __builtin_ctzll(unsigned long long x) { return __ffsll(x) - 1; }
int __builtin_ffsll(long long x) { return __ffsll(x); }
uint16_t __builtin_bswap16(uint16_t x) { return x << 8 | x >> 8; }
uint32_t __builtin_bswap32(uint32_t x) { return uint32_t(__builtin_bswap16(x)) << 16 | __builtin_bswap16(x >> 16); }
uint64_t __builtin_bswap64(uint64_t x) { return uint64_t(__builtin_bswap32(x)) << 32 | __builtin_bswap32(x >> 32); }
uint8_t __builtin_bitreverse8(uint8_t x) { return __brev(x) >> 24; }
uint16_t __builtin_bitreverse16(uint16_t x) { return __brev(x) >> 16; }
uint32_t __builtin_bitreverse32(uint32_t x) { return __brev(x); }
uint64_t __builtin_bitreverse64(uint64_t x) { return __brevll(x); }
uint32_t __builtin_rotateleft32(uint32_t x, uint32_t by) { return x << (by & 31) | x >> (-by & 31); }
uint64_t __builtin_rotateleft64(uint64_t x, uint64_t by) { return x << (by & 63) | x >> (-by & 63); }
uint32_t __builtin_rotateright32(uint32_t x, uint32_t by) { return __builtin_rotateleft32(x, -by); }
uint64_t __builtin_rotateright64(uint64_t x, uint64_t by) { return __builtin_rotateleft64(x, -by); }

int __mul24(int a, int b) { return (a << 8 >> 8) * (b << 8 >> 8); }
unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
// Read as unsigned, a negative factor is 2^64 too large.
long long __mul64hi(long long a, long long b) { return __umul64hi(a, b) - (a >> 63 & b) - (b >> 63 & a); }
// Averages whose sums cannot overflow.
int __hadd(int a, int b) { return (a & b) + ((a ^ b) >> 1); }
int __hadd(unsigned a, unsigned b) { return __hadd(int(a), int(b)); }
int __rhadd(int a, int b) { return (a | b) - ((a ^ b) >> 1); }
unsigned __uhadd(unsigned a, unsigned b) { return (a & b) + ((a ^ b) >> 1); }
unsigned __urhadd(unsigned a, unsigned b) { return (a | b) - ((a ^ b) >> 1); }
unsigned __sad(int a, int b, unsigned sum) { return sum + max(a, b) - min(a, b); }
unsigned __usad(unsigned a, unsigned b, unsigned sum) { return sum + max(a, b) - min(a, b); }
unsigned umin(unsigned a, unsigned b) { return min(a, b); }
unsigned umax(unsigned a, unsigned b) { return max(a, b); }
long long llmin(long long a, long long b) { return min(a, b); }
long long llmax(long long a, long long b) { return max(a, b); }
unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }

unsigned __funnelshift_l(unsigned low, unsigned high, unsigned by) { return (uint64_t(high) << 32 | low) << (by & 31) >> 32; }
unsigned __funnelshift_r(unsigned low, unsigned high, unsigned by) { return (uint64_t(high) << 32 | low) >> (by & 31); }
unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned by) { return (uint64_t(high) << 32 | low) << min(by, 32u) >> 32; }
unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned by) { return (uint64_t(high) << 32 | low) >> min(by, 32u); }
unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
    unsigned result = 0;
    for (int i = 0; i < 4; ++i) result |= uint8_t((uint64_t(high) << 32 | low) >> 8 * (choices >> 4 * i & 7)) << 8 * i;
    return result;
}

long long __double_as_longlong(double x) { return __bit_cast<long long>(x); }
double __longlong_as_double(long long x) { return __bit_cast<double>(x); }
int __double2hiint(double x) { return __bit_cast<int2>(x).y; }
int __double2loint(double x) { return __bit_cast<int2>(x).x; }
double __hiloint2double(int high, int low) { return __bit_cast<double>(make_int2(low, high)); }
