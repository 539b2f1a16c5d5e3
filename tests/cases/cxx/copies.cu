// Copies and moves.

//== initialising from an lvalue calls the copy constructor => 1 2 3 4
struct C { int v; __device__ C(int k) : v(k) {} __device__ C(const C &c) : v(c.v + 1) {} };
__global__ void test(double *o) {
  C a(0); C b = a; C c(b); C d{c}; auto e = d; o[0] = b.v; o[1] = c.v; o[2] = d.v; o[3] = e.v;
}

//== a by-value parameter is copied only from an lvalue => 1 0 0 0
struct C { int v; __device__ C(int k) : v(k) {} __device__ C(const C &c) : v(c.v + 1) {} };
__device__ int f(C c) { return c.v; }
__global__ void test(double *o) { C a(0); o[0] = f(a); o[1] = f(C(0)); o[2] = f(0); o[3] = f({0}); }

//== a returned prvalue is not copied => 0 0
struct C { int v; __device__ C(int k) : v(k) {} __device__ C(const C &c) : v(c.v + 1) {} };
__device__ C make() { return C(0); } __device__ C again() { return make(); }
__global__ void test(double *o) { C a = again(); C b = C(C(0)); o[0] = a.v; o[1] = b.v; }

//== returning a reference parameter by value copies => 1 2
struct C { int v; __device__ C(int k) : v(k) {} __device__ C(const C &c) : v(c.v + 1) {} };
__device__ C pass(const C &c) { return c; }
__global__ void test(double *o) { C a(0); o[0] = pass(a).v; o[1] = pass(pass(a)).v; }

//== an implicit copy calls the copy constructors of members and arrays => 1 1
struct C { int v = 0; C() = default; __device__ C(const C &c) : v(c.v + 1) {} };
struct S { C one, two[2]; };
__global__ void test(double *o) { S a; S b = a; o[0] = b.one.v; o[1] = b.two[1].v; }

//== an implicit copy calls the base's copy constructor => 1 5 2
struct C { int v = 0; C() = default; __device__ C(const C &c) : v(c.v + 1) {} };
struct D : C { int w = 5; };
__global__ void test(double *o) { D a; D b = a; C c = b; o[0] = b.v; o[1] = b.w; o[2] = c.v; }

//== a written copy constructor default-constructs what it leaves out => 1 2
struct B { int v = 1; }; struct D : B { int w = 2; D() = default; __device__ D(const D &) {} };
__global__ void test(double *o) { D a; a.v = a.w = 9; D b = a; o[0] = b.v; o[1] = b.w; }

//== an implicit assignment calls those of members and bases => 1 1 0
struct C { int v; __device__ C &operator=(const C &c) { v = c.v + 1; return *this; } };
struct S : C { C m[2]; };
__global__ void test(double *o) { S a{}, b{}; b = a; o[0] = b.v; o[1] = b.m[1].v; S c = a; o[2] = c.v; }

//== a move constructor takes rvalues => -1 1 2 1
struct M { int v; __device__ M(int k) : v(k) {} __device__ M(const M &) : v(1) {} __device__ M(M &&m) : v(2) { m.v = -1; } };
__global__ void test(double *o) {
  M a(0); M b = a; M c = static_cast<M &&>(a); const M k(0); M d = static_cast<const M &&>(k); o[0] = a.v; o[1] = b.v;
  o[2] = c.v; o[3] = d.v;
}

//== a move assignment takes rvalues => 1 2
struct M { int v; __device__ void operator=(const M &) { v = 1; } __device__ void operator=(M &&) { v = 2; } };
__global__ void test(double *o) { M a{}, b{}; a = b; o[0] = a.v; a = M{}; o[1] = a.v; }

//== an implicit move moves members => 2 1
struct M { int v = 0; M() = default; __device__ M(const M &) : v(1) {} __device__ M(M &&) : v(2) {} };
struct S { M m; }; struct T { M m; T() = default; T(const T &) = default; };
__global__ void test(double *o) {
  S s; T t; S a = static_cast<S &&>(s); T b = static_cast<T &&>(t); o[0] = a.m.v; o[1] = b.m.v;
}

//== a returned parameter is moved => 11 10
struct M { int v = 0; M() = default; __device__ M(const M &m) : v(m.v + 1) {} __device__ M(M &&m) : v(m.v + 10) {} };
__device__ M pass(M m) { return m; }
__global__ void test(double *o) { M a; o[0] = pass(a).v; o[1] = pass(M()).v; }

//== a capture by value calls the copy constructor => 1 2 0
struct C { int v = 0; C() = default; __device__ C(const C &c) : v(c.v + 1) {} };
__global__ void test(double *o) {
  C a; auto f = [a] { return a.v; }; auto g = f; auto h = [&a] { return a.v; }; o[0] = f(); o[1] = g(); o[2] = h();
}

//== an aggregate's elements are copy-constructed => 1 0 2
struct C { int v = 0; C() = default; __device__ C(const C &c) : v(c.v + 1) {} };
struct S { C a, b; };
__global__ void test(double *o) { C c; S s{c, C()}; C r[2] = {c, s.a}; o[0] = s.a.v; o[1] = s.b.v; o[2] = r[1].v; }

//== a range for by value copies each element => 3 0
struct C { int v = 0; C() = default; __device__ C(const C &c) : v(c.v + 1) {} };
__global__ void test(double *o) {
  C a[3]; int n = 0, m = 0; for (C c : a) n += c.v; for (const C &c : a) m += c.v; o[0] = n; o[1] = m;
}

//== a constructor template is not a copy constructor => 7 0
struct S { int v = 0; S() = default; template <class T> __device__ S(T &&) : v(7) {} };
__global__ void test(double *o) { S a; const S c; S x(a), y(c); o[0] = x.v; o[1] = y.v; }

//== a copy constructor may take a non-const reference => 1 2
struct S { int v = 0; S() = default; __device__ S(S &) : v(1) {} __device__ S(const S &) : v(2) {} };
__global__ void test(double *o) { S a; const S c; S x = a, y = c; o[0] = x.v; o[1] = y.v; }

//== a copy constructor may have default arguments => 4 9
struct S { int v = 0; S() = default; __device__ S(const S &s, int k = 4) : v(s.v + k) {} };
__global__ void test(double *o) { S a; S b = a; S c(a, 9); o[0] = b.v; o[1] = c.v; }

//== assignment to a base leaves the rest => 3 2
struct B { int v; }; struct D : B { int w; };
__global__ void test(double *o) { D a{{1}, 2}, b{{3}, 4}; B &r = a; r = b; o[0] = a.v; o[1] = a.w; }

//== a struct built from itself is read before it is written => 2 1 1 2
struct P { int x, y; }; __device__ P flip(const P &p) { return {p.y, p.x}; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  P p{z + 1, 2}; p = {p.y, p.x}; o[0] = p.x; o[1] = p.y; p = flip(p); o[2] = p.x; o[3] = p.y;
}

//== a by-value parameter does not alias its argument => 1 2
struct S { int a[2]; }; __device__ int f(S s, S &r) { r.a[0] = 9; s.a[1] = 8; return s.a[0]; }
__global__ void test(double *o) { S s{{1, 2}}; o[0] = f(s, s); o[1] = s.a[1]; }

//== assignment converts through a constructor => 3 0
struct S { int v, w; __device__ S(int k) : v(k), w(0) {} };
__global__ void test(double *o) { S s(1); s.w = 5; s = 3; o[0] = s.v; o[1] = s.w; }

//== a conditional that mixes an lvalue and a prvalue copies => 1 0 1
struct C { int v = 0; C() = default; __device__ C(const C &c) : v(c.v + 1) {} };
__global__ void test(double *o) {
  int z = threadIdx.x;
  C a, b; o[0] = (z == 0 ? a : C()).v; o[1] = (z == 0 ? a : b).v; o[2] = static_cast<C>(a).v;
}

//== an object returned as a prvalue is built in place => refused Keeping a pointer
struct S { int v; int *p; __device__ S(int k) : v(k), p(&v) {} __device__ S(const S &s) : v(s.v), p(&v) {} };
__device__ S make() { return S(1); }
__global__ void test(double *o) { S a = make(); a.v = 5; S b = a; b.v = 6; o[0] = *a.p; o[1] = *b.p; }

//== a deleted copy constructor => error
struct S { int v = 1; S() = default; S(const S &) = delete; };
__global__ void test(double *o) { S a; S b = a; o[0] = b.v; }

//== a deleted assignment => error
struct S { int v; S &operator=(const S &) = delete; };
__global__ void test(double *o) { S a{1}, b{2}; a = b; o[0] = a.v; }

//== assigning a struct that has a reference member => error
struct R { int &r; };
__global__ void test(double *o) { int a = 1, b = 2; R x{a}, y{b}; x = y; o[0] = a; }

//== assigning a struct that has a const member => error
struct S { const int v; };
__global__ void test(double *o) { S a{1}, b{2}; a = b; o[0] = a.v; }

//== a copy does not steal from a class that can move => 5 5 0 5
#include <utility>
struct M { int v; __device__ M(int k) : v(k) {} __device__ M(M &&m) : v(m.v) { m.v = 0; } __device__ M(const M &m) : v(m.v) {} };
__global__ void test(double *o) {
  M a(5); M b = a; o[0] = a.v; o[1] = b.v; M c = std::move(a); o[2] = a.v; o[3] = c.v;
}

//== a defaulted copy calls a member's copy => 1
struct C { int v; __device__ C(int k) : v(k) {} __device__ C(const C &c) : v(c.v + 1) {} };
struct S { C c; __device__ S() : c(0) {} S(const S &) = default; }; __device__ int f(S s) { return s.c.v; }
__global__ void test(double *o) { S a; o[0] = f(a); }

//== assignment takes its argument by value => 6 5
struct C { int v; __device__ C(int k) : v(k) {} __device__ C(const C &c) : v(c.v + 1) {} __device__ void operator=(C c) { v = c.v; } };
__global__ void test(double *o) { C a(0), b(5); a = b; o[0] = a.v; a = C(5); o[1] = a.v; }

//== an assignment template is not the copy assignment => 2 -1
struct S { int v; template <class T> __device__ void operator=(const T &) { v = -1; } };
__global__ void test(double *o) { S a{1}, b{2}; a = b; o[0] = a.v; a = 3; o[1] = a.v; }

//== a structured binding calls the copy constructor => 1 0
struct C { int v; __device__ C(int k) : v(k) {} __device__ C(const C &c) : v(c.v + 1) {} };
__global__ void test(double *o) { C a(0); auto [x] = a; auto &[y] = a; o[0] = x; o[1] = y; }

//== a constructor from a derived class beats slicing => 9
struct D; struct B { int v = 1; B() = default; __device__ B(const D &) : v(9) {} }; struct D : B {};
__global__ void test(double *o) { D d; B b = d; o[0] = b.v; }
