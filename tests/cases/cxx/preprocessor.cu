// The preprocessor.

//== stringifying folds spaces and escapes quotes => 6 4 5 1 4
#define S(x) #x
__global__ void test(double *o) {
  o[0] = sizeof(S(  a   +  b )); o[1] = sizeof(S(a+b)); o[2] = sizeof(S("\n")); o[3] = sizeof(S());
  o[4] = sizeof(S(a/**/b));
}

//== an argument expands unless it is stringified or pasted => 2 5 7 10001
#define N 1000
#define S(x) #x
#define X(x) S(x)
#define CAT(a, b) a##b
#define XCAT(a, b) CAT(a, b)
__global__ void test(double *o) {
  int N1 = 7; o[0] = sizeof(S(N)); o[1] = sizeof(X(N)); o[2] = CAT(N, 1); o[3] = XCAT(N, 1);
}

//== pasting makes numbers and operators => 8 31 100 5 4294967295 8
#define CAT(a, b) a##b
__global__ void test(double *o) {
  int a = 1; a CAT(<<, =) 3; o[0] = a; o[1] = CAT(0x, 1f); o[2] = CAT(1, e2); o[3] = CAT(, 5); o[4] = CAT(1, u) - 2;
  o[5] = CAT(0, 10);
}

//== stringifying keeps a number's spelling => 5 6 6 5 4
#define S(x) #x
__global__ void test(double *o) {
  o[0] = sizeof(S(0x10)); o[1] = sizeof(S(1.50f)); o[2] = sizeof(S(1'000)); o[3] = sizeof(S('\0'));
  o[4] = sizeof(S(and));
}

//== a macro is not expanded inside itself => 13 36 13
constexpr int a = 1, b = 2;
#define a (b + 10)
#define b (a * 3)
#define ID(x) x
__global__ void test(double *o) { o[0] = a; o[1] = b; o[2] = ID(ID(a)); }

//== rescanning takes in the tokens that follow => 8 6 5 10
#define TWICE(x) (2 * (x))
#define PICK(x) TWICE
#define ALIAS TWICE
__global__ void test(double *o) {
  int TWICE = 5; o[0] = PICK(0)(4); o[1] = ALIAS(3); o[2] = TWICE; o[3] = TWICE (TWICE);
}

//== expansions do not join into one token => 3 3 3
#define NEG -
#define M(x) -x
__global__ void test(double *o) { int a = 3; o[0] = -NEG a; o[1] = M(-a); o[2] = a; }

//== a macro is text => 5 8 6
#define SQ(x) x * x
#define P (x) + 1
__global__ void test(double *o) { int x = 4; o[0] = SQ(1 + 2); o[1] = 8 / SQ(2); o[2] = P * 2; }

//== variadic arguments are counted and stringified => 1 2 3 2 8
#define NTH(a, b, c, n, ...) n
#define COUNT(...) NTH(__VA_ARGS__, 3, 2, 1, 0)
#define S(...) #__VA_ARGS__
__global__ void test(double *o) {
  o[0] = COUNT(a); o[1] = COUNT((a, b), c); o[2] = COUNT(a[1, 2], c); o[3] = COUNT(,); o[4] = sizeof(S(a,b ,  c));
}

//== a pasted comma vanishes before no arguments => 6 3
__device__ int f(int a, int b = 5) { return a + b; }
#define F(a, ...) f(a, ##__VA_ARGS__)
__global__ void test(double *o) { o[0] = F(1); o[1] = F(1, 2); }

//== #if computes in 64 bits with signs => 2 1
#if -1 < 0u
#define A 1
#else
#define A 2
#endif
#if 0xFFFFFFFF + 1 > 0 && -0x80000000 < 0 && (1 << 40) > 0 && -7 / 2 == -3 && (1 ? -1 : 0u) > 0
#define B 1
#else
#define B 2
#endif
__global__ void test(double *o) { o[0] = A; o[1] = B; }

//== #if knows true, characters and defined, but not constants => 2
constexpr int K = 1;
#define EMPTY
#if K
#define A 1
#elif true && 'a' == 97 && defined EMPTY && !defined(K) && 010 == 8 && (1 || 1 / 0) && not false
#define A 2
#else
#define A 3
#endif
__global__ void test(double *o) { o[0] = A; }

//== a skipped group is not evaluated => 1
#if 1
#define A 1
#elif 1
#define A 2
#else
#if 1
#undef A
#else
#error no
#endif
#endif
__global__ void test(double *o) { o[0] = A; }

//== #line sets __LINE__ => 100 104
#line 100
constexpr int a = __LINE__;
#define HERE __LINE__
/* two
   lines */
__global__ void test(double *o) { o[0] = a; o[1] = HERE; }

//== a macro is looked up where it is used => 1 2
#define A B
#define B 1
__device__ int f() { return A; }
#undef B
#define B 2
__global__ void test(double *o) { o[0] = f(); o[1] = A; }

//== push_macro and pop_macro => 2 1
#define A 1
#pragma push_macro("A")
#undef A
#define A 2
constexpr int inner = A;
#pragma pop_macro("A")
__global__ void test(double *o) { o[0] = inner; o[1] = A; }

//== _Pragma acts like a directive => 5
_Pragma("pack(push, 1)") struct S { char a; int b; }; _Pragma("pack(pop)")
__global__ void test(double *o) { o[0] = sizeof(S); }

//== a line splice joins tokens and extends a comment => 12 1 3
constexpr int a = 1\
2;
constexpr int b = 1 // \
  + 1
  ;
constexpr int c = sizeof("a\
b");
__global__ void test(double *o) { o[0] = a; o[1] = b; o[2] = c; }

//== alternative tokens => 4 -6 0 13
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = z + 6; a xor_eq 3; o[0] = a bitand 4; o[1] = compl a; o[2] = not a or a not_eq 5; o[3] = a bitor 8;
}

//== digraphs => refused %:
%:define N 2
__global__ void test(double *o) { int a<:N:> = <%3, 4%>; o[0] = a<:1:>; }

//== a macro is not expanded in a string or a number => 4 102 16 1 2
#define f 9
#define x10 5
#define S(a) "a"
__global__ void test(double *o) {
  o[0] = sizeof("x10"); o[1] = 'f'; o[2] = 0x10; o[3] = 1.f; o[4] = sizeof(S(long text));
}

//== a macro may replace a keyword => 8 0.1
#define float double
__global__ void test(double *o) { float v = 0.1; o[0] = sizeof v; o[1] = v; }

//== the language's version and the function's name => refused __func__
__global__ void test(double *o) { o[0] = __cplusplus; o[1] = sizeof(__func__); }

//== a hexadecimal literal in #if is signed if it fits 64 bits => 1
#if -0x80000000 < 0
constexpr int a = 1;
#else
constexpr int a = 2;
#endif
__global__ void test(double *o) { o[0] = a; }

//== a conditional in #if has the common type of its arms => 1
#if (1 ? -1 : 0u) > 0
constexpr int a = 1;
#else
constexpr int a = 2;
#endif
__global__ void test(double *o) { o[0] = a; }

//== a line splice extends a comment => 1
constexpr int a = 1 // \
  + 1
  ;
__global__ void test(double *o) { o[0] = a; }

//== the language's version => 1
#if __cplusplus >= 201703L
constexpr int a = 1;
#else
constexpr int a = 2;
#endif
__global__ void test(double *o) { o[0] = a; }
