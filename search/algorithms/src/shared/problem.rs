//! What an algorithm in the [table](crate::table) is given, and what it says about itself.

use crate::contracts::space::{Bidirectional, Cost, Predecessors, StateSpace};
use crate::storage::open::entry::Ties;
use crate::storage::open::list::Queue;
use crate::storage::sorted::word::Storable;

/// A space that every algorithm can search.
pub trait Searchable: Bidirectional<Key: Storable> + Predecessors {}

impl<S: Bidirectional<Key: Storable> + Predecessors> Searchable for S {}

/// A start in a space, with a lower bound on the way to the goal.
pub struct Problem<'a, S: Searchable, H> {
    pub space: &'a S,
    pub start: &'a S::State,
    pub heuristic: H,
    /// Makes a consistent lower bound on the way from the start, for the algorithms that want one.
    pub toward_start: &'a (dyn Fn() -> Estimator<'a, S> + Sync),
}

pub type Estimator<'a, S> = Box<dyn Fn(&<S as StateSpace>::State) -> Cost + Sync + 'a>;

/// The settings that only some algorithms have. `None` leaves one to the algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Parameters {
    pub queue: Queue,
    pub ties: Ties,
    pub weight: Option<f64>,
    pub width: Option<usize>,
}

/// A field of [`Parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Queue,
    Ties,
    Weight,
    Width,
}

impl Parameters {
    /// The parameters that are set, each with its name in a message.
    pub fn given(&self) -> Vec<(Parameter, String)> {
        let Self { queue, ties, weight, width } = *self;
        let all = [
            (queue != Queue::Auto).then(|| (Parameter::Queue, format!("queue `{queue}`"))),
            weight.map(|_| (Parameter::Weight, "a weight".to_owned())),
            (ties != Ties::Auto).then(|| (Parameter::Ties, format!("ties `{ties}`"))),
            width.map(|_| (Parameter::Width, "a width".to_owned())),
        ];
        all.into_iter().flatten().collect()
    }
}

/// What an algorithm needs and promises. The engine's rules for combining options follow from it.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    /// Whether it uses a heuristic.
    pub informed: bool,
    /// Whether it proves its solutions shortest, unless it is given a weight.
    pub optimal: bool,
    /// Whether it is sound only with a consistent heuristic.
    pub needs_consistency: bool,
    /// Whether it answers with its best solution when it is stopped.
    pub anytime: bool,
    /// Whether it finds the same moves with every heuristic. The engine may then use whichever
    /// tables are at hand, and share the search with checkpoints and other processes.
    pub same_moves_with_any_heuristic: bool,
    pub parameters: &'static [Parameter],
}

impl Profile {
    pub const UNINFORMED: Self = Self {
        informed: false,
        optimal: true,
        needs_consistency: false,
        anytime: false,
        same_moves_with_any_heuristic: false,
        parameters: &[],
    };
    pub const INFORMED: Self = Self { informed: true, ..Self::UNINFORMED };
}
