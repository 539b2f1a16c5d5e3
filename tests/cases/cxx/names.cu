// Names and scopes.

//== a name is in scope from its declarator => 12 1 4
constexpr int n = 3;
__global__ void test(double *o) {
  int a = n; { int n[n]; o[0] = sizeof n; } { char a = sizeof a; o[1] = a; } { enum { n = n + 1 }; o[2] = n; }
}

//== an outer name is used until the inner one is declared => 16 11
__global__ void test(double *o) { int a = 1; { a += 10; int b = a, a = 5; a += b; o[0] = a; } o[1] = a; }

//== a leading :: skips locals and namespaces => 123
constexpr int k = 1; namespace n { constexpr int k = 2; __device__ int f() { int k = 3; return ::k * 100 + n::k * 10 + k; } }
__global__ void test(double *o) { o[0] = n::f(); }

//== a using-directive does not hide a nearer name => 2
namespace a { constexpr int k = 1; }
namespace b { constexpr int k = 2; __device__ int f() { using namespace a; return k; } }
__global__ void test(double *o) { o[0] = b::f(); }

//== a using-declaration hides an outer name => 2 1
constexpr int k = 1; namespace a { constexpr int k = 2; }
__global__ void test(double *o) { { using a::k; o[0] = k; } o[1] = k; }

//== a using-directive ends with its block => 1 2
namespace a { __device__ int f(int) { return 1; } } __device__ int f(double) { return 2; }
__global__ void test(double *o) { { using namespace a; o[0] = f(1); } o[1] = f(1); }

//== a using-declaration takes only earlier overloads => 1 2
namespace a { __device__ int f(double) { return 1; } } using a::f; namespace a { __device__ int f(int) { return 2; } }
__global__ void test(double *o) { o[0] = f(1); o[1] = a::f(1); }

//== a later using-directive does not reach back => 2 1
namespace a { __device__ int f(int) { return 1; } } __device__ int f(double) { return 2; }
__device__ int g() { return f(1); } using namespace a;
__global__ void test(double *o) { o[0] = g(); o[1] = f(1); }

//== an inline namespace joins its parent's overloads => refused v2
namespace a { inline namespace v2 { __device__ int f(int) { return 2; } } __device__ int f(double) { return 1; } }
__global__ void test(double *o) { o[0] = a::f(1); o[1] = a::f(1.0); o[2] = a::v2::f(1.0); }

//== a qualified name prefers the namespace's own => 2
namespace a { __device__ int f(int) { return 1; } } namespace b { using namespace a; __device__ int f(double) { return 2; } }
__global__ void test(double *o) { o[0] = b::f(1); }

//== a later name in a namespace does not reach back => 11 2
constexpr int k = 1; using T = char;
namespace n { __device__ int f() { return k * 10 + sizeof(T); } constexpr int k = 2; using T = int; }
__global__ void test(double *o) { o[0] = n::f(); o[1] = n::k; }

//== a template binds plain names where it is defined => 1
constexpr int k = 1;
namespace n { template <class T> __device__ int f(T) { return k; } constexpr int k = 2; }
__global__ void test(double *o) { int k = 3; o[0] = n::f(k); }

//== a struct binds names where it is defined => 2
using T = char; constexpr int N = 2;
namespace n { struct S { T a[N]; }; using T = int; constexpr int N = 5; }
__global__ void test(double *o) { using T = double; o[0] = sizeof(n::S); }

//== nested namespaces and aliases => 12 1
namespace a::b { constexpr int k = 1; } namespace b { constexpr int k = 2; }
namespace a { __device__ int f() { return b::k * 10 + ::b::k; } } namespace c = a::b;
__global__ void test(double *o) { o[0] = a::f(); o[1] = c::k; }

//== a function defined outside its namespace looks inside it => 2
constexpr int k = 1; namespace n { constexpr int k = 2; __device__ int f(); } __device__ int n::f() { return k; }
__global__ void test(double *o) { o[0] = n::f(); }

//== a variable hides a type => refused `S`
struct S { char c[3]; }; typedef int T;
__global__ void test(double *o) {
  int S = 1; o[0] = sizeof(S); o[1] = sizeof(struct S); int T = 5; o[2] = (T) - 1; o[3] = (T) * 2;
}

//== a local type hides a variable => 4 255
constexpr int T = 5;
__global__ void test(double *o) { o[0] = (T) - 1; { typedef unsigned char T; o[1] = (T) - 1; } }

//== a member hides a global in a method => 21
__device__ int v = 1; struct B { int v = 2; }; struct D : B { __device__ int f() { return v * 10 + ::v; } };
__global__ void test(double *o) { o[0] = D().f(); }

//== a function declared in a block hides the others => refused outside all others
__device__ int f(int) { return 1; } __device__ int f(double) { return 2; }
__global__ void test(double *o) { __device__ int f(double); o[0] = f(1); }

//== a variable may have a library function's name => -23
__global__ void test(double *o) { int min = 3, max = 4, abs = -5, exp = 6; o[0] = min + max * abs - exp; }

//== a file's own function takes a common name => 19
namespace my { __device__ int max(int a, int b) { return a + b; } __device__ float sqrt(float v) { return v; } __device__ int f() { return max(1, 2) + sqrt(16); } }
__global__ void test(double *o) { o[0] = my::f(); }

//== a default in a local struct sees its own scope => 1 1 2
__global__ void test(double *o) {
  constexpr int k = 1; struct S { int v = k; __device__ int f() { return k; } }; { constexpr int k = 2; S s; o[0] = s.v;
  o[1] = s.f(); o[2] = k; }
}

//== a name from two using-directives => error
namespace a { constexpr int k = 1; } namespace b { constexpr int k = 2; } using namespace a; using namespace b;
__global__ void test(double *o) { o[0] = k; }

//== a loop's variable declared again in its body => error
__global__ void test(double *o) { for (int i = 0; i < 2; i++) { int i = 5; o[0] = i; } }

//== a using-directive in one function does not reach another => 1 2
namespace a { __device__ int f(int) { return 1; } } __device__ int f(double) { return 2; }
__device__ int g() { using namespace a; return f(1); } __device__ int h() { return f(1); }
__global__ void test(double *o) { o[0] = g(); o[1] = h(); }

//== a using-declaration in a block hides outer functions => 1 2
namespace a { __device__ int f(double) { return 1; } } __device__ int f(int) { return 2; }
__global__ void test(double *o) { { using a::f; o[0] = f(1); } o[1] = f(1); }

//== a method defined outside its namespace looks inside it => 2
constexpr int k = 1; namespace n { constexpr int k = 2; struct S { __device__ int f(); }; } __device__ int n::S::f() { return k; }
__global__ void test(double *o) { o[0] = n::S().f(); }

//== an unnamed namespace is seen from its parent => 2 1
constexpr int k = 1; namespace n { namespace { constexpr int k = 2; } __device__ int f() { return k; } }
__global__ void test(double *o) { o[0] = n::f(); o[1] = k; }
