//! Asks for memory ahead of its use, where a loop would otherwise wait for one cache miss after another.

/// Only a hint, and nothing on targets without a stable instruction for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    const LINE: usize = 64;
    let start = std::ptr::from_ref(value).cast::<i8>();
    // A value that is not aligned to a line may end in one more.
    for line in 0..size_of::<T>().div_ceil(LINE) + usize::from(align_of::<T>() < size_of::<T>().min(LINE)) {
        prefetch_line(start.wrapping_add((line * LINE).min(size_of::<T>() - 1)));
    }
}

#[cfg(target_feature = "sse2")]
#[inline(always)]
fn prefetch_line(address: *const i8) {
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(_sse2: Sse2, address: *const i8) {
            crate::math::x86::_mm_prefetch::<{ crate::math::x86::_MM_HINT_T0 }>(address);
        }
    );
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        hint(sse2, address);
    }
}

#[cfg(not(target_feature = "sse2"))]
#[inline(always)]
fn prefetch_line(_: *const i8) {}
