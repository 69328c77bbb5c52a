//! Huge pages, and how much memory there is.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Asks for huge pages. Without them, random reads in a large table mostly wait for address
/// translation.
#[cfg(target_os = "linux")]
pub fn advise_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let whole_pages = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE;
    if whole_pages > 0 {
        // SAFETY: the range lies inside `memory`, and this advice never changes what it holds.
        unsafe {
            libc::madvise(start.add(skipped).cast(), whole_pages * HUGE_PAGE, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn advise_huge_pages<T>(_: &mut [T]) {}

/// The processes that divide the machine's memory: the ranks of an MPI job that run on it.
pub static SHARING_PROCESSES: AtomicU64 = AtomicU64::new(1);

/// The default memory limit of the machine, or 0 before it is measured.
static DEFAULT_LIMIT: AtomicU64 = AtomicU64::new(0);

/// The default memory limit: three quarters of what the machine or container has available, or
/// 2 GiB where that cannot be found out, in equal parts for the [`SHARING_PROCESSES`].
pub fn default_memory_limit() -> u64 {
    if DEFAULT_LIMIT.load(Relaxed) == 0 {
        measure_default_limit(0);
    }
    DEFAULT_LIMIT.load(Relaxed) / SHARING_PROCESSES.load(Relaxed)
}

/// Measures the default limit afresh. The `held` bytes are in use, but count against the limit.
pub fn measure_default_limit(held: u64) {
    let limit = available_memory().map_or(2 << 30, |bytes| (bytes + held) / 4 * 3);
    DEFAULT_LIMIT.store(limit.max(1), Relaxed);
}

#[cfg(feature = "files")]
fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // macOS keeps most memory busy with caches and compressed pages, which it gives up on demand.
    let least = if cfg!(target_os = "macos") { system.total_memory() / 2 } else { 0 };
    // Without `/proc` it reads as 0.
    let machine = Some(system.available_memory().max(least)).filter(|&bytes| bytes > 0)?;
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    Some(machine.min(super::cgroup::room(&groups, "/sys/fs/cgroup".as_ref())))
}

#[cfg(not(feature = "files"))]
fn available_memory() -> Option<u64> {
    None
}
