// The common cooperative groups.

namespace cooperative_groups {
    struct thread_group {
        unsigned count, rank;
        unsigned size() const { return count; }
        unsigned num_threads() const { return count; }
        unsigned thread_rank() const { return rank; }
        void sync() const {
            if (count > warpSize) __syncthreads();
            else __syncwarp((~0ull >> (64 - count)) << (__lane_id() - rank));
        }
    };

    struct thread_block {
        static unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
        static unsigned num_threads() { return size(); }
        static unsigned thread_rank() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
        static dim3 thread_index() { return threadIdx; }
        static dim3 group_index() { return blockIdx; }
        static dim3 group_dim() { return blockDim; }
        static dim3 dim_threads() { return blockDim; }
        static void sync() { __syncthreads(); }
        operator thread_group() const { return {size(), thread_rank()}; }
    };

    struct grid_group {
        static uint64_t num_blocks() { return gridDim.x * gridDim.y * gridDim.z; }
        static uint64_t block_rank() { return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
        static uint64_t size() { return num_blocks() * thread_block::size(); }
        static uint64_t num_threads() { return size(); }
        static uint64_t thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
        static dim3 block_index() { return blockIdx; }
        static void sync() { __grid_sync(); }
    };

    // The waves of a tile that is wider than a wave meet at a counter in LDS, which only ever grows.
    unsigned &__arrivals(unsigned tile) { __shared__ unsigned counts[16]; return counts[tile]; }
    template <class T> T &__slot(unsigned wave) { __shared__ T slots[32]; return slots[wave]; }

    template <unsigned N, class Parent = void> struct thread_block_tile {
        static constexpr unsigned __waves = (N + warpSize - 1) / warpSize;
        thread_group parent;
        static constexpr unsigned size() { return N; }
        static constexpr unsigned num_threads() { return N; }
        unsigned thread_rank() const { return parent.rank % N; }
        unsigned meta_group_rank() const { return parent.rank / N; }
        unsigned meta_group_size() const { return (parent.count + N - 1) / N; }
        static auto __mask() {
            static_assert(N <= warpSize, "A thread_block_tile that is wider than a wave has only sync, shfl, any, all, reduce and the scans.");
            if constexpr (N >= 64) return ~0ull; else if constexpr (N == 32) return ~0u; else return ~0u >> (32 - N) << __lane_id() % 32 / N * N;
        }
        static unsigned __first_wave() { return thread_block::thread_rank() / N * __waves; }
        static void sync() {
            if constexpr (__waves == 1) __syncwarp(__mask());
            else {
                __syncwarp();
                __threadfence_block();
                if (__lane_id() == 0) {
                    unsigned *count = &__arrivals(thread_block::thread_rank() / N), ticket = atomicAdd(count, 1);
                    while (*(volatile unsigned *)count < (ticket / __waves + 1) * __waves) {}
                }
                __syncwarp();
            }
        }
        template <class T> static T shfl(T value, int from) {
            if constexpr (__waves == 1) return __shfl_sync(__mask(), value, from, N);
            else {
                if (thread_block::thread_rank() % N == from % N) __slot<T>(__first_wave()) = value;
                sync();
                value = __slot<T>(__first_wave());
                sync();
                return value;
            }
        }
        static auto shfl_up(auto value, int by) { return __shfl_up_sync(__mask(), value, by, N); }
        static auto shfl_down(auto value, int by) { return __shfl_down_sync(__mask(), value, by, N); }
        static auto shfl_xor(auto value, int by) { return __shfl_xor_sync(__mask(), value, by, N); }
        static auto own(uint64_t lanes) {
            if constexpr (N > 32) return lanes; else return unsigned(lanes >> __lane_id() / N * N) & ~0u >> (32 - N);
        }
        static auto ballot(bool holds) { return own(__ballot_sync(__mask(), holds)); }
        static auto match_any(auto value) { return own(__match_any_sync(__mask(), value)); }
        static int any(bool holds) {
            if constexpr (__waves == 1) return ballot(holds) != 0;
            else return __across_waves(__any(holds), [](bool a, bool b) { return a || b; }, __waves);
        }
        static int all(bool holds) { return !any(!holds); }
        // Joins the values that the last lanes of the tile's first `count` waves hold.
        template <class T> static T __across_waves(T value, auto join, unsigned count) {
            if (__lane_id() == warpSize - 1) __slot<T>(thread_block::thread_rank() / warpSize) = value;
            sync();
            value = __slot<T>(__first_wave());
            for (unsigned wave = 1; wave < count; ++wave) value = join(value, __slot<T>(__first_wave() + wave));
            sync();
            return value;
        }
        operator thread_group() const { static_assert(N <= warpSize, "A thread_group cannot be a tile that is wider than a wave."); return {N, thread_rank()}; }
    };

    struct coalesced_group {
        uint64_t lanes;
        unsigned size() const { return __popcll(lanes); }
        unsigned num_threads() const { return size(); }
        unsigned thread_rank() const { return __popcll(lanes & __lanemask_lt()); }
        void sync() const { __syncwarp(lanes); }
        auto shfl(auto value, unsigned from) const {
            uint64_t rest = lanes;
            for (unsigned passed = 0; passed < from % size(); ++passed) rest &= rest - 1;
            return __shfl(value, __ffsll(rest) - 1);
        }
        auto shfl_up(auto value, unsigned by) const { return shfl(value, thread_rank() - (thread_rank() < by ? 0 : by)); }
        auto shfl_down(auto value, unsigned by) const { return shfl(value, thread_rank() + (thread_rank() + by < size() ? by : 0)); }
        int any(bool holds) const { return __any_sync(lanes, holds); }
        int all(bool holds) const { return __all_sync(lanes, holds); }
    };

    struct cluster_group {
        struct arrival_token {};
        static dim3 dim_blocks() { return {__cluster_dim(0), __cluster_dim(1), __cluster_dim(2)}; }
        static dim3 block_index() { return {blockIdx.x % __cluster_dim(0), blockIdx.y % __cluster_dim(1), blockIdx.z % __cluster_dim(2)}; }
        static unsigned num_blocks() { return __cluster_dim(0) * __cluster_dim(1) * __cluster_dim(2); }
        static unsigned block_rank() { return __clusterRelativeBlockRank(); }
        static unsigned size() { return num_blocks() * thread_block::size(); }
        static unsigned num_threads() { return size(); }
        static unsigned thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
        static arrival_token barrier_arrive() { __cluster_barrier_arrive(); return {}; }
        static void barrier_wait() { __cluster_barrier_wait(); }
        static void barrier_wait(arrival_token) { __cluster_barrier_wait(); }
        static void sync() { __cluster_barrier_arrive(); __cluster_barrier_wait(); }
        template <class T> static T *map_shared_rank(T *own, int rank) { return __in_peer(own, (rank - block_rank()) & 15); }
    };

    cluster_group this_cluster() { return {}; }
    thread_block this_thread_block() { return {}; }
    grid_group this_grid() { return {}; }
    coalesced_group coalesced_threads() { return {__activemask()}; }
    template <unsigned N> thread_block_tile<N> tiled_partition(thread_group parent) {
        static_assert(N > 0 && N <= 512 && (N & (N - 1)) == 0, "A tile's size is a power of two, up to 512.");
        if constexpr (N > warpSize) {
            __syncthreads();
            if (parent.rank % N == 0) __arrivals(parent.rank / N) = 0;
            __syncthreads();
        }
        return {parent};
    }
    template <unsigned N, unsigned M, class P> thread_block_tile<N> tiled_partition(const thread_block_tile<M, P> &tile) {
        static_assert(N <= warpSize, "A tile that is wider than a wave must be cut from a thread_block.");
        return {{M, tile.thread_rank()}};
    }
    thread_group tiled_partition(thread_group parent, unsigned size) { return {size, parent.rank % size}; }
    void sync(const auto &group) { group.sync(); }
    // As in CUDA, what is not aligned to a word is copied at once, a byte at a time.
    void memcpy_async(const auto &group, auto *to, const auto *from, unsigned bytes) {
        bool is_aligned = alignof(decltype(*to)) >= 4 && alignof(decltype(*from)) >= 4 || ((uintptr_t)to | (uintptr_t)from) % 4 == 0;
        unsigned whole = is_aligned ? bytes / 4 * 4 : 0;
        for (unsigned at = 4 * group.thread_rank(); at < whole; at += 4 * group.size()) __copy_async(0, 4, (char *)to + at, (const char *)from + at);
        if (whole < bytes) for (unsigned at = whole + group.thread_rank(); at < bytes; at += group.size()) ((char *)to)[at] = ((const char *)from)[at];
        __pipeline_commit();
    }
    template <unsigned N> void wait_prior(const auto &group) { __pipeline_wait_prior(N); group.sync(); }
    void wait(const auto &group) { wait_prior<0>(group); }

    template <class T> struct plus { T operator()(T a, T b) const { return a + b; } };
    template <class T> struct less { T operator()(T a, T b) const { return b < a ? b : a; } };
    template <class T> struct greater { T operator()(T a, T b) const { return a < b ? b : a; } };
    template <class T> struct bit_and { T operator()(T a, T b) const { return a & b; } };
    template <class T> struct bit_or { T operator()(T a, T b) const { return a | b; } };
    template <class T> struct bit_xor { T operator()(T a, T b) const { return a ^ b; } };

    template <class T> T inclusive_scan(const auto &group, T value, auto join) {
        for (unsigned by = 1; by < group.size(); by *= 2) {
            T before = group.shfl_up(value, by);
            if (group.thread_rank() >= by) value = join(before, value);
        }
        return value;
    }
    template <unsigned N, class P, class T, class Join, class = std::enable_if_t<(N > warpSize)>>
    T inclusive_scan(const thread_block_tile<N, P> &tile, T value, Join join) {
        value = inclusive_scan(tiled_partition<warpSize>(tile), value, join);
        unsigned wave = tile.thread_rank() / warpSize;
        T before = tile.__across_waves(value, join, wave);
        return wave == 0 ? value : join(before, value);
    }
    template <unsigned N, class P, class T, class Join, class = std::enable_if_t<(N > warpSize)>>
    T exclusive_scan(const thread_block_tile<N, P> &tile, T value, Join join) {
        value = inclusive_scan(tile, value, join);
        T of_last_wave = tile.__across_waves(value, [](T, T later) { return later; }, tile.thread_rank() / warpSize), of_last_lane = __shfl_up(value, 1);
        return tile.thread_rank() == 0 ? T() : __lane_id() == 0 ? of_last_wave : of_last_lane;
    }
    template <class T> T inclusive_scan(const auto &group, T value) { return inclusive_scan(group, value, plus<T>()); }
    template <class T> T exclusive_scan(const auto &group, T value, auto join) {
        T before = group.shfl_up(inclusive_scan(group, value, join), 1);
        return group.thread_rank() == 0 ? T() : before;
    }
    template <class T> T exclusive_scan(const auto &group, T value) { return exclusive_scan(group, value, plus<T>()); }
    template <class T> T reduce(const coalesced_group &group, T value, auto join) {
        return group.shfl(inclusive_scan(group, value, join), group.size() - 1);
    }
    template <unsigned N, class P, class T> T reduce(const thread_block_tile<N, P> &tile, T value, auto join) {
        if constexpr (N > warpSize) return tile.__across_waves(reduce(tiled_partition<warpSize>(tile), value, join), join, N / warpSize);
        else for (unsigned by = N / 2; by > 0; by /= 2) value = join(value, tile.shfl_xor(value, by));
        return value;
    }
}
