//! A result for people.

use std::fmt::{self, Display, Write as _};
use std::io::{self, Write};
use std::time::Duration;

use slidewise_core::{Metric, MoveStyle, Moves, Puzzle, Shape, Solvability, TilePuzzle};
use slidewise_search::frontend::{self, Status, counted, grouped, printable};
use slidewise_search::{Guarantee, Input, Outcome, Record, Report, Stats, StopReason};

use crate::output::board::Drawing;
use crate::terminal::style;

const LABEL_WIDTH: usize = 8;
const TEXT_WIDTH: usize = 72;
const LONGEST_HELD_WORD: usize = 4096;
/// A longer solution is written in numbered groups.
const MOST_UNNUMBERED: usize = 12;
const GROUP: usize = 5;

/// A label and its paragraph.
pub(crate) type Remark = (&'static str, String);

/// `text` beside its label, wrapped at spaces. It ends in a line break.
pub(crate) fn paragraph(label: &str, text: impl Display) -> String {
    wrapped(label, text).to_string()
}

/// A [`paragraph`] that is never held whole.
fn wrapped(label: &str, text: impl Display) -> impl Display {
    fmt::from_fn(move |out| {
        let indent = LABEL_WIDTH.max(label.len() + 1);
        write!(out, "{:<indent$}", style::DIM.paint(label))?;
        let mut lines = Wrapper { out, indent, column: 0, word: String::new(), is_begun: false };
        write!(lines, "{text} ")?;
        writeln!(out)
    })
}

/// Passes words on, each when the space after it comes, and breaks lines between them.
struct Wrapper<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    indent: usize,
    column: usize,
    word: String,
    /// Whether the start of the word is written already, because the word is very long.
    is_begun: bool,
}

impl fmt::Write for Wrapper<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.split_inclusive(' ') {
            let end = piece.strip_suffix(' ');
            self.word += end.unwrap_or(piece);
            if end.is_none() && self.word.len() < LONGEST_HELD_WORD {
                continue;
            }
            let is_plain = self.word.is_ascii() && !style::has_colour();
            let width = if is_plain { self.word.len() } else { style::width(&self.word) };
            match self.column {
                _ if self.is_begun || self.column == 0 => {}
                column if column + 1 + width > TEXT_WIDTH => {
                    write!(self.out, "\n{:1$}", "", self.indent)?;
                    self.column = 0;
                }
                _ => {
                    self.out.write_char(' ')?;
                    self.column += 1;
                }
            }
            self.out.write_str(&self.word)?;
            (self.column, self.is_begun) = (self.column + width, end.is_none());
            self.word.clear();
        }
        Ok(())
    }
}

/// The puzzle as it was understood: in words, then drawn beside its goal.
pub(crate) fn echo(puzzle: &Puzzle) -> String {
    format!("{}\n\n{}\n", style::BOLD.paint(headline(puzzle)), Drawing::puzzle(puzzle))
}

/// The kind, shape and goal of a puzzle, in words.
pub(crate) fn headline(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let shape = format!("{} of {}", counted(size.rows(), "row"), counted(size.cols(), "column"));
    match puzzle {
        Puzzle::Tiles(puzzle) => match puzzle.goal().standard_goal() {
            Some(goal) => format!("Tiles in {shape}, goal `{goal}`"),
            None => format!("Tiles in {shape}, custom goal"),
        },
        Puzzle::Blocks(puzzle) => format!(
            "{} in {shape}{}{}",
            counted(puzzle.pieces().len(), "block"),
            if puzzle.is_axis_locked() { ", each moving along its length" } else { "" },
            if puzzle.matches_by_shape() { ", goal matched by shape" } else { "" },
        ),
        Puzzle::Corner(puzzle) => {
            format!("Corner to corner in {shape}, {}", counted(puzzle.blanks().len(), "blank"))
        }
        Puzzle::Graph(puzzle) => {
            let (graph, blanks) = (puzzle.graph(), counted(puzzle.blanks().count(), "blank"));
            let place = match graph.shape() {
                Shape::Rectangle => format!("in {shape}"),
                Shape::Torus => format!("on a torus in {shape}"),
                other => format!("on a {other} of {}", counted(graph.cells().len(), "cell")),
            };
            let goal = if puzzle.goal().contains(&None) { ", partial goal" } else { "" };
            format!("Tiles {place}, {blanks}{goal}")
        }
    }
}

/// What the symbols of written moves mean, and what counts as one.
pub(crate) fn legend(puzzle: &Puzzle, metric: Metric, style: MoveStyle) -> String {
    let has_letters =
        style != MoveStyle::Numbers && puzzle.as_graph().is_some_and(|p| p.has_letter_moves());
    let symbols = match (puzzle, style) {
        (_, MoveStyle::Words) => "Each direction is the way that the piece goes.",
        (Puzzle::Graph(graph), _) if !has_letters => match graph.has_label_moves() {
            true => "Each label is a tile to slide to the blank.",
            false if matches!(graph.graph().shape(), Shape::Edges(_)) => {
                "A tile's cell, then each blank that it moves to."
            }
            false => "A tile's row and its place in that row, then each blank that it moves to.",
        },
        (Puzzle::Tiles(_), MoveStyle::Numbers) => "Each number is a tile to slide to the blank.",
        (Puzzle::Tiles(_) | Puzzle::Graph(_), MoveStyle::Tile) => {
            "U, D, L, R move a tile up, down, left, right."
        }
        (Puzzle::Tiles(_) | Puzzle::Graph(_), _) => {
            "U, D, L, R move the blank up, down, left, right."
        }
        (Puzzle::Blocks(blocks), MoveStyle::Signed) if blocks.is_axis_locked() => {
            "A piece, then how far it goes: + is right or down, and - is left or up."
        }
        (Puzzle::Blocks(_), _) => "A piece, then its path: U, D, L, R are up, down, left, right.",
        _ => "A tile's row and column, then its path: U, D, L, R are up, down, left, right.",
    };
    let rule = match metric {
        Metric::Line => "a run of tiles pushed at once",
        Metric::Slide => "one piece, straight, any distance",
        Metric::Piece => "one piece, along any path",
        _ if !matches!(puzzle, Puzzle::Blocks(_)) => "one tile, one cell",
        _ => "one piece, one cell",
    };
    let runs = if style == MoveStyle::Runs { " A number says how often." } else { "" };
    format!("{symbols}{runs} One move is {rule} (metric `{metric}`).")
}

/// What a search proved, in a sentence or a few.
pub(crate) fn verdict(puzzle: &Puzzle, report: &Report<Moves>) -> String {
    let bound = counted(report.lower_bound, "move");
    match &report.outcome {
        Outcome::Solved(solution) if solution.length == 0 => {
            format!("{}: 0 moves.", style::GOOD.paint("Already solved"))
        }
        Outcome::Solved(solution) => {
            let solved = format!("Solved in {}", counted(solution.length, "move"));
            let factor = match solution.guarantee {
                Guarantee::Optimal => {
                    return format!("{}, the fewest possible.", style::GOOD.paint(solved));
                }
                Guarantee::WithinFactor(factor) => format!(" (at most {factor} times as many)"),
                _ => String::new(),
            };
            let solved = style::WARNING.paint(solved);
            format!("{solved}, not necessarily the fewest{factor}. At least {bound} are needed.")
        }
        Outcome::Unsolvable => unsolvable(puzzle),
        Outcome::Stopped(reason) => {
            format!("{} {}", style::WARNING.paint("Stopped:"), stop(puzzle, *reason, report))
        }
    }
}

/// Why a puzzle has no solution.
pub(crate) fn unsolvable(puzzle: &Puzzle) -> String {
    let proof = match puzzle {
        Puzzle::Tiles(puzzle) => tile_obstacle(puzzle),
        Puzzle::Graph(puzzle) if let Solvability::Unsolvable(obstacle) = puzzle.solvability() => {
            Some(obstacle.to_string())
        }
        _ => None,
    };
    let proof = proof.as_deref().unwrap_or("No sequence of moves reaches the goal.");
    format!("{} {proof}", style::BAD.paint("Unsolvable."))
}

fn stop(puzzle: &Puzzle, reason: StopReason, report: &Report<Moves>) -> String {
    let bound = counted(report.lower_bound, "move");
    let found = report.best_found.as_ref().map(|found| {
        let (least, most) = (grouped(report.lower_bound), counted(found.length, "move"));
        format!(" With the best one found, the shortest has between {least} and {most}.")
    });
    let found = found.unwrap_or_default();
    let advice = match (reason, puzzle) {
        (StopReason::Hopeless, Puzzle::Tiles(_)) => {
            " Use --fast for a good solution at once, or give a --time-limit to search anyway."
        }
        _ => "",
    };
    format!("{reason}. Proved so far: no solution is shorter than {bound}.{found}{advice}")
}

fn tile_obstacle(puzzle: &TilePuzzle) -> Option<String> {
    let obstacle = puzzle.why_unsolvable()?;
    let goals: Vec<_> = puzzle.reachable_goals().iter().map(|g| format!("--goal {g}")).collect();
    Some(match goals.as_slice() {
        // A board so near to its goal was meant for no other.
        _ if puzzle.swapped_tiles().is_some() => obstacle,
        [] => format!("{obstacle} It cannot reach any of the standard goals."),
        _ => format!("{obstacle} It can be solved with {}.", goals.join(" or ")),
    })
}

/// What a bare length would hide.
pub(super) fn caveat(record: &Record) -> Option<String> {
    let (report, (puzzle, _)) = record.report().zip(record.subject())?;
    match &report.outcome {
        Outcome::Stopped(reason) => Some(format!("stopped: {}", stop(puzzle, *reason, report))),
        Outcome::Solved(solution) if !solution.is_optimal() => {
            Some("the length is not necessarily the shortest".to_owned())
        }
        _ => None,
    }
}

/// The strategy, the nodes and the time.
pub(crate) fn work(stats: &Stats) -> String {
    let mut text = format!(
        "{} expanded and {} generated in {}",
        counted(stats.expanded, "state"),
        grouped(stats.generated),
        frontend::duration(stats.search_time)
    );
    if stats.table_time >= Duration::from_micros(1) {
        text += &format!(", plus {} for tables", frontend::duration(stats.table_time));
    }
    text
}

/// Where the puzzle came from, and how it was understood.
pub(super) fn opening(input: &Input) -> String {
    let line = input.line.map(|line| format!("line {line}")).filter(|_| input.source.is_some());
    let place = [
        input.source.as_deref().map(Into::into),
        line,
        input.id.as_ref().map(|id| format!("id {id}")),
    ];
    let mut text = place.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if !text.is_empty() {
        text = format!("{}\n", style::DIM.paint(printable(&text)));
    }
    text.extend(input.puzzle().map(echo));
    text.extend(input.notes.iter().map(|note| paragraph("Note", printable(note))));
    text
}

/// Moves that follow `before` others. Sentences stand one a line, and many other moves in groups,
/// each line after the number of its first move. `verify` reads them back.
pub(super) fn write_numbered(
    out: &mut impl Write,
    puzzle: &Puzzle,
    (moves, metric, move_style): (&Moves, Metric, MoveStyle),
    before: usize,
) -> io::Result<()> {
    let (length, are_words) = (moves.count(metric), move_style == MoveStyle::Words);
    if !are_words && (length <= MOST_UNNUMBERED || move_style == MoveStyle::Runs) {
        let moves = puzzle.display_moves(moves, metric, move_style);
        return write!(out, "{}", wrapped("Moves", moves));
    }
    let are_letters = move_style != MoveStyle::Numbers && metric != Metric::Line;
    let (groups_a_line, between_moves, between_groups) = match puzzle {
        Puzzle::Tiles(_) if are_letters => (4, "", " "),
        Puzzle::Corner(_) => (1, " ", ""),
        _ => (2, " ", "   "),
    };
    let moves_a_line = if are_words { 1 } else { GROUP * groups_a_line };
    let (digits, mut count) = ((before + length).to_string().len(), 0);
    write!(out, "{:<LABEL_WIDTH$}", style::DIM.paint("Moves"))?;
    puzzle.for_each_written_move(moves, metric, move_style, |word| {
        if count % moves_a_line == 0 {
            let (line_end, indent) = if count == 0 { ("", 0) } else { ("\n", LABEL_WIDTH) };
            let number = style::DIM.paint(format!("{:>digits$}.", before + count + 1));
            write!(out, "{line_end}{:indent$}{number} ", "")?;
        } else {
            out.write_all(
                if count % GROUP == 0 { between_groups } else { between_moves }.as_bytes(),
            )?;
        }
        count += 1;
        out.write_all(word.as_bytes())
    })?;
    writeln!(out)
}

/// What the search found, and the work that it took.
pub(super) fn write_findings(
    out: &mut impl Write,
    record: &Record,
    remarks: &[Remark],
    with_moves: bool,
) -> io::Result<()> {
    let Some(((puzzle, metric), report)) = record.subject().zip(record.report()) else {
        return Ok(());
    };
    let style = record.move_style;
    write!(out, "{}", wrapped("Result", verdict(puzzle, report)))?;
    // The stages will list the sentences, which are too many to give twice.
    let is_listed = with_moves && !(record.method.is_some() && style == MoveStyle::Words);
    if let Some(solution) = report.solution().filter(|solution| is_listed && solution.length > 0) {
        write_numbered(out, puzzle, (&solution.moves, metric, style), 0)?;
    }
    let found = record.best_found().filter(|found| with_moves && found.length > 0);
    if let Some(found) = found {
        write!(out, "{}", wrapped("Found", puzzle.display_moves(&found.moves, metric, style)))?;
    }
    if !with_moves || found.is_some() || report.length().is_some_and(|length| length > 0) {
        let options = match puzzle {
            _ if !with_moves => "",
            Puzzle::Tiles(_) => " --moves chooses another notation, and --steps draws each move.",
            _ => " --steps draws each move.",
        };
        write!(out, "{}", wrapped("Key", legend(puzzle, metric, style) + options))?;
    }
    remarks.iter().try_for_each(|(label, remark)| write!(out, "{}", wrapped(label, remark)))?;
    if !report.stats.strategy.is_empty() {
        write!(out, "{}", wrapped("Method", &report.stats.strategy))?;
    }
    write!(out, "{}", wrapped("Work", work(&report.stats)))
}

/// The outcomes of a batch. It displays as a summary.
#[derive(Default)]
pub(super) struct Summary {
    by_status: [u64; 4],
    moves: u64,
}

impl Summary {
    pub(super) fn add(&mut self, record: &Record) {
        self.by_status[record.status() as usize] += 1;
        self.moves += record.solution().map_or(0, |solution| u64::from(solution.length));
    }

    pub(super) fn total(&self) -> u64 {
        self.by_status.iter().sum()
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |status: Status| self.by_status[status as usize];
        let total = style::BOLD.paint(counted(self.total(), "puzzle"));
        write!(f, "{total}: {} solved", grouped(count(Status::Solved)))?;
        if count(Status::Solved) > 0 {
            write!(f, " in {} altogether", counted(self.moves, "move"))?;
        }
        for status in [Status::Unsolvable, Status::Stopped, Status::Invalid] {
            if count(status) > 0 {
                write!(f, ", {} {}", grouped(count(status)), status.name())?;
            }
        }
        f.write_str(".")
    }
}
