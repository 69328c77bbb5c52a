//! Breadth-first search over every solvable board, in about one bit a board and 60 boards at a time.
//!
//! Each cell of the blank has a [plane](super::plane) of the boards seen so far, and a move is a
//! [shuffle](super::shuffle) from one plane into another. No bit marks the frontier: moving the
//! older boards too reaches nothing new. It is enough that no board moves twice in one layer.

use std::sync::{Mutex, PoisonError};

use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::{Cost, Monitor, Reservation, StopReason};
use slidewise_core::{Board, Direction, Metric, Size};

use super::plane::{self, CHUNK_RANKS, Chunk, Plane};
use super::shuffle::Shuffle;
use crate::distances::ranking::{Ranked, Ranking};
use crate::format::numbers::{self, grouped};
use crate::puzzles::tiles::order;

/// The boards at a distance from the goal in ascending order, or else the greatest distance.
pub(crate) fn layer(
    goal: &Board,
    metric: Metric,
    distance: Cost,
    monitor: &Monitor,
) -> Result<Result<BoundedVec<Ranked>, Cost>, StopReason> {
    let mut search = OneBitBfs::new(goal, metric, monitor)?;
    if distance == 0 {
        let mut boards = BoundedVec::new(0, monitor)?;
        return boards.try_push(Ranking::new(goal).ranked(goal.tiles())).map(|()| Ok(boards));
    }
    while search.unseen() > 0 {
        if let Some(boards) = search.advance(search.layers.len() == distance as usize)? {
            return search.sorted(boards).map(Ok);
        }
    }
    Ok(Err(search.layers.len() as Cost - 1))
}

/// The number of boards at each distance, and if `list`, the farthest in ascending order.
pub(crate) fn all_layers(
    goal: &Board,
    metric: Metric,
    list: bool,
    monitor: &Monitor,
) -> Result<(Vec<u64>, BoundedVec<Ranked>), StopReason> {
    // A layer can only be listed as it is found, before it is known to be the last. So all are
    // listed once few boards are left, and a last layer of more than a few takes a second search.
    let (mut search, mut last) = (OneBitBfs::new(goal, metric, monitor)?, None);
    let few = (search.unseen() >> 13).max(1 << 10);
    while search.unseen() > 0 {
        last = search.advance(list && search.unseen() <= few)?;
    }
    let histogram = std::mem::take(&mut search.layers);
    let farthest = match last {
        Some(boards) => search.sorted(boards)?,
        None if list => {
            drop(search);
            let found = layer(goal, metric, histogram.len() as Cost - 1, monitor)?;
            found.expect("the first search got as far")
        }
        None => BoundedVec::new(0, monitor)?,
    };
    Ok((histogram, farthest))
}

struct OneBitBfs<'a> {
    monitor: &'a Monitor,
    metric: Metric,
    goal: &'a Board,
    /// The ranking of the goal, transposed if it is wider than tall: short rows shuffle best.
    ranking: Ranking,
    seen: Vec<Plane>,
    /// For each cell, its neighbours and the steps from them.
    steps: Vec<Vec<(usize, Shuffle)>>,
    /// For line moves, two planes for each column and a spare one. See `push_lines`.
    carried: Vec<Plane>,
    /// The number of boards at each depth, up to the frontier.
    layers: Vec<u64>,
    _memory: Reservation,
}

/// Where the boards of a new layer are listed, if they are.
type List<'a> = Option<&'a Mutex<BoundedVec<Ranked>>>;

impl<'a> OneBitBfs<'a> {
    /// A search whose frontier is the goal.
    fn new(goal: &'a Board, metric: Metric, monitor: &'a Monitor) -> Result<Self, StopReason> {
        let (rows, cols, area) = (goal.size().rows(), goal.size().cols(), goal.size().area());
        let size = Size::new(rows.max(cols), rows.min(cols)).expect("it has the goal's sides");
        let mut upright = Board::new(size, turned(goal.tiles(), goal.size(), size))
            .expect("the tiles are those of the goal");
        let ranking = Ranking::new(&upright);

        let chunks = (order::count(area - 1) / 2).div_ceil(CHUNK_RANKS);
        let carried = if metric == Metric::Line { 2 * size.cols() + 1 } else { 0 };
        let bytes = chunks * ((area + carried) * size_of::<Chunk>()) as u64;
        let memory = monitor.reserve(bytes.try_into().unwrap_or(usize::MAX)).inspect_err(|_| {
            let (boards, bytes) = (grouped(order::count(area) / 2), numbers::bytes(bytes));
            let size = goal.size();
            monitor
                .note(format!("visiting all {boards} positions of a {size} board takes {bytes}"));
        })?;
        let planes = |count| (0..count).map(|_| plane::empty(chunks as usize, monitor));
        let mut seen = planes(area).collect::<Result<Vec<_>, _>>()?;
        let mut carried = planes(carried).collect::<Result<Vec<_>, _>>()?;

        plane::insert(&mut seen[size.index(upright.blank())], 0);
        if metric == Metric::Line {
            while upright.step(Direction::Up).is_ok() {}
            let top = ranking.ranked(upright.tiles());
            plane::insert(&mut carried[top.blank()], top.rank());
        }
        let steps = size.cells().map(|to| {
            let neighbours = Direction::ALL.into_iter().filter_map(|way| size.neighbour(to, way));
            let step = |from| (from, Shuffle::new(&ranking, from, size.index(to)));
            neighbours.map(|from| step(size.index(from))).collect()
        });
        let (steps, layers) = (steps.collect(), vec![1]);
        Ok(Self { monitor, metric, goal, ranking, seen, steps, carried, layers, _memory: memory })
    }

    /// The number of boards beyond the frontier.
    fn unseen(&self) -> u64 {
        order::count(self.seen.len()) / 2 - self.layers.iter().sum::<u64>()
    }

    /// Moves the frontier one layer on, and returns its boards if it is to `list` them.
    fn advance(&mut self, list: bool) -> Result<Option<BoundedVec<Ranked>>, StopReason> {
        let list = list.then_some(Mutex::new(BoundedVec::new(0, self.monitor)?));
        let found = match self.metric {
            Metric::Line => self.push_lines(list.as_ref())?,
            _ => self.step(list.as_ref())?,
        };
        let (depth, states) = (self.layers.len() as Cost, self.layers.iter().sum::<u64>() + found);
        self.monitor.record_layer(depth, found, states);
        self.layers.push(found);
        let boards = list.map(|list| list.into_inner().unwrap_or_else(PoisonError::into_inner));
        boards.iter().try_for_each(BoundedVec::check).map(|()| boards)
    }

    /// Ends the search, and sorts some of its boards as the goal that was asked for ranks them.
    fn sorted(self, mut boards: BoundedVec<Ranked>) -> Result<BoundedVec<Ranked>, StopReason> {
        let (upright, asked) = (self.ranking.goal.size(), Ranking::new(self.goal));
        for batch in boards.chunks_mut(1 << 12).filter(|_| upright != self.goal.size()) {
            self.monitor.check()?;
            for board in batch {
                let tiles = turned(&self.ranking.tiles(*board), upright, self.goal.size());
                *board = asked.ranked(&tiles);
            }
        }
        boards.sort_unstable();
        boards.shrink().map(|()| boards)
    }

    /// Makes single steps, and counts the new boards. The blank changes colour on a chessboard with
    /// each, so half of the planes are only read and the others only written.
    fn step(&mut self, list: List) -> Result<u64, StopReason> {
        let (size, home) = (self.ranking.goal.size(), self.ranking.goal.blank());
        let (mut sources, mut cells, mut targets) = (vec![&[][..]; size.area()], vec![], vec![]);
        for (cell, plane) in self.seen.iter_mut().enumerate() {
            if size.cell(cell).distance(home) % 2 == self.layers.len() % 2 {
                cells.push(cell);
                targets.push(plane);
            } else {
                sources[cell] = plane;
            }
        }
        plane::update(
            targets,
            self.monitor,
            #[inline(always)]
            |index, chunks, counters| {
                for (plane, steps) in sources.iter().zip(&self.steps) {
                    counters.expand(plane.get(index).map_or(0, |chunk| chunk.fresh), steps.len());
                }
                let mut reached = Chunk::EMPTY;
                for (&cell, seen) in cells.iter().zip(chunks) {
                    reached.clear();
                    for (from, step) in &self.steps[cell] {
                        step.gather(sources[*from], index, &mut reached);
                    }
                    seen.absorb(&mut reached);
                    counters.found += list_new(&reached, index, cell, list);
                }
            },
        )
    }

    /// Makes line moves, and counts the new boards.
    ///
    /// One move joins all the boards that differ only by sliding the blank along its column. So a
    /// plane for each column holds the frontier with the blank slid to one end, and is carried to
    /// the other end row by row. A second one travels with it and picks up the next frontier, which
    /// then sets out in the opposite direction.
    fn push_lines(&mut self, list: List) -> Result<u64, StopReason> {
        let (rows, cols) = (self.ranking.goal.size().rows(), self.ranking.goal.size().cols());
        let (spare, carried) = self.carried.split_last_mut().expect("line moves have them");
        let is_downward = self.layers.len() % 2 == 1;
        let row_at = |turn| if is_downward { turn } else { rows - 1 - turn };
        let mut found = 0;
        for turn in 0..rows {
            let first = row_at(turn) * cols;
            for (plane, col) in carried.iter_mut().zip((0..cols).cycle()).filter(|_| turn > 0) {
                let from = row_at(turn - 1) * cols + col;
                let step = self.steps[first + col].iter().find(|step| step.0 == from);
                let (_, step) = step.expect("the rows are neighbours");
                plane::update(
                    [&mut *spare],
                    self.monitor,
                    #[inline(always)]
                    |index, chunks, _| {
                        chunks[0].clear();
                        step.gather(plane, index, chunks[0]);
                    },
                )?;
                std::mem::swap(plane, spare);
            }
            let (frontier, next) = carried.split_at_mut(cols);
            found += plane::update(
                self.seen[first..][..cols].iter_mut().chain(next),
                self.monitor,
                #[inline(always)]
                |index, chunks, counters| {
                    let (seen, next) = chunks.split_at_mut(cols);
                    let (mut row, mut reached) = (Chunk::EMPTY, Chunk::EMPTY);
                    for seen in &*seen {
                        counters.expand(seen.fresh, rows + cols - 2);
                        row.add(seen);
                    }
                    for col in 0..cols {
                        reached.clone_from(&row);
                        reached.add(&frontier[col][index]);
                        seen[col].absorb(&mut reached);
                        next[col].add(&reached);
                        counters.found += list_new(&reached, index, first + col, list);
                    }
                },
            )?;
        }
        plane::update(&mut carried[..cols], self.monitor, |_, chunks, _| {
            chunks.iter_mut().for_each(|chunk| chunk.clear());
        })?;
        carried.rotate_left(cols);
        Ok(found)
    }
}

/// Lists the new boards of a chunk if that is wanted, and counts them.
#[inline(always)]
fn list_new(new: &Chunk, index: usize, blank: usize, list: List) -> u64 {
    if let Some(mut list) = list.filter(|_| new.fresh > 0).map(lock) {
        new.ranks(index).for_each(|rank| list.push(Ranked::new(rank, blank)));
    }
    new.fresh.into()
}

/// The tiles of a board of one size on a board of another, which is the same or its transpose.
fn turned(tiles: &[u32], from: Size, to: Size) -> Vec<u32> {
    if from == to {
        return tiles.to_vec();
    }
    to.cells().map(|cell| tiles[cell.col * from.cols() + cell.row]).collect()
}
