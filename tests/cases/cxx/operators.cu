// Operators and sequencing.

//== compound assignment computes in the common type => 10 6 2147483644
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z + 7, b = a, c = z - 7; a *= 1.5; b += -0.5; c /= 2u; o[0] = a; o[1] = b; o[2] = c;
}

//== compound assignment to small types => 44 -64 0 96
__global__ void test(double *o) {
  int z = threadIdx.x;
  unsigned char a = z + 200; signed char b = z - 128, c = z + 100; o[0] = (a += 100); o[1] = (b >>= 1);
  o[2] = (c /= 300); o[3] = (a <<= 3);
}

//== compound assignment to a bool => 1 0 0 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  bool a = z, b = !z, c = !z, d = !z; a += 2; b &= 2; c -= 1; d ^= 3; o[0] = a; o[1] = b; o[2] = c; o[3] = d;
}

//== a float takes a double's precision in compound assignment => 16777218 16777216
__global__ void test(double *o) {
  int z = threadIdx.x;
  float f = z + 16777216; f += 1.00000001; o[0] = f; int i = z + 16777217; i += 0.0f; o[1] = i;
}

//== the right side of an assignment runs first => 0 1 1 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[3] = {}, i = z; a[i] = ++i; o[0] = a[0]; o[1] = a[1]; a[i++] = i; o[2] = a[1]; o[3] = a[2];
}

//== the right side of a compound assignment runs first => 12
__device__ int bump(int &v) { v += 10; return 1; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  int v = z + 1; v += bump(v); o[0] = v;
}

//== the left side of a compound assignment runs once => 11 3 2
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[3] = {1, 2, 3}, i = z; a[i++] += 10; a[i++]++; o[0] = a[0]; o[1] = a[1]; o[2] = i;
}

//== the left side of a shift runs first => 4
__device__ int next(int &v) { return ++v; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  int v = z; o[0] = next(v) << next(v);
}

//== assignment and prefix increment are lvalues => 7 15
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z, b = 5; (a = b) += 2; ++++b; (b *= 2)++; o[0] = a; o[1] = b;
}

//== a chain of assignments converts at each step => 200 44
__global__ void test(double *o) {
  int z = threadIdx.x;
  double d; int i; unsigned char c; d = i = c = z + 200.75; o[0] = d; d = c = i = z + 300; o[1] = d;
}

//== a conditional has the common type of its arms => 4294967295 0.5 1 4 16777216
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = z ? 1u : -1; o[1] = (z ? 2.0 : 1) / 2; o[2] = sizeof(z ? 'a' : 'b'); o[3] = sizeof(z ? 'a' : (short)1);
  o[4] = true ? 16777217 : 0.0f;
}

//== a conditional of lvalues is an lvalue => 2 8
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 1, b = 2; (z ? a : b) = 7; ++(z == 0 ? a : b); int &r = z ? a : b; r += 1; o[0] = a; o[1] = b;
}

//== a conditional with a prvalue arm makes a copy => 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 1; const int &r = z == 0 ? a : 0; a = 5; o[0] = r;
}

//== an assignment binds inside the last arm => 1 2 6 2
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 1, b = 2; z == 0 ? a : b = 9; o[0] = a; o[1] = b; z ? a = 3, b = 4 : a = 6; o[2] = a; o[3] = b;
}

//== only the chosen arm runs => 0 11 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 0, b = 0; int c = z ? ++a : ++b; z && ++a; !z || ++a; z || (b += 10); o[0] = a; o[1] = b; o[2] = c;
}

//== a comma gives its right side as an lvalue => 1 8 9 6
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z, b = 1; (a++, b) = 8; o[0] = a; o[1] = b; char s[9]; o[2] = sizeof(a, s); o[3] = (a += 2, a * 2);
}

//== unevaluated operands have no effects => refused noexcept
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z; o[0] = sizeof(a++); decltype(++a) r = a; o[1] = noexcept(a++); o[2] = r;
}

//== precedence of bit operators and comparisons => 0 4 6 0 1 6 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z + 6; o[0] = a & 3 == 2; o[1] = 1 << a - 4; o[2] = a | 1 ^ 3 & 5; o[3] = 9 > a > 2; o[4] = !a + 1;
  o[5] = - -a; o[6] = a < 7 == 1;
}

//== tokens are as long as they can be => 5 2 1 3
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z + 3, b = 2; o[0] = a+++b; o[1] = a---b; o[2] = a - - -b; o[3] = a;
}

//== increments wrap small types and work on reals => 255 0 65535 0.5 2.5
__global__ void test(double *o) {
  int z = threadIdx.x;
  unsigned char c = z + 255; float f = z + 0.5f; unsigned short s = z; o[0] = c++; o[1] = c; o[2] = --s; o[3] = f++;
  o[4] = ++f;
}

//== an overloaded && runs both sides => 5 1
struct B { int v; };
__device__ int operator&&(B a, B b) { return a.v + b.v; }
__global__ void test(double *o) {
  int z = threadIdx.x;
  int n = 0; o[0] = B{z} && B{++n + 4}; o[1] = n;
}

//== an overloaded comma is called => 123
struct A { int v; __device__ A operator,(int k) const { return {v * 10 + k}; } };
__global__ void test(double *o) { A a{1}; o[0] = (a, 2, 3).v; }

//== an overloaded address operator is called => 2
struct A { int x, y; __device__ int *operator&() { return &y; } };
__global__ void test(double *o) { A a{1, 2}; o[0] = *(int *)&a; }

//== prefix and postfix overloads differ => 1 11 26
struct A { int v; __device__ int operator++() { return v += 1; } __device__ int operator++(int k) { return v += 10 + k; } };
__global__ void test(double *o) { A a{0}; o[0] = ++a; o[1] = a++; o[2] = a.operator++(5); }

//== an arrow is applied until it gives a pointer => 1 3
struct V { int v; };
struct P { V *p; int v; __device__ V *operator->() { return p; } };
struct Q { P p; int v; __device__ P operator->() { return p; } };
__global__ void test(double *o) { V v{1}; Q q{{&v, 2}, 3}; o[0] = q->v; o[1] = q.v; }

//== the elements of a braced list run in order => 0 1 2 2 2 3
struct P { int a, b; __device__ P(int x, int y) : a(x), b(y) {} };
__global__ void test(double *o) {
  int z = threadIdx.x;
  int i = z; int a[] = {i++, i, ++i, i}; P p{i, ++i}; o[0] = a[0]; o[1] = a[1]; o[2] = a[2]; o[3] = a[3]; o[4] = p.a;
  o[5] = p.b;
}

//== the object runs before the arguments => 132
struct S { int v; __device__ S &add(int k) { v = v * 10 + k; return *this; } };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S s{0}; int i = z; s.add(++i).add(++i).add(s.v); o[0] = s.v;
}

//== an overloaded != is not derived from == => 5 7 9
struct A { __device__ int operator==(A) const { return 5; } __device__ int operator!=(A) const { return 7; } __device__ int operator!() const { return 9; } };
__global__ void test(double *o) { A a; o[0] = a == a; o[1] = a != a; o[2] = !a; }

//== assigning to a const => error
__global__ void test(double *o) { const int v = 1; v = 2; o[0] = v; }

//== incrementing a bool => error
__global__ void test(double *o) { bool b = false; b++; o[0] = b; }

//== assigning to the result of a postfix increment => error
__global__ void test(double *o) { int a = 1; a++ = 5; o[0] = a; }

//== a remainder of reals => error
__global__ void test(double *o) { float f = 5; o[0] = f % 2; }

//== a postfix overload gets zero => 5 5
struct A { int v; __device__ int operator--(int k) { return v - k; } };
__device__ int operator++(A &a, int k) { return a.v + k; }
__global__ void test(double *o) { A a{5}; o[0] = a--; o[1] = a++; }

//== an overloaded comma has effects => 123
struct A { int v; __device__ A &operator,(int k) { v = v * 10 + k; return *this; } };
__global__ void test(double *o) { A a{1}; a, 2, 3; o[0] = a.v; }

//== an overloaded || beats a conversion to bool => 5
struct B { int v; __device__ operator bool() const { return v; } __device__ int operator||(B b) const { return v + b.v; } };
__global__ void test(double *o) { o[0] = B{2} || B{3}; }

//== a compound assignment through a conversion to a reference => 4
struct S { int v; __device__ operator int &() { return v; } };
__global__ void test(double *o) { S s{1}; s += 2; ++s; o[0] = s.v; }

//== an overloaded subscript beats a conversion to a pointer => 51
struct S { int a[2]; __device__ operator int *() { return a; } __device__ int operator[](int i) { return i + 50; } };
__global__ void test(double *o) { S s{{1, 2}}; o[0] = s[1]; }

//== the right side of an overloaded assignment runs first => 0 1
struct S { int v; __device__ void operator+=(int k) { v += k; } };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S a[2] = {}; int i = z; a[i] += ++i; o[0] = a[0].v; o[1] = a[1].v;
}
