// Other names and widths for the built-in atomics.

// HIP's "unsafe" ones insist on the hardware's instruction, and its "safe" ones on a loop. Both give the same values.
template <class T> T unsafeAtomicAdd(T *to, auto value) { return atomicAdd(to, T(value)); }
template <class T> T unsafeAtomicMin(T *to, auto value) { return atomicMin(to, T(value)); }
template <class T> T unsafeAtomicMax(T *to, auto value) { return atomicMax(to, T(value)); }
template <class T> T safeAtomicAdd(T *to, auto value) { return atomicAdd(to, T(value)); }
template <class T> T safeAtomicMin(T *to, auto value) { return atomicMin(to, T(value)); }
template <class T> T safeAtomicMax(T *to, auto value) { return atomicMax(to, T(value)); }
void atomicAddNoRet(float *to, float value) { atomicAdd(to, value); }
// Each component is atomic by itself.
float4 atomicAdd(float4 *to, float4 by) {
    return {atomicAdd(&to->x, by.x), atomicAdd(&to->y, by.y), atomicAdd(&to->z, by.z), atomicAdd(&to->w, by.w)};
}
