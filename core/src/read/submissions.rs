//! Tables and JSON lines in which each row has a puzzle and someone's answer to it.

use serde_json::{Deserializer, Map, Value};

use crate::base::compact::insert_all;
use crate::base::text::{excerpt, listed};
use crate::read::error::ReadError;
use crate::read::keys::{
    COLS_NAMES, ID_NAMES, ROWS_NAMES, is_board_name, is_goal_name, is_one_of, names_rule,
    names_start, words,
};
use crate::read::text::pattern;

/// The last words of the names of a column of answers.
const ANSWERS: &str = "answer|answers|completion|moves|output|prediction|reply|response|solution";
/// The fields of a puzzle that are neither its board, nor its goal, nor a rule.
const PARTS: &str = "cars|family|labels|marked|vehicles";
/// The most lines above a header.
const MAX_TITLE_LINES: usize = 100;

/// One row of [`read_submissions`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submission {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// The name or number that it has.
    pub id: Option<String>,
    /// The text of its puzzle and that of its answer, or what is wrong with the row.
    pub texts: Result<(String, String), String>,
}

/// A line's number, and its fields by name.
type Rows<'a> = Box<dyn Iterator<Item = (usize, Result<Map<String, Value>, String>)> + 'a>;

/// Reads the rows of CSV, TSV, a Markdown table, JSON lines or a JSON array. The answers are in
/// `column`, or else in the only one that has a name such as `answer`, `moves` or `response`.
///
/// ```
/// let rows = slidewise_core::read_submissions("id;board;answer\na;1 2/0 3;R", None)?;
/// assert_eq!(rows[0].texts, Ok(("1 2/0 3".into(), "R".into())));
/// # Ok::<(), slidewise_core::ReadError>(())
/// ```
pub fn read_submissions(text: &str, column: Option<&str>) -> Result<Vec<Submission>, ReadError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let is_answer = |name: &str| match column {
        Some(column) => name.eq_ignore_ascii_case(column.trim()),
        None => words(name).last().is_some_and(|(_, word)| is_one_of(word, ANSWERS)),
    };
    let rows = || table(&text, &is_answer).unwrap_or_else(|| objects(&text));
    let names = rows().find_map(|(line, fields)| {
        let names = Vec::from_iter(fields.ok()?.into_iter().map(|f| f.0).filter(|n| is_answer(n)));
        (!names.is_empty()).then_some((line, names))
    });
    let Some((line, names)) = names else {
        let wanted = excerpt(column.unwrap_or("answer"));
        let cause = format!("no row has fields with names such as `puzzle` and {wanted}");
        return Err(ReadError::new(1, 1, cause));
    };
    let [name] = &names[..] else {
        let names = listed(names.iter().map(|name| excerpt(name)));
        let cause = format!("{names} could each be the answer; choose one with option `answers`");
        return Err(ReadError::new(line, 1, cause));
    };
    let submissions = rows().map(|(line, fields)| {
        let id = fields.as_ref().ok().and_then(|fields| {
            let named = |wanted| fields.iter().find(|(name, _)| is_one_of(name, wanted));
            let ends_so = || fields.iter().find(|(name, _)| name.ends_with("_id"));
            ID_NAMES.split('|').find_map(named).or_else(ends_so).map(|(_, id)| content(id))
        });
        Submission { line, id, texts: fields.and_then(|fields| texts(fields, name)) }
    });
    Ok(submissions.collect())
}

fn content(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// The puzzle is its board alone, or an object of the fields that bear on it.
fn texts(mut fields: Map<String, Value>, column: &str) -> Result<(String, String), String> {
    let answer = fields.remove(column).ok_or_else(|| format!("there is no {}", excerpt(column)))?;
    let is_plain = |name: &str| is_one_of(name, "puzzle|board");
    let has_plain = fields.keys().any(|name| is_plain(name));
    let has_start = !has_plain && fields.keys().any(|name| names_start(name));
    fields.retain(|name, value| {
        let is_part = [PARTS, ROWS_NAMES, COLS_NAMES].iter().any(|list| is_one_of(name, list));
        let is_board = if has_plain { is_plain(name) } else { is_board_name(name) };
        let is_given = !value.is_null() && value != "";
        is_given && (is_board || is_part || names_rule(name) || is_goal_name(name, has_start))
    });
    let board = fields.values().next().filter(|_| fields.len() == 1).map(content);
    Ok((board.unwrap_or_else(|| Value::Object(fields).to_string()), content(&answer)))
}

/// JSON objects, one after another or in an array. A faulty one takes the rest of its line with it.
fn objects(mut rest: &str) -> Rows<'_> {
    let mut line = 1;
    Box::new(std::iter::from_fn(move || {
        let gap = pattern!(r"^(?:[\s\[,\]]|(?:```|#|//).*)*").find(rest)?;
        let start = Some(gap.end()).filter(|&start| start < rest.len())?;
        let first = line + rest[..start].matches('\n').count();
        let mut stream = Deserializer::from_str(&rest[start..]).into_iter();
        let fields = stream.next()?.or(Err("this line is no whole JSON object".to_owned()));
        let to_line_end = || rest[start..].find('\n').unwrap_or(rest.len() - start);
        let end = start + if fields.is_ok() { stream.byte_offset() } else { to_line_end() };
        (line, rest) = (line + rest[..end].matches('\n').count(), &rest[end..]);
        Some((first, fields))
    }))
}

/// The rows below the first line that names a board and an answer, unless JSON comes first.
fn table<'a>(text: &'a str, is_answer: &dyn Fn(&str) -> bool) -> Option<Rows<'a>> {
    let lines = text.split_inclusive('\n').take(MAX_TITLE_LINES).enumerate();
    let mut lines = lines.take_while(|(_, line)| !line.trim_start().starts_with(['{', '[']));
    let (above, delimiter) = lines.find_map(|(above, line)| {
        let heads = |&delimiter: &u8| {
            let mut names = line.split(char::from(delimiter)).map(|n| n.trim().trim_matches('"'));
            names.clone().any(is_board_name) && names.any(is_answer)
        };
        Some((above, b",;\t|".iter().copied().find(heads)?))
    })?;
    let (text, mut builder) = (text.splitn(above + 1, '\n').last()?, csv::ReaderBuilder::new());
    builder.delimiter(delimiter).flexible(true).trim(csv::Trim::All);
    let mut reader = builder.from_reader(text.as_bytes());
    let names = reader.headers().ok()?.clone();
    Some(Box::new(reader.into_records().flatten().filter_map(move |row| {
        // A position stands before any empty lines above its row.
        let at = row.position()?;
        let empty = text.bytes().skip(at.byte() as usize).take_while(|&byte| byte == b'\n').count();
        let is_row = row != names && row.as_slice().contains(char::is_alphanumeric);
        let cells = row.iter().chain(std::iter::repeat("")).map(Value::from);
        let fields = match row.iter().skip(names.len()).all(str::is_empty) {
            true => Ok(insert_all(names.iter().map(String::from).zip(cells))),
            false => Err("this row has more fields than the header; are quotes missing?".into()),
        };
        is_row.then_some((above + at.line() as usize + empty, fields))
    })))
}
