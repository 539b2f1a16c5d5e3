// Constant expressions.

//== a constexpr function loops and recurses => 6 32 3
__device__ constexpr int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
__device__ constexpr int bits(unsigned v) { int n = 0; for (; v; v >>= 1) n++; return n; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  char a[gcd(12, 18)]; constexpr int b = bits(-1); o[0] = sizeof a; o[1] = b; o[2] = bits(z + 5);
}

//== unsigned constants wrap => 4294967295 1 0 44
__global__ void test(double *o) {
  constexpr unsigned a = 0u - 1, b = a * a, c = a / 2 + 1 << 1; constexpr unsigned char d = 200 + 100; o[0] = a;
  o[1] = b; o[2] = c; o[3] = d;
}

//== constant floats round at each step => 16777216 0.3333333432674408 7
__global__ void test(double *o) {
  constexpr float a = 16777216.0f + 1.0f + 1.0f; constexpr double b = 1.0f / 3; constexpr int c = 0.7f * 10; o[0] = a;
  o[1] = b; o[2] = c;
}

//== a bound follows the usual conversions => 2 3 3 2 3
__global__ void test(double *o) {
  char a[-1 < 0u ? 1 : 2], b[(unsigned char)259], c[(int)3.9], d[-7 / 2 + 5], e[~0u >> 30]; o[0] = sizeof a;
  o[1] = sizeof b; o[2] = sizeof c; o[3] = sizeof d; o[4] = sizeof e;
}

//== a template argument follows the usual conversions => 4294967295 2147483647 -1 -4 -1 1
template <long long N> constexpr long long id = N;
__global__ void test(double *o) {
  o[0] = id<0u - 1>; o[1] = id<-1 / 2u>; o[2] = id<(short)65535>; o[3] = id<(-8 >> 1)>; o[4] = id<'\xff'>;
  o[5] = id<(1ull << 63 > 0)>;
}

//== 64-bit constants divide as unsigned => 6148914691236517205 5 15
__global__ void test(unsigned long long *o) {
  constexpr unsigned long long m = -1; constexpr auto a = m / 3, b = m % 10, c = m >> 60; o[0] = a; o[1] = b;
  o[2] = c;
}

//== a constexpr function converts its arguments, locals and result => -53 -53 -53
__device__ constexpr char f(unsigned char v) { short s = v * 300; s /= 3; return s; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  constexpr int a = f(456); enum { B = f(456) }; o[0] = a; o[1] = B; o[2] = f(z + 456);
}

//== a constexpr function writes through a reference => 7
__device__ constexpr void twice(int &v) { v *= 2; } __device__ constexpr int f(int v) { twice(v); int *p = &v; ++*p; return v; }
__global__ void test(double *o) { char a[f(3)]; o[0] = sizeof a; }

//== a table is built by a constexpr constructor => 1521 9
struct T { int a[40]; __device__ constexpr T() : a() { for (int i = 0; i < 40; i++) a[i] = i * i; } };
__global__ void test(double *o) {
  int z = threadIdx.x;
  constexpr T t; char b[t.a[3]]; o[0] = t.a[z + 39]; o[1] = sizeof b;
}

//== an untaken arm is not evaluated => 4 0 1
__global__ void test(double *o) {
  constexpr int n = 0, a = n ? 1 / n : 4; constexpr bool b = n && 1 / n, c = !n || 1 / n; o[0] = a; o[1] = b;
  o[2] = c;
}

//== a const integer is a constant of its own type => 4
__global__ void test(double *o) { const unsigned char n = 258; const int m = 2.9; char a[n + m]; o[0] = sizeof a; }

//== a constexpr object is const => 2 1
struct S { __device__ constexpr int f() { return 1; } __device__ constexpr int f() const { return 2; } };
__global__ void test(double *o) { constexpr S s{}; o[0] = s.f(); o[1] = S().f(); }

//== a constexpr lambda and string => 10
__global__ void test(double *o) {
  constexpr auto f = [](int v) { return v * v; }; constexpr char s[] = "ab"; char a[f(3) + s[1] - 'a'];
  o[0] = sizeof a;
}

//== a switch in a constexpr function falls through => 3 2 9
__device__ constexpr int f(int v) { int n = 0; switch (v) { case 1: n += 1; case 2: n += 2; break; default: n = 9; } return n; }
__global__ void test(double *o) {
  char a[f(1)], b[f(2)], c[f(3)]; o[0] = sizeof a; o[1] = sizeof b; o[2] = sizeof c;
}

//== noexcept reports a declaration => refused noexcept
__device__ void f() noexcept {} __device__ void g() {}
__global__ void test(double *o) { o[0] = noexcept(f()); o[1] = noexcept(g()); }

//== a global constant has its declared type => 0.3333333432674408 4464 2 4294967295
constexpr float third = 1.0 / 3; const short s = 70000; constexpr bool b = 2; constexpr auto u = 1u;
__global__ void test(double *o) { o[0] = third; o[1] = s; o[2] = b + b; o[3] = u - 2; }

//== a constexpr copy calls the copy constructor => 2
struct C { int v; __device__ constexpr C(int k) : v(k) {} __device__ constexpr C(const C &c) : v(c.v + 1) {} };
__global__ void test(double *o) { constexpr C a(1), b = a; char r[b.v]; o[0] = sizeof r; }

//== a constexpr variable from a run-time value => error
__global__ void test(double *o) {
  int z = threadIdx.x;
  constexpr int n = z; o[0] = n;
}

//== a constant that divides by zero => error
__global__ void test(double *o) { constexpr int n = 1 / 0; o[0] = n; }

//== a static_assert in an instance that is used => error
template <class T> __device__ int f(T) { static_assert(sizeof(T) == 4, "four bytes"); return 1; }
__global__ void test(double *o) { o[0] = f(1.0); }
