//! Beam search on a tile board: a breadth-first search that keeps only the best boards of each layer.
//!
//! It stands apart from the general algorithm because its results depend on raw speed: a score is
//! updated by a few lookups, only the boards that are kept are made, and a path costs four bits a move.

use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{CellGraph, Direction, GraphMove, Metric, Size};

use super::board::BeamBoard;
use super::budget::Budget;
use super::evaluation::{Evaluator, Slots, Tile, slots};

/// The most [`slots`] of a board that a beam takes.
const MAX_SLOTS: usize = 512;
/// A narrower beam prunes every path to the goal.
const MIN_WIDTH: u64 = 12;
/// This width keeps the number of every move of a layer within 32 bits.
const MAX_WIDTH: u64 = 1 << 22;
/// The best boards are selected by a histogram of their scores, with this many classes.
const CLASSES: usize = 512;
/// Equal boards have a recent ancestor in common, so they lie close together in a layer and a
/// small table of fingerprints finds them.
const MAX_FINGERPRINTS: usize = 1 << 14;
/// The work of entering one pair of cells into the evaluator's tables.
const PAIR_WORK: u64 = 150;
/// The work of scoring one move on any graph.
const ANY_MOVE_WORK: u64 = 60;

/// The settings of one beam search.
#[derive(Clone, Copy)]
pub(super) struct BeamSettings<'a> {
    pub(super) metric: Metric,
    /// See [`Evaluator::new`].
    pub(super) variant: u64,
    /// The memory that it may take.
    pub(super) bytes: u64,
    pub(super) monitor: &'a Monitor,
}

/// The work of keeping one board for one move.
fn board_work(size: Size, metric: Metric) -> u64 {
    let moves = if metric == Metric::Line { (size.rows() + size.cols()) / 2 } else { 2 };
    (30 * moves + slots(size) / 4) as u64
}

/// About how many moves a beam takes from a board of this Manhattan distance.
fn moves_ahead(size: Size, metric: Metric, distance: u64) -> u64 {
    let sides = (size.rows() + size.cols()) as u64;
    let steps = distance * (110 + 3 * sides / 2).min(160) / 100 + 2 * sides;
    if metric == Metric::Line { steps * 3 / 5 } else { steps }
}

/// The width that `work` pays for on a board of a Manhattan distance, unless no beam is worth it.
pub(super) fn width(size: Size, metric: Metric, distance: u64, work: u64) -> Option<u64> {
    let work =
        work.checked_sub((size.area() as u64).saturating_pow(2).saturating_mul(PAIR_WORK))?;
    let width = work / board_work(size, metric) / moves_ahead(size, metric, distance);
    (slots(size) <= MAX_SLOTS && width >= MIN_WIDTH).then_some(width)
}

/// Returns the way to the goal, or to the nearest board found if the beam stops making progress: the
/// [`directions`] of the blank's steps, or with [`any_move`](BeamBoard::any_move) the number of each
/// move among the legal ones. The board must have a [`width`].
pub(super) fn search(
    board: &BeamBoard,
    settings: BeamSettings,
    budget: &mut Budget,
) -> Result<Vec<usize>, StopReason> {
    budget.spend((board.size.area() as u64).pow(2) * PAIR_WORK);
    match slots(board.size) {
        ..=64 => Beam::<u8, 64>::new(board, settings, budget)?.run(budget),
        65..=128 => Beam::<u8, 128>::new(board, settings, budget)?.run(budget),
        129..=256 => Beam::<u8, 256>::new(board, settings, budget)?.run(budget),
        _ => Beam::<u16, MAX_SLOTS>::new(board, settings, budget)?.run(budget),
    }
}

pub(super) fn directions(numbers: &[usize]) -> Vec<Direction> {
    numbers.iter().map(|&number| Direction::ALL[number]).collect()
}

/// What is known of a board besides its tiles.
#[derive(Clone, Copy)]
struct Node {
    /// The evaluation relative to the start's, without the term for the blank. Lower is better.
    score: i32,
    fingerprint: u32,
    distance: u16,
    blank: u16,
    /// A bit for each direction that is pruned, because it would undo or extend the last move.
    barred: u8,
}

impl Node {
    /// Moves a tile from one slot of its board to a blank one.
    #[inline(always)]
    fn shift<T: Tile, const SLOTS: usize>(
        &mut self,
        evaluator: &Evaluator<SLOTS>,
        board: &mut Slots<T, SLOTS>,
        tile: usize,
        [from, to]: [usize; 2],
    ) {
        (board.0[to % SLOTS], board.0[from % SLOTS]) = (T::named(tile), T::named(evaluator.blank));
        let hash_term = evaluator.hash_term(tile, to).wrapping_sub(evaluator.hash_term(tile, from));
        self.fingerprint = self.fingerprint.wrapping_add(hash_term);
        self.distance =
            self.distance + evaluator.distance(tile, to) - evaluator.distance(tile, from);
        self.blank = from as u16;
    }
}

/// A move from a board of the layer.
#[derive(Clone, Copy, Default)]
struct Candidate {
    score: i32,
    /// From the top: the parent's index, and then two bits for the direction and the steps less one,
    /// or with any move its number among the legal ones.
    /// Candidates are made in the order of their numbers.
    number: u32,
}

struct BeamLayer<T, const SLOTS: usize> {
    nodes: Vec<Node>,
    boards: Vec<Slots<T, SLOTS>>,
}

struct Beam<'a, T, const SLOTS: usize> {
    evaluator: Evaluator<SLOTS>,
    size: Size,
    any_move: Option<&'a CellGraph>,
    settings: BeamSettings<'a>,
    /// The work of keeping one board for one move.
    board_work: u64,
    max_width: u64,
    /// The bits of a candidate's number that tell the moves of one board apart.
    move_bits: u32,
    layer: BeamLayer<T, SLOTS>,
    next: BeamLayer<T, SLOTS>,
    candidates: Vec<Candidate>,
    blank_scores: [i32; SLOTS],
    /// A direct-mapped hash table for duplicate detection. A lost entry or a false match costs only
    /// quality.
    fingerprints: Vec<u32>,
    /// For each layer, the set of the numbers of the candidates that became its boards, in order.
    kept: Vec<Vec<u64>>,
    memory: Reservation,
}

impl<'a, T: Tile, const SLOTS: usize> Beam<'a, T, SLOTS> {
    #[inline(never)]
    fn new(
        start: &BeamBoard<'a>,
        settings: BeamSettings<'a>,
        budget: &Budget,
    ) -> Result<Self, StopReason> {
        let (&BeamBoard { size, any_move, .. }, metric) = (start, settings.metric);
        let mut memory = settings.monitor.reserve(Evaluator::<SLOTS>::BYTES)?;
        let evaluator = Evaluator::new(start, metric, settings.variant)?;
        let (board, blank, distance) = evaluator.start(start);

        let reach = if metric == Metric::Line { size.rows().max(size.cols()) - 1 } else { 1 };
        let (mut branching, mut move_bits) = (reach.max(3), 2 + reach.next_power_of_two().ilog2());
        let mut board_work = board_work(size, metric);
        if let Some(graph) = any_move {
            let mut count = 0_usize;
            evaluator.each_move(graph, metric, &board, |_| count += 1);
            // Moves past this number are left out, which is rare.
            branching = (4 * count.max(2)).next_power_of_two();
            (board_work, move_bits) = (ANY_MOVE_WORK * count.max(3) as u64, branching.ilog2());
        }
        let moves = moves_ahead(size, metric, distance.into());
        let board_bytes = 2 * (size_of::<Node>() + size_of::<Slots<T, SLOTS>>())
            + branching * size_of::<Candidate>();
        // The paths get twice the room that they are likely to need.
        let roomy = settings.bytes / (board_bytes as u64 + (moves << move_bits) / 4);
        let paid = budget.work / board_work / moves;
        let max_width =
            (paid + paid / 4).min(roomy).min(1 << (31 - move_bits)).clamp(MIN_WIDTH, MAX_WIDTH);

        let width = max_width as usize;
        let fingerprints = (8 * width).next_power_of_two().min(MAX_FINGERPRINTS);
        memory.resize(memory.bytes() + width * board_bytes + fingerprints * size_of::<u32>())?;
        let empty = || {
            let (nodes, boards) =
                (pages::try_with_capacity(width)?, pages::try_with_capacity(width)?);
            Ok(BeamLayer { nodes, boards })
        };
        let mut layer = empty()?;
        layer.nodes.push(Node {
            score: 0,
            fingerprint: 0,
            distance,
            blank: blank as u16,
            barred: 0,
        });
        layer.boards.push(board);
        Ok(Self {
            evaluator,
            size,
            any_move,
            settings,
            board_work,
            max_width,
            move_bits,
            layer,
            next: empty()?,
            candidates: pages::try_with_capacity(width * branching)?,
            blank_scores: [0; SLOTS],
            fingerprints: vec![0; fingerprints],
            kept: Vec::new(),
            memory,
        })
    }

    #[inline(never)]
    fn run(mut self, budget: &mut Budget) -> Result<Vec<usize>, StopReason> {
        let (size, BeamSettings { metric, monitor, .. }) = (self.size, self.settings);
        let (patience, board_work) = (24 + size.rows() + size.cols(), self.board_work);
        // The Manhattan distance, layer and index of the board nearest to the goal.
        let mut nearest = (self.layer.nodes[0].distance, 0, 0);
        let mut scored_at = u16::MAX;
        while nearest.0 > 0
            && self.kept.len() < nearest.1 + patience
            && let Some(&Node { distance, .. }) = self.layer.nodes.first()
        {
            if self.any_move.is_none() && distance.abs_diff(scored_at) > scored_at / 16 {
                (self.blank_scores, scored_at) = (self.evaluator.blank_scores(distance), distance);
            }
            // What is left of the work is spread over the moves to come.
            budget.spend(self.layer.nodes.len() as u64 * board_work);
            let width = budget.work / board_work / moves_ahead(size, metric, nearest.0.into());
            match (self.any_move, metric) {
                (Some(graph), _) => {
                    self.expand(|beam, parent| beam.score_any_moves(graph, parent))?
                }
                (_, Metric::Line) => self.expand(Self::score_sides::<true>)?,
                _ => self.expand(Self::score_sides::<false>)?,
            }
            self.select(width.clamp(MIN_WIDTH, self.max_width) as u32);
            self.advance()?;
            let boards = self.layer.nodes.iter().enumerate();
            let boards = boards.map(|(index, node)| (node.distance, self.kept.len(), index));
            nearest = boards.fold(nearest, |best, next| if next.0 < best.0 { next } else { best });
        }
        monitor.record_states(self.max_width as usize);
        Ok(self.steps_to(nearest.1, nearest.2))
    }

    /// Scores every move from every board.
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
        let (evaluator, metric, before) =
            (&self.evaluator, self.settings.metric, &self.layer.boards[parent]);
        let mut numbers =
            (parent << self.move_bits) as u32..((parent + 1) << self.move_bits) as u32;
        evaluator.each_move(graph, metric, before, |made| {
            let (mut node, mut board) = (self.layer.nodes[parent], *before);
            graph.shifts(made, metric, |from, to| {
                node.score += evaluator.any_change(graph, &board, from, to);
                let slots = [from, to].map(|cell| evaluator.slots[cell]);
                node.shift(evaluator, &mut board, before.tile(slots[0]), slots);
            });
            let number =
                numbers.next().filter(|_| is_new(&mut self.fingerprints, node.fingerprint));
            self.candidates.extend(number.map(|number| Candidate { score: node.score, number }));
        });
    }

    #[inline(always)]
    fn score_sides<const LINES: bool>(&mut self, parent: usize) {
        self.score_moves::<LINES, 0>(parent);
        self.score_moves::<LINES, 1>(parent);
        self.score_moves::<LINES, 2>(parent);
        self.score_moves::<LINES, 3>(parent);
    }

    /// Scores the moves that take the blank in one direction.
    #[inline(always)]
    fn score_moves<const LINES: bool, const SIDE: usize>(&mut self, parent: usize) {
        let (node, board, evaluator) =
            (&self.layer.nodes[parent], &self.layer.boards[parent], &self.evaluator);
        let (mut blank, mut score) = (usize::from(node.blank), node.score);
        let (mut next, mut number) =
            (evaluator.beside(blank, SIDE), ((4 * parent + SIDE) << (self.move_bits - 2)) as u32);
        if !evaluator.is_cell[next] | (node.barred >> SIDE & 1 == 1) {
            return;
        }
        if !LINES {
            score += evaluator.change(board, blank, SIDE) + self.blank_scores[next];
            return self.candidates.push(Candidate { score, number });
        }
        let mut board = *board;
        while evaluator.is_cell[next] {
            score += evaluator.change(&board, blank, SIDE);
            self.candidates.push(Candidate { score: score + self.blank_scores[next], number });
            board.0.swap(blank % SLOTS, next);
            (blank, next, number) = (next, evaluator.beside(next, SIDE), number + 1);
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
    fn advance(&mut self) -> Result<(), StopReason> {
        let words = (self.layer.nodes.len() << self.move_bits).div_ceil(64);
        self.memory.resize(self.memory.bytes() + words * size_of::<u64>())?;
        let mut kept = vec![0; words];
        let (evaluator, next) = (&self.evaluator, &mut self.next);
        let (metric, move_bits) = (self.settings.metric, self.move_bits);
        let both_ways = u8::from(metric == Metric::Line);
        next.nodes.clear();
        next.boards.clear();
        for &Candidate { score, number } in &self.candidates {
            let (parent, side, steps) = unpack(number as usize, move_bits);
            let (mut node, before) = (self.layer.nodes[parent], &self.layer.boards[parent]);
            let board = next.boards.push_mut(*before);
            if let Some(graph) = self.any_move {
                let made = nth_move(evaluator, graph, metric, before, number % (1 << move_bits));
                graph.shifts(made, metric, |from, to| {
                    let slots = [from, to].map(|cell| evaluator.slots[cell]);
                    node.shift(evaluator, board, before.tile(slots[0]), slots);
                });
            } else {
                for _ in 0..steps {
                    let (to, from) =
                        (usize::from(node.blank), evaluator.beside(node.blank.into(), side));
                    node.shift(evaluator, board, before.tile(from), [from, to]);
                }
                if !is_new(&mut self.fingerprints, node.fingerprint) {
                    next.boards.pop();
                    continue;
                }
            }
            node.score = score - self.blank_scores[usize::from(node.blank) % SLOTS];
            node.barred = 1 << (side ^ 3) | both_ways << side;
            next.nodes.push(node);
            kept[number as usize / 64] |= 1 << (number % 64);
        }
        self.kept.push(kept);
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }

    /// Reconstructs the path to a board of a layer from the `kept` sets.
    fn steps_to(&self, layer: usize, mut index: usize) -> Vec<usize> {
        let mut path = Vec::new();
        for kept in self.kept[..layer].iter().rev() {
            let number = nth_member(kept, index);
            let (parent, side, steps) = unpack(number, self.move_bits);
            match self.any_move {
                Some(_) => path.push(number % (1 << self.move_bits)),
                None => path.extend(std::iter::repeat_n(side, steps)),
            }
            index = parent;
        }
        path.reverse();
        path
    }
}

/// Enters a fingerprint into the table, and says whether it was missing.
#[inline(always)]
fn is_new(table: &mut [u32], fingerprint: u32) -> bool {
    let slot = (u64::from(fingerprint) * table.len() as u64) >> u32::BITS;
    std::mem::replace(&mut table[slot as usize], fingerprint) != fingerprint
}

fn nth_move<T: Tile, const SLOTS: usize>(
    evaluator: &Evaluator<SLOTS>,
    graph: &CellGraph,
    metric: Metric,
    board: &Slots<T, SLOTS>,
    number: u32,
) -> GraphMove {
    let (mut numbers, mut found) = (0.., None);
    evaluator.each_move(graph, metric, board, |made| {
        found = found.or((numbers.next() == Some(number)).then_some(made))
    });
    found.expect("a candidate is a legal move")
}

/// The parent, direction and steps of a candidate.
#[inline(always)]
fn unpack(number: usize, move_bits: u32) -> (usize, usize, usize) {
    let step_bits = move_bits - 2;
    (number >> move_bits, (number >> step_bits) % 4, (number & ((1 << step_bits) - 1)) + 1)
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
