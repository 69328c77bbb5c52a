//! Large allocations that fail instead of aborting, on huge pages where the system has them.

use crate::contracts::outcome::StopReason;
use crate::platform::memory::advise_huge_pages;

/// An empty vector with room for `capacity` items.
pub fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>, StopReason> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).or(Err(StopReason::Memory))?;
    advise_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

/// A vector of `len` copies of `value`.
pub fn try_filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, StopReason> {
    let mut items = try_with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}
