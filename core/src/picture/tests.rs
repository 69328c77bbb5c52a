use crate::base::geometry::Direction::*;
use crate::base::geometry::{Cell, Size};
use crate::base::metric::Metric;
use crate::notation::write::MoveStyle;
use crate::picture::animation::{Animation, PictureError};
use crate::picture::outline::outline;
use crate::puzzles::any::{Moves, Puzzle};
use crate::puzzles::blocks::puzzle::{BlockPuzzle, BlockStep};
use crate::puzzles::blocks::setup::BlockSetup;
use crate::puzzles::corner::puzzle::{CornerPuzzle, CornerStep};
use crate::puzzles::tiles::goal::Goal;
use crate::puzzles::tiles::puzzle::TilePuzzle;

fn solved_tiles(rows: usize, cols: usize) -> Puzzle {
    let board = Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap();
    TilePuzzle::new(board, &Goal::Last).unwrap().into()
}

fn animate(puzzle: &Puzzle, moves: Moves, metric: Metric) -> Animation {
    Animation::new(puzzle, &moves, metric, MoveStyle::Blank).unwrap()
}

fn motions(animation: &Animation) -> Vec<String> {
    let motions = animation.scene.motions.iter();
    motions.map(|m| format!("{} {:?} {:?}", m.text, m.sprites, m.path)).collect()
}

#[test]
fn a_pushed_line_moves_abreast() {
    let animation = animate(&solved_tiles(2, 3), Moves::Tiles(vec![Left, Left, Up]), Metric::Line);
    assert_eq!(motions(&animation), ["LL [4, 3] [(100, 0)]", "U [0] [(0, 100)]"]);
}

#[test]
fn a_block_follows_its_path() {
    let puzzle = BlockPuzzle::try_from(BlockSetup::new(&["ab", ".."], &["..", ".a"])).unwrap();
    let steps = [Down, Right].map(|direction| BlockStep { piece: 'a', direction });
    let animation = animate(&puzzle.into(), Moves::Blocks(steps.into()), Metric::Piece);
    assert_eq!(motions(&animation), ["a:DR [0] [(0, 100), (100, 0)]"]);
    assert!(animation.svg().unwrap().contains("100.0000%{transform:translate(100px,100px)}"));
}

#[test]
fn like_tiles_keep_their_identity() {
    let size = Size::new(2, 2).unwrap();
    let puzzle = CornerPuzzle::with_cells(size, Cell::new(0, 0), &[Cell::new(1, 1)]).unwrap();
    let steps = [(0, 1, Down), (0, 0, Right), (1, 0, Up), (1, 1, Left)];
    let steps =
        steps.map(|(row, col, direction)| CornerStep { from: Cell::new(row, col), direction });
    let animation = animate(&puzzle.into(), Moves::Corner(steps.into()), Metric::Step);
    let movers: Vec<_> = animation.scene.motions.iter().map(|motion| motion.sprites[0]).collect();
    assert_eq!(movers, [1, 0, 2, 1]);
}

#[test]
fn tiles_of_a_triangle_move_between_staggered_rows() {
    let puzzle: Puzzle = "shape: triangle; 1/0 2 goal: 2/1 0".parse().unwrap();
    let moves = puzzle.read_moves("1 2", MoveStyle::Blank).unwrap();
    assert_eq!(
        motions(&animate(&puzzle, moves, Metric::Step)),
        ["1 [0] [(-50, 87)]", "2 [1] [(-50, -87)]"]
    );
}

#[test]
fn outlines_have_a_loop_for_each_part_and_hole() {
    let square = Size::new(3, 3).unwrap();
    let shape = |keep: fn(usize) -> bool| {
        let cells: Vec<_> = square.cells().filter(|&cell| keep(square.index(cell))).collect();
        let path = outline(&cells, 4, 10);
        (path.matches('M').count(), path.matches('a').count())
    };
    assert_eq!(shape(|_| true), (1, 4));
    assert_eq!(shape(|index| index != 4), (2, 8), "a ring");
    assert_eq!(shape(|index| index % 2 == 0), (5, 20), "squares that touch at corners");
    assert_eq!(shape(|index| index != 0 && index != 4), (1, 10), "a ring pinched open");
}

#[test]
fn text_stays_text() {
    let hostile = "</title><script>alert('&')</script>\u{1b}{script}";
    let animation = animate(&solved_tiles(1, 1), Moves::Tiles(Vec::new()), Metric::Step);
    let animation = animation.title(hostile).caption(hostile).legend(hostile);
    for document in [animation.svg().unwrap(), animation.html().unwrap()] {
        assert!(!document.contains("<script>alert") && !document.contains('\u{1b}'));
        assert!(document.contains("&lt;script&gt;alert(&#x27;&amp;&#x27;)"));
    }
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let new =
        |puzzle, steps| Animation::new(puzzle, &Moves::Tiles(steps), Metric::Step, MoveStyle::Tile);
    let (small, large) = (solved_tiles(2, 2), solved_tiles(65, 64));
    assert!(matches!(new(&small, vec![Down]), Err(PictureError::Replay(_))));
    assert!(matches!(new(&large, Vec::new()), Err(PictureError::TooLarge(_))));
    let long = new(&small, [Up, Down].repeat(2501)).unwrap();
    assert_eq!(long.svg(), Err(PictureError::TooLong { steps: 5002, limit: 5000 }));
    assert!(long.html().is_ok());
}

#[test]
fn the_text_of_a_sheet_stays_text() {
    let text = || "<x>&".to_owned();
    let puzzles = vec![(solved_tiles(2, 2), text(), text())];
    let sheet = crate::picture::sheet::Sheet { title: text(), legend: text(), puzzles };
    for page in [sheet.html(), sheet.svg()] {
        assert!(!page.contains("<x>") && page.matches("&lt;x&gt;&amp;").count() == 5, "{page}");
    }
}
