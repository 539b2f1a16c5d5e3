// HLSL's textures and samplers. The compiler fills the fields that start with `__` from the launch.

struct SamplerState {
    uint __mode;
    bool is_nearest() const { return __mode & 1; }
    int2 inside(int2 at, int2 size) const { return __mode & 2 ? (at % size + size) % size : clamp(at, 0, size - 1); }
};

// There is one mip level, stored row by row. Any other level is out of bounds, and sampling uses the one that there is.
template <class T, bool HAS_LEVELS> struct __Texture {
    T *__data;
    uint __width, __height;
    T &element(uint2 at, uint level) const {
        return __data[at.x < __width && at.y < __height && level == 0 ? int(at.y * __width + at.x) : -1];
    }
    T &operator[](uint2 at) const { return element(at, 0); }
    template <class At> T Load(At at, int2 offset = 0) const {
        if constexpr (HAS_LEVELS && sizeof(At) > 2 * sizeof(__Element<At>)) return element(int2(at) + offset, at.z);
        else return element(int2(at) + offset, 0);
    }
    void GetDimensions(out auto width, out auto height) const { width = __width; height = __height; }
    void GetDimensions(uint level, out auto width, out auto height, out auto levels) const {
        width = level == 0 ? __width : 0;
        height = level == 0 ? __height : 0;
        levels = 1;
    }

    T texel(SamplerState sampler, int2 at) const {
        at = sampler.inside(at, int2(__width, __height));
        return __data[at.y * __width + at.x];
    }
    T SampleLevel(SamplerState sampler, float2 uv, float level, int2 offset = 0) const {
        float2 at = uv * float2(__width, __height) + offset;
        if (sampler.is_nearest()) return texel(sampler, floor(at));
        int2 corner = floor(at - 0.5f);
        float2 share = at - 0.5f - corner;
        T top = lerp(texel(sampler, corner), texel(sampler, corner + int2(1, 0)), share.x);
        T bottom = lerp(texel(sampler, corner + int2(0, 1)), texel(sampler, corner + 1), share.x);
        return lerp(top, bottom, share.y);
    }
    T Sample(SamplerState sampler, float2 uv, int2 offset = 0) const { return SampleLevel(sampler, uv, 0, offset); }
    T SampleBias(SamplerState sampler, float2 uv, float bias, int2 offset = 0) const { return Sample(sampler, uv, offset); }
    T SampleGrad(SamplerState sampler, float2 uv, float2 dx, float2 dy, int2 offset = 0) const { return Sample(sampler, uv, offset); }

    template <int CHANNEL> auto gather(SamplerState sampler, float2 uv, int2 offset) const {
        static_assert(CHANNEL < sizeof(T) / sizeof(__Element<T>), "This `Gather` reads a channel that the texture's type lacks.");
        int2 corner = floor(uv * float2(__width, __height) - 0.5f) + offset;
        auto read = [&](int x, int y) { T whole = texel(sampler, corner + int2(x, y)); return ((const __Element<T> *)&whole)[CHANNEL]; };
        return vector<__Element<T>, 4>(read(0, 1), read(1, 1), read(1, 0), read(0, 0));
    }
    auto Gather(SamplerState sampler, float2 uv, int2 offset = 0) const { return gather<0>(sampler, uv, offset); }
    auto GatherRed(SamplerState sampler, float2 uv, int2 offset = 0) const { return gather<0>(sampler, uv, offset); }
    auto GatherGreen(SamplerState sampler, float2 uv, int2 offset = 0) const { return gather<1>(sampler, uv, offset); }
    auto GatherBlue(SamplerState sampler, float2 uv, int2 offset = 0) const { return gather<2>(sampler, uv, offset); }
    auto GatherAlpha(SamplerState sampler, float2 uv, int2 offset = 0) const { return gather<3>(sampler, uv, offset); }
};
template <class T = float4> using Texture2D = __Texture<const T, true>;
template <class T = float4> using RWTexture2D = __Texture<T, false>;
