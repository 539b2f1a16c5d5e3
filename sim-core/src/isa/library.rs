//! Maths functions that real compilers take from a device library. Each is one long instruction here.

pub struct Function {
    pub name: &'static str,
    pub arity: usize,
    apply: fn(f64, f64) -> f64,
}

macro_rules! functions {
    (unary: $($unary:ident)*; binary: $($binary:ident)*) => {
        pub const FUNCTIONS: &[Function] = &[
            $(Function { name: stringify!($unary), arity: 1, apply: |a, _| libm::$unary(a) },)*
            $(Function { name: stringify!($binary), arity: 2, apply: libm::$binary },)*
            Function { name: "rsqrt", arity: 1, apply: |a, _| 1.0 / libm::sqrt(a) },
        ];
    };
}

functions! {
    unary: sin cos tan asin acos atan sinh cosh tanh erf erfc cbrt exp exp2 exp10 expm1 log log2 log10 log1p
        round trunc rint;
    binary: pow atan2 hypot fmod copysign
}

pub(super) fn call(function: u32, a: f64, b: f64) -> f64 {
    FUNCTIONS.get(function as usize).map_or(f64::NAN, |function| (function.apply)(a, b))
}
