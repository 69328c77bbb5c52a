//! The lower bound for the corner puzzle in single steps.
//!
//! Give the blanks names, so that each step is a step of one blank. Cut the board into *stages*:
//! its diagonals, its columns, or its rows. The marked tile enters each stage ahead of it for a
//! first time by changing places with a blank, which *serves* that stage and ends up behind it.
//! No step is counted twice below, so each of the three sums is a lower bound.
//!
//! **Diagonals.** A service is one step. Before its first service, a blank must walk to that
//! stage. Before each later one it must come from behind to ahead, which takes 2 steps or more.
//!
//! **Columns** (rows are alike). The same count holds for horizontal steps alone, so vertical
//! ones can be added:
//!
//! 1. The blank that serves first must get into the marked tile's row. If it is right behind the
//!    tile in that row, it must leave the row and come back.
//! 2. A blank that serves again must pass the tile, so one of them leaves the row and they meet
//!    again: 2 steps. (Or the tile backs over the blank, and another blank spends 2 spare steps to
//!    bring it forward.) If it serves the very next column, it thus costs 2 + 2. If it skips one,
//!    it costs 3 + 1, as one other blank may share the detour. If it skips more, it walks 4 or
//!    more. So every repeated service costs at least 4.
//! 3. Each row ahead costs one more step. If the blank that is passing the tile serves that row,
//!    the swap leaves it as far from the tile's row as before, so 1 and 2 have not counted it. If
//!    another blank does, they have not counted the step that brought it into that row. Only a
//!    blank that starts in the row is let off, and only if it does so without a spare horizontal
//!    step: it must start outside the last column, and before any column that it serves.
//!
//! What remains is to choose which blank serves which stage first, at the least cost. That is a
//! matching of points on a line, where an optimal one never crosses.

use slidewise_core::{Cell, Size};

/// The columns and the rows from a cell to the target.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offset {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Offset {
    #[inline(always)]
    pub(crate) fn of(cell: Cell, size: Size) -> Self {
        Self { x: (size.cols() - 1 - cell.col) as i32, y: (size.rows() - 1 - cell.row) as i32 }
    }

    #[inline(always)]
    pub(crate) fn level(self) -> i32 {
        self.x + self.y
    }

    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    fn transposed(self) -> Self {
        Self { x: self.y, y: self.x }
    }
}

/// The bound for a marked tile that is not on the target. It reorders the blanks.
pub(crate) fn step_bound(mut marked: Offset, blanks: &mut [Offset]) -> i32 {
    // The count across the shorter side has fewer detours, so only the longer one is made.
    if marked.y > marked.x {
        marked = marked.transposed();
        blanks.iter_mut().for_each(|blank| *blank = blank.transposed());
    }
    by_diagonals(marked, blanks).max(by_columns(marked, blanks))
}

/// A blank as one way of cutting the board sees it.
#[derive(Clone, Copy)]
struct Server {
    stage: i32,
    /// Whether it may be let off a step under rule 3.
    let_off: bool,
    /// The steps that it takes before it can serve first.
    approach: i32,
}

/// The count by diagonals. It holds on any graph, for the levels of the distance from the target.
pub(crate) fn by_diagonals(marked: Offset, blanks: &mut [Offset]) -> i32 {
    blanks.sort_unstable_by_key(|blank| blank.level());
    let server = |blank: Offset| {
        let stage = blank.level();
        Server { stage, let_off: false, approach: (stage - (marked.level() - 1)).abs() }
    };
    marked.level() + least_travel::<2>(marked.level(), blanks, server)
}

fn by_columns(marked: Offset, blanks: &mut [Offset]) -> i32 {
    let server = |blank: Offset| {
        let is_right_behind = blank.y == marked.y && blank.x > marked.x;
        let rows = if is_right_behind { 2 } else { (blank.y - marked.y).abs() };
        let approach = (blank.x - (marked.x - 1)).abs() + rows;
        Server { stage: blank.x, let_off: blank.y < marked.y && blank.x > 0, approach }
    };
    blanks.sort_unstable_by_key(|&blank| 2 * blank.x - i32::from(server(blank).let_off));
    marked.level() + least_travel::<4>(marked.x, blanks, server)
}

/// The fewest steps that bring a blank to each of `stages` stages, if one that has served needs
/// `AGAIN` steps to serve again. The blanks are in order of their stages.
#[inline(always)]
fn least_travel<const AGAIN: i32>(
    stages: i32,
    blanks: &[Offset],
    server: impl Fn(Offset) -> Server,
) -> i32 {
    let servers = || blanks.iter().map(|&blank| server(blank)).enumerate();
    let savings_without = |first| {
        let others = servers().filter(|&(index, _)| index != first).map(|(_, server)| server);
        most_saved::<AGAIN>(stages - 1, others)
    };
    let (nearest, Server { approach, .. }) =
        servers().min_by_key(|(_, server)| server.approach).expect("there is a blank");
    let saved = savings_without(nearest);
    let mut least = approach - saved;
    // Another blank may serve first, if that frees the nearest one to save more than it costs.
    let most = saved + AGAIN + 1;
    for (index, other) in servers() {
        if index != nearest && other.approach - most < least {
            least = least.min(other.approach - savings_without(index));
        }
    }
    AGAIN * (stages - 1) + least
}

/// The most steps that first services can save in the stages below `stages`, over repeated ones.
#[inline(always)]
fn most_saved<const AGAIN: i32>(stages: i32, servers: impl Iterator<Item = Server>) -> i32 {
    /// A blank saves nothing at a stage that is farther from it than this.
    const REACH: usize = 3;
    // `best[i]` is the most that can be saved in the stages below `base + i`.
    let mut best = [0; 2 * REACH + 2];
    let (mut base, mut let_off) = (-(REACH as i32), 0);
    for server in servers {
        let shift = (server.stage - REACH as i32 - base) as usize;
        let before: [i32; 2 * REACH + 2] =
            std::array::from_fn(|i| best[(i + shift).min(2 * REACH + 1)]);
        base = server.stage - REACH as i32;
        let_off += i32::from(server.let_off);
        best[0] = before[0];
        for (i, stage) in (base..).enumerate().take(2 * REACH + 1) {
            let forfeit = i32::from(server.let_off && stage >= server.stage);
            let saved = AGAIN - (stage - server.stage).abs() - forfeit;
            let saved = if (0..stages).contains(&stage) { saved } else { 0 };
            best[i + 1] = best[i].max(before[i + 1]).max(before[i] + saved);
        }
    }
    best[2 * REACH + 1] + let_off
}
