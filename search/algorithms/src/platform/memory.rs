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

/// The default memory limit: three quarters of what the machine or container has available, or
/// 2 GiB where that cannot be found out, in equal parts for the [`SHARING_PROCESSES`].
pub fn default_memory_limit() -> u64 {
    static LIMIT: std::sync::LazyLock<u64> =
        std::sync::LazyLock::new(|| available_memory().map_or(2 << 30, |bytes| bytes / 4 * 3));
    *LIMIT / SHARING_PROCESSES.load(Relaxed)
}

#[cfg(feature = "files")]
fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // The total is 0 without `/proc`, and asking for the container's limits would then panic.
    let total = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    // macOS keeps most memory busy with caches and compressed pages, which it gives up on demand.
    let least = if cfg!(target_os = "macos") { total / 2 } else { 0 };
    Some(system.available_memory().max(least).min(container).min(cgroup_limit()))
        .filter(|&bytes| bytes > 0)
}

/// The tightest limit on this process's own control group or its parents, as a batch scheduler
/// sets it. `sysinfo` reads only the root group, which is all that a container shows.
#[cfg(feature = "files")]
fn cgroup_limit() -> u64 {
    use std::{fs::read_to_string, path::Path};

    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group| read_to_string(Path::new(root).join(group).join(file)).ok();
        Path::new(group).ancestors().filter_map(|group| limit(group)?.trim().parse().ok()).min()
    });
    limits.min().unwrap_or(u64::MAX)
}

#[cfg(not(feature = "files"))]
fn available_memory() -> Option<u64> {
    None
}
