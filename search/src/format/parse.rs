//! Durations, sizes and counts as people type them.

use std::time::Duration;

use fundu::{CustomDurationParser, CustomTimeUnit, TimeUnit};

/// Why text is no value of the kind that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(pub(crate) String);

impl ValueError {
    /// For `map_err`, where the cause says it all.
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// `10s`, `250ms`, `1.5h`. A bare number is seconds.
pub fn parse_duration(text: &str) -> Result<Duration, ValueError> {
    const UNITS: [CustomTimeUnit<'_>; 6] = [
        CustomTimeUnit::with_default(TimeUnit::MicroSecond, &["us", "µs"]),
        CustomTimeUnit::with_default(TimeUnit::MilliSecond, &["ms"]),
        CustomTimeUnit::with_default(TimeUnit::Second, &["s", "sec", "secs", "second", "seconds"]),
        CustomTimeUnit::with_default(TimeUnit::Minute, &["m", "min", "mins", "minute", "minutes"]),
        CustomTimeUnit::with_default(TimeUnit::Hour, &["h", "hour", "hours"]),
        CustomTimeUnit::with_default(TimeUnit::Day, &["d", "day", "days"]),
    ];
    let parser = CustomDurationParser::builder().time_units(&UNITS).allow_time_unit_delimiter();
    match parser.disable_infinity().build().parse(&unsigned(text)?).map(Duration::try_from) {
        Ok(Ok(time)) if time < Duration::MAX => Ok(time),
        Ok(_) => Err(ValueError::new("that is too long")),
        Err(_) => Err(unreadable(text, "time; use ms, s, min, h or d", "10s, 250ms, 5min or 2h")),
    }
}

/// `2GiB`, `500MB`, `4G`. A lone letter is a power of 1,024, and a bare number is bytes.
pub fn parse_bytes(text: &str) -> Result<u64, ValueError> {
    let (text, decimal) = (unsigned(text)?, parse_size::Config::new());
    let units = if text.ends_with('b') { decimal } else { decimal.with_binary() };
    units.parse_size(&text).map_err(|error| match error {
        parse_size::Error::PosOverflow => ValueError::new("that is too large"),
        _ => unreadable(&text, "memory; use MB, MiB, GB or GiB", "2GiB or 500MB"),
    })
}

/// `1000000`, `1_000_000`, `1e6`, `1M`.
pub fn parse_count(text: &str) -> Result<u64, ValueError> {
    let text = unsigned(text)?;
    let scales = [('k', 1e3), ('m', 1e6), ('g', 1e9), ('t', 1e12)];
    let scaled = scales.iter().find_map(|&(unit, scale)| Some((text.strip_suffix(unit)?, scale)));
    let (digits, scale) = scaled.unwrap_or((&text, 1.0));
    match digits.trim_end().parse::<f64>().map(|number| number * scale) {
        Ok(count) if count > u64::MAX as f64 => Err(ValueError::new("that is too large")),
        Ok(count) if (count - count.round()).abs() <= 1e-3 => Ok(count.round() as u64),
        _ => Err(ValueError::new("expected a whole number such as 1000000, 1e6 or 1M")),
    }
}

/// Blames the unit, if the number before it is sound.
fn unreadable(text: &str, units: &str, examples: &str) -> ValueError {
    let number = text.trim_end_matches(char::is_alphabetic);
    ValueError(match number.trim().parse::<f64>() {
        Ok(_) => format!("`{}` is not a unit of {units}", &text[number.len()..]),
        Err(_) => format!("expected something like {examples}"),
    })
}

/// The text in lower case, without sign or underscores, and with a digit before any point.
fn unsigned(text: &str) -> Result<String, ValueError> {
    let text = text.trim().replace('_', "").to_lowercase();
    match text.strip_prefix('+').unwrap_or(&text) {
        text if text.starts_with('-') => Err(ValueError::new("it cannot be negative")),
        text if text.starts_with('.') && text.contains(char::is_numeric) => Ok(format!("0{text}")),
        text => Ok(text.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_scale_the_number() {
        for text in ["90", "+90.", "1.5 MIN", "90_000ms", "9e7µs", ".025h", " 90 seconds "] {
            assert_eq!(parse_duration(text), Ok(Duration::from_secs(90)), "{text}");
        }
        for text in ["512MiB", "512m", ".5G", "+0.5 gib", "536_870_912", "524288.k", "5.12e2M"] {
            assert_eq!(parse_bytes(text), Ok(1 << 29), "{text}");
        }
        assert_eq!(parse_bytes("500mb"), Ok(500_000_000));
        for text in ["1000000", "1_000_000", "1e6", "1M", "1000 k"] {
            assert_eq!(parse_count(text), Ok(1_000_000), "{text}");
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", ".", "-1", "nan", "inf", "1e999", "5 parsecs", "1,5", "s"] {
            assert!(parse_duration(text).is_err(), "{text}");
            assert!(parse_bytes(text).is_err() && parse_count(text).is_err(), "{text}");
        }
        assert!(parse_count("1.5").is_err());
    }
}
