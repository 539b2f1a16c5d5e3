// Initialisation.

//== braces are elided in nested arrays => 4 0 0 3 24
__global__ void test(double *o) {
  int a[2][3] = {1, 2, 3, 4}; int b[][2] = {{1}, 2, 3, 4}; o[0] = a[1][0]; o[1] = a[1][1]; o[2] = b[0][1];
  o[3] = b[1][1]; o[4] = sizeof b;
}

//== braces are elided in structs => 3 5 8 9 24
struct P { int x, y; }; struct S { P p[2]; int w; };
__global__ void test(double *o) {
  S s = {1, 2, 3, 4, 5}; P q{7, 8}; S t = {q, 9}; P r[] = {1, 2, q, 3}; o[0] = s.p[1].x; o[1] = s.w; o[2] = t.p[0].y;
  o[3] = t.p[1].x; o[4] = sizeof r;
}

//== missing members take their defaults => 6 0 5
struct S { int a, b = a + 5, c; }; struct T { int k; S s[2]; };
__global__ void test(double *o) { S s{1}; T t{1}; o[0] = s.b; o[1] = s.c; o[2] = t.s[1].b; }

//== an aggregate with a base => 0 2 3 4
struct B { int a, b; }; struct D : B { int c; }; struct E {}; struct F : E { int v; };
__global__ void test(double *o) {
  D x{{1}, 2}, y{1, 2, 3}; F f{{}, 4}; o[0] = x.b; o[1] = x.c; o[2] = y.c; o[3] = f.v;
}

//== value initialisation zeroes before an implicit constructor => 0 4
struct S { int a; int b = 2; };
__global__ void test(double *o) {
  int z = threadIdx.x;
  for (int i = z; i < 2; i++) { S s = S(); o[0] += s.a; s.a = 7; o[1] += s.b; }
}

//== an array is zeroed on each pass of a loop => 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  for (int i = z; i < 3; i++) { int a[40] = {1}; o[0] += a[i] + a[5]; a[i + 1] = 10; a[5] = 100; }
}

//== strings fill arrays and pad with zeros => 0 4 114 0 255
__global__ void test(double *o) {
  char a[6] = "ab", b[] = {"xyz"}, c[2][3] = {"p", "qr"}; unsigned char u[] = "\xff"; o[0] = a[4]; o[1] = sizeof b;
  o[2] = c[1][1]; o[3] = c[0][2]; o[4] = u[0];
}

//== a string initialises a member => 105 3 98 16
struct S { char s[4]; int v; };
__global__ void test(double *o) {
  S a = {"hi", 3}; S b[] = {"a", 1, "b", 2}; o[0] = a.s[1]; o[1] = a.v; o[2] = b[1].s[0]; o[3] = sizeof b;
}

//== a static local starts once => 7 3
__device__ int f() { static int n = 5; return n++; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  f(); f(); o[0] = f(); for (int i = z; i < 3; i++) { static int k; o[1] = ++k; }
}

//== statics of the same name are distinct => 200 2 11
__device__ int f() { static int n = 1; return n++; } __device__ int f(int) { static int n = 10; return n++; }
__global__ void test(double *o) {
  f(); f(0); { static int n = 100; n++; } { static int n = 200; o[0] = n; } o[1] = f(); o[2] = f(0);
}

//== a static local is shared among objects => 2
struct S { __device__ int f() { static int n; return ++n; } };
__global__ void test(double *o) { S a, b; a.f(); o[0] = b.f(); }

//== a global aggregate is initialised like a local => 2.5 4 0 3 16
struct S { char c; double d = 2.5; short s[2]; };
__device__ S g[2] = {{1}, {2, 3, {4}}}; __device__ int t[][2] = {1, 2, 3};
__global__ void test(double *o) {
  o[0] = g[0].d; o[1] = g[1].s[0]; o[2] = g[1].s[1]; o[3] = t[1][0]; o[4] = sizeof t;
}

//== a global's initialiser converts => 2 0 1 255 0.10000000149011612
__device__ int a = 2.9; __device__ float b = 1 / 2; __device__ bool c = 256; __device__ unsigned char d = -1; __device__ double e = 0.1f;
__global__ void test(double *o) { o[0] = a; o[1] = b; o[2] = c; o[3] = d; o[4] = e; }

//== a global is built by a constexpr constructor => 10 6 2 6
struct S { int a, b; __device__ constexpr S(int v = 3) : a(v * 2), b(v) {} };
__device__ S x(5); __device__ S y; __device__ S r[2] = {1};
__global__ void test(double *o) { o[0] = x.a; o[1] = y.a; o[2] = r[0].a; o[3] = r[1].a; }

//== auto with braces takes the element's type => 4 1 0 3
__global__ void test(double *o) {
  auto a{2.5f}; auto b = 'a', c = 'b'; int d{}, e = {3}; o[0] = sizeof a; o[1] = sizeof c; o[2] = d; o[3] = e;
}

//== a declarator's star applies to one name => 8 1 3 16 5
__global__ void test(double *o) {
  char *p, c, a[3], *q[2], (*r)[5]; o[0] = sizeof p; o[1] = sizeof c; o[2] = sizeof a; o[3] = sizeof q;
  o[4] = sizeof *r;
}

//== an initialiser sees earlier elements and names => refused its own initialiser
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[3] = {z + 1, a[0] + 1, a[1] * 5}, b = a[2] + 1; o[0] = a[2]; o[1] = b;
}

//== braces call a constructor when there is one => 2 2 4 8 9
struct S { int a, b; __device__ S(int x, int y) : a(y), b(x) {} __device__ S() : a(8), b(9) {} };
__device__ S make() { return {1, 2}; }
__global__ void test(double *o) {
  S s = {1, 2}, r[2] = {{3, 4}}; o[0] = s.a; o[1] = make().a; o[2] = r[0].a; o[3] = r[1].a; s = {}; o[4] = s.b;
}

//== an element that converts is not brace-elided => 1 2 7
struct P { int x, y; }; struct C { __device__ operator P() const { return {1, 2}; } __device__ operator int() const { return 7; } };
struct S { P p; int w; };
__global__ void test(double *o) { S s = {C(), C()}; o[0] = s.p.x; o[1] = s.p.y; o[2] = s.w; }

//== a class with a constructor takes one initialiser => -1 2 -4
struct C { int a, b; __device__ C(int v = 4) : a(v), b(-v) {} }; struct S { C c; int w; C d; };
__global__ void test(double *o) { S s = {1, 2}; o[0] = s.c.b; o[1] = s.w; o[2] = s.d.b; }

//== a member array is initialised by a constructor => 5 0 0
struct S { int a[3], b[2]; __device__ S(int v) : a{v, v + 1}, b() {} };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S s(z + 4); o[0] = s.a[1]; o[1] = s.a[2]; o[2] = s.b[1];
}

//== a declaration that looks like a call => refused int(a);
struct S { int v = 3; };
__global__ void test(double *o) { int a = 1; { int(a); a = 5; } { S(a); o[0] = a.v; } o[1] = a; }

//== too many initialisers => error
__global__ void test(double *o) { int a[2] = {1, 2, 3}; o[0] = a[1]; }

//== a string too long for its array => error
__global__ void test(double *o) { char s[3] = "abc"; o[0] = s[2]; }

//== strings fill the rows of a table => 6 114 0
__global__ void test(double *o) { char c[][3] = {"p", "qr"}; o[0] = sizeof c; o[1] = c[1][1]; o[2] = c[0][2]; }

//== a string in braces fills an array => 4 122
__global__ void test(double *o) { char b[] = {"xyz"}; o[0] = sizeof b; o[1] = b[2]; }
