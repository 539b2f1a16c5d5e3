// Explicit constructors and conversion operators.

//== copy initialisation skips an explicit constructor => 1 2 1 1
struct S { int v; __device__ explicit S(int) : v(1) {} __device__ S(double) : v(2) {} };
__global__ void test(double *o) {
  S a(1), b = 1, c{1}; o[0] = a.v; o[1] = b.v; o[2] = c.v; o[3] = static_cast<S>(1).v;
}

//== arguments and results skip an explicit constructor => 2 2
struct S { int v; __device__ explicit S(int) : v(1) {} __device__ S(long) : v(2) {} };
__device__ int f(S s) { return s.v; } __device__ S make() { return 1; }
__global__ void test(double *o) { o[0] = f(1); o[1] = make().v; }

//== an explicit constructor does not make an overload viable => 2 1
struct A { __device__ explicit A(int) {} }; struct B { __device__ B(int) {} };
__device__ int f(A) { return 1; } __device__ int f(B) { return 2; }
__global__ void test(double *o) { o[0] = f(1); o[1] = f(A(1)); }

//== an explicit bool works in conditions => 2 1 1 0 7
struct S { int v; __device__ explicit operator bool() const { return v > 5; } };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S a{z + 1}, b{9}; o[0] = a ? 1 : 2; o[1] = !a; o[2] = a || b; o[3] = a && b; if (b) o[4] = 7;
}

//== an explicit bool is chosen only in conditions => 1 0 2 6
struct S { __device__ explicit operator bool() const { return false; } __device__ operator int() const { return 5; } };
__global__ void test(double *o) { S s; bool b = s; bool c(s); o[0] = b; o[1] = c; o[2] = s ? 1 : 2; o[3] = s + 1; }

//== the target type chooses the conversion => 1 2.5 1 2.5
struct S { __device__ operator int() const { return 1; } __device__ operator float() const { return 2.5f; } };
__global__ void test(double *o) {
  S s; int i = s; float f = s; o[0] = i; o[1] = f; o[2] = (int)s; o[3] = static_cast<float>(s);
}

//== an explicit conversion serves only casts => 2 1 1 5
struct S { __device__ explicit operator int() const { return 1; } __device__ operator double() const { return 2.5; } };
__global__ void test(double *o) { S s; int i = s; int j(s); o[0] = i; o[1] = j; o[2] = (int)s; o[3] = s * 2; }

//== a standard conversion follows a conversion operator => 2 1 3.75 4 -2.75
struct S { __device__ operator float() const { return 2.75f; } };
__global__ void test(double *o) {
  S s; int i = s; bool b = s; o[0] = i; o[1] = b; o[2] = s + 1; o[3] = sizeof(s + 1); o[4] = -s;
}

//== a conversion to unsigned makes arithmetic unsigned => 4294967295 -1 0
struct S { __device__ operator unsigned() const { return 1; } }; struct C { __device__ operator unsigned char() const { return 1; } };
__global__ void test(double *o) { o[0] = S() - 2; o[1] = C() - 2; o[2] = S() > -1; }

//== const chooses among conversion operators => 1 2
struct S { __device__ operator int() { return 1; } __device__ operator int() const { return 2; } };
__global__ void test(double *o) { S a; const S b{}; int x = a, y = b; o[0] = x; o[1] = y; }

//== a conversion to a reference writes through => 6 6
struct S { int v; __device__ operator int &() { return v; } };
__global__ void test(double *o) { S s{1}; int &r = s; r = 4; const int &c = s; s.v += 2; o[0] = s.v; o[1] = c; }

//== a conversion to a pointer allows indexing => 1 7 3
struct S { int a[3]; __device__ operator int *() { return a; } };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S s{{1, 2, 3}}; s[1] = 7; o[0] = *s; o[1] = *(s + 1); o[2] = s[z + 2];
}

//== a conversion template deduces the target => 1 8 2
struct S { template <class T> __device__ operator T() const { return sizeof(T); } };
__global__ void test(double *o) { S s; char c = s; double d = s; o[0] = c; o[1] = d; o[2] = (short)s; }

//== a conversion operator makes another class => 6 6 10
struct A { int v; }; struct B { int v; __device__ operator A() const { return {v * 2}; } };
__device__ int f(A a) { return a.v; }
__global__ void test(double *o) { B b{3}; A a = b; o[0] = a.v; o[1] = f(b); a = B{5}; o[2] = a.v; }

//== a standard conversion beats a user's => 2 1
struct S { __device__ S(int) {} };
__device__ int f(S) { return 1; } __device__ int f(double) { return 2; }
__global__ void test(double *o) { o[0] = f(1); o[1] = f(S(1)); }

//== the better second conversion wins => 1
struct S { __device__ operator short() const { return 1; } };
__device__ int f(int) { return 1; } __device__ int f(double) { return 2; }
__global__ void test(double *o) { o[0] = f(S()); }

//== a switch and an index convert their operand => 7 2
struct S { int n; __device__ operator int() { return ++n; } };
__global__ void test(double *o) {
  S s{0}; int a[] = {5, 6, 7}; switch (s) { case 0: break; case 1: o[0] = a[s]; } o[1] = s.n;
}

//== a proxy reads and writes => 10 1 0
struct Bit { unsigned &w; int i; __device__ operator bool() const { return w >> i & 1; } __device__ void operator=(bool b) { w |= b << i; } };
__global__ void test(double *o) {
  int z = threadIdx.x;
  unsigned w = z; Bit{w, 3} = 5; auto lazy = Bit{w, 1}; bool now = lazy; w |= 2; o[0] = w; o[1] = lazy; o[2] = now;
}

//== a base's conversion is inherited => 8 1
struct B { int v; __device__ operator int() const { return v + 1; } }; struct D : B {};
__global__ void test(double *o) { D d{{3}}; o[0] = d * 2; o[1] = d == 4; }

//== a conditional converts one arm to the other => 8
struct S { int v; __device__ S(int k) : v(k * 2) {} };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S s(1); o[0] = (z ? s : 4).v;
}

//== an explicit constructor used implicitly => error
struct S { int v; __device__ explicit S(int k) : v(k) {} };
__global__ void test(double *o) { S s = 1; o[0] = s.v; }

//== an explicit constructor in copy-list-initialisation => error
struct S { int v; __device__ explicit S(int a, int b) : v(a + b) {} };
__global__ void test(double *o) { S s = {1, 2}; o[0] = s.v; }

//== an explicit bool used as a number => error
struct S { __device__ explicit operator bool() const { return true; } };
__global__ void test(double *o) { o[0] = S() + 1; }

//== two user conversions in a row => error
struct A { __device__ A(int) {} }; struct B { __device__ B(A) {} }; __device__ int f(B) { return 1; }
__global__ void test(double *o) { o[0] = f(1); }

//== two conversions that are equally good => error
struct S { __device__ operator int() const { return 1; } __device__ operator float() const { return 2; } };
__global__ void test(double *o) { long d = S(); o[0] = d; }

//== a conversion to a pointer writes through => 7 8
struct S { int a[2]; __device__ operator int *() { return a; } }; __device__ void set(int *p) { *p = 7; }
__global__ void test(double *o) { S s{{1, 2}}; set(s); int *p = s; p[1] = 8; o[0] = s.a[0]; o[1] = s.a[1]; }

//== a conversion operator changes its object => 1 2 2
struct S { int n; __device__ operator int() { return ++n; } };
__global__ void test(double *o) { S s{0}; int a = s; int b = s; o[0] = a; o[1] = b; o[2] = s.n; }

//== a condition converts through a number => 1 0 0
struct S { __device__ operator float() const { return 0.5f; } };
__global__ void test(double *o) { o[0] = S() ? 1 : 2; o[1] = !S(); o[2] = (int)S(); }
