//! Elapsed time. Without the `clock` feature no time passes.
//!
//! `web_time` is `std::time`, except in WebAssembly, where it asks JavaScript.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(#[cfg(feature = "clock")] web_time::Instant);

impl Stopwatch {
    #[cfg(feature = "clock")]
    pub fn start() -> Self {
        Self(web_time::Instant::now())
    }

    #[cfg(feature = "clock")]
    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }

    #[cfg(not(feature = "clock"))]
    pub fn start() -> Self {
        Self()
    }

    #[cfg(not(feature = "clock"))]
    pub fn elapsed(self) -> Duration {
        Duration::ZERO
    }
}
