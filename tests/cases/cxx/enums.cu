// Enums.

//== a fixed underlying type sets the size => 1 2 8 4 2
enum A : char { a }; enum class B : short { b }; enum C : long long { c }; enum class D { d };
__global__ void test(double *o) {
  o[0] = sizeof(A); o[1] = sizeof(B::b); o[2] = sizeof(c); o[3] = sizeof(D); o[4] = alignof(B);
}

//== an enum with a large value is unsigned => 4294967295 2147483648 4 0
enum E { LOW = 1, TOP = 0x80000000 };
__global__ void test(double *o) { o[0] = LOW - 2; o[1] = TOP; o[2] = sizeof(E); o[3] = -1 < LOW; }

//== an enum widens to hold its values => 8 1099511627777 8
enum E { SMALL = 1, BIG = 1LL << 40, NEXT };
__global__ void test(double *o) { o[0] = sizeof(SMALL); o[1] = NEXT; o[2] = sizeof(E); }

//== an enum with negative and large values has 64 bits => 8 0 4294967296
enum E { NEG = -1, TOP = 0xFFFFFFFF };
__global__ void test(double *o) { o[0] = sizeof(E); o[1] = NEG == TOP; o[2] = TOP + 1; }

//== a variable of a small enum promotes to int => -1 -2 4
enum E { A = 1u, B = 2ul };
__global__ void test(double *o) {
  int z = threadIdx.x;
  E e = E(z + 1); o[0] = e - 2; o[1] = -B; o[2] = sizeof(B + 0);
}

//== a fixed unsigned enum stays unsigned => 4294967295 -1 -2
enum U : unsigned { A = 1 }; enum C : unsigned char { B = 1 };
__global__ void test(double *o) { o[0] = A - 2; o[1] = B - 2; o[2] = ~B; }

//== an enumerator has its initialiser's type inside the braces => 1 4 1
enum E { A = 'a', B = sizeof(A), C = 1u, D = C - 2 > 0 };
__global__ void test(double *o) { o[0] = B; o[1] = sizeof(A); o[2] = D; }

//== counting goes on from the last value => -1 0 11 12
enum { A = -2, B, C, D = A * -5, E, F = E, G };
__global__ void test(double *o) { o[0] = B; o[1] = C; o[2] = E; o[3] = G; }

//== an overload on an enum beats int => 1 2 2 2 2 1
enum E { A };
__device__ int f(E) { return 1; } __device__ int f(int) { return 2; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = f(A); o[1] = f(0); o[2] = f(A + 0); o[3] = f(+A); o[4] = f(A | A); o[5] = f(z ? A : A);
}

//== each enum is its own type => 1 0 0
enum class A { x }; enum class B { x };
template <class T> struct Id { static constexpr int v = 0; };
template <> struct Id<A> { static constexpr int v = 1; };
__global__ void test(double *o) { o[0] = Id<A>::v; o[1] = Id<B>::v; o[2] = Id<int>::v; }

//== an enum promotes to its fixed type first => 1
enum E : short { A };
__device__ int f(short) { return 1; } __device__ int f(int) { return 2; }
__global__ void test(double *o) { o[0] = f(A); }

//== an operator overloaded for an enum is called => 12 3 3
enum E { A = 1, B = 2 };
__device__ int operator+(E a, E b) { return (int)a * 10 + (int)b; }
__global__ void test(double *o) { o[0] = A + B; o[1] = A + 2; o[2] = 1 + 2; }

//== an increment overloaded for an enum wraps as written => 0
enum class Dir { N, E, S, W };
__device__ Dir &operator++(Dir &d) { return d = Dir(((int)d + 1) % 4); }
__global__ void test(double *o) { Dir d = Dir::W; ++d; o[0] = (int)d; }

//== a comparison overloaded for a scoped enum is called => 0 1
enum class P { Low, High };
__device__ bool operator<(P a, P b) { return (int)a > (int)b; }
__global__ void test(double *o) { o[0] = P::Low < P::High; o[1] = P::Low <= P::High; }

//== scoped enumerators do not leak => 7 2 5
constexpr int A = 7; enum class E { A = 1, B = A + 1 }; enum class F { A = 5 };
__global__ void test(double *o) { o[0] = A; o[1] = (int)E::B; o[2] = (int)F::A; }

//== a cast to a fixed enum wraps => 1 -56 7
enum class E : unsigned char {}; enum class S : signed char {};
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = (int)E(z + 257); o[1] = (int)static_cast<S>(z + 200); o[2] = (int)E{7};
}

//== an enum in a struct takes its own size => 4 5
enum class E : unsigned char { A }; struct S { E a, b; short c; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = sizeof(E[5]); }

//== traits know an enum => 1 0 0 0
#include <type_traits>
enum E { A }; enum class S : short { B };
__global__ void test(double *o) {
  o[0] = std::is_enum<E>::value; o[1] = std::is_integral<E>::value; o[2] = std::is_same_v<S, short>;
  o[3] = std::is_arithmetic<S>::value;
}

//== the underlying type of an enum => 2 1
#include <type_traits>
enum class S : unsigned short { B }; enum class T { C };
__global__ void test(double *o) {
  o[0] = sizeof(std::underlying_type_t<S>); o[1] = std::is_same_v<std::underlying_type_t<T>, int>;
}

//== an enum in a template depends on its arguments => 120 -1
template <int N> struct F { enum { v = N * F<N - 1>::v }; };
template <> struct F<0> { enum { v = 1 }; };
__global__ void test(double *o) { o[0] = F<5>::v; o[1] = F<3>::v - 7; }

//== deduction keeps an enum's type => 1 2
enum E { A };
template <class T> __device__ int f(T, T) { return 1; }
template <class T, class U> __device__ int f(T, U) { return 2; }
__global__ void test(double *o) { auto a = A; o[0] = f(a, A); o[1] = f(a, 0); }

//== an opaque declaration fixes the size => 6 -3
enum class E : short; struct S { E e[3]; }; enum class E : short { A = -3 };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = (int)E::A; }

//== a scoped enum does not convert to int => error
enum class E { A = 3 };
__global__ void test(double *o) { int v = E::A; o[0] = v; }

//== an int does not convert to an enum => error
enum E { A, B };
__global__ void test(double *o) { E e = 1; o[0] = e; }

//== two scoped enums do not compare => error
enum class E { A }; enum class F { A };
__global__ void test(double *o) { o[0] = E::A == F::A; }

//== an enumerator outside its fixed type => error
enum E : unsigned char { A = 255, B };
__global__ void test(double *o) { o[0] = B; }

//== a flag operator overloaded for an enum is called => 2 1
enum class F : unsigned { A = 1, B = 2, All = 3 };
__device__ F operator~(F f) { return F(~(unsigned)f & 3); } __device__ bool operator&(F a, F b) { return (unsigned)a & (unsigned)b; }
__global__ void test(double *o) { o[0] = (unsigned)~F::A; o[1] = (int)(F::All & F::B); }

//== a compound assignment overloaded for an enum is called => 1
enum E { A, B, C };
__device__ E &operator+=(E &e, int k) { return e = E((e + k) % 3); }
__global__ void test(double *o) { E e = C; e += 2; o[0] = e; }

//== an enumerator takes its enum's fixed type => 1099511627776 1 1 4
enum E : long long { A = 1 }; enum U : unsigned char { B = 1 }; enum T : bool { NO, YES };
__global__ void test(double *o) { o[0] = A << 40; o[1] = sizeof(B); o[2] = sizeof(YES); o[3] = sizeof(+B); }

//== an enumerator after the largest int widens the enum => 2147483648 1 4
enum E { A = 0x7FFFFFFF, B };
__global__ void test(double *o) { o[0] = B; o[1] = B > 0; o[2] = sizeof(E); }

//== an enumerator from sizeof promotes to int => 6 -2
enum { WORDS = sizeof(double) / sizeof(short) };
__global__ void test(double *o) {
  int z = threadIdx.x;
  int laps = 0; for (int i = z - 2; i < WORDS; i++) laps++; o[0] = laps; o[1] = -9 / WORDS;
}

//== overloads on two enums => 1 2
enum class A { x }; enum class B { x };
__device__ int f(A) { return 1; } __device__ int f(B) { return 2; }
__global__ void test(double *o) { o[0] = f(A::x); o[1] = f(B::x); }
