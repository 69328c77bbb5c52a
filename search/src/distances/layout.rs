//! Block positions in a form that depends on no encoding, and in which like pieces are anonymous.

use slidewise_core::{BlockPuzzle, BlockSetup, Cell, CompactSort, Floor, Piece};

/// What a piece must share with another for the two to be interchangeable.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    /// Its label, if the goal asks for this very piece.
    name: Option<char>,
    shape: Vec<Cell>,
    /// The row or column that it cannot leave.
    lane: Option<usize>,
}

fn kind(puzzle: &BlockPuzzle, piece: &Piece) -> Kind {
    let named = !puzzle.matches_by_shape() && puzzle.is_goal_piece(piece);
    let ((rows, cols), origin) = (piece.extent(), piece.origin());
    let lane = puzzle.is_axis_locked().then_some(if rows > cols { origin.col } else { origin.row });
    Kind { name: named.then_some(piece.label()), shape: piece.shape(), lane }
}

/// Whether two positions have the same board, pieces, rules and goal.
pub(crate) fn same_puzzle(one: &BlockPuzzle, other: &BlockPuzzle) -> bool {
    let rules = |p: &BlockPuzzle| (p.size(), p.is_axis_locked(), p.matches_by_shape());
    let pieces = |p: &BlockPuzzle| -> Vec<_> {
        p.pieces().iter().map(|piece| (piece.label(), kind(p, piece))).collect()
    };
    rules(one) == rules(other)
        && one.targets() == other.targets()
        && one.size().cells().all(|cell| one.floor(cell) == other.floor(cell))
        && pieces(one) == pieces(other)
}

/// The cell of each piece's origin, in the order of the labels. Interchangeable pieces take their
/// labels in reading order. Scrambles draw from sorted layouts, so this form never changes.
pub(crate) type Layout = Box<[u32]>;

/// Converts between the positions of one puzzle and their layouts.
pub(crate) struct Layouts {
    puzzle: BlockPuzzle,
    /// The indices of the pieces, by kind and then by label.
    slots: Vec<usize>,
}

impl Layouts {
    pub(crate) fn new(puzzle: &BlockPuzzle) -> Self {
        let mut slots: Vec<usize> = (0..puzzle.pieces().len()).collect();
        slots.compact_sort_by_key(|&index| kind(puzzle, &puzzle.pieces()[index]));
        Self { puzzle: puzzle.clone(), slots }
    }

    /// The memory that one layout takes.
    pub(crate) fn bytes(&self) -> usize {
        2 * size_of::<Layout>() + self.slots.len() * size_of::<u32>()
    }

    pub(crate) fn layout(&self, position: &BlockPuzzle) -> Layout {
        let pieces = position.pieces().iter();
        let mut pieces: Vec<_> = pieces.map(|p| (kind(position, p), p.origin())).collect();
        pieces.compact_sort();
        let mut layout = vec![0; pieces.len()];
        for (&slot, (_, origin)) in self.slots.iter().zip(pieces) {
            layout[slot] = position.size().index(origin) as u32;
        }
        layout.into()
    }

    pub(crate) fn position(&self, layout: &Layout) -> BlockPuzzle {
        let (puzzle, size) = (&self.puzzle, self.puzzle.size());
        let bare = |cell| if puzzle.floor(cell) == Floor::Wall { '#' } else { '.' };
        let mut grid: Vec<char> = size.cells().map(bare).collect();
        for (piece, &origin) in puzzle.pieces().iter().zip(layout) {
            for cell in piece.shape() {
                grid[origin as usize + size.index(cell)] = piece.label();
            }
        }
        let mut setup = BlockSetup::from(puzzle.clone());
        setup.board = grid.chunks(size.cols()).map(String::from_iter).collect();
        setup.gates = size.cells().filter(|&cell| puzzle.floor(cell) == Floor::Gate).collect();
        setup.try_into().expect("a layout comes from a position of the puzzle")
    }
}
