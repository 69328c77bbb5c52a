//! Numbers as people read them.

use std::fmt::Display;
use std::time::Duration;

use thousands::Separable;

/// `1,234,567`.
pub fn grouped(integer: impl Display) -> String {
    integer.separate_with_commas()
}

/// `1 move`, `1,200 moves`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `12.3 M`.
pub fn rounded(number: f64) -> String {
    Units::COUNT.show(number)
}

/// `1.50 GiB`.
pub fn bytes(bytes: u64) -> String {
    Units(1024.0, &[" B", " KiB", " MiB", " GiB", " TiB"]).show(bytes as f64)
}

/// `850 µs`, `12.3 ms`, `1.50 s`, `3 min 20 s`, `2 h 5 min`.
pub fn duration(time: Duration) -> String {
    match time.as_secs() {
        0..100 => Units(1000.0, &[" µs", " ms", " s"]).show(time.as_secs_f64() * 1e6),
        seconds @ 100..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds @ 3600..172_800 => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
        seconds => counted(seconds / 86_400, "day"),
    }
}

/// At least three significant digits: `1.23`, `12.3`, `1,234`.
pub(crate) fn significant(number: f64) -> String {
    match number {
        ..9.995 => format!("{number:.2}"),
        ..99.95 => format!("{number:.1}"),
        _ => grouped(number.round()),
    }
}

/// The ratio from one unit to the next, and their symbols from the smallest up.
#[derive(Clone, Copy)]
pub(crate) struct Units(pub(crate) f64, pub(crate) &'static [&'static str]);

impl Units {
    pub(crate) const COUNT: Self = Self(1000.0, &["", " k", " M", " G", " T"]);

    /// A number of the smallest unit, in the largest unit that fits.
    pub(crate) fn scale(self, mut number: f64) -> (f64, &'static str) {
        let (Self(ratio, symbols), mut unit) = (self, 0);
        while number >= 999.5 && unit + 1 < symbols.len() {
            number /= ratio;
            unit += 1;
        }
        (number, symbols[unit])
    }

    /// To three significant digits, or as a whole number in the smallest unit.
    pub(crate) fn show(self, number: f64) -> String {
        match self.scale(number) {
            (number, unit) if unit == self.1[0] => format!("{number:.0}{unit}"),
            (number, unit) => significant(number) + unit,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_change_where_rounding_does() {
        assert_eq!([grouped(999), grouped(1000), grouped(1002030)], ["999", "1,000", "1,002,030"]);
        assert_eq!([counted(1, "move"), counted(0, "move")], ["1 move", "0 moves"]);
        let counts = [0.0, 999.0, 1000.0, 999_400.0, 999_600.0, 1.2345e15].map(rounded);
        assert_eq!(counts, ["0", "999", "1.00 k", "999 k", "1.00 M", "1,235 T"]);
        assert_eq!(bytes(3 << 29), "1.50 GiB");
        assert_eq!(duration(Duration::from_micros(12_340)), "12.3 ms");
        assert_eq!(duration(Duration::from_secs(200)), "3 min 20 s");
    }
}
