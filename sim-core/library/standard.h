// The parts of the C++ library that kernels use.

#define __cplusplus 201703L

namespace std {
    template <class T, T V> struct integral_constant { static constexpr T value = V; constexpr operator T() const { return V; } };
    using true_type = integral_constant<bool, true>;
    using false_type = integral_constant<bool, false>;
    template <class A, class B> struct is_same : false_type {};
    template <class A> struct is_same<A, A> : true_type {};
    template <class A, class B> constexpr bool is_same_v = is_same<A, B>::value;
    template <class T> constexpr bool is_floating_point_v = is_same_v<T, float> || is_same_v<T, double>;
    template <class T> constexpr bool is_integral_v = T(0.5f) == T(0) || is_same_v<T, bool>;
    template <class T> constexpr bool is_signed_v = T(-1) < T(0);
    template <class T> constexpr bool is_unsigned_v = !is_signed_v<T>;
    template <class T> constexpr bool is_arithmetic_v = is_integral_v<T> || is_floating_point_v<T>;
    template <class T> struct is_floating_point : integral_constant<bool, is_floating_point_v<T>> {};
    template <class T> struct is_integral : integral_constant<bool, is_integral_v<T>> {};
    template <class T> struct is_signed : integral_constant<bool, is_signed_v<T>> {};
    template <class T> struct is_unsigned : integral_constant<bool, is_unsigned_v<T>> {};
    template <class T> struct is_arithmetic : integral_constant<bool, is_arithmetic_v<T>> {};
    template <bool C, class A, class B> struct conditional { using type = A; };
    template <class A, class B> struct conditional<false, A, B> { using type = B; };
    template <bool C, class A, class B> using conditional_t = typename conditional<C, A, B>::type;
    template <bool C, class T = void> struct enable_if {};
    template <class T> struct enable_if<true, T> { using type = T; };
    template <bool C, class T = void> using enable_if_t = typename enable_if<C, T>::type;
    template <class T> struct remove_cv { using type = T; };
    template <class T> struct remove_cv<const T> { using type = T; };
    template <class T> using remove_cv_t = typename remove_cv<T>::type;
    template <class T> using remove_const_t = remove_cv_t<T>;
    template <class T> using decay_t = remove_cv_t<T>;
    template <class T> using remove_reference_t = T;

    template <class T> struct numeric_limits {
        static constexpr bool is_signed = is_signed_v<T>, is_integer = is_integral_v<T>, has_infinity = !is_integer;
        static constexpr T pick(float narrow, double wide, T whole) { return is_integer ? whole : T(sizeof(T) == 4 ? narrow : wide); }
        static constexpr T max() { return pick(FLT_MAX, DBL_MAX, T(~0ull >> (64 - 8 * sizeof(T) + is_signed))); }
        static constexpr T lowest() { return is_signed ? T(-max() - is_integer) : T(0); }
        static constexpr T min() { return pick(FLT_MIN, DBL_MIN, lowest()); }
        static constexpr T epsilon() { return pick(FLT_EPSILON, DBL_EPSILON, 0); }
        static constexpr T infinity() { return pick(INFINITY, INFINITY, 0); }
        static constexpr T quiet_NaN() { return pick(NAN, NAN, 0); }
    };
    template <class A, class B> struct pair { A first; B second; };
    template <class A, class B> pair<A, B> make_pair(A first, B second) { return {first, second}; }
    template <class T, size_t N> struct array {
        T elements[N];
        T &operator[](int at) { return elements[at]; }
        T *data() { return elements; }
        static constexpr size_t size() { return N; }
    };
    template <class T> void swap(T &a, T &b) { T first = a; a = b; b = first; }
    template <class T> T move(T value) { return value; }
    template <class T> auto forward(auto value) { return value; }
    template <class T> T declval() { return {}; }
}
