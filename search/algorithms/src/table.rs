//! The one table of algorithms. Names, help, comparisons and the rules for options follow from it.

use crate::contracts::choice::choice;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::outcome::SearchResult;
use crate::shared::problem::{Context, Problem, Profile, Searchable};

/// Each row names a module of `algorithms` that has a `PROFILE` and a `run`.
macro_rules! algorithms {
    ($($variant:ident in $($module:ident)::+ = $($name:literal)|+, $description:literal;)*) => {
        choice! {
            /// A search algorithm.
            pub enum Algorithm { $($variant = $($name)|+, $description;)* }
        }

        /// An algorithm that is not `auto`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Chosen { $($variant),* }

        impl Algorithm {
            /// `None` leaves the choice to the engine.
            pub fn chosen(self) -> Option<Chosen> {
                match self {
                    Self::Auto => None,
                    $(Self::$variant => Some(Chosen::$variant),)*
                }
            }
        }

        impl Chosen {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => Algorithm::$variant.name(),)* }
            }

            pub fn profile(self) -> Profile {
                match self { $(Self::$variant => super::$($module)::+::PROFILE,)* }
            }

            pub fn run<S: Searchable, H: Heuristic<S>>(
                self,
                problem: Problem<S, H>,
                context: &Context<S::Move>,
            ) -> SearchResult<Vec<S::Move>> {
                match self { $(Self::$variant => super::$($module)::+::run(problem, context),)* }
            }
        }
    };
}

algorithms! {
    Bfs in bfs = "bfs" | "breadth-first", "Breadth-first search";
    Bidirectional in bidirectional = "bidirectional" | "bibfs", "Breadth-first search from both ends";
    AStar in astar = "astar" | "A*", "A*: the lowest cost plus estimate first";
    IdaStar in tuned::ida = "ida" | "IDA*", "Iterative-deepening A*: little memory, and every core";
    Dfs in dfs = "dfs" | "depth-first", "Depth-first search: some solution, often a very long one";
    Iddfs in iddfs = "iddfs" | "ids" | "iterative-deepening" | "dfid", "Iterative deepening, without a heuristic";
    Dijkstra in dijkstra = "dijkstra" | "ucs" | "uniform-cost", "Uniform-cost search: the lowest cost first";
    Greedy in greedy = "greedy" | "gbfs" | "best-first", "Greedy best-first search: the lowest estimate first; not shortest";
    Beam in beam = "beam", "Beam search: only the best states of each depth; not shortest";
    Rbfs in rbfs = "rbfs" | "recursive-best-first", "Recursive best-first search, in linear memory";
    Frontier in frontier = "frontier" | "bfhs" | "bfida", "Breadth-first heuristic search, which keeps only a few layers";
    AStarIda in astar_ida = "astar-ida" | "A*+IDA*", "A* to the memory limit, then IDA* from its frontier";
    Anytime in anytime = "anytime" | "AWA*", "Anytime weighted A*: better and better solutions, and then a proof";
    Mm in mm = "mm" | "meet-in-the-middle", "Bidirectional heuristic search that meets in the middle";
    Nbs in nbs = "nbs", "Near-optimal bidirectional search";
    Bae in bae = "bae" | "BAE*" | "dibbs", "Bidirectional A* that adds the error of the opposite heuristic";
}

impl Algorithm {
    /// Whether it uses a heuristic. `auto` may.
    pub fn is_informed(self) -> bool {
        self.chosen().is_none_or(|chosen| chosen.profile().informed)
    }

    /// Whether it proves its solution shortest if it runs to the end, and has no weight.
    pub fn is_optimal(self) -> bool {
        self.chosen().is_none_or(|chosen| chosen.profile().optimal)
    }
}
