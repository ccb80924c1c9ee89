//! Software prefetching: asks for memory ahead of its use, where a loop would otherwise wait for one cache miss
//! after another. It is only a hint, and nothing on targets without a stable instruction for it.

const LINE: usize = 64;

#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_value(value);
}

/// The row need not exist.
#[inline(always)]
pub(crate) fn prefetch_row<T>(table: &[T], row: impl TryInto<usize>) {
    prefetch_value(table.as_ptr().wrapping_add(row.try_into().unwrap_or(0)));
}

/// Only the first cache line of a row, which need not exist.
#[inline(always)]
pub(crate) fn prefetch_start_of_row<T>(table: &[T], row: impl TryInto<usize>) {
    prefetch_line(table.as_ptr().wrapping_add(row.try_into().unwrap_or(0)).cast());
}

/// So many bytes from the start of `value`, which may be more than it has.
#[inline(always)]
pub(crate) fn prefetch_bytes<T>(value: &T, bytes: usize) {
    let start = std::ptr::from_ref(value).cast::<i8>();
    (0..=bytes.div_ceil(LINE))
        .for_each(|line| prefetch_line(start.wrapping_add((line * LINE).min(bytes - 1))));
}

#[inline]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    let start = items.as_ptr().cast::<i8>();
    (0..size_of_val(items)).step_by(LINE).for_each(|offset| prefetch_line(start.wrapping_add(offset)));
}

pub(crate) trait LookAhead: Iterator + Clone {
    /// Calls `fetch` for each item, `distance` items before it yields it.
    #[inline(always)]
    fn looking_ahead(
        self,
        distance: usize,
        fetch: impl Fn(Self::Item) + Clone,
    ) -> impl Iterator<Item = Self::Item> + Clone {
        let mut ahead = self.clone();
        ahead.by_ref().take(distance).for_each(&fetch);
        self.inspect(
            #[inline(always)]
            move |_| ahead.next().into_iter().for_each(&fetch),
        )
    }
}

impl<I: Iterator + Clone> LookAhead for I {}

#[inline(always)]
fn prefetch_value<T>(value: *const T) {
    // A value that is not aligned to a line may end in one more.
    for line in 0..size_of::<T>().div_ceil(LINE) + usize::from(align_of::<T>() < size_of::<T>().min(LINE)) {
        prefetch_line(value.cast::<i8>().wrapping_add((line * LINE).min(size_of::<T>() - 1)));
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
