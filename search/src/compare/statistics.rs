//! What is measured of a run, and statistics of that.

use std::cmp::Ordering;

use slidewise_algorithms::Report;
use slidewise_core::CompactSort;

/// A number that a run has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The length of the solution, if there is one.
    Length,
    /// The heuristic's bound for the start, if there is a heuristic.
    StartEstimate,
    /// States expanded.
    Expanded,
    /// Successors generated.
    Generated,
    /// The effective branching factor, if there is a solution.
    BranchingFactor,
    /// The most states held at once.
    PeakStates,
    /// The most bytes held at once, apart from tables.
    PeakBytes,
    /// Seconds spent searching.
    SearchSeconds,
}

impl Measure {
    pub(super) fn of(self, report: &Report<()>) -> Option<f64> {
        let stats = &report.stats;
        match self {
            Self::Length => report.length().map(f64::from),
            Self::StartEstimate => stats.start_estimate.map(f64::from),
            Self::Expanded => Some(stats.expanded as f64),
            Self::Generated => Some(stats.generated as f64),
            Self::BranchingFactor => branching_factor(report),
            Self::PeakStates => Some(stats.peak_states as f64),
            Self::PeakBytes => Some(stats.peak_bytes as f64),
            Self::SearchSeconds => Some(stats.search_time.as_secs_f64()),
        }
    }
}

/// The sum, the middle and the spread of some numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The sum.
    pub total: f64,
    /// The arithmetic mean.
    pub mean: f64,
    /// The median. Of two in the middle, the lower counts.
    pub median: f64,
    /// The sample standard deviation, which divides by one less than the count. One number has 0.
    pub deviation: f64,
    /// The least.
    pub least: f64,
    /// The greatest.
    pub most: f64,
}

impl Statistics {
    pub(super) fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values = Vec::from_iter(values);
        let (median, count) = (median(&mut values)?, values.len() as f64);
        let total = values.iter().sum::<f64>();
        let mean = total / count;
        let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        let deviation = (squares / (count - 1.0).max(1.0)).sqrt();
        Some(Self {
            total,
            mean,
            median,
            deviation,
            least: values[0],
            most: values[values.len() - 1],
        })
    }
}

/// Sorts the values, and gives the one in the middle; of two, the lower.
pub(super) fn median<T: Copy + PartialOrd>(values: &mut [T]) -> Option<T> {
    values.compact_sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    values.get(values.len().checked_sub(1)? / 2).copied()
}

/// The `b` for which `b + b² + … + bᵈ` is the number of nodes generated.
pub(super) fn branching_factor<M>(report: &Report<M>) -> Option<f64> {
    let (depth, nodes) = (f64::from(report.length()?), report.stats.generated as f64);
    if depth == 0.0 || nodes < depth {
        return None;
    }
    let (mut low, mut high) = (1.0, nodes.powf(depth.recip()));
    while high - low > 1e-9 * high {
        let b = f64::midpoint(low, high);
        let tree = b * (b.powf(depth) - 1.0) / (b - 1.0);
        *(if tree < nodes { &mut low } else { &mut high }) = b;
    }
    // Rounding hides the last bits, in which platforms may differ.
    Some((high * 1e4).round() / 1e4)
}
