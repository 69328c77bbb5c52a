//! Positions as text.

use std::fmt::{self, Display};

use anstyle::AnsiColor;
use slidewise_core::{
    BlockPuzzle, BlockSetup, Board, Cell, CornerPuzzle, Floor, GraphPuzzle, Puzzle, Shape, Size,
    Subgoal,
};
use slidewise_search::frontend::puzzle_cell;
use unicode_width::UnicodeWidthChar;

use crate::terminal::style::{self, Style};

/// Drawings stand side by side while they fit in this many columns.
const PAGE_WIDTH: usize = 78;
const GAP: usize = 5;
/// Drawing a larger board would take time and memory that no limit counts.
const MOST_CELLS: usize = 256 * 256;
const PIECE_COLOURS: [AnsiColor; 5] =
    [AnsiColor::Blue, AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Magenta, AnsiColor::Cyan];

/// The cells to put in brackets, in reading order; `None` leaves no room for any.
type Marks<'a> = Option<&'a [Cell]>;

/// A rectangle of text, such as a board under its caption.
pub(crate) struct Drawing {
    lines: Vec<String>,
    width: usize,
}

impl Drawing {
    /// The pieces as they stand.
    pub(crate) fn position(puzzle: &Puzzle) -> Self {
        Self::pieces(puzzle, None)
    }

    /// The same, with brackets around some cells.
    pub(crate) fn marked(puzzle: &Puzzle, cells: &[Cell]) -> Self {
        Self::pieces(puzzle, Some(cells))
    }

    /// Numbered tiles, with those in play in brackets. The finished ones are dimmed, or without
    /// colour are dashes.
    pub(crate) fn staged(puzzle: &Puzzle, Subgoal { tiles, finished, .. }: &Subgoal) -> Self {
        let board = puzzle.as_tiles().expect("only numbered tiles have stages").board();
        let in_play = board.size().cells().zip(board.tiles()).filter(|(_, t)| tiles.contains(t));
        Self::tiles(board, Some(&Vec::from_iter(in_play.map(|(cell, _)| cell))), finished)
    }

    /// What stands in for a board that is too large.
    pub(crate) fn refusal(puzzle: &Puzzle) -> Option<Self> {
        (puzzle.size().area() > MOST_CELLS)
            .then(|| Self::new(vec!["The board is too large to draw.".to_owned()]))
    }

    fn pieces(puzzle: &Puzzle, marks: Marks) -> Self {
        match puzzle {
            _ if let Some(refusal) = Self::refusal(puzzle) => refusal,
            Puzzle::Tiles(puzzle) => Self::tiles(puzzle.board(), marks, &[]),
            Puzzle::Blocks(puzzle) => {
                Self::blocks(puzzle, &BlockSetup::from(puzzle.clone()).board, marks)
            }
            Puzzle::Corner(puzzle) => Self::corner(puzzle, marks),
            Puzzle::Graph(puzzle) => Self::graph(puzzle, &puzzle.board_rows(), marks),
        }
    }

    /// The pieces as they must end.
    pub(crate) fn goal(puzzle: &Puzzle) -> Self {
        match puzzle {
            _ if let Some(refusal) = Self::refusal(puzzle) => refusal,
            Puzzle::Tiles(puzzle) => Self::tiles(puzzle.goal(), None, &[]),
            Puzzle::Blocks(puzzle) => {
                Self::blocks(puzzle, &BlockSetup::from(puzzle.clone()).goal, None)
            }
            Puzzle::Corner(puzzle) => Self::grid(puzzle.size(), 1, None, |cell| {
                if cell == puzzle.target() { (style::BAD, 'X') } else { (style::DIM, '.') }
            }),
            Puzzle::Graph(puzzle) => Self::graph(puzzle, &puzzle.goal_rows(), None),
        }
    }

    /// The position and the goal, captioned.
    pub(crate) fn puzzle(puzzle: &Puzzle) -> Self {
        if let Some(refusal) = Self::refusal(puzzle) {
            return refusal;
        }
        let mut both = Self::position(puzzle).captioned("Board");
        if let Err(goal) = both.try_append(Self::goal(puzzle).captioned("Goal")) {
            both.lines.push(String::new());
            both.lines.extend(goal.lines);
        }
        both
    }

    pub(crate) fn captioned(mut self, caption: &str) -> Self {
        self.lines.insert(0, style::DIM.paint(caption).to_string());
        self.width = self.width.max(style::width(caption));
        self
    }

    /// Puts `other` to the right, or gives it back if the two would be too wide for a page.
    pub(crate) fn try_append(&mut self, other: Self) -> Result<(), Self> {
        self.try_append_within(other, PAGE_WIDTH)
    }

    pub(crate) fn try_append_within(&mut self, other: Self, width: usize) -> Result<(), Self> {
        let indent = self.width + GAP;
        if indent + other.width > width {
            return Err(other);
        }
        self.lines.resize(self.lines.len().max(other.lines.len()), String::new());
        for (line, addition) in self.lines.iter_mut().zip(&other.lines) {
            line.extend(std::iter::repeat_n(' ', indent - style::width(line)));
            line.push_str(addition);
        }
        self.width = indent + other.width;
        Ok(())
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.lines.len()
    }

    pub(crate) fn new(lines: Vec<String>) -> Self {
        Self { width: lines.iter().map(|line| style::width(line)).max().unwrap_or(0), lines }
    }

    fn grid<T: Display>(
        size: Size,
        width: usize,
        marks: Marks,
        symbol: impl Fn(Cell) -> (Style, T),
    ) -> Self {
        let line = |row| {
            let cells = fmt::from_fn(|f| {
                (0..size.cols()).try_for_each(|col| {
                    let cell = Cell::new(row, col);
                    let (before, after) =
                        match marks.map(|cells| cells.binary_search(&cell).is_ok()) {
                            Some(true) => ("[", "]"),
                            Some(false) => (" ", if col + 1 < size.cols() { " " } else { "" }),
                            None => (if col == 0 { "" } else { " " }, ""),
                        };
                    let (style, symbol) = symbol(cell);
                    write!(f, "{before}{:>width$}{after}", style.paint(symbol))
                })
            });
            cells.to_string()
        };
        let mut drawing = Self::new((0..size.rows()).map(line).collect());
        // Marked drawings are of one width, wherever their brackets stand.
        drawing.width = drawing.width.max(marks.map_or(0, |_| size.cols() * (width + 2)));
        drawing
    }

    fn tiles(board: &Board, marks: Marks, finished: &[u32]) -> Self {
        let size = board.size();
        let labels = board.labels().into_iter().flatten().map(|label| style::width(label));
        let widest = labels.max().unwrap_or(board.number(size.area() as u32 - 1).to_string().len());
        Self::grid(size, widest, marks, |cell| {
            let tile = board.tiles()[size.index(cell)];
            let symbol = fmt::from_fn(move |f| match board.labels() {
                _ if tile == 0 => f.pad("."),
                _ if finished.contains(&tile) && !style::has_colour() => f.pad("-"),
                Some(labels) => {
                    let label = &labels[tile as usize - 1];
                    write!(f, "{:1$}{label}", "", widest - style::width(label))
                }
                None => board.number(tile).fmt(f),
            });
            (if tile == 0 || finished.contains(&tile) { style::DIM } else { style::PLAIN }, symbol)
        })
    }

    fn blocks(puzzle: &BlockPuzzle, rows: &[String], marks: Marks) -> Self {
        let symbols: Vec<char> = rows.iter().flat_map(|row| row.chars()).collect();
        // Beside an ideograph, which takes two columns, every other cell does too.
        let has_wide = symbols.iter().any(|symbol| symbol.width() == Some(2));
        Self::grid(puzzle.size(), 1, marks, |cell| {
            let (style, symbol) = match symbols[puzzle.size().index(cell)] {
                '.' if puzzle.floor(cell) == Floor::Wall => (style::DIM, '#'),
                floor @ ('.' | '#' | '-') => (style::DIM, floor),
                label => (piece_style(puzzle, label), label),
            };
            let padding = if has_wide && symbol.width() != Some(2) { " " } else { "" };
            (style, fmt::from_fn(move |f| write!(f, "{padding}{symbol}")))
        })
    }

    /// Centred rows of labels, or for a list of edges each cell's name and label.
    fn graph(puzzle: &GraphPuzzle, rows: &[Vec<&str>], marks: Marks) -> Self {
        let graph = puzzle.graph();
        let widest = puzzle.labels().iter().map(|label| style::width(label)).max().unwrap_or(1);
        // Staggered rows are indented by half a cell, so a cell and its gap have an even width.
        let gap = if marks.is_some() { 2 } else { 1 };
        let is_staggered = matches!(graph.shape(), Shape::Triangle | Shape::Hexagon);
        let pitch = (widest + gap).next_multiple_of(if is_staggered { 2 } else { 1 });
        let word = |place: Cell| {
            let word = rows[place.row][place.col];
            let painted =
                if [".", "#", "*"].contains(&word) { style::DIM } else { style::PLAIN }.paint(word);
            let text = format!("{:1$}{painted}", "", pitch - gap - style::width(word));
            match marks.map(|cells| cells.contains(&place)) {
                Some(true) => format!("[{text}]"),
                Some(false) => format!(" {text} "),
                None => text + " ",
            }
        };
        let lines: Vec<String> = if let Shape::Edges(_) = graph.shape() {
            let longest =
                graph.cells().map(|cell| style::width(&graph.name(cell))).max().unwrap_or(0);
            let entry = |cell| {
                let (name, word) = (graph.name(cell), word(graph.place(cell)));
                format!(
                    "{:1$}{2}{word} ",
                    "",
                    longest - style::width(&name),
                    style::DIM.paint(name + ":")
                )
            };
            graph.cells().map(entry).collect::<Vec<_>>().chunks(5).map(<[_]>::concat).collect()
        } else {
            let line = |(row, words): (usize, &Vec<&str>)| {
                let indent = " ".repeat((puzzle.size().cols() - words.len()) * pitch / 2);
                (0..words.len()).fold(indent, |line, col| line + &word(Cell::new(row, col)))
            };
            rows.iter().enumerate().map(line).collect()
        };
        let width = lines.iter().map(|line| style::width(line) + gap - 2).max().unwrap_or(0);
        Self { width, lines: lines.iter().map(|line| line.trim_end().to_owned()).collect() }
    }

    fn corner(puzzle: &CornerPuzzle, marks: Marks) -> Self {
        let blanks: Vec<Cell> = puzzle.blanks().collect();
        Self::grid(puzzle.size(), 1, marks, |cell| match blanks.binary_search(&cell) {
            Ok(_) => (style::DIM, '.'),
            Err(_) if cell == puzzle.marked() => (style::BAD, 'X'),
            Err(_) => (style::PLAIN, 'o'),
        })
    }
}

impl Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| match line.as_str() {
            "" => writeln!(f),
            line => writeln!(f, "  {line}"),
        })
    }
}

/// Red for a piece that the goal names, and other colours for the rest.
pub(crate) fn piece_style(puzzle: &BlockPuzzle, label: char) -> Style {
    match puzzle.targets().iter().any(|target| target.label() == label) {
        true => style::BAD,
        false => Style(PIECE_COLOURS[label as usize % PIECE_COLOURS.len()].on_default()),
    }
}

/// Whole lines that `slidewise solve` reads back as the same puzzle, goal included.
pub(crate) fn puzzle_text(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Blocks(puzzle) => format!("{}\n\n", puzzle.to_string().trim_end()),
        Puzzle::Graph(puzzle) => format!("{puzzle}\n"),
        _ => puzzle_cell(puzzle) + "\n",
    }
}
