//! Puzzles in JSON: the project's own objects, bare or in a result, other programs', and strings.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::base::geometry::MAX_CELLS;
use crate::base::text::{excerpt, shorten};
use crate::puzzles::any::Puzzle;
use crate::read::draft::{Body, Draft, Grid};
use crate::read::error::Result;
use crate::read::families::klotski::from_rectangles;
use crate::read::families::vehicles::{MAX_VEHICLES, columns};
use crate::read::formats::record::Record;
use crate::read::keys::{is_board_name, is_goal_name, is_one_of};
use crate::read::lex::lines::{Lines, MAX_BYTES, MAX_DEPTH, Stream};
use crate::read::lex::nesting::Nesting;
use crate::read::rules::not_understood;
use crate::read::spelling::{is_compact_board, is_rush_hour_string};
use crate::read::text::{Place, Text};

/// Takes the object on the next line, or the array of vehicles that starts there.
pub(crate) fn json_object(lines: &mut Lines<Stream>) -> Option<Result<Draft>> {
    Some(take_object(lines)?.and_then(|(text, mut is_last)| {
        let first = record(&text)?;
        if columns(first.0.iter().map(|(name, _)| name.as_str())).is_none() {
            return Ok(Draft {
                at: text.at,
                spans_lines: text.contains('\n'),
                ..read(&text, first)?
            });
        }
        let mut list = vec![first];
        while !is_last && let Some(next) = take_object(lines).transpose()? {
            list.push(record(&next.0)?);
            is_last = next.1 || list.len() > MAX_VEHICLES;
        }
        Ok(Draft::new(text.at, vehicles(list, &text)?))
    }))
}

/// Takes the text of the object that starts on the next line, alone or as an element of an array,
/// and says whether the array ends after it.
fn take_object(lines: &mut Lines<Stream>) -> Option<Result<(Text, bool)>> {
    let first = lines.peek(0)?.clone();
    let start = first.trim_start_matches([' ', '\t', '[', ',']);
    match start.strip_prefix('{')?.trim_start() {
        "" => lines.peek(1)?.trim_start().strip_prefix('"')?,
        inside => inside.strip_prefix('"')?,
    };
    let (at, mut text, mut nesting) = (first.place_of(start), String::new(), Nesting::default());
    let (mut line, mut parts) = (Some(first.part(start)), 0);
    while let Some(part) = line {
        lines.skip(1);
        nesting.in_string = false;
        let end = part.bytes().position(|byte| !(1..=MAX_DEPTH).contains(&nesting.pass(byte)));
        let (inside, rest) = part.split_at(end.map_or(part.len(), |end| end + 1));
        (text, parts) = (text + inside, parts + 1 + inside.matches(',').count());
        if nesting.depth > MAX_DEPTH || parts > 4 * MAX_CELLS + 64 || text.len() > MAX_BYTES {
            let limits =
                format!("{MAX_DEPTH} levels, {MAX_CELLS} cells or {} MiB", MAX_BYTES >> 20);
            lines.abandon(at.limit(format!("this JSON is over the limits of {limits}")));
            break;
        } else if end.is_some() {
            lines.put_back(part.part(rest.trim_start_matches([' ', '\t', ',', ']'])));
            return Some(Ok((Text::new(&text, at), rest.trim_start().starts_with(']'))));
        }
        // An unindented object is the next record, so this one was cut short.
        let is_open = part.at.line > at.line || text.trim_end().ends_with(['[', ':']);
        line = lines.peek(0).filter(|next| is_open || !next.starts_with("{\"")).cloned();
        text.extend(line.iter().filter(|next| next.at.line > part.at.line).map(|_| '\n'));
    }
    Some(Err(at.error("this JSON object is not closed")))
}

/// Takes the strings on a line of a JSON array, if each is a whole puzzle.
pub(crate) fn json_strings(lines: &mut Lines<Stream>) -> Option<Vec<Draft>> {
    let line = lines.peek(0).filter(|l| l.contains('"') && l.contains(['[', ',', ']']))?;
    let list = line.trim_ascii().trim_start_matches('[').trim_end_matches([',', ' ', ']']);
    let at = Place { column: line.place_of(list).column - 1, ..line.at };
    let list = Text::new(&format!("[{list}]"), at);
    let values: Vec<&RawValue> = parse(&list).ok()?;
    let is_puzzle = |text: &Text| {
        let is_word = text.len() >= 6 && (is_compact_board(text) || is_rush_hour_string(text));
        is_word || text.trim().contains(['/', '\n'])
    };
    let draft = |value: &str| {
        let text =
            Some(content(&list, value)).filter(|t| value.starts_with('"') && is_puzzle(t))?;
        Some(Draft::new(text.at, Body::Fields(text, None)))
    };
    values.iter().map(|value| draft(value.get())).collect::<Option<_>>().inspect(|_| lines.skip(1))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a Text) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let above = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = shorten(error.to_string().trim_end_matches(&place), 160);
        text.place_of(&text[text.floor_char_boundary(offset)..]).error(format!("in JSON: {cause}"))
    })
}

/// The text of a value: the content of a string, and anything else as it stands.
fn content(text: &Text, value: &str) -> Text {
    let string = serde_json::from_str::<String>(value).ok();
    string.map_or_else(|| text.part(value), |string| Text::new(&string, text.place_of(&value[1..])))
}

fn record(text: &Text) -> Result<Record> {
    let mut fields: BTreeMap<String, &RawValue> = parse(text)?;
    fields.retain(|_, value| !["null", "\"\""].contains(&value.get()));
    if fields.len() > 1024 {
        return Err(text.at.error("this JSON object is over the limit of 1024 fields"));
    }
    Ok(Record(fields.into_iter().map(|(name, value)| (name, content(text, value.get()))).collect()))
}

/// Objects as the rows of a grid, under a row of their fields' names.
fn vehicles(list: Vec<Record>, text: &Text) -> Result<Body> {
    let names = std::collections::BTreeSet::from_iter(list.iter().flat_map(|r| &r.0).map(|f| &f.0));
    let value = |record: &Record, name: &String| {
        let field = record.0.iter().find(|field| field.0 == *name);
        field.map_or_else(|| Text::new("", text.at), |field| field.1.clone())
    };
    let mut rows = vec![names.iter().map(|name| Text::new(name, text.at)).collect::<Vec<_>>()];
    rows.extend(list.iter().map(|record| names.iter().map(|name| value(record, name)).collect()));
    let is_list = columns(names.iter().map(|name| name.as_str())).is_some();
    let cause = "a vehicle needs a row, a column, a length and a direction";
    is_list.then(|| Body::Grid(Grid::new(rows))).ok_or_else(|| text.at.error(cause))
}

/// The puzzle in an object. The fields beside a whole puzzle are a result's.
fn read(text: &Text, mut fields: Record) -> Result<Draft> {
    let (at, family) = (text.at, fields.take("family").map(|name| name.trim().to_lowercase()));
    let is_whole =
        |(name, value): &(String, Text)| name == "puzzle" && value.contains("\"family\"");
    if fields.0.iter().any(is_whole) {
        fields.0.retain(|field| is_whole(field) || ["id", "length"].contains(&&*field.0));
    } else if let Some(names) =
        family.as_deref().map(|name| stored_names(name, text)).transpose()?
    {
        // `scramble` adds these two.
        fields.0.retain(|(name, _)| !is_one_of(name, "distance|metric"));
        let other = fields.0.iter().find(|(name, _)| !is_one_of(name, names));
        let is_tiles = names.contains("labels") && fields.0.iter().all(|f| f.0 != "labels");
        let mut object: BTreeMap<String, serde_json::Value> = parse(text)?;
        object.retain(|name, _| is_one_of(name, names));
        object.insert("family".into(), family.into());
        match serde_json::from_value::<Puzzle>(serde_json::Value::from_iter(object)) {
            puzzle if is_tiles && (puzzle.is_err() || other.is_some()) => {}
            Err(error) => {
                return Err(at.error(format!("in JSON: {}", shorten(&error.to_string(), 160))));
            }
            Ok(puzzle) => {
                let is_strict = puzzle.as_blocks().is_some();
                fields.0.retain(|(name, _)| !is_one_of(name, names));
                return fields.draft(at, Body::Whole(puzzle), is_strict);
            }
        }
    }
    // `"solved": true` is no goal, and `"state": "open"` no board.
    let mut only = |what: &str, is_name: &dyn Fn(&str) -> bool| {
        let is_value = |value: &Text| value.len() > 2 && !["true", "false"].contains(&&**value);
        let mut values = fields.0.extract_if(.., |(name, value)| is_name(name) && is_value(value));
        match (values.next(), values.next()) {
            (first, None) => Ok(first.map(|field| field.1)),
            _ => Err(at.error(format!("in JSON: this object has two {what}"))),
        }
    };
    let board = only("boards", &|name| is_board_name(name) && name != "puzzle")?;
    let board = board.or(only("boards", &is_board_name)?);
    let goal = only("goals", &|name| is_goal_name(name, true))?;
    let is_list = |list: &Text| list.starts_with('[') && list.contains('{');
    let (mut notes, cars) =
        (Vec::new(), board.clone().filter(is_list).or(fields.take("cars|vehicles")));
    let body = match (cars, board, goal) {
        (None, Some(board), goal) => Body::Fields(board, goal),
        (_, _, Some(goal)) => return Err(not_understood(&goal, goal.at)),
        (Some(cars), ..) => {
            let side = fields.take("size|side|grid_size|gridSize");
            fields
                .0
                .extend(side.iter().flat_map(|n| ["rows", "cols"].map(|k| (k.into(), n.clone()))));
            let list = parse::<Vec<&RawValue>>(&cars)?.into_iter().take(MAX_VEHICLES + 1);
            vehicles(list.map(|car| record(&cars.part(car.get()))).collect::<Result<_>>()?, text)?
        }
        _ => {
            let missing = || at.error("this JSON object has no `board` and no `puzzle`");
            let blocks: Vec<_> = parse(&fields.take("blocks").ok_or_else(missing)?)?;
            let [size, exit] =
                ["boardSize", "escapePoint"].map(|n| fields.take(n).map(|v| parse(&v)));
            let whole = from_rectangles(&blocks, size.transpose()?, exit.transpose()?);
            let (puzzle, note) = whole.map_err(|cause| at.error(cause))?;
            notes.push(note);
            Body::Whole(puzzle.into())
        }
    };
    Ok(Draft { notes, ..fields.draft(at, body, true)? })
}

/// The fields of a family in the project's own format.
fn stored_names(family: &str, text: &Text) -> Result<&'static str> {
    let cause = "is not `tiles`, `blocks`, `corner` or `graph`";
    match family {
        "tiles" => Ok("board|goal|labels"),
        "graph" => Ok("shape|board|goal"),
        "corner" => Ok("rows|cols|marked|blanks"),
        "blocks" => Ok("board|goal|gates|axis_locked|match_shape"),
        _ => Err(text.at.error(format!("the family {} {cause}", excerpt(family)))),
    }
}
