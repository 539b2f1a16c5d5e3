// HLSL's atomics on variables. The destination's type gives the width and the sign.

template <class T> T *__integer_at(T &to) {
    static_assert((T)0.5f == 0, "This `Interlocked` function takes an integer. A float can only be exchanged, or compared bitwise.");
    return &to;
}
void InterlockedAdd(auto &to, auto value) { atomicAdd(__integer_at(to), value); }
void InterlockedMin(auto &to, auto value) { atomicMin(__integer_at(to), value); }
void InterlockedMax(auto &to, auto value) { atomicMax(__integer_at(to), value); }
void InterlockedAnd(auto &to, auto value) { atomicAnd(__integer_at(to), value); }
void InterlockedOr(auto &to, auto value) { atomicOr(__integer_at(to), value); }
void InterlockedXor(auto &to, auto value) { atomicXor(__integer_at(to), value); }
void InterlockedAdd(auto &to, auto value, out auto old) { old = atomicAdd(__integer_at(to), value); }
void InterlockedMin(auto &to, auto value, out auto old) { old = atomicMin(__integer_at(to), value); }
void InterlockedMax(auto &to, auto value, out auto old) { old = atomicMax(__integer_at(to), value); }
void InterlockedAnd(auto &to, auto value, out auto old) { old = atomicAnd(__integer_at(to), value); }
void InterlockedOr(auto &to, auto value, out auto old) { old = atomicOr(__integer_at(to), value); }
void InterlockedXor(auto &to, auto value, out auto old) { old = atomicXor(__integer_at(to), value); }
void InterlockedExchange(auto &to, auto value, out auto old) { old = atomicExch(&to, value); }
void InterlockedCompareStore(auto &to, auto expected, auto value) { atomicCAS(__integer_at(to), expected, value); }
void InterlockedCompareExchange(auto &to, auto expected, auto value, out auto old) { old = atomicCAS(__integer_at(to), expected, value); }
void InterlockedCompareStoreFloatBitwise(float &to, float expected, float value) {
    atomicCAS((uint *)&to, asuint(expected), asuint(value));
}
void InterlockedCompareExchangeFloatBitwise(float &to, float expected, float value, out float old) {
    old = asfloat(atomicCAS((uint *)&to, asuint(expected), asuint(value)));
}
