//! Weighted estimates in fixed point, so that every machine orders them alike.

use crate::contracts::monitor::Monitor;
use crate::contracts::space::Cost;

const UNIT: u64 = 1 << 16;

/// The factor by which estimates are multiplied.
#[derive(Clone, Copy)]
pub struct Weight(u64);

impl Weight {
    /// Rounding the factor down keeps its promise.
    pub fn new(factor: f64) -> Self {
        Self((factor * UNIT as f64) as u64)
    }

    /// `g + weight × h`, scaled.
    #[inline(always)]
    pub fn f(self, g: Cost, h: Cost) -> u64 {
        u64::from(g) * UNIT + u64::from(h) * self.0
    }

    /// Records what the least `f` of an open list proves, if it is the `highest` so far. Some open
    /// node lies on a cheapest path, and its `f` is at most the weight times that path's cost.
    #[inline(always)]
    pub fn prove(self, f: u64, highest: &mut u64, monitor: &Monitor) {
        if f > *highest {
            monitor.prove_at_least(f.div_ceil(self.0).try_into().unwrap_or(Cost::MAX));
            *highest = f;
        }
    }
}
