//! Level files in which a space is an empty cell: GNOME Klotski, and `.sbp` text.

use crate::base::geometry::Size;
use crate::puzzles::blocks::canvas::{Canvas, labels};
use crate::puzzles::blocks::puzzle::BlockPuzzle;
use crate::puzzles::blocks::setup::BlockSetup;
use crate::read::draft::Draft;
use crate::read::error::Result;
use crate::read::families::pieces::Pieces;
use crate::read::keys::names_rule;
use crate::read::lex::lines::{Lines, Stream};
use crate::read::rules::not_understood;
use crate::read::text::{Place, pattern};

/// The most lines of a level, and its longest side.
const MAX_LINES: usize = 512;

fn canvas(rows: &[String], size: Size) -> Canvas {
    let mut grid = Canvas { size, cells: vec![' '; size.area()] };
    for (cells, row) in grid.cells.chunks_mut(size.cols()).zip(rows) {
        cells.iter_mut().zip(row.chars()).for_each(|(cell, symbol)| *cell = symbol);
    }
    grid
}

/// In a level, each character is one piece.
fn draft(board: Canvas, goal: Canvas, at: Place, note: String) -> Result<Draft> {
    let mut pieces = Pieces::new(board, goal);
    pieces.replace(' ', '.');
    pieces.name_pieces();
    pieces.notes.push(note);
    let puzzle = BlockPuzzle::try_from(BlockSetup::new(&pieces.board.rows(), &pieces.goal.rows()));
    let puzzle = puzzle.map_err(|error| at.error(error))?;
    Ok(Draft { spans_lines: true, ..Draft::whole(at, puzzle, pieces.notes) })
}

/// Takes the GNOME level that starts on the next line. It is known by its walls, by `*` for the
/// goal piece, and by the dots that this must cover.
pub(crate) fn gnome(lines: &mut Lines<Stream>, is_asked: bool) -> Option<Result<Draft>> {
    let first = lines.peek(0).filter(|line| !line.starts_with([';', '`']))?;
    let is_outline = pattern!(r#"^[ "*-]*[#.][ #.*-]*(?:".*)?$"#).is_match(first);
    // A longer word is a whole Rush Hour board, and a list of those must not be read ahead.
    let is_word = first.trim_ascii().len() < 36;
    let is_row = || is_word && pattern!(r#"^ *"?[^ ,;/:"]*[#.][^ ,;/:]*[ +]*$"#).is_match(first);
    let at = (is_asked || is_outline || is_row()).then_some(first.at)?;
    let mut rows = Vec::<String>::new();
    let has = |rows: &[String], symbol| rows.iter().any(|row| row.contains(symbol));
    while let Some(line) = lines.peek(rows.len()).filter(|_| rows.len() < MAX_LINES) {
        // The game's source has each row in quotes.
        let text = line.trim_start().strip_prefix('"').and_then(|rest| rest.split('"').next());
        let text = text.unwrap_or(line);
        let is_other = !text.contains(['#', '*'])
            && rows.first().is_some_and(|row| row.len() != text.len())
            && text.contains(|symbol: char| {
                ":;`".contains(symbol) || symbol.is_numeric() && !is_asked
            });
        // An editor may have trimmed a row of spaces, but only before the level is complete.
        let is_short = text.trim().is_empty() && text.len() < rows.first()?.len().max(1);
        if text.trim_start().starts_with("goal") && !is_asked || text.len() > MAX_LINES {
            return None;
        } else if is_short && (has(&rows, '.') || !has(&rows, '*')) || is_other {
            break;
        }
        rows.push(text.into());
    }
    let has_walls = rows.iter().filter(|row| row.matches('#').count() > 1).count() >= 2;
    let is_banner = rows.iter().any(|row| pattern!(r" [A-Za-z][a-z]{{3,}}[ .]").is_match(row));
    let is_level = is_asked || has_walls && has(&rows, '*') && has(&rows, '.');
    let width = rows.iter().map(|row| row.chars().count()).max().filter(|_| is_level)?;
    let mut board = canvas(&rows, Size::new(rows.len(), width).ok()?);
    let piece = labels().find(|label| !board.cells.contains(label))?;
    let cells = board.cells.iter().map(|&symbol| if symbol == '.' { piece } else { '.' }).collect();
    let goal = Canvas { size: board.size, cells };
    board.replace('*', piece);
    let note = format!("the piece `*`, called {piece} here, must cover the dots");
    let draft = draft(board, goal, at, format!("Read as a GNOME Klotski level: {note}."));
    let is_whole = draft.is_ok() && rows[0].chars().count() == width;
    (is_asked || is_outline && !is_banner || is_whole)
        .then_some(draft)
        .inspect(|_| lines.skip(rows.len()))
}

/// Takes `.sbp` text from its `size` line to its `end`. The grids follow `initial` and `target`.
pub(crate) fn sbp(lines: &mut Lines<Stream>) -> Option<Result<Draft>> {
    let first = lines.peek(0)?;
    let sides = pattern!(r"^\s*size +(\d\d?) +(\d\d?)\s*$").captures(first)?;
    let (at, size) = (first.at, Size::new(sides[2].parse().ok()?, sides[1].parse().ok()?).ok()?);
    let (mut grids, mut count, mut fault) = (Vec::<(bool, Vec<String>)>::new(), 1, None);
    while let Some(line) = lines.peek(count).filter(|_| count < MAX_LINES) {
        let keyword = line.split_whitespace().next().unwrap_or_default();
        let open = grids.last_mut().map(|grid| &mut grid.1).filter(|rows| rows.len() < size.rows());
        match (keyword, open) {
            ("size", _) => break,
            ("initial" | "target" | "end", _) => grids.push((keyword == "target", Vec::new())),
            (_, Some(rows)) if line.trim_end().chars().count() <= size.cols() => {
                rows.push(line.to_string())
            }
            (_, Some(_)) => fault = fault.or(Some(line.at.error("this row is wider than `size`"))),
            _ if keyword.starts_with(char::is_numeric) => break,
            _ => fault = fault.or(names_rule(keyword).then(|| not_understood(line, line.at))),
        }
        count += 1;
        if grids.pop_if(|_| keyword == "end").is_some() {
            break;
        }
    }
    (!grids.is_empty()).then(|| lines.skip(count))?;
    let note = "Read as an .sbp level: the pieces in `target` must reach their places.".into();
    Some(match (fault, &grids[..]) {
        (None, [(false, board), (true, goal)]) => {
            draft(canvas(board, size), canvas(goal, size), at, note)
        }
        (fault, _) => {
            Err(fault.unwrap_or(at.error("a level needs one `initial` and one `target`")))
        }
    })
}
