//! Beam search on a tile board: a breadth-first search that keeps only the best boards of each layer.
//!
//! It stands apart from the general algorithm because its results depend on raw speed: a score is
//! updated by a few lookups, only the boards that are kept are made, and a path costs four bits a move.

use std::mem::{replace, take};

use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{CellGraph, Direction, Metric};

use super::board::BeamBoard;
use super::evaluator::{Change, Evaluator};
use super::grid::{Boards, Grid, Occupant};
use super::network::{Family, Network};
use super::work::{ANY_MOVE_WORK, INVERSE_WORK, MIN_WIDTH, SETUP_WORK, board_work, moves_ahead};

/// This width keeps the number of every move of a layer within 32 bits.
const MAX_WIDTH: u64 = 1 << 22;
/// The memory of a layer's path set besides its words: a vector, room for another, and a heap block.
const LAYER_BYTES: usize = 80;
/// The best boards are selected by a histogram of their scores, with this many classes.
const CLASSES: usize = 512;
/// Equal boards have a recent ancestor in common, so they lie close together in a layer and a
/// small table of fingerprints finds them.
const MAX_FINGERPRINTS: usize = 1 << 14;

/// The settings of one beam search.
#[derive(Clone, Copy)]
pub(crate) struct BeamSettings<'a> {
    pub(crate) metric: Metric,
    /// See [`Evaluator::new`].
    pub(crate) variant: u64,
    /// The memory that it may take.
    pub(crate) bytes: u64,
    pub(crate) monitor: &'a Monitor,
}

/// Returns the way to the goal, or to the nearest board found if the beam stops making progress: the
/// [`directions`] of the blank's steps, or with [`any_move`](BeamBoard::any_move) the number of each
/// move among the legal ones. The board must have a [`width`](super::work::width). It takes what it spends from `work`.
pub(crate) fn search(
    board: &BeamBoard,
    settings: BeamSettings,
    work: &mut u64,
) -> Result<Vec<usize>, StopReason> {
    let BeamSettings { metric, monitor, .. } = settings;
    let family = Family::of(board, metric);
    let grid = Grid::new(board, family == Family::Small);
    *work = work.saturating_sub(board.size.area() as u64 * SETUP_WORK);
    let mut beam = Beam::new(&grid, family.network(), settings, *work)?;
    while beam.goes_on() {
        // What is left of the work is spread over the moves to come.
        *work = work.saturating_sub(beam.layer.nodes.len() as u64 * beam.board_work);
        let moves = moves_ahead(board.size, metric, beam.nearest.distance.into());
        beam.deepen(*work / beam.board_work / moves)?;
    }
    monitor.record_states(beam.max_width as usize);
    let steps = |number: usize| match (board.any_move, unpack(number, beam.move_bits)) {
        (Some(_), _) => std::iter::repeat_n(number, 1),
        (None, (side, steps)) => std::iter::repeat_n(side, steps),
    };
    Ok(beam.path().into_iter().flat_map(steps).collect())
}

pub(crate) fn directions(numbers: &[usize]) -> Vec<Direction> {
    numbers.iter().map(|&number| Direction::ALL[number]).collect()
}

/// What is known of a board besides its tiles.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// The evaluation relative to the start's, without the terms of the only blank. Lower is better.
    pub(crate) score: i32,
    fingerprint: u32,
    pub(crate) distance: u32,
    pub(crate) blank: u16,
    /// A bit for each direction that would neither undo nor extend the last move.
    sides: u8,
}

impl Node {
    /// Moves the tile on one slot of its board to a blank one.
    #[inline(always)]
    fn shift(
        &mut self,
        evaluator: &mut Evaluator,
        board: &mut [Occupant],
        [from, to]: [usize; 2],
        side: usize,
    ) {
        let (tile, inverse) = (board[from].tile(), evaluator.grid.inverse);
        let shift = evaluator.shift(tile, [from, to], side);
        if let Some(first) = inverse {
            board[first + tile] = shift.inverse;
        }
        (board[to], board[from]) = (shift.occupant, Occupant::BLANK);
        self.fingerprint ^= shift.hash;
        self.distance = self.distance.wrapping_add_signed(shift.distance.into());
        self.blank = from as u16;
    }
}

/// A move from a board of the layer.
#[derive(Clone, Copy, Default)]
struct Candidate {
    score: i32,
    /// The part of the score that its [`Node`] keeps.
    lasting: i32,
    /// From the top: the parent's index, and then two bits for the direction and the steps less one,
    /// or with any move its number among the legal ones.
    /// Candidates are made in the order of their numbers.
    number: u32,
}

impl Candidate {
    #[inline(always)]
    fn new(parent_score: i32, Change { lasting, blank }: Change, number: usize) -> Self {
        let lasting = parent_score + lasting;
        Self { score: lasting + blank, lasting, number: number as u32 }
    }
}

pub(crate) struct Layer {
    pub(crate) nodes: Vec<Node>,
    pub(crate) boards: Boards,
}

/// The first board that was nearest to the goal.
#[derive(Clone, Copy)]
pub(crate) struct Nearest {
    pub(crate) distance: u32,
    depth: usize,
    index: usize,
}

pub(crate) struct Beam<'a> {
    grid: &'a Grid<'a>,
    pub(crate) evaluator: Evaluator<'a>,
    settings: BeamSettings<'a>,
    /// The work of keeping one board for one move.
    board_work: u64,
    max_width: u64,
    /// The bits of a candidate's number that tell the moves of one board apart.
    move_bits: u32,
    pub(crate) layer: Layer,
    /// The next layer. Until that is made, its first board is there to try moves on.
    next: Layer,
    candidates: Vec<Candidate>,
    /// A direct-mapped hash table for duplicate detection. A lost entry or a false match costs only
    /// quality.
    fingerprints: Vec<u32>,
    /// For each layer, the set of the numbers of the candidates that became its boards, in order.
    kept: Vec<Vec<u64>>,
    pub(crate) nearest: Nearest,
    memory: Reservation,
}

impl<'a> Beam<'a> {
    /// A beam with room for the width that `work` pays for.
    pub(crate) fn new(
        grid: &'a Grid<'a>,
        network: &'a Network,
        settings: BeamSettings<'a>,
        work: u64,
    ) -> Result<Self, StopReason> {
        let (&BeamBoard { size, any_move, .. }, metric) = (grid.start, settings.metric);
        let mut memory = settings.monitor.reserve(Evaluator::BYTES + grid.bytes())?;
        let mut start = Boards::new(grid, 1)?;
        let (blank, distance) = grid.set_up(start.get_mut(0));

        let reach = if metric == Metric::Line { size.rows().max(size.cols()) - 1 } else { 1 };
        let (mut branching, mut move_bits) = (reach.max(4), 2 + reach.next_power_of_two().ilog2());
        let mut board_work = board_work(size, metric) + grid.inverse.map_or(0, |_| INVERSE_WORK);
        if let Some(graph) = any_move {
            let mut count = 0_usize;
            grid.each_move((graph, metric), start.get(0), &mut |_| count += 1);
            // Moves past this number are left out, which is rare.
            branching = (4 * count.max(2)).next_power_of_two();
            (board_work, move_bits) = (ANY_MOVE_WORK * count.max(3) as u64, branching.ilog2());
        }
        let moves = moves_ahead(size, metric, distance.into());
        let board_bytes = 2 * (size_of::<Node>() + size_of_val(start.get(0)))
            + branching * size_of::<Candidate>();
        // The paths get twice the room that they are likely to need.
        let roomy = settings.bytes / (board_bytes as u64 + (moves << move_bits) / 4);
        let paid = work / board_work / moves;
        let max_width =
            (paid + paid / 4).min(roomy).min(1 << (31 - move_bits)).clamp(MIN_WIDTH, MAX_WIDTH);

        let width = max_width as usize;
        let fingerprints = (8 * width).next_power_of_two().min(MAX_FINGERPRINTS);
        memory.resize(memory.bytes() + width * board_bytes + fingerprints * size_of::<u32>())?;
        let empty = || {
            Ok(Layer { nodes: pages::try_with_capacity(width)?, boards: Boards::new(grid, width)? })
        };
        let mut layer = empty()?;
        layer.nodes.push(Node {
            score: 0,
            fingerprint: 0,
            distance,
            blank: blank as u16,
            sides: 15,
        });
        layer.boards.get_mut(0).copy_from_slice(start.get(0));
        Ok(Self {
            grid,
            evaluator: Evaluator::new(grid, network, settings.variant),
            settings,
            board_work,
            max_width,
            move_bits,
            layer,
            next: empty()?,
            candidates: pages::try_with_capacity(width * branching)?,
            fingerprints: vec![0; fingerprints],
            kept: Vec::new(),
            nearest: Nearest { distance, depth: 0, index: 0 },
            memory,
        })
    }

    /// Whether it has neither reached the goal nor stopped making progress.
    pub(crate) fn goes_on(&self) -> bool {
        let patience = 24 + self.grid.start.size.rows() + self.grid.start.size.cols();
        let is_stuck = self.kept.len() >= self.nearest.depth + patience;
        self.nearest.distance > 0 && !is_stuck && !self.layer.nodes.is_empty()
    }

    /// Goes on to the next layer, which has about `width` boards.
    pub(crate) fn deepen(&mut self, width: u64) -> Result<(), StopReason> {
        if let Some(graph) = self.grid.start.any_move {
            self.expand(|beam, parent| beam.score_any_moves(graph, parent))?;
        } else {
            self.evaluator.expect_distance(self.layer.nodes[0].distance);
            match self.settings.metric {
                Metric::Line => self.expand(Self::score_lines)?,
                _ => self.expand(Self::score_steps)?,
            }
        }
        self.select(width.clamp(MIN_WIDTH, self.max_width) as u32);
        self.advance()
    }

    /// Scores every move from every board.
    #[inline(never)]
    fn expand(&mut self, score: impl Fn(&mut Self, usize)) -> Result<(), StopReason> {
        self.candidates.clear();
        let mut meter = self.settings.monitor.meter();
        for parent in 0..self.layer.nodes.len() {
            let before = self.candidates.len();
            score(self, parent);
            meter.count(1, self.candidates.len() - before)?;
        }
        drop(meter);
        self.settings.monitor.poll()
    }

    /// Scores the moves of any blanks on any graph. Moves that commute make many duplicates, so
    /// those are dropped before they can take a place in the next layer.
    fn score_any_moves(&mut self, graph: &CellGraph, parent: usize) {
        let (grid, metric, before) =
            (self.grid, self.settings.metric, self.layer.boards.get(parent));
        let (evaluator, boards) = (&mut self.evaluator, &mut self.next.boards);
        let mut numbers =
            (parent << self.move_bits) as u32..((parent + 1) << self.move_bits) as u32;
        grid.each_move((graph, metric), before, &mut |made| {
            let mut node = self.layer.nodes[parent];
            boards.get_mut(0).copy_from_slice(before);
            graph.shifts(made, metric, |from, to| {
                node.score += evaluator.any_change((graph, boards), [from, to]);
                node.shift(
                    evaluator,
                    boards.get_mut(0),
                    [grid.slots[from], grid.slots[to]],
                    from % 4,
                );
            });
            let (score, number) = (node.score, numbers.next());
            let number = number.filter(|_| is_new(&mut self.fingerprints, node.fingerprint));
            self.candidates.extend(number.map(|number| Candidate {
                score,
                lasting: score,
                number,
            }));
        });
    }

    /// Scores the steps of the only blank.
    #[inline(always)]
    fn score_steps(&mut self, parent: usize) {
        let Node { score, blank, sides, .. } = self.layer.nodes[parent];
        let (sides, changes) =
            self.evaluator.steps((&self.layer.boards, parent), blank.into(), sides);
        // Which sides are open is unpredictable, so this is branchless.
        let mut count = self.candidates.len();
        self.candidates.extend_from_slice(&[Candidate::default(); 4]);
        for (side, &change) in changes.iter().enumerate() {
            self.candidates[count] = Candidate::new(score, change, 4 * parent + side);
            count += usize::from(sides >> side & 1);
        }
        self.candidates.truncate(count);
    }

    /// Scores the moves of the only blank along its row and its column.
    fn score_lines(&mut self, parent: usize) {
        let (start, boards) = (self.layer.nodes[parent], &mut self.next.boards);
        for side in (0..4).filter(|side| start.sides >> side & 1 == 1) {
            let mut node = start;
            boards.get_mut(0).copy_from_slice(self.layer.boards.get(parent));
            for number in (4 * parent + side) << (self.move_bits - 2).. {
                let to = usize::from(node.blank);
                let (1.., changes) = self.evaluator.steps((boards, 0), to, 1 << side) else {
                    break;
                };
                self.candidates.push(Candidate::new(node.score, changes[side], number));
                node.score += changes[side].lasting;
                let slots = [self.grid.beside(to, side), to];
                node.shift(&mut self.evaluator, boards.get_mut(0), slots, side);
            }
        }
    }

    /// Keeps the best candidates, in their order. Among equals the earlier ones win.
    fn select(&mut self, width: u32) {
        let candidates = &mut self.candidates;
        let scores = candidates.iter().map(|candidate| candidate.score);
        let (low, high) = scores.fold((i32::MAX, i32::MIN), |(l, h), s| (l.min(s), h.max(s)));
        let shift = (high.abs_diff(low) / CLASSES as u32 + 1).next_power_of_two().ilog2();
        let class =
            |candidate: &Candidate| (candidate.score.abs_diff(low) >> shift) as usize % CLASSES;
        let mut counts = [0; CLASSES];
        candidates.iter().for_each(|candidate| counts[class(candidate)] += 1);
        let (mut last_class, mut room) = (0, width);
        while last_class < CLASSES && counts[last_class] <= room {
            room -= counts[last_class];
            last_class += 1;
        }
        // Whether a candidate stays is unpredictable, so this loop is branchless.
        let mut count = 0;
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            let fills_up = (class(&candidate) == last_class) & (room > 0);
            candidates[count] = candidate;
            room -= u32::from(fills_up);
            count += usize::from((class(&candidate) < last_class) | fills_up);
        }
        candidates.truncate(count);
    }

    /// Makes the boards of the candidates the next layer, less those that were seen before.
    #[inline(never)]
    fn advance(&mut self) -> Result<(), StopReason> {
        let words = (self.layer.nodes.len() << self.move_bits).div_ceil(64);
        self.memory.resize(self.memory.bytes() + words * size_of::<u64>() + LAYER_BYTES)?;
        let mut kept = vec![0; words];
        let (mut nodes, candidates) = (take(&mut self.next.nodes), take(&mut self.candidates));
        let mut boards = take(&mut self.next.boards);
        nodes.clear();
        for &Candidate { lasting, number, .. } in &candidates {
            let (parent, board) = (number as usize >> self.move_bits, boards.get_mut(nodes.len()));
            board.copy_from_slice(self.layer.boards.get(parent));
            let mut node = Node { score: lasting, ..self.layer.nodes[parent] };
            self.make(&mut node, board, number as usize % (1 << self.move_bits));
            if self.grid.start.any_move.is_none()
                && !is_new(&mut self.fingerprints, node.fingerprint)
            {
                continue;
            }
            if node.distance < self.nearest.distance {
                let (depth, index) = (self.kept.len() + 1, nodes.len());
                self.nearest = Nearest { distance: node.distance, depth, index };
            }
            nodes.push(node);
            kept[number as usize / 64] |= 1 << (number % 64);
        }
        self.kept.push(kept);
        (self.next, self.candidates) =
            (replace(&mut self.layer, Layer { nodes, boards }), candidates);
        Ok(())
    }

    /// Makes the move with a number of the [`path`](Self::path), but leaves the score.
    #[inline(always)]
    pub(crate) fn make(&mut self, node: &mut Node, board: &mut [Occupant], number: usize) {
        let (grid, metric, evaluator) = (self.grid, self.settings.metric, &mut self.evaluator);
        if let Some(graph) = grid.start.any_move {
            let (mut numbers, mut found) = (0.., None);
            grid.each_move((graph, metric), board, &mut |made| {
                found = found.or((numbers.next() == Some(number)).then_some(made))
            });
            return graph.shifts(
                found.expect("a candidate is a legal move"),
                metric,
                |from, to| {
                    node.shift(evaluator, board, [grid.slots[from], grid.slots[to]], from % 4);
                },
            );
        }
        let (side, steps) = unpack(number, self.move_bits);
        for _ in 0..steps {
            let to = usize::from(node.blank);
            node.shift(evaluator, board, [grid.beside(to, side), to], side);
        }
        node.sides = 15 ^ (1 << (3 - side) | u8::from(metric == Metric::Line) << side);
    }

    /// The moves to the nearest board, each as its number among those of its parent.
    pub(crate) fn path(&self) -> Vec<usize> {
        let (mut path, mut index) = (Vec::new(), self.nearest.index);
        for kept in self.kept[..self.nearest.depth].iter().rev() {
            let number = nth_member(kept, index);
            path.push(number % (1 << self.move_bits));
            index = number >> self.move_bits;
        }
        path.reverse();
        path
    }
}

/// Enters a fingerprint into the table, and says whether it was missing.
#[inline(always)]
fn is_new(table: &mut [u32], fingerprint: u32) -> bool {
    let slot = (u64::from(fingerprint) * table.len() as u64) >> u32::BITS;
    replace(&mut table[slot as usize], fingerprint) != fingerprint
}

/// The direction and the steps of a move of the only blank.
#[inline(always)]
fn unpack(number: usize, move_bits: u32) -> (usize, usize) {
    let step_bits = move_bits - 2;
    (number >> step_bits, (number & ((1 << step_bits) - 1)) + 1)
}

/// The select operation: finds the member of a bit set that has `rank` smaller ones.
fn nth_member(set: &[u64], mut rank: usize) -> usize {
    for (index, &word) in set.iter().enumerate() {
        match rank.checked_sub(word.count_ones() as usize) {
            Some(rest) => rank = rest,
            None => {
                let rest = (0..rank).fold(word, |word, _| word & (word - 1));
                return 64 * index + rest.trailing_zeros() as usize;
            }
        }
    }
    unreachable!("every board of a layer was a candidate")
}
