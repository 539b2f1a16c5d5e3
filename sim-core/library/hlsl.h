// HLSL's maths that is not built in. It takes numbers, vectors and matrices of every width.

#define __HLSL_VERSION 2021

// Engines' headers supply these. They are not macros, because a shader may declare its own.
static const float FLT_MAX = (3.402823466e+38f);
static const float FLT_MIN = (1.175494351e-38f);
static const float FLT_EPSILON = (1.192092896e-7f);

// The type of T's components, and the type that has T's shape with other components.
template <class T> decltype(((T)0).x) __first(T v) { return v.x; }
template <class T> decltype(((T)0)._m00) __first(T m) { return m._m00; }
template <class T> using __Element = decltype(__first((T)0));
template <class Element, class T> using __Like = decltype(__select((T)0, (Element)0, (Element)0));
// A function of real numbers takes integers as floats.
float __real(auto x) { return x; }
float16_t __real(float16_t x) { return x; }
double __real(double x) { return x; }
template <class T> using __Real = __Like<decltype(__real(__first((T)0))), T>;
template <class T> auto __as_real(T x) { return (__Real<T>)x; }

auto select(auto holds, auto then, auto otherwise) { return __select(holds, then, otherwise); }
auto and(auto a, auto b) { return __select(a, b != 0, false); }
auto or(auto a, auto b) { return __select(a, true, b != 0); }
bool any(auto x) { return __sum(x != 0) != 0; }
bool all(auto x) { return __sum(x == 0) == 0; }
auto NonUniformResourceIndex(auto index) { return index; }

auto mad(auto a, auto b, auto c) { return a * b + c; }
auto sign(auto x) { return (x > 0) - (x < 0); }
auto clamp(auto x, auto least, auto most) { return min(max(x, least), most); }
template <class T> __Real<T> saturate(T x) { return clamp(x, 0.0f, 1.0f); }
auto lerp(auto from, auto to, auto share) { return from + share * (__as_real(to) - from); }
auto step(auto edge, auto x) { return (__Real<decltype(x + edge)>)__select(x < edge, 0.0f, 1.0f); }
auto smoothstep(auto from, auto to, auto x) {
    __Real<decltype(from + to + x)> start = from, t = saturate((x - start) / (to - start));
    return t * t * (3 - 2 * t);
}
template <class T> __Real<T> rcp(T x) { if constexpr (sizeof(__Element<__Real<T>>) == 8) return 1 / x; else return __frcp_rn(x); }
// It rounds a tie to the even neighbour, unlike C's.
template <class T> __Real<T> round(T x) { return rint(x); }
// The result stays below 1, though for a tiny negative number the difference rounds to 1.
template <class T> __Real<T> frac(T x) {
    __Real<T> rest = x - floor(x);
    return __select(rest == 1, (__Element<__Real<T>>)(sizeof(__Element<__Real<T>>) == 2 ? 0.99951172f : 0.99999994f), rest);
}
template <class T> __Real<T> modf(T x, out auto whole) { whole = trunc(x); return x - trunc(x); }
template <class T> __Real<T> radians(T x) { return x * (__Element<__Real<T>>)0.01745329252f; }
template <class T> __Real<T> degrees(T x) { return x * (__Element<__Real<T>>)57.29577951f; }
void sincos(auto x, out auto sine, out auto cosine) { sine = (__Real<decltype(x)>)sin(x); cosine = (__Real<decltype(x)>)cos(x); }
// DXC makes it exp2(y * log2(x)), which has no value for a negative x. Only a square is multiplied out.
auto pow(const auto x, const auto y) {
    auto is_defined = or(x >= 0, or(and(__is_constant(y), y == 2), __is_constant(x) && __is_constant(y)));
    return (__Real<decltype(x + y)>)__select(is_defined, powf(x, y), asfloat(0x7fc00000));
}
auto ldexp(auto x, auto exponent) { return (__Real<decltype(x + exponent)>)(x * exp2(exponent)); }
// As in DXC, the mantissa has no sign.
template <class T> __Like<float, T> frexp(T number, out auto exponent) {
    __Like<float, T> x = number;
    exponent = __select(x != 0, (asint(x) >> 23 & 0xff) - 126, 0);
    return __select(x != 0, asfloat(asint(x) & 0x7fffff | 0x3f000000), 0.0f);
}
template <class T> auto isnormal(T x) { return and(isfinite(x), abs(x) >= (sizeof(__Element<T>) == 2 ? 6.103515625e-5f : FLT_MIN)); }

auto dot(auto a, auto b) { return __sum(a * b); }
template <class T> __Element<__Real<T>> length(T v) {
    if constexpr (sizeof(T) == sizeof(__Element<T>)) return abs(__as_real(v));
    else return sqrt(dot(__as_real(v), __as_real(v)));
}
auto distance(auto a, auto b) { return length(__as_real(a) - b); }
template <class T> __Real<T> normalize(T v) { return v * rsqrt(dot(__as_real(v), __as_real(v))); }
auto cross(auto left, auto right) {
    vector<__Element<__Real<decltype(left + right)>>, 3> a = left, b = right;
    return decltype(a)(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
auto reflect(auto ray, auto normal) { return ray - 2 * dot(normal, __as_real(ray)) * normal; }
auto refract(auto ray, auto normal, auto index) {
    __Element<__Real<decltype(ray + normal)>> ratio = index, along = dot(normal, __as_real(ray));
    auto k = 1 - ratio * ratio * (1 - along * along);
    return __select(k >= 0, ratio * ray - (ratio * along + (decltype(k))sqrt(k)) * normal, 0);
}
auto faceforward(auto normal, auto ray, auto side) { return __select(dot(__as_real(ray), side) < 0, normal, -__as_real(normal)); }
auto dst(auto a, auto b) { return vector<decltype(a.y * b.y), 4>(1, a.y * b.y, a.z, b.w); }
auto lit(auto to_light, auto to_halfway, auto power) {
    auto specular = __select(or(to_light < 0, to_halfway < 0), 0, pow(to_halfway, power));
    return vector<decltype(specular), 4>(1, __select(to_light < 0, 0, to_light), specular, 1);
}

auto mul(auto a, auto b) { return __product(a, b); }
auto transpose(auto m) { return __transpose(m); }
template <class T> __Element<__Real<T>> determinant(T given) {
    __Real<T> m = given;
    constexpr int size = sizeof(m[0]) / sizeof(m._11);
    static_assert(sizeof(m) == size * sizeof(m[0]), "`determinant` takes a square matrix.");
    if constexpr (size == 1) return m._11;
    else if constexpr (size == 2) return m._11 * m._22 - m._12 * m._21;
    else if constexpr (size == 3) return dot(m[0], cross(m[1], m[2]));
    // Each 2 by 2 minor of the top rows is multiplied by its complement in the bottom rows.
    else return dot(cross(m[0].xyz, m[1].xyz), m[2].xyz * m._44 - m[3].xyz * m._34)
        + dot(m[0].xyz * m._24 - m[1].xyz * m._14, cross(m[2].xyz, m[3].xyz));
}
