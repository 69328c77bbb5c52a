//! Rush Hour as a list of vehicles, one a row: `X,H,1,3,2` or `1 2 h 2`.
//!
//! Lists differ in the order of their numbers, and in counting from 0 or from 1. The reading that
//! is kept is the one in which the vehicles fit the board and one of them faces the exit.

use crate::base::geometry::{Cell, Size};
use crate::base::text::in_words;
use crate::puzzles::blocks::canvas::{Canvas, labels};
use crate::read::draft::{Draft, Grid, Reading};
use crate::read::error::Result;
use crate::read::families::rush_hour::Jam;
use crate::read::keys::{has_word, is_one_of, names_rule};
use crate::read::options::ReadOptions;
use crate::read::rules::not_understood;
use crate::read::spelling::{is_empty, number};
use crate::read::text::Text;

pub(crate) const MAX_VEHICLES: usize = 128;

/// Where the row, the column and the length stand among the numbers, in lists without a header.
const ORDERS: [[usize; 3]; 4] = [[1, 0, 2], [0, 1, 2], [2, 1, 0], [1, 2, 0]];

const AXES: &str = "h|v|horizontal|vertical";
const LABELS: &str = "car|vehicle|label|letter|id|name|color|colour";
const RED: &str = "target|red|main|goal";

/// The columns of the row, the column and the length, if these names head a list of vehicles.
pub(crate) fn columns<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<[usize; 3]> {
    let column = |wanted| names.clone().position(|name| is_one_of(name, wanted));
    Some([column("row|y")?, column("col|column|x")?, column("length|len|size")?])
}

struct Vehicle {
    label: Option<char>,
    is_vertical: bool,
    numbers: [usize; 3],
    is_red: bool,
}

impl Vehicle {
    /// Unless `names` say otherwise, a label comes first. It may itself be `H` or `V`.
    fn of(row: &[Text], names: &[Text]) -> Option<Self> {
        let named = |list| row.get(names.iter().position(|name| has_word(name, list))?);
        let is_set = |list| named(list).map(|value| is_one_of(value, "true|1|yes"));
        let label = named(LABELS).or(row.first().filter(|_| names.is_empty() && row.len() == 5));
        let others = || row.iter().filter(|cell| !label.is_some_and(|l| std::ptr::eq(l, *cell)));
        let axis = others().rfind(|cell| is_one_of(cell, AXES)).map(|a| a.starts_with(['v', 'V']));
        let small = |cell: &Text| number(cell).filter(|&n| n < 256).map(|n| n as usize);
        let numbers: Vec<usize> = match columns(names.iter().map(|name| &**name)) {
            Some(columns) => columns.iter().filter_map(|&column| small(row.get(column)?)).collect(),
            None => others().filter_map(small).collect(),
        };
        Some(Self {
            label: label
                .and_then(|label| label.parse().ok())
                .filter(|c: &char| c.is_alphanumeric()),
            is_vertical: axis.or(is_set("vertical")).or(is_set("horizontal").map(|is| !is))?,
            numbers: numbers
                .try_into()
                .ok()
                .filter(|_| !names.is_empty() || others().count() == 4)?,
            is_red: is_set(RED) == Some(true) || row.iter().any(|cell| is_one_of(cell, "red")),
        })
    }
}

pub(crate) fn is_vehicle(row: &[Text]) -> bool {
    row.len() <= 5 && Vehicle::of(row, &[]).is_some()
}

/// Reads the grid, if most of its rows are vehicles.
pub(crate) fn vehicles(
    grid: &Grid,
    draft: &Draft,
    options: &ReadOptions,
) -> Option<Result<Reading>> {
    (grid.rows[0].len() > 3 && grid.rows.len() > 1).then_some(())?;
    let has_names = columns(grid.rows[0].iter().map(|name| &**name)).is_some();
    let (names, at) = (if has_names { &grid.rows[0][..] } else { &[] }, grid.at());
    let is_row = |row: &&Vec<Text>| row.len() > 1 && !row.iter().all(|cell| is_empty(cell));
    let rows = || grid.rows.iter().skip(has_names.into()).filter(is_row).take(MAX_VEHICLES + 1);
    let list: Vec<Vehicle> = rows().filter_map(|row| Vehicle::of(row, names)).collect();
    (has_names || list.len() > 1 && 2 * list.len() > rows().count()).then_some(())?;
    let is_stray = |row: &&Vec<Text>| row.len() == 1 && &*row[0] != ".";
    let faulty = rows().find(|row| Vehicle::of(row, names).is_none());
    if let Some(row) =
        faulty.or(grid.rows.iter().find(is_stray)).or(grid.rows.get(MAX_VEHICLES + 1))
    {
        return Some(Err(row[0]
            .at
            .error("a vehicle needs `h` or `v`, a column, a row and a length")));
    } else if let Some(name) =
        names.iter().find(|n| names_rule(n) && !has_word(n, RED) && !has_word(n, "axis"))
    {
        return Some(Err(not_understood(name, name.at)));
    }
    // A number above the list is its side, unless it counts the vehicles.
    let side = draft.headers.iter().map(|header| header.0[0] as usize);
    let side = side.filter(|&side| side != list.len()).rfind(|side| (4..=16).contains(side));
    let [rows, cols] = [options.rows.or(draft.rules().rows), options.cols.or(draft.rules().cols)];
    let size =
        Size::new(rows.or(side).unwrap_or(6).min(256), cols.or(side).unwrap_or(6).min(256)).ok()?;
    // A vehicle keeps its letter, unless it has none or an earlier one has the same.
    let all = ('A'..='Z').chain(labels().filter(|label| !label.is_ascii_uppercase()));
    let mut unused = all.filter(|&label| list.iter().all(|vehicle| vehicle.label != Some(label)));
    let (mut letters, mut boards) = (Vec::new(), Vec::new());
    for vehicle in &list {
        letters
            .extend(vehicle.label.filter(|own| !letters.contains(own)).or_else(|| unused.next()));
    }
    for (order, base) in ORDERS.into_iter().flat_map(|order| [(order, 0), (order, 1)]) {
        let (mut board, order) = (Canvas::empty(size), if has_names { [0, 1, 2] } else { order });
        let fits = list.iter().zip(&letters).try_for_each(|(vehicle, &letter)| {
            let [row, col, length] = order.map(|index| vehicle.numbers[index]);
            let shape = if vehicle.is_vertical { [length, 1] } else { [1, length] };
            board.place(Cell::new(row.checked_sub(base)?, col.checked_sub(base)?), shape, letter)
        });
        boards.extend((fits.is_some() && !boards.contains(&board)).then_some(board));
    }
    let red = list.iter().position(|vehicle| vehicle.is_red).map(|index| letters[index]);
    let faces_exit = |jam: &Jam| jam.facing_exit().any(|car| red.is_none_or(|r| r == car.label()));
    let mut jams: Vec<Jam> = boards.into_iter().filter_map(|board| Jam::new(board).ok()).collect();
    if jams.iter().any(faces_exit) {
        jams.retain(faces_exit);
    }
    let size = in_words(size);
    Some(match (jams.pop(), jams.is_empty()) {
        (Some(jam), true) => jam.read(at, options.target.or(red)),
        (None, _) => {
            Err(at.error(format!("these vehicles overlap, or do not fit a board of {size}")))
        }
        (Some(_), false) => Err(at.ambiguity(
            "these vehicles fit the board in several ways, by the order of the numbers or by \
             counting from 0 or 1; draw them as a grid",
        )),
    })
}
