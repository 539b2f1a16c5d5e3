// HLSL's intrinsics that are made of the compiler's built-ins. Those on numbers take vectors too.

#define __HLSL_VERSION 2021

auto asfloat(auto x) { if constexpr (sizeof(x) == 4) return __bit_cast<float>(x); else return __bit_cast<vector<float, sizeof(x) / 4>>(x); }
auto asuint(auto x) { if constexpr (sizeof(x) == 4) return __bit_cast<uint>(x); else return __bit_cast<vector<uint, sizeof(x) / 4>>(x); }
auto asint(auto x) { if constexpr (sizeof(x) == 4) return __bit_cast<int>(x); else return __bit_cast<vector<int, sizeof(x) / 4>>(x); }
uint f32tof16(float x) { return __bit_cast<uint16_t>(float16_t(x)); }
uint2 f32tof16(float2 v) { return uint2(f32tof16(v.x), f32tof16(v.y)); }
uint3 f32tof16(float3 v) { return uint3(f32tof16(v.xy), f32tof16(v.z)); }
uint4 f32tof16(float4 v) { return uint4(f32tof16(v.xy), f32tof16(v.zw)); }
float f16tof32(uint x) { return __bit_cast<float16_t>(uint16_t(x)); }
float2 f16tof32(uint2 v) { return float2(f16tof32(v.x), f16tof32(v.y)); }
float3 f16tof32(uint3 v) { return float3(f16tof32(v.xy), f16tof32(v.z)); }
float4 f16tof32(uint4 v) { return float4(f16tof32(v.xy), f16tof32(v.zw)); }
auto countbits(auto x) { return asuint(__popc(x)); }
auto reversebits(auto x) { return __brev(x); }
auto firstbithigh(auto x) { return asuint(31 - __clz(x < 0 ? ~x : x)); }
auto firstbitlow(auto x) { return asuint(31 - __clz(x & -x)); }

auto mul(auto a, auto b) { return __product(a, b); }
auto transpose(auto m) { return __transpose(m); }
float determinant(float2x2 m) { return m._11 * m._22 - m._12 * m._21; }
float determinant(float3x3 m) { return dot(m[0], cross(m[1], m[2])); }
auto select(auto holds, auto then, auto otherwise) { return __select(holds, then, otherwise); }
auto and(auto a, auto b) { return __select(a, b != 0, false); }
auto or(auto a, auto b) { return __select(a, true, b != 0); }
auto faceforward(auto normal, auto ray, auto side) { return -normal * sign(dot(ray, side)); }
bool any(auto x) { return __sum(x != 0) != 0; }
bool all(auto x) { return __sum(x == 0) == 0; }
auto mad(auto a, auto b, auto c) { return a * b + c; }
auto rcp(auto x) { return __frcp_rn(x); }
auto frac(auto x) { return x - floor(x); }
// It rounds a tie to the even neighbour, unlike C's.
auto round(auto x) { return rint(x); }
auto sign(auto x) { return (x > 0) - (x < 0); }
auto step(auto edge, auto x) { return __select(x >= edge, 1.0f, 0.0f); }
auto distance(auto a, auto b) { return length(a * 1.0f - b); }
auto radians(auto x) { return x * 0.01745329252f; }
auto degrees(auto x) { return x * 57.29577951f; }
auto ldexp(auto x, auto exponent) { return x * exp2(exponent); }
auto modf(auto x, out auto whole) { whole = trunc(x); return x - trunc(x); }
void sincos(auto x, out auto sine, out auto cosine) { sine = sin(x); cosine = cos(x); }
auto refract(auto ray, auto normal, float ratio) {
    float along = dot(normal, ray), k = 1 - ratio * ratio * (1 - along * along);
    return k < 0 ? ray * 0 : ratio * ray - (ratio * along + sqrt(k)) * normal;
}
auto NonUniformResourceIndex(auto index) { return index; }

void InterlockedAdd(auto &to, auto value) { atomicAdd(&to, value); }
void InterlockedMin(auto &to, auto value) { atomicMin(&to, value); }
void InterlockedMax(auto &to, auto value) { atomicMax(&to, value); }
void InterlockedAnd(auto &to, auto value) { atomicAnd(&to, value); }
void InterlockedOr(auto &to, auto value) { atomicOr(&to, value); }
void InterlockedXor(auto &to, auto value) { atomicXor(&to, value); }
void InterlockedAdd(auto &to, auto value, out auto old) { old = atomicAdd(&to, value); }
void InterlockedMin(auto &to, auto value, out auto old) { old = atomicMin(&to, value); }
void InterlockedMax(auto &to, auto value, out auto old) { old = atomicMax(&to, value); }
void InterlockedAnd(auto &to, auto value, out auto old) { old = atomicAnd(&to, value); }
void InterlockedOr(auto &to, auto value, out auto old) { old = atomicOr(&to, value); }
void InterlockedXor(auto &to, auto value, out auto old) { old = atomicXor(&to, value); }
void InterlockedExchange(auto &to, auto value, out auto old) { old = atomicExch(&to, value); }
void InterlockedCompareExchange(auto &to, auto expected, auto value, out auto old) { old = atomicCAS(&to, expected, value); }
void InterlockedCompareStore(auto &to, auto expected, auto value) { atomicCAS(&to, expected, value); }

uint __count_lanes(uint64_t lanes) { return __popc(uint(lanes)) + __popc(uint(lanes >> 32)); }
uint64_t __lanes_before() { return (1ull << __lane_id()) - 1; }
uint WaveGetLaneCount() { return warpSize; }
uint WaveGetLaneIndex() { return __lane_id(); }
bool WaveIsFirstLane() { return (__activemask() & __lanes_before()) == 0; }
bool WaveActiveAnyTrue(bool holds) { return __any(holds); }
bool WaveActiveAllTrue(bool holds) { return __all(holds); }
uint4 WaveActiveBallot(bool holds) { uint64_t lanes = __ballot(holds); return uint4(lanes, lanes >> 32, 0, 0); }
uint WaveActiveCountBits(bool holds) { return __count_lanes(__ballot(holds)); }
uint WavePrefixCountBits(bool holds) { return __count_lanes(__ballot(holds) & __lanes_before()); }
auto WaveReadLaneAt(auto value, uint lane) { return __shfl(value, lane); }
auto WaveReadLaneFirst(auto value) { uint64_t active = __activemask(); return __shfl(value, __count_lanes(~active & (active - 1))); }
bool WaveActiveAllEqual(auto value) { return __all(all(value == WaveReadLaneFirst(value))); }
auto WaveActiveSum(auto value) { return __reduce_add(value); }
auto WaveActiveProduct(auto value) { return __reduce_mul(value); }
auto WaveActiveMin(auto value) { return __reduce_min(value); }
auto WaveActiveMax(auto value) { return __reduce_max(value); }
auto WaveActiveBitAnd(auto value) { return __reduce_and(value); }
auto WaveActiveBitOr(auto value) { return __reduce_or(value); }
auto WaveActiveBitXor(auto value) { return __reduce_xor(value); }
auto WavePrefixSum(auto value) { return __reduce_add_sync(__lanes_before(), value); }
auto WavePrefixProduct(auto value) { return __select(WaveIsFirstLane(), 1, __reduce_mul_sync(__lanes_before(), value)); }
