// The parts of C's stdlib.h and string.h that kernels use.

#define NULL nullptr

long labs(long x) { return abs(x); }
long long llabs(long long x) { return abs(x); }

template <class Word> void __copy(void *to, const void *from, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(Word); ++i) ((Word *)to)[i] = ((const Word *)from)[i];
    for (size_t i = bytes - bytes % sizeof(Word); i < bytes; ++i) ((char *)to)[i] = ((const char *)from)[i];
}
// It moves the widest word that both pointers are aligned for.
template <class T, class U> void *memcpy(T *to, const U *from, size_t bytes) {
    constexpr size_t width = min(alignof(T), alignof(U));
    if constexpr (width >= 16) __copy<uint4>(to, from, bytes);
    else if constexpr (width >= 4) __copy<unsigned>(to, from, bytes);
    else if constexpr (width == 2) __copy<unsigned short>(to, from, bytes);
    else __copy<unsigned char>(to, from, bytes);
    return to;
}
void *memset(void *to, int byte, size_t bytes) {
    for (size_t i = 0; i < bytes; ++i) ((char *)to)[i] = byte;
    return to;
}
void *__builtin_memcpy(auto *to, const auto *from, size_t bytes) { return memcpy(to, from, bytes); }
void *__builtin_memset(void *to, int byte, size_t bytes) { return memset(to, byte, bytes); }
