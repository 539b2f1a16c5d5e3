// HLSL's functions on the bits of numbers, and on small numbers packed into a word.

// Only integers of this many bytes pass.
template <class T> constexpr bool __is_integer(int bytes) { return sizeof(T) == bytes && (T)0.5f == 0; }
// A bool counts as the integer 0 or 1.
auto __number(auto x) { return x; }
uint __number(bool x) { return x; }
template <class T> using __Number = __Like<decltype(__number(__first((T)0))), T>;
template <class To, class T> __Like<To, T> __reinterpret(T x) {
    static_assert(sizeof(To) != 4 || sizeof(__Element<__Number<T>>) == 4, "`asfloat`, `asint` and `asuint` take 32-bit numbers.");
    static_assert(sizeof(To) != 2 || sizeof(__Element<__Number<T>>) == 2, "`asfloat16`, `asint16` and `asuint16` take 16-bit numbers.");
    return __bit_cast<__Like<To, T>>((__Number<T>)x);
}
auto asfloat(auto x) { return __reinterpret<float>(x); }
auto asint(auto x) { return __reinterpret<int>(x); }
auto asuint(auto x) { return __reinterpret<uint>(x); }
auto asfloat16(auto x) { return __reinterpret<float16_t>(x); }
auto asint16(auto x) { return __reinterpret<int16_t>(x); }
auto asuint16(auto x) { return __reinterpret<uint16_t>(x); }
template <class T> __Like<uint, T> __low_word(T x) { return x; }
template <class T> __Like<uint, T> __high_word(T x) { return x >> 32; }
template <class T> __Like<uint64_t, T> __join_words(T low, auto high) {
    return (__Like<uint64_t, T>)__low_word(high) << 32 | __low_word(low);
}
template <class T> __Like<double, T> asdouble(T low, auto high) { return __bit_cast<__Like<double, T>>(__join_words(low, high)); }
template <class T> void asuint(T x, out auto low, out auto high) {
    auto bits = __bit_cast<__Like<uint64_t, T>>((__Like<double, T>)x);
    low = __low_word(bits);
    high = __high_word(bits);
}

// Direct3D rounds this towards zero, so a result that went outwards takes one step back.
template <class T> __Like<uint, T> f32tof16(T number) {
    __Like<float, T> x = number;
    __Like<float16_t, T> nearest = x;
    return asuint16(nearest) - (abs((__Like<float, T>)nearest) > abs(x));
}
template <class T> __Like<float, T> f16tof32(T x) { return asfloat16((__Like<uint16_t, T>)__low_word(x)); }

template <class T> __Like<uint, T> countbits(T x) {
    if constexpr (__is_integer<__Element<T>>(8)) return __popc(__low_word(x)) + __popc(__high_word(x));
    else if constexpr (__is_integer<__Element<T>>(2)) return __popc(asuint16(x));
    else return __popc(x);
}
template <class T> auto reversebits(T x) {
    if constexpr (__is_integer<__Element<T>>(8)) return (T)__join_words(__brev(__high_word(x)), __brev(__low_word(x)));
    else if constexpr (__is_integer<__Element<T>>(2)) return (T)(__brev(x) >> 16);
    else if constexpr (__is_integer<__Element<T>>(4)) return (T)__brev(x);
    else return __brev(x);
}
// With no bit set, it is -1.
template <class T> __Like<uint, T> __highest_bit(T x) {
    if constexpr (sizeof(__Element<T>) == 8) return __select(__high_word(x), 63 - __clz(__high_word(x)), 31 - __clz(__low_word(x)));
    else if constexpr (sizeof(__Element<T>) == 2) return 31 - __clz(asuint16(x));
    else return 31 - __clz(x);
}
auto firstbithigh(auto x) { return __highest_bit(__select(x < 0, ~x, x)); }
auto firstbitlow(auto x) { return __highest_bit(x & -x); }
// Each pair of words is a 64-bit number, with its low word first.
uint2 AddUint64(uint2 a, uint2 b) { uint low = a.x + b.x; return uint2(low, a.y + b.y + (low < a.x)); }
uint4 AddUint64(uint4 a, uint4 b) { return uint4(AddUint64(a.xy, b.xy), AddUint64(a.zw, b.zw)); }

using int8_t4_packed = uint;
using uint8_t4_packed = uint;
uint4 unpack_u8u32(uint packed) { return packed >> uint4(0, 8, 16, 24) & 0xff; }
int4 unpack_s8s32(uint packed) { return int(packed) << int4(24, 16, 8, 0) >> 24; }
uint16_t4 unpack_u8u16(uint packed) { return unpack_u8u32(packed); }
int16_t4 unpack_s8s16(uint packed) { return unpack_s8s32(packed); }
uint pack_u8(uint4 v) { return v.x & 0xff | (v.y & 0xff) << 8 | (v.z & 0xff) << 16 | v.w << 24; }
uint pack_s8(int4 v) { return pack_u8(v); }
uint pack_clamp_u8(int4 v) { return pack_u8(clamp(v, 0, 255)); }
uint pack_clamp_s8(int4 v) { return pack_u8(clamp(v, -128, 127)); }
uint dot4add_u8packed(uint a, uint b, uint sum) { return sum + dot(unpack_u8u32(a), unpack_u8u32(b)); }
int dot4add_i8packed(uint a, uint b, int sum) { return sum + dot(unpack_s8s32(a), unpack_s8s32(b)); }
float dot2add(float16_t2 a, float16_t2 b, float sum) { return sum + dot(float2(a), float2(b)); }
int4 D3DCOLORtoUBYTE4(float4 colour) { return colour.zyxw * 255.001953f; }
// The reference is compared with the source at four offsets. Its bytes that are 0 are left out.
uint4 msad4(uint reference, uint2 source, uint4 sums) {
    int4 wanted = unpack_u8u32(reference);
    auto distance_at = [&](int bits) {
        int4 found = unpack_u8u32(__join_words(source.x, source.y) >> bits);
        return __sum(__select(wanted, abs(found - wanted), 0));
    };
    return sums + uint4(distance_at(0), distance_at(8), distance_at(16), distance_at(24));
}
