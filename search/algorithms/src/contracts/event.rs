//! What an observer is told while a search runs.

use std::time::Duration;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::space::Cost;

/// An event of a running search, for the observer set with [`Limits::observer`](crate::Limits).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The search is under way. Sent about ten times a second.
    Search(SearchProgress),
    /// A table is being built. Sent about ten times a second, and once when it is complete.
    Table(TableProgress),
    /// Something that a person should know but that changes no answer, such as a damaged cache.
    Note(String),
    /// An anytime search in an `Engine` has a better solution, and goes on.
    Improved(Improvement),
}

/// An object whose field `kind` is `search`, `table`, `note` or `improved`.
impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = match self {
            Self::Search(search) => json!({
                "kind": "search",
                "lower_bound": search.lower_bound,
                "expanded": search.expanded,
                "generated": search.generated,
                "seconds": search.elapsed.as_secs_f64(),
            }),
            Self::Table(table) => {
                json!({ "kind": "table", "name": table.name, "done": table.done, "total": table.total })
            }
            Self::Note(text) => json!({ "kind": "note", "text": text }),
            Self::Improved(best) => json!({ "kind": "improved", "length": best.length }),
        };
        fields.serialize(serializer)
    }
}

/// The best solution so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Improvement {
    /// Its length.
    pub length: Cost,
    /// Its moves, in the notation that the command prints by default.
    pub moves: String,
    /// No solution is shorter than this.
    pub lower_bound: Cost,
    /// The time since the search began.
    pub elapsed: Duration,
}

impl Improvement {
    #[doc(hidden)]
    pub fn new(length: Cost, moves: String, lower_bound: Cost, elapsed: Duration) -> Self {
        Self { length, moves, lower_bound, elapsed }
    }
}

/// One expansion, for the tracer set with [`Limits::trace`](crate::Limits::trace).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Expansion {
    /// The state whose moves are listed.
    #[serde(flatten)]
    pub node: TracedNode,
    /// Whether this is the search from the goal. `g` then counts from the goal, and `h` to the start.
    pub backward: bool,
    /// Where each of its moves leads, duplicates included.
    pub successors: Vec<TracedNode>,
    /// No solution is shorter than this. In iterative deepening it is the iteration's bound.
    #[serde(skip)]
    pub lower_bound: Cost,
}

/// A state in a trace. Its `f` is `g + h`, though only some algorithms order states by that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TracedNode {
    /// The state, as [`StateSpace::describe`](crate::StateSpace::describe) gives it.
    pub state: String,
    /// The cost of the way there.
    pub g: Cost,
    /// The heuristic's bound, or 0 if there is no heuristic.
    pub h: Cost,
}

/// How far a search has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchProgress {
    /// No solution is shorter than this.
    pub lower_bound: Cost,
    /// States expanded so far.
    pub expanded: u64,
    /// Successors generated so far.
    pub generated: u64,
    /// Time spent searching, apart from tables.
    pub elapsed: Duration,
    /// For IDA*, an estimate of the time until the current iteration ends.
    pub iteration_remaining: Option<Duration>,
    /// For a large breadth-first search, its last finished layer.
    pub layer: Option<LayerProgress>,
    /// The bytes of memory that count against the limit now.
    pub memory_bytes: u64,
    /// The bytes in this process's scratch files now, if the search has any.
    pub disk_bytes: Option<u64>,
}

/// The last layer that a large breadth-first search has finished.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LayerProgress {
    /// Its distance from the start. A search from both ends adds up its two last layers.
    pub depth: Cost,
    /// The states in it.
    pub width: u64,
    /// The states in all layers so far.
    pub states: u64,
}

/// How far the building of a table has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableProgress {
    /// The name of the table.
    pub name: String,
    /// Entries computed.
    pub done: u64,
    /// Entries in all.
    pub total: u64,
}
