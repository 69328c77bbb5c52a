//! The one table of algorithms. Names, help, comparisons and the rules for options follow from it.

use crate::anytime::{Anytime, DEFAULT_WEIGHT};
use crate::astar::AStar;
use crate::astar_ida::AStarIda;
use crate::bae::alternate;
use crate::beam::{Beam, DEFAULT_WIDTH};
use crate::bfs::Bfs;
use crate::bidirectional::BidirectionalBfs;
use crate::contracts::choice::choice;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::SearchResult;
use crate::contracts::solver::Solver;
use crate::dfs::Dfs;
use crate::dijkstra::Dijkstra;
use crate::frontier::FrontierSearch;
use crate::greedy::Greedy;
use crate::ida::IdaStar;
use crate::iddfs::Iddfs;
use crate::mm::meet_in_the_middle;
use crate::nbs::near_optimal;
use crate::rbfs::Rbfs;
use crate::shared::problem::{Parameter, Parameters, Problem, Profile, Searchable};
use crate::shared::two_way::search_two_ways;
use crate::tuned::ida::sharing::Sharing;

/// Defines [`Algorithm`], and [`Chosen`] with the same rows.
macro_rules! algorithms {
    ($($variant:ident = $($name:literal)|+, $description:literal;)*) => {
        choice! {
            /// A search algorithm by name, for an engine's options. Each but `Auto` has a [`Solver`] type.
            ///
            /// ```
            /// use slidewise_algorithms::Algorithm;
            ///
            /// let algorithm: Algorithm = "IDA*".parse()?;
            /// assert!(algorithm.name() == "ida" && algorithm.is_informed() && algorithm.is_optimal());
            /// # Ok::<(), slidewise_algorithms::UnknownChoice>(())
            /// ```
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
        }
    };
}

algorithms! {
    Bfs = "bfs" | "breadth-first", "Breadth-first search";
    Bidirectional = "bidirectional" | "bibfs", "Breadth-first search from both ends";
    AStar = "astar" | "A*", "A*: the lowest cost plus estimate first";
    IdaStar = "ida" | "IDA*", "Iterative-deepening A*: little memory, and every core";
    Dfs = "dfs" | "depth-first", "Depth-first search: some solution, often a very long one";
    Iddfs = "iddfs" | "ids" | "iterative-deepening" | "dfid", "Iterative deepening, without a heuristic";
    Dijkstra = "dijkstra" | "ucs" | "uniform-cost", "Uniform-cost search: the lowest cost first";
    Greedy = "greedy" | "gbfs" | "best-first", "Greedy best-first search: the lowest estimate first; not shortest";
    Beam = "beam", "Beam search: only the best states of each depth; not shortest";
    Rbfs = "rbfs" | "recursive-best-first", "Recursive best-first search, in linear memory";
    Frontier = "frontier" | "bfhs" | "bfida", "Breadth-first heuristic search, which keeps only a few layers";
    AStarIda = "astar-ida" | "A*+IDA*", "A* to the memory limit, then IDA* from its frontier";
    Anytime = "anytime" | "AWA*", "Anytime weighted A*: better and better solutions, and then a proof";
    Mm = "mm" | "meet-in-the-middle", "Bidirectional heuristic search that meets in the middle";
    Nbs = "nbs", "Near-optimal bidirectional search";
    Bae = "bae" | "BAE*" | "dibbs", "Bidirectional A* that adds the error of the opposite heuristic";
}

/// A callback that receives each better solution of an anytime search.
pub type OnImprovement<'a, Move> = dyn Fn(&[Move]) + Sync + 'a;

/// How to run a search, apart from what is searched.
pub struct Context<'a, Move> {
    pub parameters: Parameters,
    pub monitor: &'a Monitor,
    pub sharing: &'a Sharing<'a, Move>,
    pub on_improvement: &'a OnImprovement<'a, Move>,
}

impl Chosen {
    pub fn profile(self) -> Profile {
        use Parameter::{Queue, Ties, Weight, Width};
        let (blind, informed) = (Profile::UNINFORMED, Profile::INFORMED);
        match self {
            Self::Bfs | Self::Bidirectional | Self::Iddfs | Self::Dijkstra => blind,
            Self::Dfs => Profile { optimal: false, ..blind },
            Self::Rbfs | Self::Frontier | Self::AStarIda | Self::Mm | Self::Nbs => informed,
            Self::AStar => Profile { parameters: &[Queue, Ties, Weight], ..informed },
            Self::IdaStar => Profile { same_moves_with_any_heuristic: true, ..informed },
            Self::Greedy => Profile { optimal: false, ..informed },
            Self::Beam => Profile { optimal: false, parameters: &[Width], ..informed },
            Self::Anytime => Profile { anytime: true, parameters: &[Weight], ..informed },
            Self::Bae => Profile { needs_consistency: true, ..informed },
        }
    }

    /// Out of line, its copies for each space and heuristic are nearly alike, and compress well.
    #[inline(never)]
    pub fn run<S: Searchable, H: Heuristic<S>>(
        self,
        Problem { space, start, heuristic, toward_start }: Problem<S, H>,
        &Context { parameters, monitor, sharing, on_improvement }: &Context<S::Move>,
    ) -> SearchResult<Vec<S::Move>> {
        let Parameters { queue, ties, weight, width } = parameters;
        match self {
            Self::Bfs => Bfs.search(space, start, monitor),
            Self::Bidirectional => BidirectionalBfs.search(space, start, monitor),
            Self::Dfs => Dfs.search(space, start, monitor),
            Self::Iddfs => Iddfs.search(space, start, monitor),
            Self::Dijkstra => Dijkstra.search(space, start, monitor),
            Self::AStar => AStar::new(heuristic)
                .queue(queue)
                .ties(ties)
                .weight(weight.unwrap_or(1.0))
                .search(space, start, monitor),
            Self::Greedy => Greedy::new(heuristic).search(space, start, monitor),
            Self::Beam => Beam::new(heuristic)
                .width(width.unwrap_or(DEFAULT_WIDTH))
                .search(space, start, monitor),
            Self::Rbfs => Rbfs::new(heuristic).search(space, start, monitor),
            Self::Frontier => FrontierSearch::new(heuristic).search(space, start, monitor),
            Self::AStarIda => AStarIda::new(heuristic).search(space, start, monitor),
            Self::IdaStar => {
                let solver = IdaStar::new(heuristic);
                let solver = if S::PRUNES_CYCLES { solver } else { solver.with_transpositions() };
                solver.search_shared(space, start, monitor, sharing)
            }
            Self::Anytime => {
                let solver = Anytime::new(heuristic).weight(weight.unwrap_or(DEFAULT_WEIGHT));
                solver.search_with(space, start, monitor, on_improvement)
            }
            Self::Mm | Self::Nbs | Self::Bae => {
                let algorithm = match self {
                    Self::Mm => meet_in_the_middle,
                    Self::Nbs => near_optimal,
                    _ => alternate,
                };
                search_two_ways((space, start, &heuristic), &toward_start(), monitor, algorithm)
            }
        }
    }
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
