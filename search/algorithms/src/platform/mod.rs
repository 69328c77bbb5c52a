//! Everything that depends on the platform or on a feature, each with a portable fallback.

pub mod append;
#[cfg(feature = "files")]
mod cgroup;
pub mod clock;
pub mod cpu;
#[cfg(feature = "files")]
pub mod files;
#[cfg(target_arch = "x86_64")]
pub mod lanes;
pub mod memory;
pub mod threads;
