//! The one table of heuristics. Names, help and the rules for where each is sound follow from it.

use slidewise_algorithms::Cost;
use slidewise_algorithms::contracts::choice::choice;
use slidewise_algorithms::contracts::heuristic::AnyHeuristic;

use super::tiles::cells::Cells;
use super::tiles::gaschnig;
use super::tiles::inversion_distance;
use super::tiles::linear_conflict::LinearConflict;
use super::tiles::manhattan::{Manhattan, Misplaced};
use super::tiles::space::{TileSpace, TileState};
use super::tiles::walking_distance;

/// The heuristics that every family has in some form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basic {
    Zero,
    Misplaced,
    Manhattan,
    /// The family's own best.
    Best,
}

impl Basic {
    /// Its name, where the family calls its own one `best`.
    pub(crate) fn name(self, best: &'static str) -> &'static str {
        match self {
            Self::Zero => HeuristicKind::None.name(),
            Self::Misplaced => HeuristicKind::Misplaced.name(),
            Self::Manhattan => HeuristicKind::Manhattan.name(),
            Self::Best => best,
        }
    }
}

/// Where a heuristic is sound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    /// What it is for puzzles other than numbered tiles, if anything.
    pub(crate) basic: Option<Basic>,
    /// Whether it stays admissible when one move shifts a run of tiles.
    pub(crate) line_metric: bool,
    /// The most rows or columns of a tile board.
    pub(crate) max_side: usize,
}

const TILES: Scope = Scope { basic: None, line_metric: false, max_side: usize::MAX };

const fn basic(basic: Basic) -> Scope {
    Scope { basic: Some(basic), line_metric: matches!(basic, Basic::Zero | Basic::Best), ..TILES }
}

/// Each row ends in the heuristic's scope, and its form for tiles in single steps without tables.
macro_rules! heuristics {
    ($($variant:ident = $($name:literal)|+, $description:literal, $scope:expr, $tiles:expr;)*) => {
        choice! {
            /// A built-in heuristic.
            pub enum HeuristicKind { $($variant = $($name)|+, $description;)* }
        }

        impl HeuristicKind {
            pub(crate) fn scope(self) -> Scope {
                match self {
                    Self::Auto => basic(Basic::Best),
                    $(Self::$variant => $scope,)*
                }
            }

            pub(crate) fn for_tiles<C: Cells>(self) -> &'static AnyHeuristic<'static, TileSpace<C>> {
                match self {
                    Self::Auto => &LinearConflict,
                    $(Self::$variant => &$tiles,)*
                }
            }
        }
    };
}

heuristics! {
    None = "none" | "zero" | "blind", "The bound 0", basic(Basic::Zero), zero::<C>;
    Misplaced = "misplaced" | "hamming", "The tiles or goal pieces that are out of place",
        basic(Basic::Misplaced), Misplaced;
    Manhattan = "manhattan" | "taxicab", "The distances of the tiles or goal pieces from their places",
        basic(Basic::Manhattan), Manhattan;
    LinearConflict = "linear-conflict" | "lc", "Manhattan distance, plus the detours of tiles that must pass each other",
        TILES, LinearConflict;
    Pdb = "pdb" | "pattern-database", "Pattern databases", Scope { line_metric: true, ..TILES }, LinearConflict;
    WalkingDistance = "walking-distance" | "wd", "The moves between rows and between columns, with tiles in each other's way",
        Scope { max_side: walking_distance::MAX_SIDE, ..TILES }, walking_distance::WalkingDistance;
    Gaschnig = "gaschnig" | "n-maxswap", "The moves if any tile could jump into the blank", TILES, gaschnig::Gaschnig;
    InversionDistance = "inversion-distance" | "inversions", "The moves that undo the inversions by rows and by columns",
        Scope { max_side: 32, ..TILES }, inversion_distance::InversionDistance;
}

fn zero<C>(_: &TileState<C>) -> Cost {
    0
}
