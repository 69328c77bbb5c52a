//! A census as a record.

use serde::{Serialize, Serializer};
use serde_json::json;
use slidewise_algorithms::StopReason;
use slidewise_core::{Metric, Puzzle};

use super::fields::{VERSION, brief_stats};
use crate::engine::Engine;
use crate::explore::survey::Census;
use crate::frontend::settings::Settings;
use crate::puzzles::error::RequestError;
use crate::solve::status::Status;

/// The census of one puzzle's space. It serialises as the JSON result of `explore`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExploreRecord {
    /// What counts as one move.
    pub metric: Metric,
    /// The census, or why it is not complete.
    pub result: Result<Census, StopReason>,
}

impl ExploreRecord {
    /// Runs [`Engine::explore`].
    pub fn new(
        engine: &Engine,
        puzzle: &Puzzle,
        hardest: usize,
        settings: &Settings,
    ) -> Result<Self, RequestError> {
        let options = settings.search_options();
        let result = engine.explore(puzzle, hardest, &options)?;
        Ok(Self { metric: options.metric_for(puzzle), result })
    }

    /// How it ends. It is solved if the space was explored and holds a goal.
    pub fn status(&self) -> Status {
        match &self.result {
            Ok(census) if census.histogram.is_empty() => Status::Unsolvable,
            Ok(_) => Status::Solved,
            Err(_) => Status::Stopped,
        }
    }
}

impl Serialize for ExploreRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (census, status) = (self.result.as_ref().ok(), self.status());
        let fields = json!({
            "status": if status == Status::Solved { "explored" } else { status.name() },
            "metric": self.metric,
            "states": census.map(|census| census.states),
            "max_distance": census.and_then(|census| census.histogram.len().checked_sub(1)),
            "histogram": census.map(|census| &census.histogram),
            "hardest": census.map(|census| &census.hardest),
            "stats": census.map(|census| brief_stats(&census.stats)),
            "stop_reason": self.result.as_ref().err(),
            "version": VERSION,
        });
        fields.serialize(serializer)
    }
}
