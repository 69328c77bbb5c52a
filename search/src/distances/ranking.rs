//! A perfect hash of the solvable boards of one goal, by the lexicographic rank of a permutation.
//!
//! A board is the order of its tiles, read row by row without the blank, and the blank's cell.
//! The blank's row fixes the parity of a solvable order, and so which of the last two tiles comes
//! first. A board's rank is therefore that of its order, halved.

use slidewise_core::{Board, Goal, TilePuzzle};

use crate::puzzles::tiles::order;

/// The most cells that can be numbered.
pub(crate) const MAX_AREA: usize = 16;

/// A solvable board. Boards sort by rank, and then by the blank's cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ranked(u64);

impl Ranked {
    pub(crate) fn new(rank: u64, blank: usize) -> Self {
        Self(rank * MAX_AREA as u64 + blank as u64)
    }

    pub(crate) fn rank(self) -> u64 {
        self.0 / MAX_AREA as u64
    }

    pub(crate) fn blank(self) -> usize {
        (self.0 % MAX_AREA as u64) as usize
    }
}

/// The numbering for a board of at least two rows and two columns.
pub(crate) struct Ranking {
    pub(crate) goal: Board,
    /// The goal's tiles in order, and the place of each among them.
    names: Vec<u32>,
    places: [u64; MAX_AREA],
    home_row: usize,
}

impl Ranking {
    pub(crate) fn new(goal: &Board) -> Self {
        let names: Vec<u32> = goal.tiles().iter().copied().filter(|&tile| tile != 0).collect();
        let mut places = [0; MAX_AREA];
        (0..).zip(&names).for_each(|(place, &name)| places[name as usize] = place);
        Self { goal: goal.clone(), names, places, home_row: goal.blank().row }
    }

    /// Whether a solvable order is odd when the blank is on a cell.
    pub(crate) fn is_odd(&self, blank: usize) -> bool {
        // A vertical step carries one tile past the `cols - 1` between its old and new place.
        let cols = self.goal.size().cols();
        (blank / cols).abs_diff(self.home_row) * (cols - 1) % 2 == 1
    }

    /// The solvable board that has these tiles.
    pub(crate) fn ranked(&self, tiles: &[u32]) -> Ranked {
        let places = tiles.iter().filter(|&&tile| tile != 0).map(|&t| self.places[t as usize]);
        let rank = order::rank(places.rfold(0, |order, tile| order << 4 | tile), self.names.len());
        Ranked::new(rank / 2, tiles.iter().take_while(|&&tile| tile != 0).count())
    }

    pub(crate) fn tiles(&self, board: Ranked) -> Vec<u32> {
        let (first, len) = (2 * board.rank(), self.names.len());
        let is_second = order::is_odd(first) != self.is_odd(board.blank());
        let order = order::unrank(first + u64::from(is_second), len);
        let name = |place: usize| self.names[(order >> (4 * place) & 15) as usize];
        (0..board.blank()).map(name).chain([0]).chain((board.blank()..len).map(name)).collect()
    }

    pub(crate) fn puzzle(&self, board: Ranked) -> TilePuzzle {
        paired(self.tiles(board), &self.goal)
    }
}

/// The puzzle that has the tiles of `goal` in another arrangement.
pub(crate) fn paired(tiles: Vec<u32>, goal: &Board) -> TilePuzzle {
    Board::new(goal.size(), tiles)
        .and_then(|board| TilePuzzle::new(board, &Goal::Board(goal.clone())))
        .expect("the tiles are those of the goal")
}
