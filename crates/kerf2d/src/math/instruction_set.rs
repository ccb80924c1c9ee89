//! The choice of vector instructions, made at run time.

use fearless_simd::Level;

/// Which vector instructions a world may use. The results are the same bits with either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Simd {
    /// The best that this processor has.
    #[default]
    Auto,
    /// The least that the compilation target guarantees.
    Baseline,
}

impl Simd {
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Auto => Level::new(),
            Self::Baseline => Level::baseline(),
        }
    }
}

/// Evaluates `$body` with `$simd` bound to the token for `$level`, and `$name` to its name.
///
/// SSE4 and AVX-512 are passed over: eight lanes gain too little from them to pay for more copies of every
/// kernel.
macro_rules! with_token {
    ($level:expr, |$simd:pat_param, $name:pat_param| $body:expr) => {
        'chosen: {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            if let (Some($simd), $name) = ($level.as_avx2(), "avx2") {
                break 'chosen $body;
            }
            let _ = $level;
            let ($simd, $name) = $crate::math::baseline();
            break 'chosen $body;
        }
    };
}
pub(crate) use with_token;

/// Evaluates `$body`, compiled for the instruction set of the token `$simd`.
macro_rules! wide {
    ($simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use wide;

/// The token that needs no check of the processor, and its name.
#[inline(always)]
pub(crate) fn baseline() -> (impl fearless_simd::Simd, &'static str) {
    #[cfg(target_feature = "sse2")]
    return (Level::baseline().as_sse2().expect("SSE2 is enabled"), "sse2");
    #[cfg(target_arch = "aarch64")]
    return (Level::baseline().as_neon().expect("AArch64 has NEON"), "neon");
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return (Level::baseline().as_wasm_simd128().expect("simd128 is enabled"), "simd128");
    #[cfg(not(any(target_feature = "sse2", target_arch = "aarch64", target_feature = "simd128")))]
    return (fearless_simd::Fallback::new(), "scalar");
}
