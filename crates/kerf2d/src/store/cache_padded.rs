//! Padding against false sharing.

/// A value in a cache line of its own, so that a thread that writes it takes nothing from the others.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct CachePadded<T>(pub T);
