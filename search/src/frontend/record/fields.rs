//! The fields of a [`Record`], and the record as JSON.

use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};
use slidewise_algorithms::{Guarantee, Outcome, Stats};
use slidewise_core::Puzzle;

use super::solve::Record;
use crate::frontend::settings::style_name;
use crate::solve::status::Status;

/// Raised only if a field is removed or changes its meaning.
pub(crate) const VERSION: u32 = 1;
/// Above this, a reader that keeps numbers as doubles, as JavaScript does, loses digits.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// The value of a field.
pub(super) enum Field<'a> {
    Plain(Value),
    /// A number that CSV writes without an exponent or a needless point.
    Real(Option<f64>),
    /// The moves, which can be too long to hold as text.
    Moves(&'a Record),
    Puzzle(Option<&'a Puzzle>),
    Notes(&'a [String]),
}

type Column<T> = (&'static str, fn(&T) -> Field<'_>);

/// The fields before the statistics.
pub(super) const OUTCOME: [Column<Record>; 7] = [
    ("status", |r| plain(r.status().name())),
    ("length", |r| plain(r.solution().map(|solution| solution.length))),
    ("optimal", |r| plain(r.solution().is_some_and(|solution| solution.is_optimal()))),
    ("lower_bound", |r| {
        plain(r.report().filter(|_| r.status() != Status::Unsolvable).map(|r| r.lower_bound))
    }),
    ("metric", |r| plain(json!(r.metric))),
    ("moves", |r| Field::Moves(r)),
    ("error", |r| plain(r.result.as_ref().err().cloned())),
];

/// JSON has these in an object `stats`.
pub(super) const STATS: [Column<Stats>; 8] = [
    ("expanded", |s| plain(s.expanded)),
    ("generated", |s| plain(s.generated)),
    ("search_seconds", |s| seconds(s.search_time)),
    ("table_seconds", |s| seconds(s.table_time)),
    ("peak_states", |s| plain(s.peak_states)),
    ("peak_bytes", |s| plain(s.peak_bytes)),
    ("start_estimate", |s| plain(s.start_estimate)),
    ("strategy", |s| plain(s.strategy.as_str())),
];

/// The fields after the statistics.
pub(super) const CONTEXT: [Column<Record>; 8] = [
    ("guarantee", |r| plain(guarantee(r).map(|(name, _)| name))),
    ("factor", |r| Field::Real(guarantee(r).and_then(|(_, factor)| factor))),
    ("stop_reason", |r| match r.report().map(|report| &report.outcome) {
        Some(Outcome::Stopped(reason)) => plain(json!(reason)),
        _ => plain(()),
    }),
    ("move_style", |r| plain(style_name(r.move_style))),
    ("puzzle", |r| Field::Puzzle(r.input.puzzle())),
    ("notes", |r| Field::Notes(&r.input.notes)),
    ("source", |r| plain(r.input.source.as_deref())),
    ("line", |r| plain(r.input.line)),
];

/// What a stopped search offers. CSV has these columns only if they are asked for.
pub(super) const OFFER: [Column<Record>; 2] = [
    ("upper_bound", |r| plain(r.solution().or(r.best_found()).map(|solution| solution.length))),
    ("best_found", |r| plain(r.best_found_moves().map(|moves| moves.to_string()))),
];

pub(super) fn plain(value: impl Into<Value>) -> Field<'static> {
    Field::Plain(value.into())
}

/// Dividing whole microseconds gives short decimals.
fn seconds(time: Duration) -> Field<'static> {
    Field::Real(Some(time.as_micros() as f64 / 1e6))
}

fn guarantee(record: &Record) -> Option<(&'static str, Option<f64>)> {
    Some(match record.solution()?.guarantee {
        Guarantee::Optimal => ("optimal", Some(1.0)),
        Guarantee::WithinFactor(factor) => ("within-factor", Some(factor)),
        _ => ("none", None),
    })
}

/// The nodes and the times, which are the `stats` of results that are no solutions.
pub(crate) fn brief_stats(stats: &Stats) -> Value {
    json!(StatsObject(stats, &STATS[..4]))
}

/// The statistics of a record, which are all 0 if there was no search.
pub(super) fn with_stats<R>(record: &Record, read: impl FnOnce(&Stats) -> R) -> Option<R> {
    let none = Stats::default();
    record.has_stats.then(|| read(record.report().map_or(&none, |report| &report.stats)))
}

struct StatsObject<'a>(&'a Stats, &'a [Column<Stats>]);

impl Serialize for StatsObject<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        add_fields(&mut map, self.0, self.1)?;
        map.end()
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        add_fields(&mut map, self, &OUTCOME)?;
        with_stats(self, |stats| map.serialize_entry("stats", &StatsObject(stats, &STATS)))
            .unwrap_or_else(|| map.serialize_entry("stats", &Value::Null))?;
        add_fields(&mut map, self, &CONTEXT)?;
        add_fields(&mut map, self, &OFFER)?;
        map.serialize_entry("version", &VERSION)?;
        self.extra.iter().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        self.input.id.iter().try_for_each(|id| map.serialize_entry("id", id))?;
        map.end()
    }
}

/// An integer that some readers would round is followed by its digits, as `NAME_exact`.
fn add_fields<T, M: SerializeMap>(
    map: &mut M,
    source: &T,
    columns: &[Column<T>],
) -> Result<(), M::Error> {
    for (name, read) in columns {
        let field = read(source);
        map.serialize_entry(name, &field)?;
        if let Field::Plain(value) = field
            && value.as_u64() > Some(MAX_SAFE_INTEGER)
        {
            map.serialize_entry(&format!("{name}_exact"), &value.to_string())?;
        }
    }
    Ok(())
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Plain(value) => value.serialize(serializer),
            Self::Real(number) => number.serialize(serializer),
            Self::Moves(record) => match record.moves() {
                Some(moves) => serializer.collect_str(&moves),
                None => serializer.serialize_none(),
            },
            Self::Puzzle(puzzle) => puzzle.serialize(serializer),
            Self::Notes(notes) => notes.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_a_double_would_round_is_also_given_in_digits() {
        let mut stats = Stats::default();
        stats.expanded = (1 << 53) - 1;
        stats.generated = (1 << 53) + 1;
        let json = brief_stats(&stats);
        assert_eq!(json.get("expanded_exact"), None);
        assert_eq!(json["generated_exact"], "9007199254740993");
    }
}
