//! Numbers with their units.

use crate::compare::statistics::Measure;
use crate::format::numbers::{Units, bytes, grouped, significant};

const TIME: Units = Units(1000.0, &[" ns", " µs", " ms", " s"]);
/// The ticks of a logarithmic axis are powers of ten.
const DECIMAL_BYTES: Units = Units(1000.0, &[" B", " kB", " MB", " GB", " TB"]);

impl Measure {
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::Length => "Length",
            Self::StartEstimate => "h(start)",
            Self::Expanded => "Expanded",
            Self::Generated => "Generated",
            Self::BranchingFactor => "b*",
            Self::PeakStates => "States",
            Self::PeakBytes => "Memory",
            Self::SearchSeconds => "Search",
        }
    }

    /// A value for a table. An average keeps the decimals of a small number.
    pub(super) fn show(self, value: f64, is_average: bool) -> String {
        match self {
            Self::Length | Self::StartEstimate if is_average => format!("{value:.2}"),
            Self::BranchingFactor => significant(value),
            Self::PeakStates => Units::COUNT.show(value),
            Self::PeakBytes => bytes(value as u64),
            Self::SearchSeconds => TIME.show(value * 1e9),
            _ if is_average && value < 10.0 => format!("{value:.1}"),
            _ => grouped(value.round()),
        }
    }

    /// A round value, without trailing zeros: `12 M`.
    pub(super) fn tick(self, value: f64) -> String {
        let (number, unit) = match self {
            Self::PeakBytes => DECIMAL_BYTES.scale(value),
            Self::SearchSeconds => TIME.scale(value * 1e9),
            _ => Units::COUNT.scale(value),
        };
        format!("{}{unit}", (number * 100.0).round() / 100.0)
    }
}
