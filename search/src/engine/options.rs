//! What a caller asks for.

use std::sync::Arc;

use slidewise_algorithms::shared::problem::Parameters;
use slidewise_algorithms::{Algorithm, Limits, Queue, Ties};
use slidewise_core::Metric;

use super::hooks::{Journal, LayerFolders, Remote};
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::partition::TilePartition;
use crate::puzzles::tiles::tier::Tier;

/// How an [`Engine`](crate::Engine) should solve. The default is an optimal solution in the
/// puzzle's customary metric, by whatever is fastest.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) metric: Option<Metric>,
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: HeuristicKind,
    pub(crate) tables: Tier,
    pub(crate) partition: Option<TilePartition>,
    pub(crate) parameters: Parameters,
    pub(crate) fast: bool,
    pub(crate) limits: Limits,
    pub(crate) makes_no_offer: bool,
    pub(crate) journal: Option<Arc<dyn Journal>>,
    pub(crate) remote: Option<Arc<dyn Remote>>,
    pub(crate) scratch: Option<Arc<dyn LayerFolders>>,
}

impl Options {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// What counts as one move.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// The algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// The heuristic, for an algorithm that uses one.
    pub fn heuristic(self, heuristic: HeuristicKind) -> Self {
        Self { heuristic, ..self }
    }

    /// The size of the pattern databases.
    pub fn tables(self, tables: Tier) -> Self {
        Self { tables, ..self }
    }

    /// Uses pattern databases for these groups of tiles, in place of the built-in ones.
    pub fn partition(self, partition: TilePartition) -> Self {
        Self { partition: Some(partition), ..self }
    }

    /// Which of several states with the same `f` A* expands first.
    pub fn ties(self, ties: Ties) -> Self {
        Self { parameters: Parameters { ties, ..self.parameters }, ..self }
    }

    /// Uses beam search, which keeps this many states at each depth.
    pub fn width(self, width: usize) -> Self {
        Self { parameters: Parameters { width: Some(width.max(1)), ..self.parameters }, ..self }
    }

    /// The open list of A*.
    pub fn queue(self, queue: Queue) -> Self {
        Self { parameters: Parameters { queue, ..self.parameters }, ..self }
    }

    /// Uses weighted A*, whose solution is at most `weight` times as long as the shortest.
    pub fn weight(self, weight: f64) -> Self {
        Self { parameters: Parameters { weight: Some(weight), ..self.parameters }, ..self }
    }

    /// Solves a tile board of any size at once, not necessarily in the fewest moves.
    pub fn fast(self, fast: bool) -> Self {
        Self { fast, ..self }
    }

    /// The resources that the search may use.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The same, for a caller that wants only what the search itself finds.
    pub(crate) fn without_offer(&self) -> Self {
        Self { makes_no_offer: true, ..self.clone() }
    }

    /// The threads that may work in this process, and in others.
    pub(crate) fn workers(&self) -> (usize, usize) {
        (self.limits.thread_count(), self.remote.as_ref().map_or(0, |remote| remote.workers()))
    }
}
