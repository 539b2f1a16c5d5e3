// What CUDA, HIP and HLSL share.

#define __has_include(header) 0

template <class To, class From> To __bit_cast(From value) { return *(To *)&value; }
