//! What a caller asks for.

use std::ops::RangeInclusive;

use slidewise_core::{BlockPuzzle, BlockSetup, Puzzle};

use crate::puzzles::error::RequestError;

/// The levels that [`Engine::generate`](crate::Engine::generate) is to make.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generator {
    pub(super) puzzle: Puzzle,
    /// The lengths over which to spread them. The default is 10 to 20, and any for the hardest.
    pub moves: Option<RangeInclusive<u32>>,
    /// How many to make. The default is 1, and 10 of the hardest.
    pub count: Option<usize>,
    /// It fixes the levels, on any machine and any number of threads.
    pub seed: u64,
    /// The pieces of a level, with those of the goal. The default is any number.
    pub pieces: Option<RangeInclusive<u32>>,
    /// The walls to add, each on one cell. The default is none.
    pub walls: Option<RangeInclusive<u32>>,
    /// Whether to go through every layout, for the farthest position of each connected set.
    pub hardest: bool,
}

impl Generator {
    /// Levels with the board, the goal and the kinds of piece of a block puzzle.
    pub fn new(puzzle: Puzzle) -> Self {
        let (moves, count, pieces, walls) = Default::default();
        Self { puzzle, moves, count, seed: 0, pieces, walls, hardest: false }
    }

    /// Cars of two and three cells. The red one must reach the right edge of the middle row.
    pub fn rush_hour(rows: usize, cols: usize) -> Result<Self, RequestError> {
        if rows.min(cols) < 4 || rows.max(cols) > 32 {
            return Err(RequestError::Levels("Rush Hour has 4 to 32 rows and columns"));
        }
        let mut goal = vec![".".repeat(cols); rows];
        goal[(rows - 1) / 2].replace_range(cols - 2.., "AA");
        let mut setup = BlockSetup::new(&goal, &goal);
        for (row, cars) in [(0, "BCDD"), (1, "BC"), (2, "B"), (rows - 1, "EEE")] {
            setup.board[row].replace_range(..cars.len(), cars);
        }
        setup.axis_locked = true;
        Ok(Self::new(BlockPuzzle::try_from(setup).expect("one car of each kind fits").into()))
    }
}
