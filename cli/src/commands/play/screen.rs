//! The game as text.

use slidewise_core::{Cell, Floor, Moves, Puzzle, Size};
use slidewise_search::frontend::counted;

use crate::commands::play::game::{Game, Handle};
use crate::output::board::{Drawing, piece_style};
use crate::terminal::style::{self, Style};

/// The characters of one cell, across and down.
const CELL: (usize, usize) = (6, 3);
/// The lines that are not board.
const TEXT_LINES: usize = 4;

/// The whole screen, for a terminal of so many columns and rows.
pub(super) fn draw(game: &Game, (columns, rows): (usize, usize)) -> String {
    let (position, size) = (game.position(), game.position().size());
    let fits = size.cols() * CELL.0 + 6 <= columns && size.rows() * CELL.1 + 2 + TEXT_LINES <= rows;
    let mut board = match (position, game.chosen()) {
        (Puzzle::Graph(puzzle), chosen) => {
            let chosen = match chosen {
                Handle::Blank(place) => Some(place).filter(|_| puzzle.blanks().count() > 1),
                Handle::Step(step) => Some(puzzle.graph().place(step.from)),
                Handle::Block(_) => None,
            };
            Drawing::marked(position, chosen.as_slice()).captioned("Board")
        }
        _ if fits => boxed(game),
        _ => Drawing::position(position).captioned("Board"),
    };
    if board.width() + 2 > columns || board.height() + TEXT_LINES > rows {
        return format!(
            "The terminal is too small\nfor a {size} board.\nEnlarge it, or press Esc."
        );
    }
    // The goal is left out where there is no room for it.
    let _ = board.try_append_within(Drawing::goal(position).captioned("Goal"), columns - 2);

    let count = counted(game.move_count(), "move");
    let (status, keys) = match (position, game.chosen()) {
        (_, Handle::Step(step)) => {
            let next = game.describe(&Moves::Graph(vec![step]));
            (format!("{count}; next: {next}"), "(←→ choose, ↑↓ slide)  ")
        }
        (Puzzle::Graph(puzzle), Handle::Blank(blank)) if puzzle.blanks().count() > 1 => {
            (format!("{count}; filling {blank}"), "Tab: next blank  ")
        }
        (Puzzle::Blocks(_), Handle::Block(label)) => {
            (format!("{count}; moving {label}"), "Tab or letter: choose  ")
        }
        (Puzzle::Corner(corner), Handle::Blank(blank)) if corner.blanks().len() > 1 => {
            (format!("{count}; filling {blank}"), "Tab: next blank  ")
        }
        _ => (count.clone(), ""),
    };
    let message = match position.is_solved() {
        true => style::GOOD.paint(format!("Solved in {count}!")).to_string(),
        false => style::ACCENT.paint(game.message()).to_string(),
    };
    format!(
        "  {}\n{board}  {message}\n  {}\n  {}",
        style::BOLD.paint(status),
        style::DIM.paint(format!("Arrows: move  {keys}Backspace: undo")),
        style::DIM.paint("?: hint  Enter: play the hint  Home: restart  Esc: quit"),
    )
}

/// Every piece as a box, in a frame.
fn boxed(game: &Game) -> Drawing {
    let mut canvas = Canvas::new(game.position().size());
    match game.position() {
        Puzzle::Tiles(tiles) => {
            let places = tiles.size().cells().zip(tiles.board().tiles()).zip(tiles.goal().tiles());
            for ((cell, &tile), &wanted) in places.filter(|&((_, &tile), _)| tile != 0) {
                let style = if tile == wanted { style::GOOD } else { style::PLAIN };
                canvas.piece(&[cell], &tiles.board().label(tile).to_string(), style, false);
            }
        }
        Puzzle::Blocks(blocks) => {
            for &cell in blocks.targets().iter().flat_map(|target| target.cells()) {
                canvas.fill(cell, '·', style::BAD);
            }
            for cell in blocks.size().cells() {
                match blocks.floor(cell) {
                    Floor::Wall => canvas.fill(cell, '▒', style::DIM),
                    Floor::Gate => canvas.fill(cell, '╱', style::BAD),
                    _ => {}
                }
            }
            for piece in blocks.pieces() {
                let (label, style) = (piece.label(), piece_style(blocks, piece.label()));
                let is_chosen = game.chosen() == Handle::Block(label);
                canvas.piece(piece.cells(), &label.to_string(), style, is_chosen);
            }
        }
        Puzzle::Corner(corner) => {
            canvas.fill(corner.target(), '·', style::BAD);
            for cell in corner.size().cells() {
                if game.chosen() == Handle::Blank(cell) {
                    canvas.label(cell, "<>", style::ACCENT);
                } else if cell == corner.marked() {
                    canvas.piece(&[cell], "X", style::BAD, true);
                } else if corner.blanks().all(|blank| blank != cell) {
                    canvas.piece(&[cell], "", style::PLAIN, false);
                }
            }
        }
        _ => {}
    }
    canvas.framed()
}

/// Lines of styled characters. A NUL stands for the second column of a wide one.
struct Canvas(Vec<Vec<(char, Style)>>);

impl Canvas {
    fn new(size: Size) -> Self {
        Self(vec![vec![(' ', style::PLAIN); size.cols() * CELL.0]; size.rows() * CELL.1])
    }

    fn places(cell: Cell) -> impl Iterator<Item = (usize, usize)> {
        let (left, top) = (cell.col * CELL.0, cell.row * CELL.1);
        (top..top + CELL.1).flat_map(move |y| (left..left + CELL.0).map(move |x| (x, y)))
    }

    fn fill(&mut self, cell: Cell, symbol: char, style: Style) {
        Self::places(cell).for_each(|(x, y)| self.0[y][x] = (symbol, style));
    }

    fn label(&mut self, cell: Cell, text: &str, style: Style) {
        let width = style::width(text);
        let left = cell.col * CELL.0 + (CELL.0 - width).div_ceil(2);
        let places = &mut self.0[cell.row * CELL.1 + 1][left..left + width];
        for (place, symbol) in places.iter_mut().zip(text.chars().chain(['\0'])) {
            *place = (symbol, style);
        }
    }

    /// Outlines `cells`, which are in reading order.
    fn piece(&mut self, cells: &[Cell], label: &str, style: Style, is_heavy: bool) {
        let covers =
            |x: usize, y: usize| cells.binary_search(&Cell::new(y / CELL.1, x / CELL.0)).is_ok();
        // Whether the four characters that meet at the top left of (x, y) are all the piece's.
        let inside = |x: usize, y: usize| {
            x > 0
                && y > 0
                && covers(x - 1, y - 1)
                && covers(x, y - 1)
                && covers(x - 1, y)
                && covers(x, y)
        };
        let strokes = if is_heavy {
            ['┃', '━', '┏', '┓', '┗', '┛']
        } else {
            ['│', '─', '╭', '╮', '╰', '╯']
        };
        for (x, y) in cells.iter().flat_map(|&cell| Self::places(cell)) {
            let [nw, ne, sw, se] =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| inside(x + dx, y + dy));
            // A line runs wherever the inside meets the outside.
            let symbol = match (nw != ne, sw != se, nw != sw, ne != se) {
                (true, true, ..) => strokes[0],
                (.., true, true) => strokes[1],
                (_, true, _, true) => strokes[2],
                (_, true, true, _) => strokes[3],
                (true, _, _, true) => strokes[4],
                (true, _, true, _) => strokes[5],
                _ => ' ',
            };
            self.0[y][x] = (symbol, style);
        }
        self.label(cells[0], label, Style(style.0.bold()));
    }

    fn framed(self) -> Drawing {
        let (rule, side) = ("═".repeat(self.0[0].len() + 2), style::DIM.paint('║'));
        let mut lines = vec![style::DIM.paint(format!("╔{rule}╗")).to_string()];
        for row in &self.0 {
            let runs = row.chunk_by(|a, b| a.1 == b.1).map(|run| {
                let text: String = run.iter().map(|place| place.0).filter(|&c| c != '\0').collect();
                run[0].1.paint(text).to_string()
            });
            lines.push(format!("{side} {} {side}", runs.collect::<String>()));
        }
        lines.push(style::DIM.paint(format!("╚{rule}╝")).to_string());
        Drawing::new(lines)
    }
}
