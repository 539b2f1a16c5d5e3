// Classes.

//== members start in the order of their declaration => 1 2
struct S { int a, b; __device__ S(int &n) : b(++n), a(++n) {} };
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = z; S s(n); o[0] = s.a; o[1] = s.b;
}

//== a base starts before the members => 1 2
struct B { int a; __device__ B(int &n) : a(++n) {} }; struct D : B { int b; __device__ D(int &n) : b(++n), B(n) {} };
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = z; D d(n); o[0] = d.a; o[1] = d.b;
}

//== a default initialiser is skipped when the constructor gives one => 50 10 1
__device__ int n = 0;
struct S { int a = ++n, b = a * 10; __device__ S() {} __device__ S(int v) : a(v) {} };
__global__ void test(double *o) { S x(5); S y; o[0] = x.b; o[1] = y.b; o[2] = n; }

//== a default initialiser does not see the constructor's parameters => 1 2
struct S { int a = 1, b = a + 1; __device__ S(int a) { a = 9; } };
__global__ void test(double *o) { S s(5); o[0] = s.a; o[1] = s.b; }

//== a parameter hides the member in an initialiser => 6 5 6
struct S { int a, b, c; __device__ S(int a) : a(a + 1), b(a), c(this->a) {} };
__global__ void test(double *o) { S s(5); o[0] = s.a; o[1] = s.b; o[2] = s.c; }

//== a delegating constructor runs both bodies => 123
struct S { int v = 1; __device__ S(int k) { v = v * 10 + k; } __device__ S() : S(2) { v = v * 10 + 3; } };
__global__ void test(double *o) { o[0] = S().v; }

//== an inherited constructor runs the default initialisers => 4 8
struct B { int a; __device__ B(int v) : a(v) {} __device__ B(float) : a(-1) {} };
struct D : B { using B::B; int b = a + 1; __device__ D(float) : B(7) {} };
__global__ void test(double *o) { D x(3), y(1.0f); o[0] = x.b; o[1] = y.b; }

//== a derived member hides the base's => 2 1 1 1 8
struct B { int v = 1; __device__ int get() { return v; } }; struct D : B { int v = 2; };
__global__ void test(double *o) {
  D d; B &b = d; o[0] = d.v; o[1] = d.B::v; o[2] = d.get(); o[3] = b.v; o[4] = sizeof d;
}

//== a derived method hides every overload => 2 1 1 3
struct B { __device__ int f(int) { return 1; } };
struct D : B { __device__ int f(double) { return 2; } }; struct E : B { using B::f; __device__ int f(double) { return 3; } };
__global__ void test(double *o) { o[0] = D().f(1); o[1] = D().B::f(1); o[2] = E().f(1); o[3] = E().f(1.0); }

//== methods are not virtual => 11 1 1 11
struct B { __device__ int f() { return 1; } __device__ int g() { return f(); } }; struct D : B { __device__ int f() { return B::f() + 10; } };
__global__ void test(double *o) {
  D d; B *p = &d; o[0] = d.f(); o[1] = d.g(); o[2] = p->f(); o[3] = static_cast<D *>(p)->f();
}

//== a base casts itself to the derived class => 7
template <class D> struct B { char c = 1; __device__ int f() { return static_cast<D *>(this)->v + c; } };
struct S : B<S> { int v = 6; };
__global__ void test(double *o) { o[0] = S().f(); }

//== a static member is reached through an object, which is evaluated => 4 5 2 1
struct S { static constexpr int k = 4; __device__ static int f() { return 5; } };
__device__ S make(int &n) { ++n; return {}; }
__global__ void test(double *o) { int n = 0; o[0] = make(n).k; o[1] = make(n).f(); o[2] = n; o[3] = sizeof(S); }

//== a static constant has its declared type => 44 0 2 1
struct S { static const unsigned char a = 200 + 100; static constexpr float b = 1 / 2; static constexpr int c = 2.9; };
__global__ void test(double *o) { o[0] = S::a; o[1] = S::b; o[2] = S::c; o[3] = sizeof(S::a); }

//== a method sees members declared after it => 4320
constexpr int v = 1; __device__ int g() { return 1; }
struct S { __device__ int f(int d = k) { return v + g() + d; } int v = 20; __device__ int g() { return 300; } static const int k = 4000; };
__global__ void test(double *o) { o[0] = S().f(); }

//== a mutable member changes in a const object => 3 3
struct S { mutable int n; __device__ int f() const { return ++n; } };
__global__ void test(double *o) { const S s{1}; s.f(); o[0] = s.f(); o[1] = s.n; }

//== a union takes its first member or its default => 65 1.5 4
union U { char c; int i; }; union V { int i; float f = 1.5f; };
__global__ void test(double *o) { U u = {65}; V v; o[0] = u.c; o[1] = v.f; o[2] = sizeof u; }

//== an anonymous union shares storage in a struct => 2 3 24 1
struct S { char t; union { int i; double d; }; char e; };
__global__ void test(double *o) {
  S s = {1, 2, 3}; o[0] = s.i; o[1] = s.e; o[2] = sizeof s; o[3] = (void *)&s.i == (void *)&s.d;
}

//== a union is copied whole => 4294967297
union U { char c; long l; };
__global__ void test(double *o) {
  int z = threadIdx.x;
  U a; a.l = z + 0x100000001; U b = a; U c{}; c = b; o[0] = c.l;
}

//== empty objects have different addresses => 0 0 2
struct E {}; struct S { E a, b; };
__global__ void test(double *o) { E x, y; S s; o[0] = &x == &y; o[1] = &s.a == &s.b; o[2] = sizeof s; }

//== each element of an array is constructed in order => 3 9 6
__device__ int n = 0; struct S { int v; __device__ S() : v(++n) {} __device__ S(int k) : v(k) {} };
__global__ void test(double *o) { S a[2][2]; S b[3] = {9}; o[0] = a[1][0].v; o[1] = b[0].v; o[2] = b[2].v; }

//== an unnamed temporary runs its constructor => 3
struct S { __device__ S(int *p) { ++*p; } };
__global__ void test(double *o) { int n = 0; S{&n}; (void)S(&n); (S(&n)); o[0] = n; }

//== a nested class sees its outer class's statics => refused inside its class
constexpr int k = 1; struct A { static const int k = 2; struct B { __device__ int f(); }; };
__device__ int A::B::f() { return k; }
__global__ void test(double *o) { o[0] = A::B().f(); }

//== a pointer to a member => refused ::*
struct S { int a, b; };
__global__ void test(double *o) { S s{1, 2}; int S::*p = &S::b; s.*p += 5; o[0] = s.b; }

//== assigning to *this replaces the object => 2 1
struct S { int a, b; __device__ void flip() { *this = S{b, a}; } __device__ S copy() { return *this; } };
__global__ void test(double *o) { S s{1, 2}; s.flip(); s.copy().flip(); o[0] = s.a; o[1] = s.b; }

//== a member without an initialiser is still constructed => 7 7 7 0
struct I { int v; __device__ I(int k = 7) : v(k) {} }; struct S : I { I m, r[2]; int w; __device__ S() : w() {} };
__global__ void test(double *o) { S s; o[0] = s.v; o[1] = s.m.v; o[2] = s.r[1].v; o[3] = s.w; }

//== a const method that writes a member => error
struct S { int v; __device__ int f() const { return ++v; } };
__global__ void test(double *o) { S s{1}; o[0] = s.f(); }

//== a non-const method on a const object => error
struct S { int v; __device__ int f() { return ++v; } };
__global__ void test(double *o) { const S s{1}; o[0] = s.f(); }

//== a class without a default constructor => error
struct S { int v; __device__ S(int k) : v(k) {} };
__global__ void test(double *o) { S s; o[0] = s.v; }

//== an inherited constructor is hidden only by the same parameters => 1 2
struct B { int v; __device__ B(int) : v(1) {} }; struct D : B { using B::B; __device__ D(double) : B(0) { v = 2; } };
__global__ void test(double *o) { o[0] = D(1).v; o[1] = D(1.0).v; }

//== a using-declaration brings back the base's overloads => 2 1 3
struct B { __device__ int f(int) { return 1; } };
struct D : B { __device__ int f(double) { return 2; } }; struct E : B { using B::f; __device__ int f(double) { return 3; } };
__global__ void test(double *o) { o[0] = D().f(1); o[1] = E().f(1); o[2] = E().f(1.0); }

//== a hidden member keeps its own storage => 1 1 1 8
struct B { int v = 1; __device__ int get() { return v; } }; struct D : B { int v = 2; __device__ int base() { return B::v; } };
__global__ void test(double *o) {
  D d; B &b = d; d.v = 5; o[0] = d.get(); o[1] = d.base(); o[2] = b.v; o[3] = sizeof d;
}

//== const overloads defined outside their class => 1 2
struct S { __device__ int f(); __device__ int f() const; }; __device__ int S::f() const { return 2; } __device__ int S::f() { return 1; }
__global__ void test(double *o) { S a; const S b{}; o[0] = a.f(); o[1] = b.f(); }
