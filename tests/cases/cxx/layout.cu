// Sizes, alignments and offsets.

//== padding inside and after => 24 16 40 24 8
#include <cstddef>
struct S { char a; double b; short c; }; struct T { char a; S s; char b; };
__global__ void test(double *o) {
  o[0] = sizeof(S); o[1] = offsetof(S, c); o[2] = sizeof(T); o[3] = offsetof(T, s.c); o[4] = alignof(T);
}

//== alignas on a struct => 16 48 16
struct alignas(16) S { char c; }; struct T { char c; S s[2]; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = sizeof(T); o[2] = alignof(T); }

//== alignas on a member => 24 8 16
struct S { char a; alignas(8) char b, c; }; struct T { char a; alignas(double) short b[2]; char c; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = alignof(S); o[2] = sizeof(T); }

//== the strictest alignas wins => 32 16
struct S { alignas(4) alignas(32) alignas(8) char c; }; template <int N> struct alignas(N * 2) T { char c; };
__global__ void test(double *o) { o[0] = alignof(S); o[1] = sizeof(T<8>); }

//== the aligned attribute before and after a struct => 16 32
struct __attribute__((aligned(16))) A { int v; }; struct B { int v; } __attribute__((aligned(32)));
__global__ void test(double *o) { o[0] = sizeof(A); o[1] = sizeof(B); }

//== the aligned attribute on a member => 32 16
struct S { char a; int b __attribute__((aligned(16))); }; struct T { char a; __attribute__((aligned(8))) char b; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = sizeof(T); }

//== the aligned attribute on a typedef => 32 16
typedef float Wide __attribute__((aligned(16))); struct S { char a; Wide b; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = alignof(S); }

//== the aligned attribute never lowers a struct's alignment => 8
struct __attribute__((aligned(2))) S { double d; };
__global__ void test(double *o) { o[0] = alignof(S); }

//== a packed struct => 5 1 9 2
struct __attribute__((packed)) A { char a; int b; }; struct B { char a; double b; } __attribute__((packed));
__global__ void test(double *o) { A a{1, 2}; o[0] = sizeof(A); o[1] = alignof(A); o[2] = sizeof(B); o[3] = a.b; }

//== a packed member => 8
struct S { char a; int b __attribute__((packed)); short c; };
__global__ void test(double *o) { o[0] = sizeof(S); }

//== an attribute in double brackets => 16
struct [[gnu::aligned(16)]] S { char a; };
__global__ void test(double *o) { o[0] = sizeof(S); }

//== pragma pack with push and pop => 10 2 16
#pragma pack(push, 2)
struct A { char a; double b; };
#pragma pack(pop)
struct B { char a; double b; };
__global__ void test(double *o) { o[0] = sizeof(A); o[1] = alignof(A); o[2] = sizeof(B); }

//== pragma pack and its reset => 5 8
#pragma pack(1)
struct A { char a; int b; };
#pragma pack()
struct B { char a; A b; short c; };
__global__ void test(double *o) { o[0] = sizeof(A); o[1] = sizeof(B); }

//== an empty base takes no room => 1 4 8 3
struct E {}; struct A : E { int v; }; struct B { E e; int v; };
__global__ void test(double *o) { o[0] = sizeof(E); o[1] = sizeof(A); o[2] = sizeof(B); o[3] = sizeof(E[3]); }

//== an empty base cannot share an address with a member of its type => 8 2
struct E {}; struct A : E { E e; int v; }; struct B : E { E e; };
__global__ void test(double *o) { o[0] = sizeof(A); o[1] = sizeof(B); }

//== the tail of a plain base is not reused => 12
struct B { int a; char b; }; struct D : B { char c; };
__global__ void test(double *o) { o[0] = sizeof(D); }

//== the tail of a base with a constructor is reused => 8 5
struct B { int a; char b; __device__ B() {} }; struct D : B { char c; };
__global__ void test(double *o) { D d; o[0] = sizeof(D); o[1] = &d.c - (char *)&d; }

//== a union is padded to its alignment => 8 12 4
union U { char c[5]; int i; }; struct S { char c; U u; };
__global__ void test(double *o) { o[0] = sizeof(U); o[1] = sizeof(S); o[2] = alignof(U); }

//== types and statics inside a struct take no room => refused belongs to an object
struct S { struct I { double d; }; enum E { A }; using T = long; static const int k = 1; char c; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = sizeof(S::I); o[2] = sizeof(S::c); }

//== sizeof of references and pointers => 1 8 5 8 40 2
__global__ void test(double *o) {
  o[0] = sizeof(char &); o[1] = sizeof(char *); o[2] = sizeof(char (&)[5]); o[3] = sizeof(char (*)[5]);
  o[4] = sizeof(char *[5]); o[5] = alignof(short[9]);
}

//== sizeof binds tighter than arithmetic => 11 10 8 6 8
__global__ void test(double *o) {
  short a[3][5]; o[0] = sizeof a[0] + 1; o[1] = sizeof(a)[0]; o[2] = sizeof(a + 0); o[3] = sizeof **a * 3;
  o[4] = sizeof sizeof a;
}

//== the offset of an element => 12 14
#include <cstddef>
struct S { char c; short a[2][3]; bool b; };
__global__ void test(double *o) { o[0] = offsetof(S, a[1][2]); o[1] = offsetof(S, b); }

//== the bytes of a struct follow its layout => 2 1 254
#include <cstring>
struct S { char a; short b; int c; };
__global__ void test(double *o) {
  int z = threadIdx.x;
  S s; memset(&s, 0, sizeof s); s.b = 0x102; s.c = z - 2; unsigned char b[8]; memcpy(b, &s, 8); o[0] = b[2];
  o[1] = b[3]; o[2] = b[4];
}

//== an aligned array keeps its size => refused alignof
__global__ void test(double *o) { alignas(32) char a[3]; o[0] = sizeof a; o[1] = __alignof__(a); }

//== a vector type has its stated size => 16
typedef float V __attribute__((vector_size(16)));
__global__ void test(double *o) { o[0] = sizeof(V); }

//== padding shows in the addresses of members => 24 40 24
struct S { char a; double b; short c; }; struct T { char a; S s; char b; };
__global__ void test(double *o) { T t; o[0] = sizeof(S); o[1] = sizeof(T); o[2] = (char *)&t.s.c - (char *)&t; }

//== alignas before several members applies to each => 24 8
struct S { char a; alignas(8) char b, c; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = alignof(S); }

//== packed and aligned together => 6 2
struct __attribute__((packed, aligned(2))) S { char a; int b; };
__global__ void test(double *o) { o[0] = sizeof(S); o[1] = alignof(S); }

//== a packed enum takes the smallest type => 1
enum __attribute__((packed)) E { A, B };
__global__ void test(double *o) { o[0] = sizeof(E); }

//== the aligned attribute after a typedef's struct => 16 8
typedef struct { float x, y, w; } __attribute__((aligned(16))) V; struct __attribute__((__aligned__(8))) W { char c; };
__global__ void test(double *o) { o[0] = sizeof(V); o[1] = sizeof(W); }

//== the tail of a base with a default initialiser is reused => 8 5
struct B { int a = 0; char b = 0; }; struct D : B { char c = 0; };
__global__ void test(double *o) { D d; d.c = 5; B b; (B &)d = b; o[0] = sizeof(D); o[1] = d.c; }
