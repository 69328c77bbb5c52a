//! A shortened solution as a record.

use serde::{Serialize, Serializer};
use serde_json::json;
use slidewise_core::{Metric, MoveStyle, Puzzle};

use super::fields::{VERSION, brief_stats};
use super::solve::written_moves;
use crate::engine::Engine;
use crate::frontend::settings::{Settings, style_name};
use crate::shorten::whole::{ShortenError, Shortened};

/// Written moves and what became of them. It serialises as the JSON result of `shorten`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShortenRecord {
    /// The puzzle before the moves.
    pub puzzle: Puzzle,
    /// What counts as one move.
    pub metric: Metric,
    /// How tile moves are written: the way the given ones were.
    pub move_style: MoveStyle,
    /// The result.
    pub shortened: Shortened,
}

impl ShortenRecord {
    /// Runs [`Engine::shorten`] on moves in any notation that `verify` reads.
    pub fn new(
        engine: &Engine,
        puzzle: Puzzle,
        moves: &str,
        settings: &Settings,
    ) -> Result<Self, ShortenError> {
        let (replay, options) =
            (puzzle.verify(moves, settings.move_style)?, settings.search_options());
        if let Some(style) = replay.solved_by {
            return Err(ShortenError::OtherStyle(style_name(style)));
        }
        if let Some(illegal) = replay.illegal {
            return Err(illegal.into());
        }
        let shortened = engine.shorten(&puzzle, &replay.moves, &options)?;
        let metric = options.metric_for(&puzzle);
        Ok(Self { puzzle, metric, move_style: replay.style, shortened })
    }
}

impl Serialize for ShortenRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { puzzle, metric, move_style, shortened } = self;
        let write = |from, moves| written_moves(from, moves, *metric, *move_style).to_string();
        let stretches = shortened.stretches.iter().map(|stretch| {
            json!({
                "first": stretch.start + 1,
                "last": stretch.start + stretch.length as usize,
                "length": stretch.length,
                "fewest": stretch.fewest,
                "made": write(&stretch.position, &stretch.made),
                "shortest": write(&stretch.position, &stretch.shortest),
            })
        });
        let fields = json!({
            "status": "solved",
            "original_length": shortened.original_length,
            "length": shortened.solution.length,
            "optimal": shortened.solution.is_optimal(),
            "lower_bound": shortened.lower_bound,
            "metric": metric,
            "moves": write(puzzle, &shortened.solution.moves),
            "stretches": stretches.collect::<Vec<_>>(),
            "stats": brief_stats(&shortened.stats),
            "move_style": style_name(*move_style),
            "puzzle": puzzle,
            "version": VERSION,
        });
        fields.serialize(serializer)
    }
}
