// mma.h and rocWMMA, and the small floats that they take. A format's number is its place in `isa::Format`, and
// `isa/matrix.rs` says which lane holds which number of a fragment.

template <int FORMAT> struct __small_float {
    unsigned char __x;
    __small_float() {}
    __small_float(float value) : __x(__to_small(value, FORMAT)) {}
    operator float() const { return __from_small(__x, FORMAT); }
};
using __nv_fp8_e4m3 = __small_float<8>;
using __nv_fp8_e5m2 = __small_float<9>;
using __nv_fp6_e2m3 = __small_float<12>;
using __nv_fp6_e3m2 = __small_float<13>;
using __nv_fp4_e2m1 = __small_float<14>;
using __nv_fp8_e8m0 = __small_float<15>;
using __hip_fp8_e4m3 = __small_float<8>;
using __hip_fp8_e5m2 = __small_float<9>;
using __hip_fp8_e4m3_fnuz = __small_float<10>;
using __hip_fp8_e5m2_fnuz = __small_float<11>;
using __hip_fp6_e2m3 = __small_float<12>;
using __hip_fp6_e3m2 = __small_float<13>;
using __hip_fp4_e2m1 = __small_float<14>;

namespace __wmma {
    struct matrix_a {};
    struct matrix_b {};
    struct accumulator {};
    struct matrix_a_scale {};
    struct matrix_b_scale {};
    struct row_major {};
    struct col_major {};
    enum layout_t { mem_row_major, mem_col_major };
    namespace precision { struct tf32 {}; }
    float __float_to_tf32(float x) { return __uint_as_float(__float_as_uint(x) + 0x1000 & ~0x1fff); }

    template <class T> struct __format;
    template <> struct __format<half> { static constexpr int number = 0; using type = half; };
    template <> struct __format<bfloat16> { static constexpr int number = 1; using type = bfloat16; };
    template <> struct __format<precision::tf32> { static constexpr int number = 2; using type = float; };
    template <> struct __format<float> { static constexpr int number = 3; using type = float; };
    template <> struct __format<double> { static constexpr int number = 4; using type = double; };
    template <> struct __format<signed char> { static constexpr int number = 5; using type = signed char; };
    template <> struct __format<unsigned char> { static constexpr int number = 6; using type = unsigned char; };
    template <> struct __format<int> { static constexpr int number = 7; using type = int; };
    template <int F> struct __format<__small_float<F>> { static constexpr int number = F; using type = __small_float<F>; };

    template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
        using element_type = typename __format<T>::type;
        static constexpr bool __is_b = std::is_same_v<Use, matrix_b> || std::is_same_v<Use, matrix_b_scale>;
        static constexpr bool __is_scale = std::is_same_v<Use, matrix_a_scale> || std::is_same_v<Use, matrix_b_scale>;
        static constexpr int __lines = __is_b ? N : M;
        static constexpr int __length = std::is_same_v<Use, accumulator> ? N : __is_scale ? (K + 31) / 32 : K;
        static constexpr int num_elements = (__lines * __length + warpSize - 1) / warpSize;
        static constexpr int __bytes = num_elements * sizeof(element_type);
        static constexpr int __width = __bytes % 16 == 0 ? 16 : __bytes % 8 == 0 ? 8 : __bytes % 4 == 0 ? 4 : 0;
        static constexpr bool __is_whole = __lines * __length % warpSize == 0;
        alignas(8) element_type x[(__bytes + 3) / 4 * 4 / sizeof(element_type)];
        static constexpr int size() { return num_elements; }
        element_type &operator[](int at) { return x[at]; }
        const element_type &operator[](int at) const { return x[at]; }
    };

    template <class F> void fill_fragment(F &f, auto value) {
        #pragma unroll
        for (int at = 0; at < sizeof(f.x) / sizeof(f.x[0]); ++at) f.x[at] = value;
    }

    // Moves a lane's word number `at`. The words that hold the matrix's first element, and the one a pitch after it, are
    // marked for the check of alignment. SECOND is that second element's position among all lanes' numbers.
    template <class Word, class F, unsigned SECOND, unsigned LINE_BYTES> void __move(bool is_load, unsigned at, void *own, void *in_memory) {
        constexpr unsigned lane = SECOND / F::num_elements, place = SECOND % F::num_elements, no_lane = 64;
        constexpr unsigned alignment = LINE_BYTES < 32 ? LINE_BYTES : 32;
        Word *to = (Word *)(is_load ? own : in_memory), *from = (Word *)(is_load ? in_memory : own);
        if (at == 0) __move_matrix_edge(to, from, alignment, place == 0 ? lane : no_lane);
        else if (at == place) __move_matrix_edge(to, from, 0, lane);
        else *to = *from;
    }

    // Where a lane's numbers lie side by side in memory, they move in the widest accesses that they fill.
    template <bool IS_LOAD, class F, class T> void __transfer(F &f, T *matrix, unsigned pitch, bool is_row_major) {
        constexpr unsigned each = F::num_elements, length = F::__length, step = F::__width / sizeof(T);
        constexpr bool is_even = length % each == 0 || each % length == 0;
        unsigned first = __lane_id() * each, line = first / length, place = first % length;
        if constexpr (step > 0 && F::__is_whole && is_even && length % (step + !step) == 0) {
            if (is_row_major != F::__is_b) {
                T *start = matrix + (line * pitch + place);
                #pragma unroll
                for (unsigned at = 0; at < each; at += step) {
                    T *there = start + (at / length * pitch + at % length);
                    using Word = std::conditional_t<F::__width == 16, uint4, std::conditional_t<F::__width == 8, uint2, unsigned>>;
                    __move<Word, F, length, length * sizeof(T)>(IS_LOAD, at, f.x + at, there);
                }
                return;
            }
        }
        #pragma unroll
        for (unsigned at = 0; at < each; ++at) {
            unsigned row = is_even ? line + at / length : (first + at) / length;
            unsigned column = is_even ? place + at % length : (first + at) % length;
            T *there = matrix + (is_row_major != F::__is_b ? row * pitch + column : column * pitch + row);
            if (!F::__is_whole && row >= F::__lines) continue;
            if (is_row_major != F::__is_b) __move<T, F, length, length * sizeof(T)>(IS_LOAD, at, f.x + at, there);
            else __move<T, F, 1, F::__lines * sizeof(T)>(IS_LOAD, at, f.x + at, there);
        }
    }

    template <class U, int M, int N, int K, class T, class L>
    void load_matrix_sync(fragment<U, M, N, K, T, L> &f, const typename __format<T>::type *from, unsigned pitch, layout_t layout) {
        f = {};
        __transfer<true>(f, (typename __format<T>::type *)from, pitch, layout == mem_row_major);
    }
    template <class U, int M, int N, int K, class T, class L>
    void load_matrix_sync(fragment<U, M, N, K, T, L> &f, const typename __format<T>::type *from, unsigned pitch) {
        static_assert(!std::is_same_v<L, void>, "load_matrix_sync(fragment, pointer, pitch, layout)");
        load_matrix_sync(f, from, pitch, std::is_same_v<L, row_major> ? mem_row_major : mem_col_major);
    }
    template <class U, int M, int N, int K, class T, class L>
    void store_matrix_sync(typename __format<T>::type *to, const fragment<U, M, N, K, T, L> &f, unsigned pitch, layout_t layout) {
        __transfer<false>(*(fragment<U, M, N, K, T, L> *)&f, to, pitch, layout == mem_row_major);
    }
    template <class U, int M, int N, int K, class T, class L>
    void store_matrix_sync(typename __format<T>::type *to, const fragment<U, M, N, K, T, L> &f, unsigned pitch) {
        static_assert(!std::is_same_v<L, void>, "store_matrix_sync(pointer, fragment, pitch, layout)");
        store_matrix_sync(to, f, pitch, std::is_same_v<L, row_major> ? mem_row_major : mem_col_major);
    }

    template <int M, int N, int K, class A, class B, class C, class LA, class LB, class LC, class LD>
    void mma_sync(fragment<accumulator, M, N, K, C, LD> &d, const fragment<matrix_a, M, N, K, A, LA> &a,
                  const fragment<matrix_b, M, N, K, B, LB> &b, const fragment<accumulator, M, N, K, C, LC> &c) {
        __multiply(0, M, N, K, __format<A>::number, __format<B>::number, __format<C>::number, d.x, a.x, b.x, c.x, a.x, b.x);
    }
    template <int M, int N, int K, class A, class B, class C, class LA, class LB, class LC, class LD, class SA, class SB>
    void mma_scaled_sync(fragment<accumulator, M, N, K, C, LD> &d, const fragment<matrix_a, M, N, K, A, LA> &a,
                         const fragment<matrix_b, M, N, K, B, LB> &b, const fragment<accumulator, M, N, K, C, LC> &c,
                         const fragment<matrix_a_scale, M, N, K, __small_float<15>, SA> &scale_a,
                         const fragment<matrix_b_scale, M, N, K, __small_float<15>, SB> &scale_b) {
        __multiply(1, M, N, K, __format<A>::number, __format<B>::number, __format<C>::number, d.x, a.x, b.x, c.x, scale_a.x, scale_b.x);
    }
    template <int N, int K, class A, class C, class LA, class LC>
    void warpgroup_mma_sync(fragment<accumulator, 16, N, K, C, LC> &sum, const fragment<matrix_a, 16, N, K, A, LA> &a,
                            const typename __format<A>::type *b, unsigned pitch) {
        static_assert(K * sizeof(*b) % 32 == 0, "K * sizeof(element) % 32 == 0");
        __group_tile(N, K * sizeof(*b), pitch * sizeof(*b));
        __multiply(2, 16, N, K, __format<A>::number, __format<A>::number, __format<C>::number, sum.x, a.x, b, sum.x, a.x, a.x);
    }

    using float16_t = half;
    using bfloat16_t = bfloat16;
    using float32_t = float;
    using float64_t = double;
    using float8_t = __small_float<8>;
    using bfloat8_t = __small_float<9>;
    using float8_fnuz_t = __small_float<10>;
    using bfloat8_fnuz_t = __small_float<11>;
    namespace Constants { constexpr unsigned AMDGCN_WAVE_SIZE = warpSize; }
    void synchronize_workgroup() { __syncthreads(); }
}
namespace nvcuda { namespace wmma = __wmma; }
namespace rocwmma = __wmma;
