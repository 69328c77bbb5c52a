//! A shortened solution as a record.

use serde::{Serialize, Serializer};
use serde_json::json;
use slidewise_core::{Metric, MoveStyle, Puzzle};

use super::fields::{VERSION, brief_stats};
use super::solve::{stage_fields, written_moves};
use super::verify::written_style;
use crate::engine::Engine;
use crate::frontend::settings::{Settings, style_name};
use crate::shorten::whole::{ShortenError, Shortened};
use crate::stages::StageReview;

/// The stages get what is left of a time limit, and at least one part in so many.
const STAGE_PARTS: u32 = 32;

/// Written moves and what became of them. It serialises as the JSON result of `shorten`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShortenRecord {
    /// The puzzle before the moves.
    pub puzzle: Puzzle,
    /// What counts as one move.
    pub metric: Metric,
    /// How moves are written: in words or runs if that was asked for, or as the given ones were.
    pub move_style: MoveStyle,
    /// The result.
    pub shortened: Shortened,
    /// The stages of the given moves, if a method was named or they follow one.
    pub review: Option<StageReview>,
}

impl ShortenRecord {
    /// Runs [`Engine::shorten`] on moves in any notation that `verify` reads.
    pub fn new(
        engine: &Engine,
        puzzle: Puzzle,
        moves: &str,
        settings: &Settings,
    ) -> Result<Self, ShortenError> {
        let (style, options) = (settings.move_style, settings.search_options());
        let replay = puzzle.verify(&puzzle.find_answer(moves, style)?, style)?;
        if let Some(style) = replay.solved_by {
            return Err(ShortenError::OtherStyle(style_name(style)));
        }
        if let Some(illegal) = replay.illegal {
            return Err(illegal.into());
        }
        let shortened = engine.shorten(&puzzle, &replay.moves, &options)?;
        let metric = options.metric_for(&puzzle);
        let lost = (shortened.original_length - shortened.solution.length) as usize;
        let (mut limits, spent) = (settings.limits.clone(), shortened.stats.search_time);
        limits.time = limits.time.map(|time| time.saturating_sub(spent).max(time / STAGE_PARTS));
        limits.nodes = None;
        let options = options.limits(limits);
        let review = || engine.review_stages(&puzzle, &replay.moves, settings.method, &options);
        // Stages that lose more than the whole solution does were not what their solver aimed at.
        let is_followed = |review: &StageReview| review.stages.len() > 1 && review.lost <= lost;
        let review = match settings.method {
            Some(_) => review()?.ok(),
            None => (lost > 0).then(review).and_then(|found| found.ok()?.ok()).filter(is_followed),
        };
        Ok(Self { puzzle, metric, move_style: written_style(&replay, settings), shortened, review })
    }
}

impl Serialize for ShortenRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { puzzle, metric, move_style, shortened, review } = self;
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
        let stages = review.iter().flat_map(|review| &review.stages).map(|(stage, shortest)| {
            let mut fields = stage_fields(stage, "made", *metric, *move_style);
            fields["fewest"] = shortest.count(*metric).into();
            fields["shortest"] = write(&stage.position, shortest).into();
            fields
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
            "method": review.as_ref().map(|review| review.method.name()),
            "stages": stages.collect::<Vec<_>>(),
            "stats": brief_stats(&shortened.stats),
            "move_style": style_name(*move_style),
            "puzzle": puzzle,
            "version": VERSION,
        });
        fields.serialize(serializer)
    }
}
