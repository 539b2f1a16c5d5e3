// References and value categories.

//== lvalues and rvalues choose their overloads => 1 2 3 3 1 3 3 3
__device__ int f(int &) { return 1; } __device__ int f(const int &) { return 2; } __device__ int f(int &&) { return 3; }
__global__ void test(double *o) {
  int a = 0; const int c = 0; o[0] = f(a); o[1] = f(c); o[2] = f(1); o[3] = f(a + 1); o[4] = f(++a); o[5] = f(a++);
  o[6] = f((int)a); o[7] = f(static_cast<int &&>(a));
}

//== a named rvalue reference is an lvalue => 1 1
__device__ int f(int &) { return 1; } __device__ int f(int &&) { return 2; }
__device__ int g(int &&v) { return f(v); }
__global__ void test(double *o) { int &&r = 1; o[0] = f(r); o[1] = g(1); }

//== forward keeps the category => 1 2 2 1
#include <utility>
__device__ int f(const int &) { return 1; } __device__ int f(int &&) { return 2; }
template <class T> __device__ int g(T &&v) { return f(std::forward<T>(v)); }
__global__ void test(double *o) {
  int a = 0; const int c = 0; o[0] = g(a); o[1] = g(1); o[2] = g(std::move(a)); o[3] = g(std::move(c));
}

//== a forwarding reference deduces a reference => 2 2
template <class T> __device__ void bump(T &&v) { T copy = v; ++copy; }
__global__ void test(double *o) { int a = 1; bump(a); o[0] = a; bump(static_cast<int &&>(a)); o[1] = a; }

//== references collapse => 4
using L = int &; using R = int &&;
__global__ void test(double *o) { int a = 1; L &&x = a; R &y = a; const L c = a; x++; y++; c++; o[0] = a; }

//== decltype of a parenthesised name is a reference => 101 11
__global__ void test(double *o) {
  int a = 1; decltype(a) b = a; decltype((a)) c = a; b += 10; c += 100; o[0] = a; o[1] = b;
}

//== decltype of an element or a dereference is a reference => 8 7
__global__ void test(double *o) {
  int a[2] = {1, 2}, *p = a; decltype(a[0]) x = a[1]; decltype(*p) y = a[0]; x = 7; y = 8; o[0] = a[0]; o[1] = a[1];
}

//== decltype of a reference variable is a reference => 5
__global__ void test(double *o) { int a = 1, &r = a; decltype(r) s = a; auto t = r; s = 5; t = 9; o[0] = a; }

//== decltype(auto) keeps a returned reference => 4
__device__ int &at(int *p) { return *p; }
__device__ decltype(auto) same(int *p) { return at(p); }
__global__ void test(double *o) {
  int a = 1; decltype(auto) r = same(&a); r = 4; auto c = same(&a); c = 6; o[0] = a;
}

//== an auto result is a copy => 1
__device__ auto get(int &v) { return v; }
__global__ void test(double *o) { int a = 1; auto &&r = get(a); a = 2; o[0] = r; }

//== auto&& binds an lvalue in place => 5 1
__global__ void test(double *o) { int a = 1; auto &&r = a; auto &&t = a + 0; r = 5; o[0] = a; o[1] = t; }

//== a const reference to another type binds a copy => 1 1 9
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z + 1; const long &l = a; const unsigned &u = a; const int &i = a; a = 9; o[0] = l; o[1] = u; o[2] = i;
}

//== a const reference to long long does not alias a long => 1 1
__global__ void test(double *o) {
  long a = 1; const long long &r = a; char c = 1; const signed char &s = c; a = c = 2; o[0] = r; o[1] = s;
}

//== a cast to the same type makes a copy => 1 1 1 2
__global__ void test(double *o) {
  int a = 1; const int &x = (int)a, &y = +a, &w = static_cast<int>(a), &v = (a); a = 2; o[0] = x; o[1] = y; o[2] = w;
  o[3] = v;
}

//== a const reference parameter sees later writes => 7 1
__device__ int f(const int &a, int &b) { b = 7; return a; }
__global__ void test(double *o) { int v = 1; o[0] = f(v, v); v = 1; o[1] = f(v + 0, v); }

//== methods qualified by reference => 1 2 3 2
struct S { __device__ int f() & { return 1; } __device__ int f() && { return 2; } __device__ int f() const & { return 3; } };
__global__ void test(double *o) {
  S s; const S c{}; o[0] = s.f(); o[1] = S{}.f(); o[2] = c.f(); o[3] = static_cast<S &&>(s).f();
}

//== const reaches members but not pointees => 2 1 1 1
struct I { __device__ int f() { return 1; } __device__ int f() const { return 2; } };
struct S { I a; I *p; I &r; mutable I m; };
__global__ void test(double *o) {
  I i; const S s{{}, &i, i, {}}; o[0] = s.a.f(); o[1] = s.p->f(); o[2] = s.r.f(); o[3] = s.m.f();
}

//== a const method calls const overloads => 2 1 2 2
struct S { __device__ int f() { return 1; } __device__ int f() const { return 2; } __device__ int g() const { return f(); } __device__ int h() { return f(); } };
__device__ const S make() { return {}; }
__global__ void test(double *o) {
  S s; const S *p = &s; o[0] = s.g(); o[1] = s.h(); o[2] = p->f(); o[3] = make().f();
}

//== a member of a temporary is an rvalue => 1 2 2
struct S { int v; };
__device__ int f(const int &) { return 1; } __device__ int f(int &&) { return 2; }
__global__ void test(double *o) { S s{1}; o[0] = f(s.v); o[1] = f(S{1}.v); o[2] = f(static_cast<S &&>(s).v); }

//== a reference extends the life of a temporary => 2 6
struct S { int a, b; }; __device__ S make(int v) { return {v, v + 1}; }
__global__ void test(double *o) {
  const int &x = make(1).b; S &&y = make(5); y.a++; make(9); o[0] = x; o[1] = y.a;
}

//== a reference is bound once => 7 2
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[2] = {1, 2}, i = z; int &r = a[i]; i = 1; r = a[i] + 5; o[0] = a[0]; o[1] = a[1];
}

//== a reference to a pointer moves the pointer => 2
__device__ void step(int *&p) { ++p; } __device__ void stay(int *p) { ++p; }
__global__ void test(double *o) { int a[] = {1, 2, 3}, *p = a; step(p); stay(p); o[0] = *p; }

//== copying a struct copies what its reference refers to by address => 6 8 4
struct R { int &r; };
__global__ void test(double *o) {
  int a = 1; R x{a}; R y = x; y.r = 6; o[0] = a; o[1] = sizeof(R); o[2] = sizeof(x.r);
}

//== a cast to a reference writes in place => 4294967295 -256 3
__global__ void test(double *o) {
  int a = -1; o[0] = (unsigned &)a; reinterpret_cast<unsigned char &>(a) = 0;
  o[1] = a; const int &c = a; const_cast<int &>(c) = 3; o[2] = a;
}

//== a non-const reference to a temporary => error
__device__ void bump(int &v) { ++v; }
__global__ void test(double *o) { int a = 1; bump(a + 1); o[0] = a; }

//== a non-const reference to another type => error
__device__ void bump(long &v) { ++v; }
__global__ void test(double *o) { int a = 1; bump(a); o[0] = a; }

//== an rvalue reference to an lvalue => error
__global__ void test(double *o) { int a = 1; int &&r = a; r = 2; o[0] = a; }

//== a reference that drops const => error
__global__ void test(double *o) { const int a = 1; int &r = a; r = 2; o[0] = a; }

//== a reference as a template argument refers => 5 6
template <class T> struct Box { T v; }; template <class T> __device__ void bump(T v) { ++v; }
__global__ void test(double *o) { int a = 1; Box<int &> b{a}; b.v = 5; o[0] = a; bump<int &>(a); o[1] = a; }

//== an alias of a reference refers => 4 4
using R = int &; typedef const int &C;
__global__ void test(double *o) { int a = 1; R r = a; C c = a; r = 4; o[0] = a; o[1] = c; }

//== a trailing decltype returns a reference => 3
template <class T> __device__ auto first(T *p) -> decltype(*p) { return *p; }
__global__ void test(double *o) { int a = 1; auto &&r = first(&a); a = 3; o[0] = r; }

//== a forwarding reference writes through forward => 7
__device__ void set(int &v) { v = 7; } template <class T> __device__ void pass(T &&v) { set(static_cast<T &&>(v)); }
__global__ void test(double *o) { int a = 1; pass(a); o[0] = a; }

//== a const lvalue reference against an rvalue reference => 1 2 2 2
#include <utility>
__device__ int f(const int &) { return 1; } __device__ int f(int &&) { return 2; }
__global__ void test(double *o) { int a = 0; o[0] = f(a); o[1] = f(1); o[2] = f(a + 1); o[3] = f(std::move(a)); }

//== a temporary prefers a const reference to a plain one => 1 2
struct S {}; __device__ int f(S &) { return 1; } __device__ int f(const S &) { return 2; }
__global__ void test(double *o) { S s; o[0] = f(s); o[1] = f(S()); }

//== const overloads of a subscript in a const method => -3 3
struct A { int v; __device__ int &operator[](int) { return v; } __device__ int operator[](int) const { return -v; } };
struct S { A a; __device__ int f() const { return a[0]; } __device__ int g() { return a[0]; } };
__global__ void test(double *o) { S s{{3}}; o[0] = s.f(); o[1] = s.g(); }

//== auto& keeps const and auto drops it => 1 2 2 2
__device__ int f(int &) { return 1; } __device__ int f(const int &) { return 2; }
__global__ void test(double *o) {
  const int c = 0; auto a = c; auto &r = c; decltype(c) d = c; auto *p = &c; o[0] = f(a); o[1] = f(r); o[2] = f(d);
  o[3] = f(*p);
}
