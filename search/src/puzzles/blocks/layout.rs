//! Every place where a piece of a puzzle could stand, and how those places connect.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::Range;

use slidewise_core::{BlockPuzzle, Cell, CompactSort, Direction, Floor, Metric, Piece, Size};

use crate::puzzles::error::RequestError;

/// A piece of some kind on some cells, as an index into [`Layout::places`].
pub(crate) type Place = u32;

/// The index of a kind, and the board index of its anchor. Unlike a [`Place`], it means the same in
/// all layouts of the same kinds.
pub(crate) type Spot = (usize, usize);

/// Building a layout may take time in proportion to the square of this.
const MAX_CELLS: usize = 128 * 128;
/// The most kinds of piece times cells, which bounds the places.
const MAX_PLACES: usize = 1 << 22;
/// The cells of the places that are laid out between two looks at the limits.
const POLL_CELLS: usize = 1 << 15;
const NOWHERE: Place = Place::MAX;

/// A move in a [`BlockPuzzleSpace`](crate::BlockPuzzleSpace): one piece goes from one place to another.
///
/// Different moves from one state lead to different states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockMove {
    pub(crate) from: Place,
    pub(crate) to: Place,
}

/// Pieces that can stand in for each other: they have one shape, and the goal names none of them
/// or accepts any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    pub(crate) shape: Vec<Cell>,
    /// The rows and columns around the shape.
    pub(crate) extent: (usize, usize),
    /// The board indices of its cells, counted from that of the first, which is its anchor.
    offsets: Vec<usize>,
    enters_gates: bool,
    /// The directions that the axis lock leaves it.
    directions: Vec<Direction>,
    /// The place for each board index of the anchor.
    places: Vec<Place>,
}

/// The pieces of one kind that share a part of the board. No piece ever leaves its group.
#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) kind: usize,
    /// In reading order, and all connected on an otherwise empty board.
    pub(crate) places: Range<Place>,
    pub(crate) pieces: usize,
    /// The places that the goal wants filled, in order.
    pub(crate) targets: Vec<Place>,
}

#[derive(Debug)]
pub(crate) struct PlaceInfo {
    pub(crate) group: u32,
    pub(crate) kind: u32,
    /// The board index of the first cell.
    pub(crate) anchor: u32,
    next: [Place; 4],
}

/// The places of a puzzle: those that a piece could reach from the start or from a target if it
/// were alone on the board.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) puzzle: BlockPuzzle,
    pub(crate) metric: Metric,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) groups: Vec<Group>,
    pub(crate) places: Vec<PlaceInfo>,
    /// Where each of the puzzle's pieces starts.
    pub(crate) start: Vec<Place>,
    /// The mirror image of each place, if mirror images are folded.
    pub(crate) mirror: Option<Vec<Place>>,
}

/// The kinds of a puzzle's pieces, without their places yet, and the spots of pieces and targets.
pub(crate) fn classify(puzzle: &BlockPuzzle) -> (Vec<Kind>, [Vec<Spot>; 2]) {
    let mut numbers = BTreeMap::new();
    let mut kinds = Vec::new();
    let kind_of = puzzle.pieces().iter().map(|piece| {
        let is_named = puzzle.targets().binary_search_by_key(&piece.label(), Piece::label).is_ok();
        let name = (is_named && !puzzle.matches_by_shape()).then(|| piece.label());
        *numbers.entry((piece.shape(), name)).or_insert_with(|| {
            kinds.push(Kind::new(puzzle, piece));
            kinds.len() - 1
        })
    });
    let kind_of = Vec::from_iter(kind_of);
    let spot = |piece: &Piece| {
        let index = puzzle.pieces().partition_point(|other| other.label() < piece.label());
        (kind_of[index], anchor_of(puzzle.size(), piece))
    };
    (kinds, [puzzle.pieces(), puzzle.targets()].map(|all| all.iter().map(spot).collect()))
}

/// Refuses a puzzle that is too large to set up.
pub(crate) fn check_size(puzzle: &BlockPuzzle) -> Result<(), RequestError> {
    let cells = puzzle.size().area();
    let most_kinds = MAX_PLACES / cells;
    let excess = if cells > MAX_CELLS {
        format!("it has {cells} cells, and a block puzzle may have {MAX_CELLS}")
    } else if puzzle.pieces().len() > most_kinds && classify(puzzle).0.len() > most_kinds {
        format!("a board of {cells} cells may have at most {most_kinds} kinds of piece")
    } else {
        return Ok(());
    };
    Err(RequestError::TooLarge(excess))
}

impl Kind {
    fn new(puzzle: &BlockPuzzle, piece: &Piece) -> Self {
        let (size, anchor) = (puzzle.size(), anchor_of(puzzle.size(), piece));
        Self {
            shape: piece.shape(),
            extent: piece.extent(),
            offsets: piece.cells().iter().map(|&cell| size.index(cell) - anchor).collect(),
            enters_gates: puzzle.is_goal_piece(piece),
            directions: Direction::ALL.into_iter().filter(|&d| puzzle.allows(piece, d)).collect(),
            places: Vec::new(),
        }
    }

    /// One cell that never moves.
    pub(crate) fn wall() -> Self {
        Self { shape: vec![Cell::new(0, 0)], extent: (1, 1), offsets: vec![0], ..Self::default() }
    }

    /// The place whose anchor has this board index.
    pub(crate) fn place(&self, anchor: usize) -> Option<Place> {
        self.places.get(anchor).copied().filter(|&place| place != NOWHERE)
    }

    /// The anchor after one step, if the floor allows the step.
    fn step(&self, puzzle: &BlockPuzzle, anchor: usize, direction: Direction) -> Option<usize> {
        let size = puzzle.size();
        let next = size.neighbour(size.cell(anchor), direction)?;
        self.fits(puzzle, next).then(|| size.index(next))
    }

    /// Whether the floor lets it stand with its anchor on a cell.
    pub(crate) fn fits(&self, puzzle: &BlockPuzzle, at: Cell) -> bool {
        let Some(left) = at.col.checked_sub(self.shape[0].col) else { return false };
        let fits = |cell: &Cell| match puzzle.floor(Cell::new(at.row + cell.row, left + cell.col)) {
            Floor::Wall => false,
            Floor::Gate => self.enters_gates,
            _ => true,
        };
        self.shape.iter().all(fits)
    }
}

pub(crate) fn anchor_of(size: Size, piece: &Piece) -> usize {
    size.index(piece.cells()[0])
}

impl Layout {
    pub(crate) fn new(puzzle: &BlockPuzzle, metric: Metric) -> Self {
        let Ok(layout) = Self::polled(puzzle, metric, &|| Ok::<_, Infallible>(()));
        layout
    }

    /// Calls `poll` every few milliseconds, and so never for a small board.
    pub(crate) fn polled<E>(
        puzzle: &BlockPuzzle,
        metric: Metric,
        poll: &dyn Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let (kinds, spots) = classify(puzzle);
        Self::of(puzzle, metric, kinds, spots, poll)
    }

    /// The layout of any pieces and targets, on the floor of a puzzle. The pieces may overlap.
    pub(crate) fn of<E>(
        puzzle: &BlockPuzzle,
        metric: Metric,
        mut kinds: Vec<Kind>,
        [pieces, targets]: [Vec<Spot>; 2],
        poll: &dyn Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut work = 0;
        let spend = &mut |cells| {
            work += cells;
            if work < POLL_CELLS {
                return Ok(());
            }
            work = 0;
            poll()
        };
        kinds.iter_mut().for_each(|kind| kind.places = vec![NOWHERE; puzzle.size().area()]);
        let mut layout = Self {
            puzzle: puzzle.clone(),
            metric,
            kinds,
            groups: Vec::new(),
            places: Vec::new(),
            start: Vec::new(),
            mirror: None,
        };
        for piece in pieces {
            let place = layout.add_place(piece, spend)?;
            layout.group_mut(place).pieces += 1;
            layout.start.push(place);
        }
        for target in targets {
            let place = layout.add_place(target, spend)?;
            layout.group_mut(place).targets.push(place);
        }
        layout.groups.iter_mut().for_each(|group| group.targets.sort_unstable());
        Ok(layout)
    }

    /// The place of a piece. If it is new, so is its whole group.
    fn add_place<E>(
        &mut self,
        (kind_index, seed): Spot,
        spend: &mut impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Place, E> {
        let (puzzle, kind) = (&self.puzzle, &mut self.kinds[kind_index]);
        if let Some(place) = kind.place(seed) {
            return Ok(place);
        }
        let first = self.places.len() as Place;
        let (mut pending, mut found) = (vec![seed], Vec::new());
        kind.places[seed] = first;
        while let Some(anchor) = pending.pop() {
            spend(kind.shape.len())?;
            let mut steps = [None; 4];
            for &direction in &kind.directions {
                steps[direction as usize] = kind.step(puzzle, anchor, direction);
            }
            for next in steps.into_iter().flatten() {
                if std::mem::replace(&mut kind.places[next], first) == NOWHERE {
                    pending.push(next);
                }
            }
            found.push((anchor, steps));
        }
        found.compact_sort_by_key(|&(anchor, _)| anchor);
        (first..).zip(&found).for_each(|(place, &(anchor, _))| kind.places[anchor] = place);
        self.places.extend(found.into_iter().map(|(anchor, steps)| PlaceInfo {
            group: self.groups.len() as u32,
            kind: kind_index as u32,
            anchor: anchor as u32,
            next: steps.map(|step| step.map_or(NOWHERE, |anchor| kind.places[anchor])),
        }));
        let places = first..self.places.len() as Place;
        self.groups.push(Group { kind: kind_index, places, pieces: 0, targets: Vec::new() });
        Ok(kind.places[seed])
    }

    fn group_mut(&mut self, place: Place) -> &mut Group {
        &mut self.groups[self.places[place as usize].group as usize]
    }

    #[inline]
    pub(crate) fn info(&self, place: Place) -> &PlaceInfo {
        &self.places[place as usize]
    }

    pub(crate) fn group(&self, place: Place) -> &Group {
        &self.groups[self.info(place).group as usize]
    }

    pub(crate) fn spot(&self, place: Place) -> Spot {
        (self.info(place).kind as usize, self.info(place).anchor as usize)
    }

    pub(crate) fn place(&self, (kind, anchor): Spot) -> Option<Place> {
        self.kinds[kind].place(anchor)
    }

    pub(crate) fn all_places(&self) -> Range<Place> {
        0..self.places.len() as Place
    }

    /// The places that the goal wants filled, in order.
    pub(crate) fn targets(&self) -> impl Iterator<Item = Place> {
        self.groups.iter().flat_map(|group| &group.targets).copied()
    }

    /// The place one step away, if the floor and the axis lock allow the step.
    #[inline]
    pub(crate) fn next(&self, place: Place, direction: Direction) -> Option<Place> {
        Some(self.info(place).next[direction as usize]).filter(|&next| next != NOWHERE)
    }

    /// The places in a straight line from a place, nearest first.
    #[inline]
    pub(crate) fn ray(&self, from: Place, direction: Direction) -> impl Iterator<Item = Place> {
        std::iter::successors(self.next(from, direction), move |&at| self.next(at, direction))
    }

    /// The board indices of the cells that a place covers, in order.
    #[inline]
    pub(crate) fn cells(&self, place: Place) -> impl Iterator<Item = usize> {
        let &PlaceInfo { kind, anchor, .. } = self.info(place);
        self.kinds[kind as usize].offsets.iter().map(move |offset| anchor as usize + offset)
    }

    /// The board indices of the cells that more than one piece can cover, in order. An area beyond a
    /// gate has none.
    pub(crate) fn shared_cells(&self) -> Vec<usize> {
        let mut visitors = vec![0; self.puzzle.size().area()];
        for group in &self.groups {
            let region = CellSet::of(self, group.places.clone());
            for (cell, count) in visitors.iter_mut().enumerate() {
                *count += usize::from(region.contains(cell)) * group.pieces;
            }
        }
        (0..visitors.len()).filter(|&cell| visitors[cell] > 1).collect()
    }

    /// The mirror image of a place, or the place itself if mirror images are not folded.
    #[inline]
    pub(crate) fn mirrored(&self, place: Place) -> Place {
        self.mirror.as_ref().map_or(place, |mirror| mirror[place as usize])
    }
}

/// A set of cells, by board index.
#[derive(Clone, Debug)]
pub(crate) struct CellSet(Vec<u64>);

impl CellSet {
    /// The cells that some places cover. The places may overlap.
    pub(crate) fn of(layout: &Layout, places: impl IntoIterator<Item = Place>) -> Self {
        let mut set = Self(vec![0; layout.puzzle.size().area().div_ceil(64)]);
        places.into_iter().flat_map(|place| layout.cells(place)).for_each(|cell| {
            set.insert(cell);
        });
        set
    }

    #[inline]
    pub(crate) fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 != 0
    }

    /// Adds a cell, and says whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, cell: usize) -> bool {
        let is_new = !self.contains(cell);
        self.0[cell / 64] |= 1 << (cell % 64);
        is_new
    }

    /// Puts a piece down on free cells, or lifts it again.
    #[inline]
    pub(crate) fn toggle(&mut self, layout: &Layout, place: Place) {
        layout.cells(place).for_each(|cell| self.0[cell / 64] ^= 1 << (cell % 64));
    }

    #[inline]
    pub(crate) fn overlaps(&self, layout: &Layout, place: Place) -> bool {
        layout.cells(place).any(|cell| self.contains(cell))
    }
}

impl Group {
    /// How many of its pieces no target needs.
    pub(crate) fn spare_pieces(&self) -> usize {
        self.pieces.saturating_sub(self.targets.len())
    }
}
