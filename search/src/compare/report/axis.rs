//! The scale of one side of a plot.

use crate::compare::statistics::Measure;
use crate::format::numbers::grouped;

const MOST_TICKS: f64 = 7.0;

/// A range that starts and ends on a tick. On a logarithmic axis, the numbers are powers of ten.
pub(super) struct Axis {
    low: f64,
    high: f64,
    step: f64,
    is_logarithmic: bool,
    measure: Measure,
}

impl Axis {
    /// An axis that covers some values, with ticks that are at least 10 to the `finest` apart.
    pub(super) fn linear(values: impl Iterator<Item = f64>, finest: i32) -> Self {
        let (least, most) = range(values);
        let mut steps = (finest..).flat_map(|power| [1.0, 2.0, 5.0].map(|n| n * 10f64.powi(power)));
        let step = steps.find(|step| most - least <= step * MOST_TICKS).unwrap_or(1.0);
        let low = (least / step).floor() * step;
        let high = ((most / step).ceil() * step).max(low + step);
        Self { low, high, step, is_logarithmic: false, measure: Measure::Length }
    }

    /// An axis that covers the positive ones among some values.
    pub(super) fn logarithmic(values: impl Iterator<Item = f64>, measure: Measure) -> Self {
        let (least, most) = range(values.filter(|&value| value > 0.0).map(f64::log10));
        let low = least.floor();
        let step = ((most.ceil() - low) / MOST_TICKS).ceil().max(1.0);
        let high = low + ((most - low) / step).ceil().max(1.0) * step;
        Self { low, high, step, is_logarithmic: true, measure }
    }

    /// Where a value lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let value = if self.is_logarithmic { value.log10() } else { value };
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// The share and the label of each tick.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let steps = ((self.high - self.low) / self.step).round() as u32;
        (0..=steps).map(move |index| {
            let value = self.low + f64::from(index) * self.step;
            let label = match self.is_logarithmic {
                true => self.measure.tick(10f64.powf(value)),
                false => grouped((value * 10.0).round() / 10.0),
            };
            (f64::from(index) / f64::from(steps), label)
        })
    }
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ranges = values.map(|value| (value, value));
    ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0))
}
