// Types that are distinct though they have the same size.

//== three char types in overloads => 1 2 3
__device__ int f(char) { return 1; } __device__ int f(signed char) { return 2; } __device__ int f(unsigned char) { return 3; }
__global__ void test(double *o) { o[0] = f('a'); o[1] = f((signed char)1); o[2] = f((unsigned char)1); }

//== long and long long in overloads => 1 2 2 1 1
__device__ int f(long) { return 1; } __device__ int f(long long) { return 2; }
__global__ void test(double *o) {
  o[0] = f(1L); o[1] = f(1LL); o[2] = f(1L + 1LL); o[3] = f(4294967296); o[4] = f(1u + 1L);
}

//== sizeof gives unsigned long => 1 2 2 1
__device__ int f(unsigned long) { return 1; } __device__ int f(unsigned long long) { return 2; }
__global__ void test(double *o) {
  o[0] = f(sizeof(int)); o[1] = f(1ull); o[2] = f(1ul + 1ll); o[3] = f(alignof(int));
}

//== a signed char promotes to int rather than converting to char => 2 1 2 2
__device__ int f(char) { return 1; } __device__ int f(int) { return 2; }
__global__ void test(double *o) {
  signed char c = 1; o[0] = f(c); o[1] = f('a'); o[2] = f('a' + 0); o[3] = f(true);
}

//== wide characters in overloads => 1 2 3 4
__device__ int f(wchar_t) { return 1; } __device__ int f(int) { return 2; } __device__ int f(char16_t) { return 3; } __device__ int f(unsigned short) { return 4; }
__global__ void test(double *o) { o[0] = f(L'a'); o[1] = f(1); o[2] = f(u'a'); o[3] = f((unsigned short)1); }

//== a specialisation for long is not for long long => 1 0 1 1 0
template <class T> constexpr int id = 0;
template <> constexpr int id<long> = 1;
__global__ void test(double *o) {
  o[0] = id<long>; o[1] = id<long long>; o[2] = id<long int>; o[3] = id<signed long>; o[4] = id<const long>;
}

//== a specialisation for char is not for signed char => 1 0 0
#include <cstdint>
template <class T> __device__ int id() { return 0; }
template <> __device__ int id<char>() { return 1; }
__global__ void test(double *o) { o[0] = id<char>(); o[1] = id<signed char>(); o[2] = id<int8_t>(); }

//== fixed-width names are aliases => 1 0 1 0 1
#include <type_traits>
#include <cstdint>
#include <cstddef>
__global__ void test(double *o) {
  o[0] = std::is_same_v<int8_t, signed char>; o[1] = std::is_same_v<int8_t, char>; o[2] = std::is_same_v<int64_t, long>;
  o[3] = std::is_same_v<int64_t, long long>; o[4] = std::is_same_v<uint64_t, size_t>;
}

//== character types are not integers of the same size => 0 0 0 0
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_same_v<wchar_t, int>; o[1] = std::is_same_v<char16_t, unsigned short>; o[2] = std::is_same_v<char32_t, unsigned>;
  o[3] = std::is_same_v<bool, unsigned char>;
}

//== specifiers come in any order => 1 65535 255 -1
__global__ void test(double *o) {
  long unsigned long a = -1; int short unsigned b = -1; char unsigned c = -1; signed d = -1; o[0] = a > 0; o[1] = b;
  o[2] = c; o[3] = d;
}

//== const and volatile make different types => 0 0 0 1
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_same_v<int, const int>; o[1] = std::is_same_v<int, volatile int>; o[2] = std::is_same_v<const int *, int *const>;
  o[3] = std::is_same_v<const int, int const>;
}

//== references make different types => 0 0 0
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_same_v<int, int &>; o[1] = std::is_same_v<int &, int &&>; o[2] = std::is_same_v<int &, const int &>;
}

//== arrays and pointers make different types => 0 0 0 0 0
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_same_v<int[2], int[3]>; o[1] = std::is_same_v<int[2], int *>; o[2] = std::is_same_v<int[2][3], int[3][2]>;
  o[3] = std::is_same_v<int *, int **>; o[4] = std::is_same_v<void *, char *>;
}

//== const on a pointer alias is on the pointer => 1 0
#include <type_traits>
using P = int *;
__global__ void test(double *o) { o[0] = std::is_same_v<const P, int *const>; o[1] = std::is_same_v<const P, const int *>; }

//== long double is not double => 0 1 2
#include <type_traits>
__device__ int f(float) { return 1; } __device__ int f(double) { return 2; }
__global__ void test(double *o) { o[0] = std::is_same_v<double, long double>; o[1] = f(1.0f); o[2] = f(1.0f * 1.0); }

//== each instance has its own static variable => 1 1 1 2
template <class T> __device__ int count() { static int n = 0; return ++n; }
__global__ void test(double *o) {
  count<long>(); count<char>(); count<int>(); o[0] = count<long long>(); o[1] = count<signed char>();
  o[2] = count<const int>(); o[3] = count<int>();
}

//== structs of the same shape or name are distinct => 1 2 0
#include <type_traits>
namespace a { struct S { int v; }; } namespace b { struct S { int v; }; }
__device__ int f(a::S) { return 1; } __device__ int f(b::S) { return 2; }
__global__ void test(double *o) { o[0] = f(a::S{}); o[1] = f(b::S{}); o[2] = std::is_same_v<a::S, b::S>; }

//== local structs of the same name are distinct => 1 8
template <class T> __device__ int size() { return sizeof(T); }
__global__ void test(double *o) {
  { struct S { char c; }; o[0] = size<S>(); }
  { struct S { double d; }; o[1] = size<S>(); }
}

//== nullptr has a type of its own => 1 2 0
#include <type_traits>
__device__ int f(int) { return 1; } __device__ int f(int *) { return 2; }
__global__ void test(double *o) { o[0] = f(0); o[1] = f(nullptr); o[2] = std::is_same_v<decltype(nullptr), void *>; }

//== a pointer difference is a long => 2
__device__ int f(int) { return 1; } __device__ int f(long) { return 2; } __device__ int f(long long) { return 3; }
__global__ void test(double *o) { o[0] = f(o - o); }

//== comparisons give bool => 1 1 1 2 1 2
__device__ int f(bool) { return 1; } __device__ int f(int) { return 2; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = f(z < 1); o[1] = f(!z); o[2] = f(z && 1); o[3] = f(true & true); o[4] = f(z ? true : false);
  o[5] = f(z ? true : 0);
}

//== pointers to volatile have their own overload => 1 2
__device__ int f(int *) { return 1; } __device__ int f(volatile int *) { return 2; }
__global__ void test(double *o) { int a = 0; volatile int b = 0; o[0] = f(&a); o[1] = f(&b); }

//== long and long long conflict in deduction => error
template <class T> __device__ T add(T a, T b) { return a + b; }
__global__ void test(double *o) { o[0] = add(1L, 2LL); }

//== a char beside an unsigned char in overloads => 2 2 1
__device__ int f(unsigned char) { return 1; } __device__ int f(int) { return 2; } __device__ int g(signed char) { return 1; } __device__ int g(int) { return 2; }
__global__ void test(double *o) { o[0] = f('a'); o[1] = g('a'); o[2] = g((signed char)1); }

//== a template takes long long where a function takes long => 1 2 1 2
__device__ int f(long) { return 1; } template <class T> __device__ int f(T) { return 2; }
__global__ void test(double *o) { o[0] = f(1L); o[1] = f(1LL); o[2] = f(o - o); o[3] = f(1L + 1LL); }

//== a class specialised for both long and long long => 1 2
template <class T> struct S; template <> struct S<long> { enum { v = 1 }; }; template <> struct S<long long> { enum { v = 2 }; };
__global__ void test(double *o) { o[0] = S<long>::v; o[1] = S<long long>::v; }

//== a specialisation for volatile => 0 1 0
template <class T> constexpr int k = 0; template <class T> constexpr int k<volatile T> = 1;
__global__ void test(double *o) { o[0] = k<int>; o[1] = k<volatile int>; o[2] = k<const int>; }
