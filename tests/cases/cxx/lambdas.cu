// Lambdas.

//== a capture by value is taken at creation => 1 5
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z + 1; auto f = [=] { return a; }; auto g = [&] { return a; }; a = 5; o[0] = f(); o[1] = g();
}

//== a mutable lambda keeps its state, and a copy has its own => 3 2 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z; auto f = [a]() mutable { return ++a; }; f(); auto g = f; f(); o[0] = f(); o[1] = g(); o[2] = a;
}

//== passing a lambda by value copies its state => 2
template <class F> __device__ void copy(F f) { f(); } template <class F> __device__ void share(F &&f) { f(); }
__global__ void test(double *o) { auto f = [n = 0]() mutable { return ++n; }; copy(f); share(f); o[0] = f(); }

//== an init-capture sees the outer names => 21 11
__global__ void test(double *o) {
  int a = 1, b = 2; auto f = [a = b, b = a, &r = a] { r += 10; return a * 10 + b; }; o[0] = f(); o[1] = a;
}

//== capturing a reference by value copies its object => 1 1
__global__ void test(double *o) {
  int a = 1, &r = a; auto f = [r] { return r; }; auto g = [=] { return r; }; a = 2; o[0] = f(); o[1] = g();
}

//== an array is captured whole => 10 7
__global__ void test(double *o) {
  int a[2] = {1, 2}; auto f = [a] { return a[1] + sizeof a; }; auto g = [p = a] { return p[1]; }; a[1] = 7;
  o[0] = f(); o[1] = g();
}

//== a default capture by value shares the members => 11
struct S { int v; __device__ int f() { auto g = [=] { return ++v; }; v = 10; g(); return v; } };
__global__ void test(double *o) { o[0] = S{1}.f(); }

//== capturing *this copies the object => 1
struct S { int v; __device__ int f() { auto g = [*this] { return v; }; v = 10; return g(); } };
__global__ void test(double *o) { o[0] = S{1}.f(); }

//== a static local is not captured => 4
__global__ void test(double *o) { static int n = 1; auto f = [=] { return n; }; n = 4; o[0] = f(); }

//== a capture is const unless the lambda is mutable => 2
__device__ int f(int &) { return 1; } __device__ int f(const int &) { return 2; }
__global__ void test(double *o) { int a = 0; auto g = [a] { return f(a); }; o[0] = g(); }

//== a captured object calls its const methods => 2 1 1
struct S { __device__ int f() { return 1; } __device__ int f() const { return 2; } };
__global__ void test(double *o) {
  S s; auto a = [s] { return s.f(); }; auto b = [s]() mutable { return s.f(); }; auto c = [&] { return s.f(); };
  o[0] = a(); o[1] = b(); o[2] = c();
}

//== an inner lambda refers to the outer one's copy => 11 21 1
__global__ void test(double *o) {
  int a = 1; auto f = [a]() mutable { [&] { a += 10; }(); return a; }; o[0] = f(); o[1] = f(); o[2] = a;
}

//== an inner lambda copies when the outer one runs => 2 1
__global__ void test(double *o) {
  int a = 1; auto f = [&] { return [=] { return a; }(); }; auto g = [=] { return [&] { return a; }(); }; a = 2;
  o[0] = f(); o[1] = g();
}

//== a stated result converts => 2 1.5
__global__ void test(double *o) {
  auto f = [](float v) -> int { return v; }; auto g = [](int v) { return v / 2.0f; }; o[0] = f(2.75f); o[1] = g(3.9);
}

//== a lambda returns a copy unless told otherwise => 1 3
__global__ void test(double *o) {
  int a = 1; auto f = [&] { return a; }; auto g = [&]() -> auto & { return a; }; auto &&x = f(); auto &&y = g(); a = 3;
  o[0] = x; o[1] = y;
}

//== a generic lambda is instantiated for each type => 3 3.5 2147483647
__global__ void test(double *o) {
  auto f = [](auto a, auto b) { return a / b; }; o[0] = f(7, 2); o[1] = f(7, 2.0); o[2] = f(-2, 2u);
}

//== a lambda's size is that of what it uses => 1 8 0
__global__ void test(double *o) {
  int a = 1, b = 2; double d = 0; auto e = [] {}; auto f = [=] { return a + b; };
  o[0] = sizeof e; o[1] = sizeof f; o[2] = d;
}

//== each lambda has its own type => 0 1
template <class A, class B> __device__ int same(A, B) { return 0; } template <class A> __device__ int same(A, A) { return 1; }
__global__ void test(double *o) {
  auto f = [] {}; auto g = [] {}; auto h = f; o[0] = same(f, g); o[1] = same(f, h);
}

//== a later name does not change what a lambda means => 1 2
__global__ void test(double *o) { int a = 1; { auto f = [&] { return a; }; int a = 2; o[0] = f(); o[1] = a; } }

//== a mixed capture list => 14 32
__global__ void test(double *o) {
  int a = 1, b = 2; auto f = [=, &b] { return a * 10 + b; }; auto g = [&, b] { return a * 10 + b; }; a = 3; b = 4;
  o[0] = f(); o[1] = g();
}

//== a lambda becomes a function pointer, and has default arguments => 2 6
__global__ void test(double *o) {
  int (*p)(int) = [](int v) { return v + 1; }; auto f = [](int a, int b = 5) { return a + b; }; o[0] = p(1);
  o[1] = f(1);
}

//== a return leaves only the lambda => 24
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = 0; for (int i = z; i < 4; i++) { [&] { if (i % 2) return; n += 10; }(); n++; } o[0] = n;
}

//== a lambda captures another with its state => 2 3
__global__ void test(double *o) {
  auto f = [n = 0]() mutable { return ++n; }; auto g = [f]() mutable { return f(); }; auto h = [&f] { return f(); };
  g(); g(); h(); o[0] = f(); o[1] = g();
}

//== a generic lambda has a static for each type => 1 3
__global__ void test(double *o) {
  auto f = [](auto) { static int n = 0; return ++n; }; f(1); f(2); o[0] = f(1.0); o[1] = f(3);
}

//== changing a by-value capture => error
__global__ void test(double *o) { int a = 1; auto f = [a] { return ++a; }; o[0] = f(); }

//== using a local that is not captured => error
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z; auto f = [] { return a; }; o[0] = f();
}

//== returns of two types => error
__global__ void test(double *o) {
  int z = threadIdx.x;
  auto f = [](int v) { if (v) return 1; return 2.5; }; o[0] = f(z);
}

//== a mutable lambda made in a loop starts again => 63
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = 0; for (int i = z; i < 3; i++) { auto f = [i]() mutable { return i += 10; }; f(); n += f(); } o[0] = n;
}

//== a mutable copy of *this leaves the object alone => 1
struct S { int v; __device__ int f() { [*this]() mutable { v = 9; }(); return v; } };
__global__ void test(double *o) { o[0] = S{1}.f(); }

//== a lambda kept in a struct has its own state => 1
template <class F> struct Box { F f; };
__global__ void test(double *o) {
  int n = 0; auto f = [n]() mutable { return ++n; }; Box<decltype(f)> b{f}; b.f(); b.f(); o[0] = f();
}

//== an init-capture sees the outer name of an earlier capture => 21
__global__ void test(double *o) { int a = 1, b = 2; auto f = [a = b, b = a] { return a * 10 + b; }; o[0] = f(); }
