//! Processor features that hot loops gain from.
#![allow(unsafe_code)]

/// Starts loading `items[index]` into the cache. An index out of range is harmless.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Runs `work` compiled with popcnt, BMI and AVX2 if the processor has them.
///
/// Only code that is inlined into `work` gains, so mark the closure and its callees
/// `#[inline(always)]`.
#[inline(always)]
pub fn with_best_instructions<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;

        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn modern<R>(work: impl FnOnce() -> R) -> R {
            work()
        }

        static MODERN: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
            has!("popcnt") && has!("lzcnt") && has!("bmi1") && has!("bmi2") && has!("avx2")
        });
        if *MODERN {
            // SAFETY: the processor has every feature that `modern` enables.
            return unsafe { modern(work) };
        }
    }
    work()
}
