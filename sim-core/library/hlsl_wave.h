// HLSL's operations across the active lanes of a wave. A result has the type of the value that it is made from.

uint __count_lanes(uint64_t lanes) { return __popc(uint(lanes)) + __popc(uint(lanes >> 32)); }
uint64_t __lanes_before() { return (1ull << __lane_id()) - 1; }
uint64_t __lanes_before(uint4 among) { return __join_words(among.x, among.y) & __lanes_before(); }
uint4 __lane_words(uint64_t lanes) { return uint4(lanes, lanes >> 32, 0, 0); }
uint WaveGetLaneCount() { return warpSize; }
uint WaveGetLaneIndex() { return __lane_id(); }
bool WaveIsFirstLane() { return (__activemask() & __lanes_before()) == 0; }
bool IsHelperLane() { return false; }

bool WaveActiveAnyTrue(bool holds) { return __any(holds); }
bool WaveActiveAllTrue(bool holds) { return __all(holds); }
uint4 WaveActiveBallot(bool holds) { return __lane_words(__ballot(holds)); }
uint WaveActiveCountBits(bool holds) { return __count_lanes(__ballot(holds)); }
auto WaveReadLaneAt(auto value, uint lane) { return __shfl(value, lane); }
auto WaveReadLaneFirst(auto value) { uint64_t active = __activemask(); return __shfl(value, __count_lanes(~active & (active - 1))); }
// There is an answer for each component.
template <class T> __Like<bool, T> WaveActiveAllEqual(T value) {
    auto is_same = value == WaveReadLaneFirst(value);
    if constexpr (sizeof(T) == sizeof(__Element<T>)) return __all(all(is_same));
    else return __reduce_and((__Like<uint, T>)is_same);
}
// Lanes match if every component does.
template <class T> uint4 WaveMatch(T value) {
    uint64_t lanes = ~0ull;
    for (uint i = 0; i < sizeof(T) / sizeof(__Element<T>); ++i) lanes &= __match_any(((__Element<T> *)&value)[i]);
    return __lane_words(lanes);
}

template <class T> __Number<T> WaveActiveSum(T value) { return __reduce_add(value); }
template <class T> __Number<T> WaveActiveProduct(T value) { return __reduce_mul(value); }
template <class T> __Number<T> WaveActiveMin(T value) { return __reduce_min(value); }
template <class T> __Number<T> WaveActiveMax(T value) { return __reduce_max(value); }
template <class T> __Number<T> WaveActiveBitAnd(T value) { return __reduce_and(value); }
template <class T> __Number<T> WaveActiveBitOr(T value) { return __reduce_or(value); }
template <class T> __Number<T> WaveActiveBitXor(T value) { return __reduce_xor(value); }

// A built-in reduction over no lanes gives 0, which does not suit a product or an AND.
template <class T> __Number<T> __product_over(uint64_t lanes, T value) {
    return __select((__activemask() & lanes) == 0, 1, __reduce_mul_sync(lanes, value));
}
uint WavePrefixCountBits(bool holds) { return __count_lanes(__ballot(holds) & __lanes_before()); }
template <class T> __Number<T> WavePrefixSum(T value) { return __reduce_add_sync(__lanes_before(), value); }
auto WavePrefixProduct(auto value) { return __product_over(__lanes_before(), value); }
uint WaveMultiPrefixCountBits(bool holds, uint4 among) { return __count_lanes(__ballot(holds) & __lanes_before(among)); }
auto WaveMultiPrefixProduct(auto value, uint4 among) { return __product_over(__lanes_before(among), value); }
template <class T> __Number<T> WaveMultiPrefixSum(T value, uint4 among) { return __reduce_add_sync(__lanes_before(among), value); }
template <class T> __Number<T> WaveMultiPrefixBitOr(T value, uint4 among) { return __reduce_or_sync(__lanes_before(among), value); }
template <class T> __Number<T> WaveMultiPrefixBitXor(T value, uint4 among) { return __reduce_xor_sync(__lanes_before(among), value); }
template <class T> __Number<T> WaveMultiPrefixBitAnd(T value, uint4 among) { return ~__reduce_or_sync(__lanes_before(among), ~value); }
