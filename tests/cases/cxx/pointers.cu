// Pointers and arrays.

//== a pointer to a row steps by rows => 3 6 4 5 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[3][2] = {1, 2, 3, 4, 5, 6}; int (*p)[2] = a + z; ++p; o[0] = **p; o[1] = p[1][1]; o[2] = *(*p + 1);
  o[3] = (*(a + 2))[0]; o[4] = p - a;
}

//== the address of an array steps by the whole array => 10 2
__global__ void test(double *o) {
  short a[5]; o[0] = (char *)(&a + 1) - (char *)a; o[1] = (char *)(a + 1) - (char *)a;
}

//== an array parameter is a pointer => 8 7 12
__device__ int f(int a[10]) { a++; *a = 7; return sizeof(a); } __device__ int g(int a[][3]) { return sizeof(*a); }
__global__ void test(double *o) { int a[10] = {}, b[2][3]; o[0] = f(a); o[1] = a[1]; o[2] = g(b); }

//== a difference is signed and counts elements => -3 -1 8 1
struct S { char c[12]; };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S a[5]; S *p = a + z + 1, *q = a + 4; o[0] = p - q; o[1] = (p - q) / 2; o[2] = sizeof(p - q);
  o[3] = o - (o + 3) < 0;
}

//== negative indices of each type => 3 2 1 3
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[] = {1, 2, 3, 4}, *p = a + 3; signed char c = z - 1; long l = z - 2; o[0] = p[c]; o[1] = p[l];
  o[2] = *(p - 3u); o[3] = (z - 1)[p];
}

//== an unsigned index wraps before it is added => 2 3 2
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[] = {1, 2, 3}; unsigned u = z - 1; o[0] = a[u + 2]; o[1] = a[(unsigned char)(z + 258)]; o[2] = a[z == 0];
}

//== an unsigned offset is widened without a sign => 4 5
__global__ void test(double *o) {
  int z = threadIdx.x;
  unsigned u = z + 2; double *p = o + 3; p -= u; *p = 5; p += -1L; *p = 4;
}

//== pointers compare by position => 1 0 1 0 1
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[3], b[1], *p = a + z, *q = a + 2; o[0] = p < q; o[1] = q <= p; o[2] = p + 2 == q; o[3] = p == b;
  o[4] = p != nullptr;
}

//== a pointer to the start of an array is true => 0 1 1 1 1 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[1], *p = a + z, *n = nullptr; o[0] = !p; o[1] = (bool)p; o[2] = !n; o[3] = p ? 1 : 2; o[4] = p && o;
  o[5] = p == n;
}

//== a pointer may be null on one path => -1 4 0
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 4; int *p = z ? &a : nullptr, *q = z ? nullptr : &a; o[0] = p ? *p : -1; o[1] = q ? *q : -1; o[2] = p == q;
}

//== increments and dereferences => 10 20 22 30 22
__global__ void test(double *o) {
  int a[] = {10, 20, 30}, *p = a; o[0] = *p++; o[1] = (*p)++; o[2] = ++*p; o[3] = *++p; o[4] = *--p;
}

//== a pointer to a pointer => 5 12
__global__ void test(double *o) {
  int a = 1, b = 2, *p = &a, **q = &p; **q = 5; *q = &b; *p += 10; o[0] = a; o[1] = b;
}

//== a pointer chosen at run time writes to one object => 1 9
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 1, b[2] = {2, 3}; int *p = z ? &a : b + 1; *p = 9; o[0] = a; o[1] = b[1];
}

//== a char pointer sees the bytes of a local => -124 1 16973700
__global__ void test(double *o) {
  int z = threadIdx.x;
  unsigned v = z + 0x01020384; char *p = (char *)&v; o[0] = p[0]; o[1] = p[3]; p[1] = -1; o[2] = v;
}

//== a cast binds tighter than addition => 2 3 6
__global__ void test(double *o) {
  int a[] = {0x0201, 0x0403}; o[0] = *((char *)a + 1); o[1] = *(char *)(a + 1); o[2] = *(char *)a + 5;
}

//== a struct and its first member share an address => 1 0 1 2
struct S { int a, b; };
__global__ void test(double *o) {
  S s{1, 2}; void *v = &s; o[0] = v == &s.a; o[1] = v == &s.b; o[2] = *(int *)v; o[3] = ((S *)&s.a)->b;
}

//== a pointer walks to the end of an array => 4321
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a[] = {1, 2, 3, 4}, s = 0; for (int *p = a + 4; p != a + z;) s = s * 10 + *--p; o[0] = s;
}

//== a pointer walks a string => 5 3 1
__device__ int length(const char *s) { int n = 0; while (*s++) n++; return n; }
__global__ void test(double *o) { o[0] = length("hello"); o[1] = length(&"hello"[2]); o[2] = length("a\0b"); }

//== a typedef of an array => 24 4 8 12
typedef int Row[3]; __device__ int f(Row r) { return sizeof r; } __device__ int g(Row &r) { return sizeof r; }
__global__ void test(double *o) {
  Row a[2] = {{1, 2, 3}, {4, 5, 6}}; o[0] = sizeof a; o[1] = a[1][0]; o[2] = f(a[0]); o[3] = g(a[0]);
}

//== auto decays an array and auto& does not => 8 20 3
__global__ void test(double *o) {
  int a[5] = {}; auto p = a; auto &r = a; decltype(a) c = {}; p[0] = 1; r[1] = 2; c[0] = 3; o[0] = sizeof p;
  o[1] = sizeof r; o[2] = a[0] + a[1];
}

//== memcpy and memset on parts of an element => -1 255 16776960
#include <cstring>
__global__ void test(double *o) {
  int a[3] = {}; memset(a, 0x1ff, 5); memcpy((char *)a + 9, a, 2); o[0] = a[0]; o[1] = a[1]; o[2] = a[2];
}

//== a write through bytes reaches a buffer => -1 -2
__global__ void test(double *o) { o[0] = 1; ((unsigned char *)o)[7] |= 0x80; o[1] = o[0] * 2; }

//== a self-referring struct links locals => 7 1
struct N { int v; N *next; };
__global__ void test(double *o) {
  N c{3, nullptr}, b{2, &c}, a{1, &b}; a.next->next->v += 4; o[0] = c.v; o[1] = c.next == nullptr;
}

//== writing through a pointer to const => error
__global__ void test(double *o) { int a = 1; const int *p = &a; *p = 2; o[0] = a; }

//== a pointer that drops const => error
__global__ void test(double *o) { const int a = 1; int *p = &a; *p = 2; o[0] = a; }

//== assigning one array to another => error
__global__ void test(double *o) { int a[2] = {1, 2}, b[2]; b = a; o[0] = b[1]; }
