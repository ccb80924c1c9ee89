//! A monotonic clock. `std::time::Instant` panics in a browser.

use std::time::Duration;

/// The time since some fixed moment.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn now() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

/// The time since some fixed moment.
#[cfg(target_family = "wasm")]
pub(crate) fn now() -> Duration {
    Duration::from_secs_f64(crate::page::milliseconds() / 1e3)
}
