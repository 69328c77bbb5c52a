//! The distance of every board of up to nine cells, with a solution that takes one read.

use slidewise_algorithms::contracts::numbering::Numbering;
use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{Direction, TilePuzzle};

use super::grid::Grid;
use super::numbered::NumberedBoards;
use super::space::pack;

/// Two bits a move, the first lowest, below a leading 1. No board takes over 36 moves.
type Path = u128;
const UNSEEN: Path = 0;
const QUEUED: Path = Path::MAX;

/// The breadth-first search looks at the limits after so many boards.
const BOARDS_PER_CHECK: usize = 1 << 14;

/// For each board that can reach one goal, the first shortest solution in move order.
#[derive(Debug)]
pub(crate) struct AllDistances {
    boards: &'static NumberedBoards,
    /// Indexed by half a board's number. The other board with that half has its last two tiles
    /// swapped, and so cannot be solved.
    paths: Vec<Path>,
    _memory: Reservation,
}

impl AllDistances {
    /// Finds them by breadth-first search from the goal.
    pub(crate) fn new(
        boards: &'static NumberedBoards,
        grid: &Grid,
        monitor: &Monitor,
    ) -> Result<Self, StopReason> {
        let count = Numbering::<u64>::count(boards) as usize / 2;
        let _queue_memory = monitor.reserve_for_table(count * size_of::<(u32, u32)>())?;
        let memory = monitor.reserve_for_table(count * size_of::<Path>())?;
        let (mut paths, mut queue) =
            (pages::try_filled(count, UNSEEN)?, pages::try_with_capacity(count)?);
        queue
            .push((boards.number(&pack::<u64>(grid, 0..grid.size.area())), grid.blank_home as u32));
        for at in 0..count {
            if at % BOARDS_PER_CHECK == 0 {
                monitor.check()?;
            }
            let ((number, blank), mut path) = (queue[at], None);
            let mut exits =
                (0..).zip(grid.exits(blank as usize)).filter(|e| *e.1 != Grid::OFF_BOARD);
            // Every move changes the distance, so the neighbours that have a path are nearer.
            Numbering::<u64>::successors(boards, number, |next| {
                let (direction, &to) = exits.next().expect("each move has an exit");
                match paths[next as usize / 2] {
                    UNSEEN => {
                        paths[next as usize / 2] = QUEUED;
                        queue.push((next, to));
                    }
                    QUEUED => {}
                    rest => path = path.or(Some(rest << 2 | direction)),
                }
            });
            paths[number as usize / 2] = path.unwrap_or(1);
        }
        Ok(Self { boards, paths, _memory: memory })
    }

    /// The solution of a solvable board whose goal is that of `grid`.
    pub(crate) fn solution(&self, puzzle: &TilePuzzle, grid: &Grid) -> Vec<Direction> {
        let homes = puzzle.destinations().into_iter().map(|cell| cell as usize);
        let path = self.paths[self.boards.number(&pack::<u64>(grid, homes)) as usize / 2];
        let bytes = path.to_le_bytes();
        let direction =
            |step: usize| Direction::ALL[usize::from(bytes[step / 4] >> (step % 4 * 2) & 3)];
        (0..path.ilog2() as usize / 2).map(direction).collect()
    }
}
