//! Between places, where pieces have no names, and the plain puzzle, where they do.

use slidewise_core::{BlockPuzzle, BlockSetup, BlockStep, CompactSort, Floor, Piece};

use super::layout::{BlockMove, CellSet, Layout, Place, anchor_of};

impl Layout {
    /// The place of each piece of a position, or `None` if it is no position of this puzzle.
    pub(crate) fn places_of(&self, position: &BlockPuzzle) -> Option<Vec<Place>> {
        let (own, size) = (&self.puzzle, self.puzzle.size());
        let rules = |p: &BlockPuzzle| (p.size(), p.is_axis_locked(), p.matches_by_shape());
        if rules(own) != rules(position)
            || own.targets() != position.targets()
            || own.pieces().len() != position.pieces().len()
            || size.cells().any(|cell| own.floor(cell) != position.floor(cell))
        {
            return None;
        }
        let place = |((piece, original), &start): ((&Piece, &Piece), &Place)| {
            let kind = &self.kinds[self.info(start).kind as usize];
            let is_same = piece.label() == original.label() && piece.shape() == kind.shape;
            kind.place(anchor_of(size, piece)).filter(|_| is_same)
        };
        let pieces = position.pieces().iter().zip(own.pieces()).zip(&self.start);
        let places: Vec<_> = pieces.map(place).collect::<Option<_>>()?;
        let mut counts = vec![0; self.groups.len()];
        places.iter().for_each(|&place| counts[self.info(place).group as usize] += 1);
        self.groups.iter().map(|group| group.pieces).eq(counts).then_some(places)
    }

    /// The position with pieces on these places. Like pieces are named in the reading order that
    /// they have at the start.
    pub(crate) fn position(&self, mut places: Vec<Place>) -> BlockPuzzle {
        let mut labels: Vec<_> =
            self.start.iter().zip(self.puzzle.pieces().iter().map(Piece::label)).collect();
        labels.compact_sort();
        places.sort_unstable();
        self.drawn(places.into_iter().zip(labels.into_iter().map(|(_, label)| label)).collect())
    }

    /// The puzzle with these pieces in place of its own. One that is labelled `#` is a wall.
    pub(crate) fn drawn(&self, pieces: Vec<(Place, char)>) -> BlockPuzzle {
        let (puzzle, size) = (&self.puzzle, self.puzzle.size());
        let mut setup = BlockSetup::from(puzzle.clone());
        setup.gates = size.cells().filter(|&cell| puzzle.floor(cell) == Floor::Gate).collect();
        let bare = |cell| if puzzle.floor(cell) == Floor::Wall { '#' } else { '.' };
        let mut grid: Vec<_> = size.cells().map(bare).collect();
        for (place, label) in pieces {
            self.cells(place).for_each(|cell| grid[cell] = label);
        }
        setup.board = grid.chunks(size.cols()).map(String::from_iter).collect();
        BlockPuzzle::try_from(setup).expect("every state is a valid position")
    }

    /// The steps of named pieces that make up `moves`, or `None` if they cannot be played from
    /// `position`.
    pub(crate) fn steps(
        &self,
        position: &BlockPuzzle,
        moves: &[BlockMove],
    ) -> Option<Vec<BlockStep>> {
        let mut places = self.places_of(position)?;
        let mut covered = CellSet::of(self, places.iter().copied());
        let mut steps = Vec::new();
        for &BlockMove { from, to } in moves {
            let index = places.iter().position(|&place| place == from)?;
            let piece = position.pieces()[index].label();
            covered.toggle(self, from);
            let way = self.way(&covered, from, to)?;
            steps.extend(way.into_iter().map(|direction| BlockStep { piece, direction }));
            covered.toggle(self, to);
            places[index] = to;
        }
        Some(steps)
    }
}
