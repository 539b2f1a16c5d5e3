//== copies run their members' copy functions => 1 2 2 1
// Source: NVRTC 12.9 and g++
// launch: --block 1 --arg out=zeros:4 --dump out
template <class F> __device__ void twice(F f) { f(); f(); }
struct Inner {
    int v;
    __device__ Inner(int v) : v(v) {}
    __device__ Inner(const Inner &o) : v(o.v + 1) {}
    __device__ Inner &operator=(const Inner &o) { v = o.v + 1; return *this; }
};
struct Outer { Inner inner; };
__device__ int pick(const int &) { return 1; }
__device__ int pick(int &&) { return 2; }
__global__ void copies(int *out) {
    int n = 0;
    auto next = [n]() mutable { return ++n; };
    twice(next);
    out[0] = next();
    Outer a{Inner(1)}, b = a, c{Inner(0)};
    c = a;
    out[1] = b.inner.v;
    out[2] = c.inner.v;
    out[3] = pick(n);
}

//== a barrier counts the threads that have not returned => 32 32
// Source: CUDA guide, Independent Thread Scheduling
// launch: --machine h100 --block 64 --arg out=zeros:2 --dump out
__global__ void tally(int *out) {
    if (threadIdx.x < 32) return;
    int first = __syncthreads_count(1), second = __syncthreads_count(1); // note: return_before_barrier
    if (threadIdx.x == 32) { out[0] = first; out[1] = second; }
}

//== an enum, `signed char` and `long long` are types of their own => 0 0 0
// Source: g++
// launch: --block 1 --arg o=zeros:3 --dump o
enum class Op { Sum };
template <class T> struct W { static const int v = 0; };
template <> struct W<Op> { static const int v = 1; };
template <> struct W<signed char> { static const int v = 2; };
template <> struct W<long long> { static const int v = 3; };
__global__ void k(float *o) { o[0] = W<int>::v; o[1] = W<char>::v; o[2] = W<long>::v; }

//== an enum has the type of its values => 5 0 1 1099511627776
// Source: NVRTC 12.9 and g++
// launch: --block 1 --arg out=zeros:4 --dump out
enum { WORDS = sizeof(double) / sizeof(short) };
enum { TILE = 16u };
enum Flag { TOP = 0x80000000 };
enum Wide { FAR = 1ull << 40 };
__global__ void enums(long long *out) {
    int laps = 0;
    for (int i = -1; i < WORDS; ++i) ++laps;
    out[0] = laps;
    out[1] = -5 / TILE;
    Flag flag = TOP;
    out[2] = flag >> 31;
    Wide wide = FAR;
    out[3] = wide;
}

//== an explicit conversion is not used => 25
// Source: g++
// launch: --block 1 --arg o=zeros:1 --dump o
struct Fixed {
  int v;
  __device__ explicit operator bool() const { return v != 0; }
  __device__ operator float() const { return v / 256.f; }
};
__global__ void k(float *o) { Fixed x{640}; o[0] = x * 10.f; }

//== ext_vector_type makes a vector => 0 2 4 6 8 10 12 14
// Source: clang's vector extensions
// launch: --machine cdna3 --block 2 --arg in=iota:8 --arg out=zeros:8 --dump out
typedef float quad __attribute__((ext_vector_type(4)));
__global__ void twice(const float *in, float *out) {
    ((quad *)out)[threadIdx.x] = ((const quad *)in)[threadIdx.x] * 2.0f;
}

//== a negative float becomes the byte 0 on NVIDIA => 0
// Source: NVRTC 12.9 emits cvt.rzi.u32.f32
// launch: --machine h100 --block 1 --arg x=-1 --arg out=zeros:1 --dump out
__global__ void pixel(float x, unsigned char *out) { out[0] = (unsigned char)x; }

//== a group copies any count of bytes => 3 4 5
// Source: cooperative_groups/details/async.h in CUDA 12.9
// launch: --machine a100 --block 32 --arg in=iota:16 --arg out=zeros:3 --dump out
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
namespace cg = cooperative_groups;
__global__ void stage(const short *in, short *out) {
    __shared__ short staged[3];
    auto block = cg::this_thread_block();
    cg::memcpy_async(block, staged, in + 3, sizeof(staged));
    cg::wait(block);
    if (threadIdx.x < 3) out[threadIdx.x] = staged[threadIdx.x];
}

//== one number fills HIP's vector => 2 2 2 2
// Source: HIP's amd_hip_vector_types.h under g++
// launch: --machine cdna3 --block 1 --arg out=zeros:1 --dump out
__global__ void splat(float4 *out) { float4 v(2.0f); out[0] = v; }

//== CUDA does not define HIP's macro => 32
// Source: NVRTC 12.9
// launch: --machine h100 --block 32 --arg out=zeros:1 --dump out
#ifdef __HIPCC__ // note: other_vendor
#define LANES 64
#else
#define LANES 32
#endif
__global__ void total(int *out) {
    int sum = 1;
    for (int by = LANES / 2; by > 0; by /= 2) sum += __shfl_down_sync(0xffffffff, sum, by);
    if (threadIdx.x == 0) out[0] = sum;
}

//== references survive decltype and forwarding => 5 7 1
// Source: g++
// launch: --block 1 --arg out=zeros:3 --dump out
struct Counter { int n; __device__ void operator()() { ++n; } };
template <class F> __device__ void call(F &&f) { std::forward<F>(f)(); }
__device__ decltype(auto) first(int *p) { return p[0]; }
__global__ void refs(int *out) {
    decltype(out[0]) a = out[0];
    a = 5;
    auto &&b = first(out + 1);
    b = 7;
    Counter counter{0};
    call(counter);
    out[2] = counter.n;
}

//== maths is right at its edges => about 0 0 0 1e20 -9.26234 0 0 1.0009765625 16908288
// Source: CUDA 12.9's headers on the host, NVRTC's add.rn, and g++
// launch: --machine h100 --block 1 --arg a=1.000244140625 --arg out=zeros:9 --dump out
__global__ void edges(float a, float *out) {
    float whole;
    out[0] = sinpif(1.0f);
    out[1] = sinpif(1000001.0f);
    out[2] = __fadd_rn(a * a, -1.00048828125f);
    out[3] = norm3df(1e20f, 0, 0);
    out[4] = normcdfinvf(1e-20f);
    out[5] = ldexpf(0.0f, 300);
    out[6] = modff(INFINITY, &whole);
    out[7] = __half2float(__double2half(1.00048828125000022));
    out[8] = __bfloat162float(__int2bfloat16_rn(16842753));
}

//== packing and alignment change sizes => 5 5 16
// Source: NVRTC 12.9 and g++
// launch: --block 1 --arg out=zeros:3 --dump out
struct __attribute__((packed)) A { char tag; int value; };
#pragma pack(push, 1)
struct B { char tag; int value; };
#pragma pack(pop)
struct __attribute__((__aligned__(16))) C { float x; };
__global__ void sizes(int *out) { out[0] = sizeof(A); out[1] = sizeof(B); out[2] = sizeof(C); }

//== HIP's macros are defined on AMD => 64 0
// Source: HIP's hip_common.h
// launch: --machine cdna3 --block 64 --arg out=zeros:2 --dump out
#ifdef __HIP_PLATFORM_AMD__
#define LANES 64
#else
#define LANES 32
#endif
__global__ void platform(int *out) {
    out[0] = LANES;
#ifdef __CUDA_ARCH__
    out[1] = __CUDA_ARCH__;
#endif
}

//== CUDA's macros are defined on NVIDIA => 32 900
// Source: NVRTC 12.9 for sm_90
// launch: --machine h100 --block 64 --arg out=zeros:2 --dump out
#ifdef __HIP_PLATFORM_AMD__
#define LANES 64
#else
#define LANES 32
#endif
__global__ void platform(int *out) {
    out[0] = LANES;
#ifdef __CUDA_ARCH__
    out[1] = __CUDA_ARCH__;
#endif
}

//== a tile may be wider than a wave => 64 64 64 64 64 64 64 64
// Source: NVRTC 12.9 compiles it for sm_90
// launch: --machine h100 --block 128 --arg out=zeros:128 --dump out
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
namespace cg = cooperative_groups;
__global__ void tiles(int *out) {
    auto tile = cg::tiled_partition<64>(cg::this_thread_block());
    out[threadIdx.x] = cg::reduce(tile, 1, cg::plus<int>());
}

//== one shuffle from both sides of a branch => refused independent thread scheduling
// launch: --machine h100 --block 32 --arg out=zeros:32 --dump out
__global__ void trade(int *out) {
    int own = 100 + threadIdx.x, other;
    if (threadIdx.x & 1) other = __shfl_xor_sync(0xffffffff, own, 1);
    else other = -__shfl_xor_sync(0xffffffff, own, 1);
    out[threadIdx.x] = other;
}

//== one __syncwarp from both sides of a branch => refused independent thread scheduling
// launch: --machine h100 --block 32 --arg out=zeros:32 --dump out
__global__ void halves(int *out) {
    __shared__ int box[32];
    int t = threadIdx.x;
    if (t < 16) { box[t] = 1; __syncwarp(); out[t] = box[t + 16]; }
    else { box[t] = 2; __syncwarp(); out[t] = box[t - 16]; }
}

//== escapes, and an assert under NDEBUG => 12 8 0
// Source: g++
// launch: --block 1 --arg out=zeros:3 --dump out
#define NDEBUG
#include <assert.h>
__global__ void text(int *out) {
    out[0] = '\f';
    out[1] = '\b';
    assert(++out[2] == 5);
}

//== vector_size makes a vector, whose comparison gives -1 => 11 22 33 44 16 0 -1
// Source: g++
// launch: --block 1
typedef int four __attribute__((vector_size(16)));
__global__ void test(int *o) {
    four a = {1, 2, 3, 4}, b = a * 10 + a, more = a > 2;
    for (int i = 0; i < 4; ++i) o[i] = b[i];
    o[4] = sizeof(four); o[5] = more[1]; o[6] = more[2];
}

//== an extended vector has swizzles, and three lanes take the room of four => 3 2 1 16 7 8
// Source: clang's language extensions, Vectors and Extended Vectors
// launch: --block 1
using three = float __attribute__((ext_vector_type(3)));
__global__ void test(float *o) {
    three a = {1, 2, 3}, b = a.zyx;
    o[0] = b.x; o[1] = b.y; o[2] = b.z; o[3] = sizeof(three);
    a.xy = a.xy + 6;
    o[4] = a[0]; o[5] = a[1];
}

//== a packed struct in a buffer has its fields at odd addresses => 7 4 3 2 1 9 0 1 0 0
// Source: g++
// launch: --block 1
struct __attribute__((packed)) Entry { char tag; int value; };
__global__ void test(unsigned char *o) {
    Entry *entries = (Entry *)o;
    entries[0] = {7, 0x01020304};
    entries[1].tag = 9;
    entries[1].value = entries[0].value >> 24 << 8;
}

//== an unknown attribute is not ignored => refused mode
// launch: --block 1
typedef int tiny __attribute__((mode(QI)));
__global__ void test(int *o) { o[0] = sizeof(tiny); }

//== hints change nothing => 3
// launch: --block 1
[[nodiscard]] static __attribute__((always_inline, unused)) __device__ int three() { return 3; }
__global__ void test(int *__restrict__ o) { [[maybe_unused]] int spare = 0; o[0] = three(); }

//== the architecture's macros follow the machine => 1 0 64
// Source: clang's AMDGPU support, Predefined Macros
// launch: --machine cdna3 --block 1
__global__ void test(int *o) {
#ifdef __gfx942__
    o[0] = 1;
#endif
#ifdef __gfx1100__
    o[1] = 1;
#endif
    o[2] = __AMDGCN_WAVEFRONT_SIZE__;
}

//== a test of CUDA's macro alone is pointed out on AMD => 0
// launch: --machine rdna3 --block 1
__global__ void test(int *o) {
#if __CUDA_ARCH__ >= 700 // note: other_vendor
    o[0] = 1;
#endif
}
