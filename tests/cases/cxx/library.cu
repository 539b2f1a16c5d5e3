// The standard library's traits and small types.

//== the limits of integers => -128 65535 -2147483648 1
#include <limits>
__global__ void test(double *o) {
  o[0] = std::numeric_limits<char>::min(); o[1] = std::numeric_limits<unsigned short>::max();
  o[2] = std::numeric_limits<int>::lowest(); o[3] = std::numeric_limits<bool>::max();
}

//== the limits of reals => 1.1754943508222875e-38 -3.4028234663852886e+38 1.1920928955078125e-7 2.2250738585072014e-308 1.7976931348623157e+308 -inf
#include <limits>
using F = std::numeric_limits<float>; using D = std::numeric_limits<double>;
__global__ void test(double *o) {
  o[0] = F::min(); o[1] = F::lowest(); o[2] = F::epsilon(); o[3] = D::min(); o[4] = D::max(); o[5] = -D::infinity();
}

//== limits have the type they describe => 2 0 2147483647 0 0
#include <limits>
__global__ void test(double *o) {
  o[0] = sizeof(std::numeric_limits<short>::max()); o[1] = std::numeric_limits<unsigned>::max() + 1;
  o[2] = std::numeric_limits<const int>::max(); o[3] = std::numeric_limits<int>::epsilon();
  o[4] = std::numeric_limits<int>::infinity();
}

//== digits and signs => 31 8 24 1 1
#include <limits>
__global__ void test(double *o) {
  o[0] = std::numeric_limits<int>::digits; o[1] = std::numeric_limits<unsigned char>::digits;
  o[2] = std::numeric_limits<float>::digits; o[3] = std::numeric_limits<float>::is_signed;
  o[4] = std::numeric_limits<bool>::digits;
}

//== traits ignore const but not references => 1 0 1 1 0 0
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_integral_v<const int>; o[1] = std::is_integral_v<int &>;
  o[2] = std::is_floating_point_v<volatile float>; o[3] = std::is_integral_v<bool>; o[4] = std::is_integral_v<int *>;
  o[5] = std::is_integral_v<int[2]>;
}

//== signed and unsigned => 1 1 1 0 0 0
#include <type_traits>
struct S {}; enum E : int {};
__global__ void test(double *o) {
  o[0] = std::is_signed_v<float>; o[1] = std::is_unsigned_v<bool>; o[2] = std::is_signed_v<char>;
  o[3] = std::is_unsigned_v<S>; o[4] = std::is_signed_v<E>; o[5] = std::is_unsigned_v<int *>;
}

//== is_const looks at the top level => 0 1 0 1
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_const_v<const int *>; o[1] = std::is_const_v<int *const>; o[2] = std::is_const_v<const int &>;
  o[3] = std::is_const_v<const int[2]>;
}

//== is_pointer is false for arrays and references => 1 0 0 0
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_pointer_v<int *const>; o[1] = std::is_pointer_v<int[2]>; o[2] = std::is_pointer_v<int *&>;
  o[3] = std::is_pointer_v<decltype(nullptr)>;
}

//== removing const and references => 0 0 0 1
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_same_v<std::remove_const_t<const int *>, int *>; o[1] = std::is_same_v<std::remove_reference_t<const int &>, int>;
  o[2] = std::is_same_v<std::remove_cv_t<const int &>, int>; o[3] = std::is_same_v<std::remove_reference_t<int &&>, int>;
}

//== decay => 1 1 1
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_same_v<std::decay_t<const int &>, int>; o[1] = std::is_same_v<std::decay_t<int[3]>, int *>;
  o[2] = std::is_same_v<std::decay_t<const int (&)[3]>, const int *>;
}

//== the common type of equal small types is not promoted => 1 4 1 1
#include <type_traits>
__global__ void test(double *o) {
  o[0] = sizeof(std::common_type_t<char, char>); o[1] = sizeof(std::common_type_t<char, short>);
  o[2] = std::is_same_v<std::common_type_t<int, unsigned>, unsigned>; o[3] = std::is_same_v<std::common_type_t<long, float>, float>;
}

//== changing the sign keeps the rank => 1 0 65535
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_same_v<std::make_unsigned_t<long>, unsigned long>; o[1] = std::is_same_v<std::make_signed_t<unsigned char>, char>;
  o[2] = (std::make_unsigned_t<short>)-1;
}

//== conditional keeps a reference => 2
#include <type_traits>
__global__ void test(double *o) { int a = 1; std::conditional_t<true, int &, int> r = a; r = 2; o[0] = a; }

//== tags choose an overload => 1 2 5
#include <type_traits>
__device__ int f(std::true_type) { return 1; } __device__ int f(std::false_type) { return 2; }
__global__ void test(double *o) {
  o[0] = f(std::is_integral<int>()); o[1] = f(std::is_same<int, long>{}); o[2] = std::integral_constant<int, 4>() + 1;
}

//== a pair starts as zeros and converts => 0 0 2 8
#include <utility>
__global__ void test(double *o) {
  std::pair<int, float> p; std::pair<int, char> q(2.9, 65); auto r = std::make_pair(1.5f, 'a'); o[0] = p.first;
  o[1] = p.second; o[2] = q.first; o[3] = sizeof r;
}

//== pairs compare in order => 1 0 0 1
#include <utility>
__global__ void test(double *o) {
  std::pair<int, int> a{1, 9}, b{2, 0}, c{1, 10}; o[0] = a < b; o[1] = c < a; o[2] = a == c; o[3] = a != b;
}

//== a pair of references writes through => 5 2
#include <utility>
__global__ void test(double *o) {
  int a = 1, b = 2; std::pair<int &, int &> p(a, b); p.first = 5; auto q = std::make_pair(a, b); q.second = 9;
  o[0] = a; o[1] = b;
}

//== an array is a value => 1 0 1 12 4
#include <array>
__global__ void test(double *o) {
  std::array<int, 3> a{1, 2}, b = a; b[0] = 7; o[0] = a[0]; o[1] = b.back(); o[2] = a.size() - 4 > 0;
  o[3] = sizeof a; b.fill(4); o[4] = b.front();
}

//== nested arrays elide braces and unpack => 3 4 8
#include <array>
__global__ void test(double *o) {
  std::array<std::array<short, 2>, 2> a = {1, 2, 3, 4}; auto [x, y] = a[1]; o[0] = x; o[1] = y; o[2] = sizeof a;
}

//== swap of an object with itself and of arrays => 1 4 2
#include <utility>
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 1, x[2] = {1, 2}, y[2] = {3, 4}; std::swap(a, a); std::swap(x, y); std::swap(x[0], x[z + 1]); o[0] = a;
  o[1] = x[0]; o[2] = y[1];
}

//== swap moves => 10 11
#include <utility>
struct M { int v = 0; M() = default; __device__ M(M &&m) : v(m.v + 1) {} __device__ M &operator=(M &&m) { v = m.v + 10; return *this; } };
__global__ void test(double *o) { M a, b; std::swap(a, b); o[0] = a.v; o[1] = b.v; }

//== min and max return their first argument on a tie => 1 1
#include <algorithm>
struct S { int k, v; __device__ bool operator<(const S &s) const { return k < s.k; } };
__global__ void test(double *o) { S a{1, 1}, b{1, 2}; o[0] = std::min(a, b).v; o[1] = std::max(a, b).v; }

//== min and max return references and take a stated type => 7 5 2
#include <algorithm>
__global__ void test(double *o) {
  int z = threadIdx.x;
  int a = 1, b = 2; const int &r = std::max(a, b); b = 7; o[0] = r; o[1] = std::min<unsigned>(z - 1, 5);
  o[2] = std::max<int>(2.9, z);
}

//== min and max with NaN return their first argument => NaN 1 NaN 1
#include <limits>
#include <algorithm>
__global__ void test(double *o) {
  int z = threadIdx.x;
  float n = std::numeric_limits<float>::quiet_NaN(), v = z + 1; o[0] = std::min(n, v); o[1] = std::min(v, n);
  o[2] = std::max(n, v); o[3] = std::max(v, n);
}

//== std::min and std::max convert to a stated type => 0.5 44 1099511627776
#include <algorithm>
__global__ void test(double *o) {
  int z = threadIdx.x;
  o[0] = std::max<float>(z + 1, 2) / 4; o[1] = std::min<unsigned char>(z + 300, 100);
  o[2] = std::max<long>(z + 1, 0) << 40;
}

//== std::min keeps a small type and the first zero => 1 inf -inf
#include <algorithm>
__global__ void test(double *o) {
  char a = 1, b = 2; float p = o[0]; o[0] = sizeof(std::min(a, b)); o[1] = 1 / std::min(p, -p);
  o[2] = 1 / std::max(-p, p);
}

//== traits of const and reference types => 1 0 1 0
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_integral_v<const int>; o[1] = std::is_integral_v<int &>;
  o[2] = std::is_floating_point_v<const float>; o[3] = std::is_floating_point_v<float &>;
}

//== which types are signed => 1 1 1 0
#include <type_traits>
__global__ void test(double *o) {
  o[0] = std::is_signed_v<float>; o[1] = std::is_unsigned_v<bool>; o[2] = std::is_signed_v<char>;
  o[3] = std::is_unsigned_v<float>;
}

//== make_pair decays its arguments => 1 6 8
#include <utility>
__global__ void test(double *o) {
  int a = 1; const short s = 2; auto p = std::make_pair(a, s); p.first = 5; p.second = 6; o[0] = a; o[1] = p.second;
  o[2] = sizeof p;
}
