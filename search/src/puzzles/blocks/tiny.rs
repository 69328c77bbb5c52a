//! Puzzles with at most 64 places, such as Klotski and most of Rush Hour: one bit for each.

use std::sync::Arc;

use slidewise_algorithms::StateSpace;
use slidewise_core::{Direction, Metric};

use super::lanes::Lanes;
use super::layout::{BlockMove, Layout, Place};
use super::reach::{bits, flood_bits};
use super::space::{BlockSpace, impl_bidirectional};

/// A space whose state is the set of places that hold a piece.
#[derive(Clone, Debug)]
pub(crate) struct TinySpace {
    layout: Arc<Layout>,
    metric: Metric,
    targets: u64,
    /// For each place, those that share a cell with it.
    overlapping: [u64; 64],
    /// For each place, those one step away.
    neighbours: [u64; 64],
    /// For each place and direction, those in a straight line.
    rays: [[u64; 4]; 64],
    /// For each place, the bit of its mirror image.
    images: [u64; 64],
    /// A faster way to list the moves, where it applies.
    lanes: Option<Lanes>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TinyState {
    places: u64,
    image: u64,
}

fn set(places: impl IntoIterator<Item = Place>) -> u64 {
    places.into_iter().fold(0, |set, place| set | 1 << place)
}

impl TinySpace {
    pub(crate) fn new(layout: &Arc<Layout>) -> Option<Self> {
        if layout.places.len() > 64 {
            return None;
        }
        let mut covering = vec![0; layout.puzzle.size().area()];
        for place in layout.all_places() {
            layout.cells(place).for_each(|cell| covering[cell] |= 1 << place);
        }
        let mut space = Self {
            layout: Arc::clone(layout),
            metric: layout.metric,
            targets: set(layout.targets()),
            overlapping: [0; 64],
            neighbours: [0; 64],
            rays: [[0; 4]; 64],
            images: [0; 64],
            lanes: Lanes::new(layout, &covering),
        };
        for (at, place) in layout.all_places().enumerate() {
            space.overlapping[at] = layout.cells(place).fold(0, |set, cell| set | covering[cell]);
            space.neighbours[at] = set(Direction::ALL.iter().flat_map(|&d| layout.next(place, d)));
            space.rays[at] = Direction::ALL.map(|direction| set(layout.ray(place, direction)));
            space.images[at] = 1 << layout.mirrored(place);
        }
        Some(space)
    }

    /// The places that a piece can slide to. Places are in reading order, so the rays up and left
    /// end at their highest blocked bit, and the others at their lowest.
    #[inline(always)]
    fn slides(&self, from: usize, blocked: u64) -> u64 {
        let falling = |ray: u64| ray & !blocked & u64::MAX << (ray & blocked | 1).ilog2();
        let rising = |ray: u64| ray & !blocked & (ray & blocked).wrapping_sub(1);
        let [up, left, right, down] = self.rays[from];
        falling(up) | falling(left) | rising(right) | rising(down)
    }
}

impl StateSpace for TinySpace {
    type State = TinyState;
    type Key = u64;
    type Move = BlockMove;

    const REVERSIBLE: bool = true;

    fn describe(&self, state: &TinyState) -> String {
        self.rows(state)
    }

    #[inline(always)]
    fn moves(&self, state: &TinyState, mut visit: impl FnMut(BlockMove)) {
        if let Some(lanes) = &self.lanes {
            return lanes.moves(state.places, visit);
        }
        // The places that at least one piece overlaps, and at least two.
        let (mut once, mut twice) = (0, 0);
        for piece in bits(state.places) {
            twice |= once & self.overlapping[piece];
            once |= self.overlapping[piece];
        }
        let blocked = |piece: usize| twice | once & !self.overlapping[piece];
        let mut movable = 0;
        for piece in bits(state.places) {
            movable |= u64::from(self.neighbours[piece] & !blocked(piece) != 0) << piece;
        }
        for from in bits(movable) {
            let blocked = blocked(from);
            let first = match self.metric {
                Metric::Slide => self.slides(from, blocked),
                _ => self.neighbours[from] & !blocked,
            };
            let onward = if self.metric == Metric::Piece { !blocked } else { 0 };
            flood_bits(
                from,
                first,
                #[inline(always)]
                |place| self.neighbours[place] & onward,
                #[inline(always)]
                |to| visit(BlockMove { from: from as Place, to: to as Place }),
            );
        }
    }

    #[inline(always)]
    fn apply(&self, state: &TinyState, step: BlockMove) -> TinyState {
        let (from, to) = (step.from as usize % 64, step.to as usize % 64);
        TinyState {
            places: state.places ^ 1 << from ^ 1 << to,
            image: state.image ^ self.images[from] ^ self.images[to],
        }
    }

    #[inline(always)]
    fn is_goal(&self, state: &TinyState) -> bool {
        self.targets & !state.places == 0
    }

    #[inline(always)]
    fn key(&self, state: &TinyState) -> u64 {
        state.places.min(state.image)
    }

    #[inline(always)]
    fn state(&self, &places: &u64) -> TinyState {
        let image = match self.layout.mirror {
            Some(_) => bits(places).fold(0, |image, place| image | self.images[place]),
            None => places,
        };
        TinyState { places, image }
    }
}

impl BlockSpace for TinySpace {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn pack(&self, places: &[Place]) -> TinyState {
        self.state(&set(places.iter().copied()))
    }

    #[inline]
    fn unpack(&self, state: &TinyState, mut visit: impl FnMut(Place)) {
        bits(state.places).for_each(|place| visit(place as Place));
    }
}

impl_bidirectional!(<> TinySpace);
