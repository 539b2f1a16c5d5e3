// Statements.

//== a default in the middle falls through => 111 110 100 5
__global__ void test(double *o) {
  int z = threadIdx.x;
  for (int i = z; i < 4; i++) switch (i) { case 0: o[i] += 1; default: o[i] += 10; case 2: o[i] += 100; break; case 3: o[i] = 5; }
}

//== a switch promotes its operand => 2 2
__global__ void test(double *o) {
  int z = threadIdx.x;
  signed char c = z - 1; switch (c) { case 255: o[0] = 1; break; case -1: o[0] = 2; }
  unsigned char u = c; switch (u) { case -1: o[1] = 1; break; case 255: o[1] = 2; }
}

//== a switch compares all 64 bits => 2
__global__ void test(double *o) {
  int z = threadIdx.x;
  switch (z + (1LL << 32)) { case 0: o[0] = 1; break; case 1LL << 32: o[0] = 2; }
}

//== continue in a switch goes to the loop => 23
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = 0; for (int i = z; i < 4; i++) { switch (i) { case 1: continue; case 2: break; default: n += 10; } n++; } o[0] = n;
}

//== code before the first case is skipped => refused first `case`
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = 0; switch (z) { n = 50; int t; case 0: t = 2; n += t; } o[0] = n;
}

//== a case label inside a nested block => refused case
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = 0; switch (z + 1) { case 0: { n += 1; case 1: n += 10; } case 2: n += 100; } o[0] = n;
}

//== continue in a do goes to the condition => 5 6
__global__ void test(double *o) {
  int z = threadIdx.x;
  int i = z, n = 0; do { if (++i % 2) continue; n += i; } while (i < 5); o[0] = i; o[1] = n;
}

//== a condition's variable is seen in the else => 4 2
__global__ void test(double *o) {
  int z = threadIdx.x;
  if (int v = z) o[0] = 1; else if (int w = v + 3) o[0] = w + v + 1; if (unsigned char c = z + 256) o[1] = 1; else o[1] = 2;
}

//== a while's declaration is made again on each pass => 6 -1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = z + 3, s = 0; while (int v = n--) { s += v; v = 0; } o[0] = s; o[1] = n;
}

//== if and switch with an initialiser => 2 1 9
__global__ void test(double *o) {
  int z = threadIdx.x;
  int v = 9; if (int v = z + 2; v > 5) o[0] = 1; else o[0] = v; switch (int v = z + 1; v + 1) { case 2: o[1] = v; } o[2] = v;
}

//== an else belongs to the nearest if => 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = 1; if (z) if (n) n = 2; else n = 3; o[0] = n;
}

//== a range for by value and by reference => 3 7
__global__ void test(double *o) {
  int a[] = {1, 2, 3}; for (int v : a) v++; for (auto &v : a) v *= 2; for (auto &&v : a) v++; o[0] = a[0];
  o[1] = a[2];
}

//== a range for converts each element and sees writes => 127
__global__ void test(double *o) {
  float a[] = {1.5f, 2.5f, 3.5f}; int s = 0; for (int v : a) { s = s * 10 + v; a[2] = 7; } o[0] = s;
}

//== a range for calls end once => 6 1
struct R { int a[3], calls; __device__ int *begin() { return a; } __device__ int *end() { calls++; return a + 3; } };
__global__ void test(double *o) { R r{{1, 2, 3}, 0}; int s = 0; for (int v : r) s += v; o[0] = s; o[1] = r.calls; }

//== a range for uses an iterator and a sentinel => 27
struct End {}; struct It { int v; __device__ int operator*() { return v; } __device__ void operator++() { v *= 2; } __device__ bool operator!=(End) { return v < 20; } };
struct R { __device__ It begin() { return {1}; } __device__ End end() { return {}; } };
__global__ void test(double *o) { int s = 0; for (int v : R()) { if (v == 4) continue; s += v; } o[0] = s; }

//== a range for over rows and a string => 9 3
__global__ void test(double *o) {
  int a[2][2] = {1, 2, 3, 4}, n = 0; for (auto row : a) row[0] = 9; for (char c : "ab") n++; o[0] = a[1][0]; o[1] = n;
}

//== bindings copy or refer => 7 5 2.5 7
struct P { int x; float y; };
__global__ void test(double *o) {
  P p{1, 2.5f}; auto [a, b] = p; auto &[c, d] = p; const auto &[e, f] = p; a = 5; c = 7; o[0] = p.x; o[1] = a;
  o[2] = b; o[3] = e;
}

//== bindings copy an array => 1 2 5 6
__global__ void test(double *o) {
  int r[2] = {1, 2}; auto [a, b] = r; auto &[c, d] = r; r[0] = 5; d = 6; o[0] = a; o[1] = b; o[2] = c; o[3] = r[1];
}

//== a copied binding to a reference member writes through => 5 2
struct R { int &r; int v; };
__global__ void test(double *o) { int n = 1; R x{n, 2}; auto [a, b] = x; a = 5; b = 6; o[0] = n; o[1] = x.v; }

//== decltype of a binding is the member's type => 1
struct P { int x; };
__global__ void test(double *o) { P p{1}; auto &[a] = p; decltype(a) b = a; b = 4; o[0] = p.x; }

//== a loop's counter wraps, and its bound may change => 10 3 4 0
__global__ void test(double *o) {
  int n = 0; for (unsigned char c = 250; c != 4; c++) n++; o[0] = n;
  int m = 6; n = 0; for (int i = 0; i < m; i++) { m--; n++; } o[1] = n;
  n = 0; for (unsigned u = 3; u < 10; u--) n++; o[2] = n;
  n = 0; for (int i = -2; i < 3u; i++) n++; o[3] = n;
}

//== a loop's counter changes through a reference => 4 10
__global__ void test(double *o) {
  int n = 0; for (int i = 0; i < 10; i++) { int &r = i; r += 2; n++; } o[0] = n;
  n = 0; for (float f = 0; f < 1; f += 0.1f) n++; o[1] = n;
}

//== if constexpr decides the result's type => 0 0.5
template <class T> __device__ auto f(T v) { if constexpr (sizeof(T) == 1) return 1; else return v / 2.0; }
__global__ void test(double *o) { o[0] = f('a') / 2; o[1] = f(1); }

//== two equal case labels => error
__global__ void test(double *o) {
  int z = threadIdx.x;
  switch (z) { case 0: o[0] = 1; break; case 1 - 1: o[0] = 2; }
}

//== too few bindings => error
struct P { int x, y, w; };
__global__ void test(double *o) { auto [a, b] = P{1, 2, 3}; o[0] = a + b; }
