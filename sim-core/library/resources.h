// HLSL's buffers. The compiler fills the fields that start with `__` from the launch.

template <class T> using ConstantBuffer = T;

template <class T> struct __Buffer {
    T *__data;
    uint __width;
    uint *__counter;
    T &operator[](uint at) const { return __data[at]; }
    T Load(uint at) const { return __data[at]; }
    void GetDimensions(out auto count) const { count = __width; }
    void GetDimensions(out auto count, out auto stride) const { count = __width; stride = sizeof(T); }
    uint IncrementCounter() const { return atomicAdd(__counter, 1); }
    uint DecrementCounter() const { return atomicSub(__counter, 1) - 1; }
    void Append(T value) const { __data[IncrementCounter()] = value; }
};
template <class T> using StructuredBuffer = __Buffer<const T>;
template <class T> using RWStructuredBuffer = __Buffer<T>;
template <class T> using AppendStructuredBuffer = __Buffer<T>;
template <class T = float4> using Buffer = __Buffer<const T>;
template <class T = float4> using RWBuffer = __Buffer<T>;

// A bool is any word that is not zero, so it is moved as a number.
template <class T> T __as_stored(T value) { return value; }
uint __as_stored(bool value) { return value; }
uint2 __as_stored(bool2 value) { return value; }
uint3 __as_stored(bool3 value) { return value; }
uint4 __as_stored(bool4 value) { return value; }
// Whether a value is moved 16 bits at a time. A struct may hold nothing wider, so for one it depends on the address.
template <class T> __Element<T> __narrowest(T value, int) { return __first(value); }
template <class T> uint16_t __narrowest(T value, float) { return 0; }
template <class T> bool __splits_words(uint byte) {
    static_assert(sizeof(T) % 2 == 0, "A raw buffer cannot hold a struct of this size.");
    return sizeof(T) % 4 != 0 || sizeof(__narrowest((T)0, 0)) < 4 && byte % 4 != 0;
}

// An address need only be a multiple of 4, or of 2 for 16-bit numbers, so a wide access is made piece by piece.
template <class Word, class HalfWord> struct __Bytes {
    Word *__data;
    uint __width;
    Word *word(uint byte) const { return &__data[byte / 4]; }
    template <class T = uint> T Load(uint byte) const {
        decltype(__as_stored((T)0)) value;
        if (__splits_words<decltype(value)>(byte))
            for (uint i = 0; i < sizeof(value) / 2; ++i) ((uint16_t *)&value)[i] = ((HalfWord *)__data)[byte / 2 + i];
        else for (uint i = 0; i < sizeof(value) / 4; ++i) ((uint *)&value)[i] = __data[byte / 4 + i];
        return value;
    }
    template <class T> void Store(uint byte, T given) const {
        auto value = __as_stored(given);
        if (__splits_words<decltype(value)>(byte))
            for (uint i = 0; i < sizeof(value) / 2; ++i) ((HalfWord *)__data)[byte / 2 + i] = ((uint16_t *)&value)[i];
        else for (uint i = 0; i < sizeof(value) / 4; ++i) __data[byte / 4 + i] = ((uint *)&value)[i];
    }
    uint2 Load2(uint byte) const { return Load<uint2>(byte); }
    uint3 Load3(uint byte) const { return Load<uint3>(byte); }
    uint4 Load4(uint byte) const { return Load<uint4>(byte); }
    void Store2(uint byte, uint2 value) const { Store(byte, value); }
    void Store3(uint byte, uint3 value) const { Store(byte, value); }
    void Store4(uint byte, uint4 value) const { Store(byte, value); }
    void GetDimensions(out auto bytes) const { bytes = 4 * __width; }

    // The value says whether a comparison is signed, and the function's name says how wide it is.
    template <class Signed, class Unsigned, class T> auto compared(uint byte, T value) const {
        static_assert((T)0.5f == 0, "`InterlockedMin` and `InterlockedMax` take an integer.");
        if constexpr ((T)-1 < 0) return (Signed *)writable(byte); else return (Unsigned *)writable(byte);
    }
    uint *writable(uint byte) const { return word(byte); }
    uint64_t *wide(uint byte) const { return (uint64_t *)writable(byte); }
    void InterlockedAdd(uint byte, uint value, out uint old = 0) const { old = atomicAdd(word(byte), value); }
    void InterlockedAnd(uint byte, uint value, out uint old = 0) const { old = atomicAnd(word(byte), value); }
    void InterlockedOr(uint byte, uint value, out uint old = 0) const { old = atomicOr(word(byte), value); }
    void InterlockedXor(uint byte, uint value, out uint old = 0) const { old = atomicXor(word(byte), value); }
    void InterlockedExchange(uint byte, uint value, out uint old) const { old = atomicExch(word(byte), value); }
    void InterlockedMin(uint byte, auto value, out uint old = 0) const {
        old = atomicMin(compared<int, uint>(byte, value), value);
    }
    void InterlockedMax(uint byte, auto value, out uint old = 0) const {
        old = atomicMax(compared<int, uint>(byte, value), value);
    }
    void InterlockedCompareStore(uint byte, uint expected, uint value) const { atomicCAS(word(byte), expected, value); }
    void InterlockedCompareExchange(uint byte, uint expected, uint value, out uint old) const {
        old = atomicCAS(word(byte), expected, value);
    }
    void InterlockedAdd64(uint byte, uint64_t value, out uint64_t old = 0) const { old = atomicAdd(wide(byte), value); }
    void InterlockedAnd64(uint byte, uint64_t value, out uint64_t old = 0) const { old = atomicAnd(wide(byte), value); }
    void InterlockedOr64(uint byte, uint64_t value, out uint64_t old = 0) const { old = atomicOr(wide(byte), value); }
    void InterlockedXor64(uint byte, uint64_t value, out uint64_t old = 0) const { old = atomicXor(wide(byte), value); }
    void InterlockedExchange64(uint byte, uint64_t value, out uint64_t old) const { old = atomicExch(wide(byte), value); }
    void InterlockedMin64(uint byte, auto value, out uint64_t old = 0) const {
        old = atomicMin(compared<int64_t, uint64_t>(byte, value), value);
    }
    void InterlockedMax64(uint byte, auto value, out uint64_t old = 0) const {
        old = atomicMax(compared<int64_t, uint64_t>(byte, value), value);
    }
    void InterlockedCompareStore64(uint byte, uint64_t expected, uint64_t value) const { atomicCAS(wide(byte), expected, value); }
    void InterlockedCompareExchange64(uint byte, uint64_t expected, uint64_t value, out uint64_t old) const {
        old = atomicCAS(wide(byte), expected, value);
    }
    void InterlockedExchangeFloat(uint byte, float value, out float old) const { old = asfloat(atomicExch(word(byte), asuint(value))); }
    void InterlockedCompareStoreFloatBitwise(uint byte, float expected, float value) const {
        atomicCAS(word(byte), asuint(expected), asuint(value));
    }
    void InterlockedCompareExchangeFloatBitwise(uint byte, float expected, float value, out float old) const {
        old = asfloat(atomicCAS(word(byte), asuint(expected), asuint(value)));
    }
};
using ByteAddressBuffer = __Bytes<const uint, const uint16_t>;
using RWByteAddressBuffer = __Bytes<uint, uint16_t>;
