// Overload resolution and argument-dependent lookup.

//== a promotion beats a conversion => 1 2 1 1 3
__device__ int f(int) { return 1; } __device__ int f(double) { return 2; } __device__ int f(unsigned) { return 3; }
__global__ void test(double *o) {
  o[0] = f('a'); o[1] = f(1.0f); o[2] = f((unsigned short)1); o[3] = f(true); o[4] = f(U'a');
}

//== a plain function beats a template only on a tie => 2 1 1 1 1
template <class T> __device__ int f(T) { return 1; } __device__ int f(int) { return 2; }
__global__ void test(double *o) { o[0] = f(1); o[1] = f('a'); o[2] = f<>(1); o[3] = f<int>(1); o[4] = f(1u); }

//== a pointer prefers void to bool => 2 2 1
__device__ int f(bool) { return 1; } __device__ int f(const void *) { return 2; }
__global__ void test(double *o) { int a; o[0] = f(&a); o[1] = f(o); o[2] = f(1.5); }

//== fewer added qualifiers win => 2 1 1 2
__device__ int f(const int *) { return 1; } __device__ int f(int *) { return 2; }
__global__ void test(double *o) {
  int a[1] = {}; const int c[1] = {}; const int *p = a; int *const q = a; o[0] = f(a); o[1] = f(c); o[2] = f(p);
  o[3] = f(q);
}

//== the nearer base wins => 2 1 2
struct A {}; struct B : A {}; struct C : B {};
__device__ int f(const A &) { return 1; } __device__ int f(const B &) { return 2; }
__device__ int g(void *) { return 1; } __device__ int g(A *) { return 2; }
__global__ void test(double *o) { C c; o[0] = f(c); o[1] = f(A()); o[2] = g(&c); }

//== a template beats conversion to a base => 1 2
struct B {}; struct D : B {};
__device__ int f(const B &) { return 1; } template <class T> __device__ int f(const T &) { return 2; }
__global__ void test(double *o) { o[0] = f(B()); o[1] = f(D()); }

//== a forwarding reference beats adding const => 2 1 2
__device__ int f(const int &) { return 1; } template <class T> __device__ int f(T &&) { return 2; }
__global__ void test(double *o) { int a = 0; const int c = 0; o[0] = f(a); o[1] = f(c); o[2] = f(1); }

//== an ellipsis is the last resort => refused ...
struct S { __device__ S(int) {} };
__device__ constexpr int f(...) { return 1; } __device__ int f(S) { return 2; }
__global__ void test(double *o) { o[0] = f(1); o[1] = f(nullptr); }

//== an argument's namespace is searched => 1 2 2
namespace n { struct S {}; __device__ int f(S, int) { return 1; } }
__device__ int f(n::S, double) { return 2; }
__global__ void test(double *o) { n::S s; o[0] = f(s, 1); o[1] = (f)(s, 1); o[2] = ::f(s, 1); }

//== an enum's namespace is searched => 1 2
namespace n { enum E { A }; __device__ int f(E) { return 1; } }
__device__ int f(int) { return 2; }
__global__ void test(double *o) { o[0] = f(n::A); o[1] = f(0); }

//== the namespaces of bases and template arguments are searched => 1 1 2
namespace n { struct B {}; template <class T> __device__ int f(T *) { return 1; } }
struct D : n::B {}; template <class T> struct W {};
__device__ int f(const void *) { return 2; }
__global__ void test(double *o) { D d; W<n::B> w; int i; o[0] = f(&d); o[1] = f(&w); o[2] = f(&i); }

//== a method turns off argument-dependent lookup => 2
namespace n { struct S {}; __device__ int f(S, int) { return 1; } }
struct T { __device__ int f(n::S, double) { return 2; } __device__ int g() { return f(n::S(), 1); } };
__global__ void test(double *o) { o[0] = T().g(); }

//== a hidden friend needs an argument of its class => 2 1
struct S { __device__ S(int) {} friend __device__ int f(S, int) { return 1; } };
struct T { __device__ T(int) {} }; __device__ int f(T, double) { return 2; }
__global__ void test(double *o) { o[0] = f(1, 1); o[1] = f(S(1), 1); }

//== an inner function hides a better outer one => 2
__device__ int f(int) { return 1; }
namespace n { __device__ int f(double) { return 2; } __device__ int g() { return f(1); } }
__global__ void test(double *o) { o[0] = n::g(); }

//== a later overload is not seen => 1 2
__device__ int f(double) { return 1; } __device__ int g() { return f(1); } __device__ int f(int) { return 2; }
__global__ void test(double *o) { o[0] = g(); o[1] = f(1); }

//== a template finds later overloads only through its arguments => 1 3
struct S { __device__ operator double() const { return 0; } };
__device__ int f(double) { return 1; }
template <class T> __device__ int g(T v) { return f(v); }
__device__ int f(int) { return 2; } __device__ int f(S) { return 3; }
__global__ void test(double *o) { o[0] = g(1); o[1] = g(S()); }

//== a member and a free operator compete => 2 1 2
struct S { __device__ int operator+(double) const { return 1; } };
__device__ int operator+(const S &, int) { return 2; }
__global__ void test(double *o) { S s; o[0] = s + 1; o[1] = s + 1.0; o[2] = s + 'a'; }

//== a built-in operator can beat an overloaded one => 10 -1
struct S { __device__ S(int) {} __device__ operator int() const { return 5; } };
struct T { __device__ T(S) {} __device__ T(int) {} }; __device__ int operator*(T, T) { return -1; }
__global__ void test(double *o) { o[0] = S(1) * 2; o[1] = T(1) * 2; }

//== a default argument runs at each call in its own scope => 3 1 9 2
constexpr int k = 3; __device__ int n = 0;
__device__ int f(int a = k) { return a; } __device__ int g(int a = ++n) { return a; }
__global__ void test(double *o) { int k = 9; o[0] = f(); o[1] = g(); o[2] = g(k); o[3] = g(); }

//== default arguments build up over declarations => 12 52
__device__ int f(int a, int b = 2); __device__ int f(int a = 1, int b); __device__ int f(int a, int b) { return a * 10 + b; }
__global__ void test(double *o) { o[0] = f(); o[1] = f(5); }

//== array references overload on length => 2 3
__device__ int f(int (&)[2]) { return 2; } __device__ int f(int (&)[3]) { return 3; }
__global__ void test(double *o) { int a[2], b[3]; o[0] = f(a); o[1] = f(b); }

//== a function pointer's type chooses the overload => refused function pointer
__device__ int f(int) { return 1; } __device__ int f(float) { return 2; }
__global__ void test(double *o) { int (*p)(float) = f; o[0] = p(1); o[1] = static_cast<int (*)(int)>(f)(1.0f); }

//== a converted lvalue binds an rvalue reference => 2 1
__device__ int f(const long &) { return 1; } __device__ int f(long &&) { return 2; }
__global__ void test(double *o) { int i = 0; long l = 0; o[0] = f(i); o[1] = f(l); }

//== two conversions of the same rank => error
__device__ int f(long) { return 1; } __device__ int f(double) { return 2; }
__global__ void test(double *o) { o[0] = f(1); }

//== each overload is better for one argument => error
__device__ int f(int, double) { return 1; } __device__ int f(double, int) { return 2; }
__global__ void test(double *o) { o[0] = f(1, 1); }

//== a deleted overload is chosen => error
__device__ int f(int) { return 1; } __device__ int f(double) = delete;
__global__ void test(double *o) { o[0] = f(1.5); }

//== by value against by reference => error
__device__ int f(int) { return 1; } __device__ int f(int &) { return 2; }
__global__ void test(double *o) { int a = 0; o[0] = f(a); }

//== a promotion of a small type beats a conversion => 1 2 1 1
__device__ int f(int) { return 1; } __device__ int f(double) { return 2; } __device__ int f(unsigned) { return 3; }
__global__ void test(double *o) { o[0] = f('a'); o[1] = f(1.0f); o[2] = f((unsigned short)1); o[3] = f(true); }

//== a later overload does not make a wrapper call itself => 7
__device__ int f(double v) { return v * 2; } __device__ int g(int v) { return f(v); } __device__ int f(int v) { return g(v) + 1; }
__global__ void test(double *o) { o[0] = f(3); }

//== a later template does not reach back => 1 2
__device__ int f(long) { return 1; } __device__ int g() { return f(1); } template <class T> __device__ int f(T) { return 2; }
__global__ void test(double *o) { o[0] = g(); o[1] = f(1); }

//== a pointer argument's namespace is searched => 1
namespace n { struct S {}; __device__ int f(S *) { return 1; } } __device__ int f(const void *) { return 2; }
__global__ void test(double *o) { n::S s; o[0] = f(&s); }

//== a namespace's swap beats the standard one => 10 20
#include <utility>
namespace n { struct S { int v; }; __device__ void swap(S &a, S &b) { a.v = 10; b.v = 20; } }
__global__ void test(double *o) {
  n::S a{1}, b{2}; using std::swap; swap(a, b); o[0] = a.v; std::swap(a, b); o[1] = a.v;
}

//== a number beside a convertible class uses the built-in operator => 3
struct H { float v; __device__ H(float k) : v(k) {} __device__ operator float() const { return v; } };
struct V { __device__ V(float) {} }; __device__ float operator+(V, V) { return -1; }
__global__ void test(double *o) { o[0] = H(1) + 2.0f; }
