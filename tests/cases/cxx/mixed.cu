// Rules that meet: enums, references, copies and conversions.

//== an enum promotes by its underlying type => 4294967295 -1 4 1 4294967294 -1
enum E : unsigned { A = 1 }; enum F { B = 1 }; enum G : char { C = -1 };
__global__ void test(double *o) { o[0] = A - 2; o[1] = B - 2; o[2] = sizeof(C + 0); o[3] = sizeof(C); o[4] = ~A; o[5] = -B; }

//== an enumerator has its own type until the enum ends => 1 8 4
enum E { A = 'a', B = sizeof(A), C = 1ll, D = sizeof(C) };
__global__ void test(double *o) { o[0] = B; o[1] = D; o[2] = sizeof(E); }

//== an operator on enums beats the built-in one => 21 42 2
enum class F { A = 1, B = 2 }; __device__ constexpr F operator|(F a, F b) { return F(int(a) + 10 * int(b)); }
enum P { X = 1, Y = 2 }; __device__ int operator+(P, P) { return 42; }
__global__ void test(double *o) { o[0] = int(F::A | F::B); o[1] = X + Y; o[2] = X + 1; }

//== each integer type chooses its own overload => 2 1 4 5 4 4 6 1
#include <cstdint>
__device__ int f(char) { return 1; } __device__ int f(signed char) { return 2; } __device__ int f(unsigned char) { return 3; } __device__ int f(long) { return 4; } __device__ int f(long long) { return 5; } __device__ int f(int) { return 6; }
__global__ void test(double *o) {
  o[0] = f(int8_t(1)); o[1] = f('a'); o[2] = f(int64_t(1)); o[3] = f(1l + 1ll); o[4] = f(o + 1 - o); o[5] = f(3000000000); o[6] = f(+'a'); o[7] = f(true ? 'a' : 'b');
}

//== a reference survives two forwards => 24 1
#include <utility>
template <class T> __device__ void inc(T &&x) { x++; }
template <class T> __device__ void via(T &&x) { inc(std::forward<T>(x)); }
template <class T> __device__ decltype(auto) id(T &&x) { return std::forward<T>(x); }
__global__ void test(double *o) { int a = 1; via(a); id(a) += 10; via(id(o[1])); auto &&r = id(a); r *= 2; o[0] = a; }

//== a trailing decltype returns a reference => 5 3
template <class C> __device__ auto at(C &c, int i) -> decltype(c[i]) { return c[i]; }
__global__ void test(double *o) { int a[2] = {}; at(a, 1) = 5; at(o, 1) = 3; o[0] = a[1]; }

//== references collapse through aliases => 2 3 4
typedef int &R; using RR = R &&;
template <class T> struct Box { T v; };
__global__ void test(double *o) {
  int a = 1; RR r = a; r = 2; o[0] = a; Box<int &> b{a}; b.v = 3; o[1] = a; const R c = a; c = 4; o[2] = a;
}

//== a template argument may be a reference => 9 1
template <class T> __device__ void set(T x) { x = 9; }
__global__ void test(double *o) { int a = 1, b = 1; set<int &>(a); set(b); o[0] = a; o[1] = b; }

//== a lambda returns a reference only if it says so => 5 5
__global__ void test(double *o) {
  int a = 1; auto f = [&]() -> int & { return a; }; f() = 4; auto g = [&]() -> decltype(auto) { return (a); }; g() += 1; auto h = [&] { return a; }; o[0] = a; o[1] = h();
}

//== a mutable lambda is copied with its state => 2 3
template <class F> __device__ int v(F f) { return f(); } template <class F> __device__ int r(F &f) { return f(); }
__global__ void test(double *o) {
  auto c = [n = 0]() mutable { return ++n; }; v(c); r(c); auto d = c; d(); o[0] = c(); o[1] = d();
}

//== a capture keeps the value that it saw => 1 2
__global__ void test(double *o) {
  int x = 1; auto f = [=] { return x; }; x = 5; o[0] = f(); int a[2] = {1, 2}; auto g = [a] { return a[1]; }; a[1] = 7; o[1] = g();
}

//== *this is copied, and this is not => 19
struct S { int v; __device__ int f() { auto a = [*this] { return v; }; auto b = [=] { return v; }; v = 9; return a() * 10 + b(); } };
__global__ void test(double *o) { o[0] = S{1}.f(); }

//== a base's copy functions run => 1 10 1 1 1
struct B { int v = 0; B() = default; __device__ B(const B &b) : v(b.v + 1) {} __device__ B &operator=(const B &b) { v = b.v + 10; return *this; } }; struct D : B { int w = 3; };
__device__ int by(D d) { return d.v; }
__global__ void test(double *o) {
  D a; D b = a; o[0] = b.v; b = a; o[1] = b.v; o[2] = by(a); B s = a; o[3] = s.v; D r[1]; for (D e : r) o[4] = e.v;
}

//== a structured binding copies the whole => 1 1
struct I { int v; __device__ I(int v) : v(v) {} __device__ I(const I &o) : v(o.v + 1) {} }; struct P { I a; int b; };
__global__ void test(double *o) { P p{0, 1}; auto [x, y] = p; y = 5; o[0] = x.v; o[1] = p.b; }

//== an explicit bool serves only conditions and casts => 2 1 1 0 0 8
struct S { int v; __device__ explicit operator bool() const { return v; } __device__ operator int() const { return 7; } };
__global__ void test(double *o) {
  S s{0}; o[0] = s ? 1 : 2; o[1] = !s; bool b = s; o[2] = b; o[3] = s && true; o[4] = (bool)s; o[5] = s + 1;
}

//== an explicit constructor is left out of copy-initialisation => 2 1 2 2 1
struct A { int v; __device__ explicit A(int) : v(1) {} __device__ A(double) : v(2) {} };
__device__ int f(A a) { return a.v; } __device__ A g() { return 1; }
__global__ void test(double *o) {
  A a = 1; A b(1); o[0] = a.v; o[1] = b.v; o[2] = f(1); o[3] = g().v; o[4] = static_cast<A>(1).v;
}

//== a compound assignment converts back => 44 3 1 -1 4294967295
__global__ void test(double *o) {
  int z = threadIdx.x; unsigned char c = 200 + z; c += 100; o[0] = c; int i = 7 + z; i *= 0.5; o[1] = i; bool b = z; b += 2; o[2] = b; short s = -1 + z; s >>= 1; o[3] = s; unsigned u = 1 + z; u -= 2; o[4] = u;
}

//== an assignment and a list have an order => 0 1 1
__global__ void test(double *o) {
  int z = threadIdx.x; int a[3] = {}, i = z; a[i] = ++i; o[0] = a[0]; o[1] = a[1]; int j = z; int b[2] = {j++, j++}; o[2] = b[1];
}

//== a union's members share their bytes => 191 -16512 3212836865
#include <cstring>
union U { float f; unsigned u; unsigned char b[4]; struct { short lo, hi; } s; };
__global__ void test(double *o) { U x; x.f = -1.0f - threadIdx.x; o[0] = x.b[3]; o[1] = x.s.hi; x.b[0] = 1; o[2] = x.u; }

//== an aggregate falls back on its default members => 6 0 2 8
struct A { int a = 1, b = a + 1, c; }; 
__global__ void test(double *o) { A x{5}; o[0] = x.b; o[1] = x.c; A y[2] = {{}, 7}; o[2] = y[0].b; o[3] = y[1].b; }

//== members start in the order of their declarations => 1 2
struct S { int a, b; __device__ S(int k) : b(k++), a(k++) {} };
__global__ void test(double *o) { S s(1); o[0] = s.a; o[1] = s.b; }

//== a value parameter has a type => 1 8 200 1
template <auto V> struct K { static constexpr int s = sizeof(V); }; template <unsigned char V> __device__ int f() { return V; } template <bool B> __device__ int g() { return B; }
__global__ void test(double *o) { o[0] = K<'a'>::s; o[1] = K<1ll>::s; o[2] = f<200>(); o[3] = g<true>(); }

//== const reaches members, and not what they point to => 2 1 2 2 1
struct S { __device__ int f() { return 1; } __device__ int f() const { return 2; } __device__ int g() const { return f(); } };
struct W { S s; S *p; };
__global__ void test(double *o) {
  S s; const W w{s, &s}; o[0] = w.s.f(); o[1] = w.p->f(); o[2] = s.g(); o[3] = [s]() { return s.f(); }(); o[4] = [&] { return s.f(); }();
}

//== the standard maths keeps its arguments' types => 8 2.5 8 8 8 3 4
#include <cmath>
#include <cstdlib>
__global__ void test(double *o) {
  int z = threadIdx.x; o[0] = sizeof(std::abs(-1l)); o[1] = std::abs(-2.5 + z); o[2] = sizeof(std::sqrt(4)); o[3] = sizeof(std::pow(2.f, 2)); o[4] = sizeof(std::fmin(1.f, 2.0)); o[5] = std::lround(2.5 + z); o[6] = sizeof(std::floor(1.f));
}

//== a conditional converts its sides => 2 4294967295 4 3
struct A { int v; __device__ A(int v) : v(v) {} };
__global__ void test(double *o) {
  int z = threadIdx.x; o[0] = (z ? A(1) : 2).v; o[1] = z ? 1u : -1; o[2] = sizeof(z ? 'a' : 1.f); int a = 0, b = 0; (z ? a : b) = 3; o[3] = b;
}

//== each instance has its own constant => 2 2.5 1 1
template <class T> struct C { static constexpr T v = T(2.5); };
__global__ void test(double *o) { o[0] = C<int>::v; o[1] = C<float>::v; o[2] = C<bool>::v; o[3] = C<char>::v / 2; }

//== a range loop changes only through a reference => 4 8
__global__ void test(double *o) {
  int a[2][2] = {{1, 2}, {3, 4}}; for (auto &&r : a) for (auto &&x : r) x *= 2; for (auto x : a[0]) x = 0; o[0] = a[0][1]; o[1] = a[1][1];
}

//== bases and aligned members set a size => 16 16 48 16
struct E {}; struct A : E { double d; char c; }; struct B : A { char e; }; struct alignas(16) V { float x; }; struct W { char c; V v[2]; };
__global__ void test(double *o) { o[0] = sizeof(A); o[1] = sizeof(B); o[2] = sizeof(W); o[3] = alignof(W); }

//== prefix and postfix operators differ => 2 -12 3
struct I { int v; __device__ I &operator++() { v += 1; return *this; } __device__ I operator++(int) { I t = *this; v += 10; return t; } __device__ I operator-() const { return {-v}; } __device__ int operator()(int a = 3) { return a; } };
__global__ void test(double *o) { I i{0}; ++++i; o[0] = (i++).v; o[1] = (-i).v; o[2] = i(); }

//== literals, and a condition with a declaration => 2 3 5 1018 66 -1
__global__ void test(double *o) {
  int z = threadIdx.x; if (int k = z + 2; k > 1) o[0] = k; o[1] = (z, 3); o[2] = sizeof "a\0b" "c"; o[3] = 1'000 + 0b11 + 017; o[4] = "\x41\102"[1]; o[5] = '\377';
}
