//! An abstraction heuristic for nearly full boards, where most moves only pass the empty cells around.
//!
//! The abstraction keeps one piece of the goal, the *pattern piece*. Of the others it keeps only
//! which cells they cover, and a piece of any of their shapes may move out of those cells wherever it
//! would fit. An abstract state is then the pattern piece's place and the set of empty cells, and a
//! pattern database holds its exact distance from the goal. Every real move is an abstract move too,
//! so the heuristic is consistent.
//!
//! Only the *region* takes part: the cells that the other pieces can cover. A pattern piece that
//! stands outside it, or can step there, counts as having arrived.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use slidewise_algorithms::platform::cpu::with_best_instructions;
use slidewise_algorithms::platform::threads;
use slidewise_algorithms::storage::pages::try_with_capacity;
use slidewise_algorithms::{Cost, Heuristic, Monitor, Reservation, StopReason};
use slidewise_core::{Direction, Metric};

use super::layout::{BlockMove, CellSet, Layout, Place};
use super::reach::{bits, flood_bits};
use super::space::BlockSpace;
use super::subsets::next_set;

/// The most entries, of a byte each.
const MOST_ENTRIES: usize = 1 << 26;
/// With more empty cells the bound is too weak to pay.
const MOST_EMPTY: usize = 6;
/// The entry of a state that is at least this far from the goal, or cannot reach it.
const FAR: u8 = u8::MAX;

/// A piece on one place.
#[derive(Clone, Copy, Default)]
struct Spot {
    covered: u64,
    /// For the pattern piece, where the entries for this place begin. Row 0 is for having arrived.
    row: usize,
}

/// A piece on a place within the region, which is known by the first cell that it covers.
#[derive(Clone, Copy, Default)]
struct Node {
    spot: Spot,
    /// The cells that it covers after each step, which are none if the step is never possible.
    steps: [u64; 4],
    /// The same for the steps that take the pattern piece out of the region.
    exits: [Option<u64>; 4],
}

/// The abstract state space.
pub(crate) struct Abstraction {
    metric: Metric,
    cells: u64,
    empty: usize,
    /// The sets of empty cells, which is the length of a row.
    sets: usize,
    /// `choose[k][n]` is `n` choose `k + 1`.
    choose: [[u32; 65]; MOST_EMPTY],
    spots: Vec<Spot>,
    /// The nodes of each group of pieces, with the pattern piece's group first.
    nodes: Vec<[Node; 64]>,
    /// For each cell, the steps of the other pieces that enter it first: the cells before and after,
    /// those that must be empty, and the group.
    entries: Vec<Vec<(u64, u64, usize)>>,
    rows: usize,
}

impl Abstraction {
    /// `None` if the puzzle has no pattern piece, or the table would be too large.
    pub(crate) fn new(layout: &Layout) -> Option<Self> {
        // Mirror images share a key, so they must share their bound.
        let is_pattern = |&target: &Place| {
            let group = &layout.groups[layout.info(target).group as usize];
            (group.pieces, group.targets.len()) == (1, 1) && layout.mirrored(target) == target
        };
        let target =
            layout.targets().filter(is_pattern).max_by_key(|&p| layout.cells(p).count())?;
        let pattern = layout.info(target).group as usize;
        let is_other = |&place: &Place| layout.info(place).group as usize != pattern;
        let region = CellSet::of(layout, layout.all_places().filter(is_other));
        let cells =
            Vec::from_iter((0..layout.puzzle.size().area()).filter(|&c| region.contains(c)));
        let area: usize = layout.start.iter().map(|&place| layout.cells(place).count()).sum();
        let empty =
            cells.len().checked_sub(area).filter(|empty| (1..=MOST_EMPTY).contains(empty))?;
        if cells.len() > 64 {
            return None;
        }
        let mut choose = [[0; 65]; MOST_EMPTY];
        for (k, n) in (0..MOST_EMPTY).flat_map(|k| (1..=64).map(move |n| (k, n))) {
            choose[k][n] = choose[k][n - 1] + if k == 0 { 1 } else { choose[k - 1][n - 1] };
        }
        let sets = choose[empty - 1][cells.len()] as usize;

        let bit = |cell| cells.binary_search(&cell).map_or(0, |index| 1_u64 << index);
        let covered = |place| layout.cells(place).map(bit).sum::<u64>();
        let is_inside = |place| layout.cells(place).all(|cell| region.contains(cell));
        let mut abstraction = Self {
            metric: layout.metric,
            cells: u64::MAX >> (64 - cells.len()),
            empty,
            sets,
            choose,
            spots: Vec::new(),
            nodes: vec![[Node::default(); 64]; layout.groups.len()],
            entries: vec![Vec::new(); cells.len()],
            rows: 1,
        };
        for place in layout.all_places() {
            let has_row = !is_other(&place) && is_inside(place) && place != target;
            let row = if has_row { abstraction.rows.checked_mul(sets)? } else { 0 };
            let mut node = Node { spot: Spot { covered: covered(place), row }, ..Node::default() };
            abstraction.rows += usize::from(has_row);
            abstraction.spots.push(node.spot);
            if !is_inside(place) {
                continue;
            }
            // The pattern piece's group trades its number with the first.
            let group = layout.info(place).group as usize;
            let group = if group == pattern {
                0
            } else if group == 0 {
                pattern
            } else {
                group
            };
            for direction in Direction::ALL {
                match layout.next(place, direction) {
                    Some(next) if is_inside(next) => node.steps[direction as usize] = covered(next),
                    next => node.exits[direction as usize] = next.map(covered),
                }
            }
            for step in node.steps.into_iter().filter(|&step| step != 0 && group != 0) {
                let front = step & !node.spot.covered;
                abstraction.entries[first(front)].push((step | node.spot.covered, front, group));
            }
            abstraction.nodes[group][first(node.spot.covered)] = node;
        }
        (abstraction.rows > 1 && abstraction.rows.checked_mul(sets)? <= MOST_ENTRIES)
            .then_some(abstraction)
    }

    /// The entries of its table.
    pub(crate) fn size(&self) -> usize {
        self.rows * self.sets
    }

    /// Solves the abstract space, breadth first from its goals.
    pub(crate) fn solve(self, monitor: &Monitor) -> Result<AbstractionHeuristic, StopReason> {
        let memory = monitor.reserve_for_table(self.size() + size_of_val(&*self.nodes))?;
        let mut table = try_with_capacity(self.size())?;
        table.resize_with(self.sets, || AtomicU8::new(0));
        table.resize_with(self.size(), || AtomicU8::new(FAR));
        let pattern_nodes = self.nodes[0].iter().filter(|node| node.spot.covered != 0);
        for pattern in pattern_nodes.clone().filter(|pattern| pattern.exits != [None; 4]) {
            for (empty, entry) in self.row(pattern.spot, &table) {
                let free = empty | pattern.spot.covered;
                if pattern.exits.iter().flatten().any(|exit| exit & !free == 0) {
                    entry.store(0, Relaxed);
                }
            }
        }
        for distance in 0..FAR - 1 {
            let has_grown = AtomicBool::new(false);
            threads::try_for_each(monitor.threads(), pattern_nodes.clone(), |pattern| {
                if with_best_instructions(
                    #[inline(always)]
                    || self.spread(pattern.spot, distance, &table),
                ) {
                    has_grown.store(true, Relaxed);
                }
                monitor.check()
            })?;
            if !has_grown.into_inner() {
                break;
            }
        }
        let table = table.into_iter().map(AtomicU8::into_inner).collect();
        Ok(AbstractionHeuristic { abstraction: self, table, _memory: memory })
    }

    /// Marks the neighbours of the positions at `distance` that have the pattern piece on one spot, and says
    /// whether any was new.
    #[inline(always)]
    fn spread(&self, pattern: Spot, distance: u8, table: &[AtomicU8]) -> bool {
        let mut has_grown = false;
        let mut pieces = vec![(0, 0); 2 + 4 * MOST_EMPTY * self.nodes.len()];
        for (empty, entry) in self.row(pattern, table) {
            if entry.load(Relaxed) != distance || empty & pattern.covered != 0 {
                continue;
            }
            // The loop is branchless, because few steps are possible and a branch would often be
            // mispredicted.
            pieces[0] = (0, pattern.covered);
            let mut count = 1;
            for &(swept, front, group) in bits(empty).flat_map(|cell| &self.entries[cell]) {
                pieces[count] = (group, swept ^ front);
                count += usize::from((swept & empty == front) & (swept & pattern.covered == 0));
            }
            for &(group, from) in &pieces[..count] {
                let (nodes, free) = (&self.nodes[group], empty | from);
                for to in bits(self.reach(nodes, from, free)).map(|to| nodes[to].spot) {
                    let row = if group == 0 { to.row } else { pattern.row };
                    let entry = &table[row + self.rank(free ^ to.covered)];
                    if entry.load(Relaxed) == FAR {
                        entry.store(distance + 1, Relaxed);
                        has_grown = true;
                    }
                }
            }
        }
        has_grown
    }

    /// The nodes that are one move from the one that covers `from`.
    #[inline(always)]
    fn reach(&self, nodes: &[Node; 64], from: u64, free: u64) -> u64 {
        let step = |at: usize, direction: usize| {
            let covered = nodes[at].steps[direction];
            if covered & !free == 0 { covered & covered.wrapping_neg() } else { 0 }
        };
        let steps = |at| (0..4).fold(0, |all, direction| all | step(at, direction));
        let mut reached = steps(first(from));
        match self.metric {
            Metric::Piece => flood_bits(first(from), reached, steps, |to| reached |= 1 << to),
            Metric::Slide => (0..4).for_each(|direction| {
                let mut next = step(first(from), direction);
                while next != 0 {
                    (reached, next) = (reached | next, step(first(next), direction));
                }
            }),
            _ => {}
        }
        reached
    }

    /// The entries for one spot of the pattern piece, each with its empty cells.
    #[inline(always)]
    fn row<'a>(
        &self,
        pattern: Spot,
        table: &'a [AtomicU8],
    ) -> impl Iterator<Item = (u64, &'a AtomicU8)> {
        let sets = std::iter::successors(Some((1 << self.empty) - 1), |&set| Some(next_set(set)));
        sets.zip(&table[pattern.row..][..self.sets])
    }

    /// The number of a set of empty cells, in the order of [`next_set`]. Of the larger set that a pattern
    /// piece outside the region leaves, the first cells count.
    #[inline(always)]
    fn rank(&self, mut empty: u64) -> usize {
        let mut rank = 0;
        for row in &self.choose[..self.empty] {
            rank += row[empty.trailing_zeros() as usize];
            empty &= empty.wrapping_sub(1);
        }
        rank as usize
    }
}

#[inline(always)]
fn first(cells: u64) -> usize {
    cells.trailing_zeros() as usize % 64
}

/// The distances of the abstract space, as a heuristic.
pub(crate) struct AbstractionHeuristic {
    abstraction: Abstraction,
    table: Vec<u8>,
    _memory: Reservation,
}

/// An abstract state: the pattern piece's row, and the empty cells.
type Position = (usize, u64);

impl AbstractionHeuristic {
    #[inline(always)]
    pub(super) fn distance(&self, (row, empty): Position) -> Cost {
        self.table[row + self.abstraction.rank(empty)].into()
    }

    /// The move need not be legal.
    #[inline(always)]
    pub(super) fn after(&self, (row, empty): Position, step: BlockMove) -> Position {
        let (from, to) =
            (self.abstraction.spots[step.from as usize], self.abstraction.spots[step.to as usize]);
        (row + to.row - from.row, empty ^ from.covered ^ to.covered)
    }
}

impl<S: BlockSpace> Heuristic<S> for AbstractionHeuristic {
    type Memo = Position;
    type Probe = Position;

    #[inline(always)]
    fn evaluate(&self, space: &S, state: &S::State) -> Position {
        let (mut row, mut empty) = (0, self.abstraction.cells);
        space.unpack(
            state,
            #[inline(always)]
            |place| {
                let spot = self.abstraction.spots[place as usize];
                (row, empty) = (row + spot.row, empty ^ spot.covered);
            },
        );
        (row, empty)
    }

    #[inline(always)]
    fn bound(&self, position: &Position) -> Cost {
        self.distance(*position)
    }

    #[inline(always)]
    fn probe(&self, _: &S, _: &S::State, position: &Position, step: BlockMove) -> Position {
        self.after(*position, step)
    }

    #[inline(always)]
    fn advance(&self, memo: &mut Position, probe: &Position) {
        *memo = *probe;
    }
}

#[cfg(test)]
mod tests {
    use slidewise_core::Puzzle;

    use super::*;
    use crate::puzzles::blocks::general::BlockPuzzleSpace;
    use slidewise_algorithms::contracts::limits::Limits;
    use slidewise_algorithms::contracts::space::StateSpace;

    /// A bound that is 0 at the goals, and that no move changes by more than 1, never overestimates.
    #[test]
    fn the_bound_is_consistent_wherever_a_puzzle_can_get() {
        for text in [
            "aAAb\naAAb\nceed\ncfgd\nh..i\ngoal:\n....\n....\n....\n.AA.\n.AA.",
            "#.##\na..b\nccdb\neAdf\nAAAg\ngoal:\n.A..\nAAA.\n....\n....\n....",
            "Aab#..\nAcb-..\nd..-..\ndee#..\ngoal:\n......\n......\n.....A\n.....A",
            "Aabb\nc.d.\n-##-\n....\ngoal:\n...A\n....\n....\n....",
            "AAa.\nbcad\nb.Bd\nee..\ngoal:\nB...\n....\n....\n..AA",
            "axis: locked\naAA.\nabd.\n.bdc\n...c\ngoal:\n..AA\n....\n....\n....",
        ] {
            let (puzzle, mut highest) = (text.parse::<Puzzle>().unwrap(), 0);
            for metric in [Metric::Step, Metric::Slide, Metric::Piece] {
                let (space, start) =
                    BlockPuzzleSpace::new(puzzle.as_blocks().unwrap(), metric).unwrap();
                let abstraction = Abstraction::new(space.layout()).expect(text);
                let bound = abstraction.solve(&Monitor::new(&Limits::new())).unwrap();
                let (mut seen, mut open) = (std::collections::HashSet::new(), vec![start]);
                while let Some(state) = open.pop() {
                    let (memo, here) =
                        (bound.evaluate(&space, &state), bound.estimate(&space, &state));
                    assert!(here == 0 || !space.is_goal(&state), "{text}");
                    highest = highest.max(here);
                    space.moves(&state, |step| {
                        let (next, probe) =
                            (space.apply(&state, step), bound.probe(&space, &state, &memo, step));
                        let key = space.key(&next);
                        let there = bound.estimate(&space, &key);
                        assert_eq!(
                            Heuristic::<BlockPuzzleSpace>::bound_after(&bound, &memo, &probe),
                            there
                        );
                        assert!(here.abs_diff(there) <= 1, "{text}, {metric}");
                        open.extend(seen.insert(key.clone()).then_some(key));
                    });
                }
            }
            assert!(highest > 0, "{text}");
        }
    }
}
