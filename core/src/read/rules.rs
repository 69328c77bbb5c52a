//! The rules that a text states beside its grids: `shape:`, `edges:`, `axis:` and the like.

use std::sync::LazyLock;

use crate::base::geometry::Cell;
use crate::base::text::excerpt;
use crate::puzzles::graph::error::MAX_NAMED_CELLS;
use crate::puzzles::graph::shape::Shape;
use crate::read::error::ReadError;
use crate::read::keys::{COLS_NAMES, ROWS_NAMES, is_one_of};
use crate::read::text::{PASTE, Place, Text, pattern};

/// The edges of the largest complete graph, in both directions.
const MAX_EDGES: usize = MAX_NAMED_CELLS * MAX_NAMED_CELLS;

/// The rules of one puzzle. Whatever the text leaves unsaid is `None` or empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub(crate) shape: Option<Shape>,
    /// The names of a graph's cells, in the order in which the board lists them.
    pub(crate) cells: Vec<String>,
    /// The line that has `edges:`.
    pub(crate) edges_line: Option<Text>,
    pub(crate) axis_locked: Option<bool>,
    pub(crate) match_shape: Option<bool>,
    pub(crate) gates: Vec<Cell>,
    pub(crate) rows: Option<usize>,
    pub(crate) cols: Option<usize>,
    /// The first rule that was not understood. The puzzle is refused with it.
    pub(crate) fault: Option<ReadError>,
}

/// The refusal of a name or a line that could change the rules.
pub(crate) fn not_understood(text: &str, at: Place) -> ReadError {
    at.error(format!(
        "{} is not understood, and could change the rules; those are `shape:`, `edges:`, `axis:`, \
         `match:`, `gates:` and `goal:`. Put `#` before a comment, or {PASTE}",
        excerpt(text)
    ))
}

impl Rules {
    pub(crate) fn none() -> &'static Self {
        static NONE: LazyLock<Rules> = LazyLock::new(Rules::default);
        &NONE
    }

    pub(crate) fn refusing(fault: ReadError) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// Whether a rule is stated that only block puzzles have.
    pub(crate) fn are_for_blocks(&self) -> bool {
        self.axis_locked.is_some() || self.match_shape.is_some() || !self.gates.is_empty()
    }

    /// Whether a rule says what kind of grid it holds for.
    pub(crate) fn name_family(&self) -> bool {
        self.shape.is_some() || self.are_for_blocks()
    }

    /// Whether the board's rows are all of one length, as they are unless a shape says otherwise.
    pub(crate) fn has_square_cells(&self) -> bool {
        self.shape.as_ref().is_none_or(Shape::has_square_cells)
    }

    /// The rule that a name and the start of `value` state, and the rest of the value, which is a
    /// slice of `line`. A name of no rule gives `None`.
    pub(crate) fn parse<'a>(name: &str, value: &'a str, line: &Text) -> Option<(Self, &'a str)> {
        let value = value.trim_start_matches([' ', '\t', '"', '\'', ',', '|']);
        let (word, mut rest) = value.split_at(value.find(is_break).unwrap_or(value.len()));
        let (mut rules, at) = (Self::default(), line.place_of(value));
        let mut choose = |no: &str, yes: &str| {
            let is_known = is_one_of(word, no) || is_one_of(word, yes);
            let cause = format!("`{name}:` takes `{yes}` or `{no}`, not {}", excerpt(word));
            rules.fault = (!is_known).then(|| at.error(cause));
            Some(is_one_of(word, yes))
        };
        match name.to_ascii_lowercase().as_str() {
            "axis" => rules.axis_locked = choose("free", "locked"),
            "match" => rules.match_shape = choose("label", "shape"),
            "axis_locked" => rules.axis_locked = choose("false", "true"),
            "match_shape" => rules.match_shape = choose("false", "true"),
            "gates" if value.starts_with('[') => {
                (rules.gates, rest) = (serde_json::from_str(value).ok()?, &value[..0]);
            }
            "gates" => rest = rules.take_gates(value, line),
            "cells" if !value.contains(['/', '[']) => {
                let (names, after) = value.split_at(value.find(';').unwrap_or(value.len()));
                let names = names.split(is_break).filter(|name| !name.is_empty());
                (rules.cells, rest) = (names.take(MAX_EDGES).map(String::from).collect(), after);
            }
            "edges" => {
                (rules, rest) = Self::of_edges(value, line);
                rules.edges_line = Some(line.clone());
            }
            "shape" if word.starts_with(char::is_alphabetic) => {
                let cause = "`shape:` takes `rectangle`, `torus`, `triangle` or `hexagon`, not";
                rules.shape = shape_named(word);
                rules.fault =
                    rules.shape.is_none().then(|| at.error(format!("{cause} {}", excerpt(word))));
            }
            "shape" if value.starts_with('{') => {
                (rules.shape, rest) = (Some(serde_json::from_str(value).ok()?), &value[..0]);
            }
            "shape" => {
                let sides = pattern!(r"^[(\[]? *(\d+), *(\d+) *[)\]]?").captures(value)?;
                (rules.rows, rules.cols) = (sides[1].parse().ok(), sides[2].parse().ok());
                rest = &value[sides[0].len()..];
            }
            _ if is_one_of(name, ROWS_NAMES) => rules.rows = Some(word.parse().ok()?),
            _ if is_one_of(name, COLS_NAMES) => rules.cols = Some(word.parse().ok()?),
            _ => return None,
        }
        Some((rules, rest.trim_start_matches([' ', '\t', '"', '\'', ',', ';'])))
    }

    fn take_gates<'a>(&mut self, value: &'a str, line: &Text) -> &'a str {
        let (names, rest) = value.split_at(value.find(';').unwrap_or(value.len()));
        for name in names.split(is_break).filter(|name| !name.is_empty()) {
            let Some(cell) = Cell::from_name(name) else {
                let cause = format!("{} is not a cell such as `r2c3`", excerpt(name));
                self.fault = Some(line.place_of(name).error(cause));
                break;
            };
            self.gates.push(cell);
        }
        rest
    }

    /// The edges `a-b`, `a-b-c` and `(a, b)` at the start of a slice of `line`, and what follows.
    pub(crate) fn of_edges<'a>(mut text: &'a str, line: &Text) -> (Self, &'a str) {
        const NAME: &str = r#"[^-\s,;|"'()\[\]{}]+"#;
        let next = pattern!(
            r#"(?x) ^[\s,;\[\]"']* (?: [(\[] [\s"']* {NAME} [\s,"']+ {NAME} [\s"']* [)\]]
            | \(? {NAME} (?: \ *-+\ * {NAME} )+ \)? )"#
        );
        let (mut edges, mut rules) = (Vec::new(), Self::default());
        while let Some(found) = next.find(text).filter(|_| edges.len() <= MAX_EDGES) {
            let names =
                Vec::from_iter(pattern!("{NAME}").find_iter(found.as_str()).map(|n| n.as_str()));
            edges.extend(names.windows(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())));
            text = &text[found.end()..];
        }
        rules.merge(Self { shape: Some(Shape::Edges(edges)), ..Self::default() }, line.at);
        let text = text.trim_start_matches([' ', '\t', ',', ';', ']', '"']);
        (rules, if text.contains(char::is_alphanumeric) { text } else { &text[..0] })
    }

    /// Adds rules that stand at a later place. One that is stated twice must say the same.
    pub(crate) fn merge(&mut self, mut other: Self, at: Place) {
        fn agree<T: PartialEq>(own: &mut Option<T>, other: Option<T>) -> bool {
            let agrees = own.is_none() || other.is_none() || *own == other;
            *own = own.take().or(other);
            agrees
        }
        if let (Some(Shape::Edges(edges)), Some(Shape::Edges(more))) =
            (&mut self.shape, &mut other.shape)
        {
            edges.append(more);
            other.shape = None;
        }
        let is_consistent = agree(&mut self.shape, other.shape)
            & agree(&mut self.axis_locked, other.axis_locked)
            & agree(&mut self.match_shape, other.match_shape)
            & agree(&mut self.rows, other.rows)
            & agree(&mut self.cols, other.cols);
        self.cells.append(&mut other.cells);
        self.gates.append(&mut other.gates);
        self.edges_line = self.edges_line.take().or(other.edges_line);
        let mut fault = (!is_consistent).then(|| at.error("this rule contradicts one above it"));
        if let Some(Shape::Edges(edges)) = &mut self.shape
            && edges.len() > MAX_EDGES
        {
            edges.clear();
            fault = Some(at.limit(format!("there are over {MAX_EDGES} edges")));
        }
        self.fault = self.fault.take().or(other.fault).or(fault);
    }
}

fn is_break(symbol: char) -> bool {
    " \t,;|\"'}".contains(symbol)
}

fn shape_named(name: &str) -> Option<Shape> {
    let names = [
        "rectangle|rectangular|square",
        "torus|toroidal",
        "triangle|triangular",
        "hexagon|hexagonal|hex",
        "graph",
    ];
    let mut shapes = Shape::NAMED.into_iter().chain([Shape::Edges(Vec::new())]).zip(names);
    shapes.find(|(_, names)| is_one_of(name, names)).map(|(shape, _)| shape)
}
