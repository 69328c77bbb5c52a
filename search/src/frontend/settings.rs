//! Options by name, from text: the one table behind every front end's flags or keywords.

use std::str::FromStr;

use slidewise_algorithms::{Algorithm, Limits, Queue, Ties};
use slidewise_core::{
    Goal, Method, Metric, MoveStyle, Notation, OptionSpelling, Puzzle, ReadError, ReadOptions,
    Size, TilePuzzle, read_goal, read_puzzle,
};

use crate::engine::options::Options;
use crate::format::parse::{ValueError, parse_bytes, parse_count};
use crate::format::text::printable;
use crate::generate::generator::Generator;
use crate::puzzles::tiles::tier::Tier;
use crate::puzzles::{error::RequestError, table::HeuristicKind};

/// Everything that a user can choose about reading, searching and writing moves.
///
/// ```
/// use slidewise_search::{Engine, Input, Settings, frontend::SettingError};
///
/// let mut settings = Settings::new();
/// settings.set("metric", "mtm")?;
/// settings.set("node_limit", "1M")?;
/// assert!(matches!(settings.set("speed", "9"), Err(SettingError::Unknown(_))));
/// assert!(matches!(settings.set("threads", "0"), Err(SettingError::Value { .. })));
///
/// let input = Input::read("1 2 3/0 4 5".as_bytes(), &settings.read_options()?).next().unwrap();
/// let json = serde_json::to_value(Engine::new().solve_record(input, &settings))?;
/// assert!(json["length"] == 1 && json["moves"] == "RR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The goal as text. It is read last, because `rows` and `cols` may give it its shape.
    pub goal: Option<String>,
    /// The rows of a flat list.
    pub rows: Option<usize>,
    /// The columns of a flat list.
    pub cols: Option<usize>,
    /// The other options of reading.
    pub reading: ReadOptions,
    /// The options of the search, apart from its limits.
    pub options: Options,
    /// The limits, the cancel token and the observer. The memory limit also bounds the reader.
    pub limits: Limits,
    /// The method by which to solve in stages, or to find the stages of a solution.
    pub method: Option<Method>,
    /// How records write moves.
    pub move_style: MoveStyle,
    /// How notes and errors spell the options that they mention.
    pub spelling: OptionSpelling,
}

/// What a [`Setting`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingGroup {
    /// How puzzles are read.
    Input,
    /// How they are searched.
    Search,
    /// How they are cut into stages.
    Stages,
    /// The resources that may be used.
    Limits,
    /// How results are written.
    Output,
}

/// One option that [`Settings::set`] knows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// What it is about.
    pub group: SettingGroup,
    /// Its name, such as `time-limit`.
    pub name: &'static str,
    /// A word that stands for its value, such as `TIME`. A switch has none: it is `true` or `false`.
    pub placeholder: Option<&'static str>,
    /// One line of help.
    pub help: &'static str,
    /// The name of the value that holds unless it is set, if there is one.
    pub default: Option<&'static str>,
    values: fn() -> Vec<SettingValue>,
    apply: Apply,
}

/// One of the values of a [`Setting`] that is a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SettingValue {
    /// Its name.
    pub name: &'static str,
    /// One line of help, unless the name says it all.
    pub help: Option<&'static str>,
}

/// Why an option cannot be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SettingError {
    #[error("there is no option `{}`; there are {}", printable(.0), Setting::names())]
    Unknown(String),
    #[error("invalid value `{}` for {name}: {cause}", printable(.value))]
    Value { name: &'static str, value: String, cause: ValueError },
    #[error("{0}")]
    Board(String),
}

type Apply = fn(Settings, &str) -> Result<Settings, ValueError>;

#[rustfmt::skip]
const TABLE: &[Setting] = {
    use SettingGroup::{Input, Limits, Output, Search, Stages};
    &[
        Setting::new(Input, "goal", "GOAL",
            "The goal: last (1 2 3/4 5 6/7 8 0), first (0 1 2/...), snail; just the top row, left column or both (row, column, fringe); the blank's home cell (r2c2); a piece and a cell (A:r4c2); or a board as text or in a file [default: last]",
            |s, v| Ok(Settings { goal: Some(v.into()), ..s })),
        Setting::new(Input, "rows", "N", "The number of rows of a flat list",
            |s, v| Ok(Settings { rows: Some(positive(v, u32::MAX)?), ..s })),
        Setting::new(Input, "cols", "N", "The number of columns of a flat list",
            |s, v| Ok(Settings { cols: Some(positive(v, u32::MAX)?), ..s })),
        Setting::new(Input, "notation", "NOTATION", "How the input is written",
            |s, v| Ok(Settings { reading: s.reading.notation(Named::parse(v)?), ..s })).of::<Notation>(Some("auto")),
        Setting::switch(Input, "pairs", "Read every second board as the goal of the one before it",
            |s, v| Ok(Settings { reading: s.reading.pairs(plain(v)?), ..s })),
        Setting::new(Input, "target", "PIECE", "The red car of Rush Hour, or Klotski's big piece, where the board leaves that unclear",
            |s, v| Ok(Settings { reading: s.reading.target(v.trim().parse().map_err(|_| ValueError::new("a piece is one letter or digit"))?), ..s })),
        Setting::new(Search, "metric", "METRIC",
            "What counts as one move [default: step for tiles, piece for blocks, slide if axis-locked]",
            |s, v| Ok(Settings { options: s.options.metric(Named::parse(v)?), ..s })).of::<Metric>(None),
        Setting::switch(Search, "fast", "Solve a tile board of any size at once, not necessarily in the fewest moves",
            |s, v| Ok(Settings { options: s.options.fast(plain(v)?), ..s })),
        Setting::new(Search, "algorithm", "ALGORITHM", "The search algorithm",
            |s, v| Ok(Settings { options: s.options.algorithm(Named::parse(v)?), ..s })).of::<Algorithm>(Some("auto")),
        Setting::new(Search, "heuristic", "HEURISTIC", "The heuristic, for an algorithm that uses one",
            |s, v| Ok(Settings { options: s.options.heuristic(Named::parse(v)?), ..s })).of::<HeuristicKind>(Some("auto")),
        Setting::new(Search, "tables", "TABLES", "The size of the pattern databases",
            |s, v| Ok(Settings { options: s.options.tables(Named::parse(v)?), ..s })).of::<Tier>(Some("auto")),
        Setting::new(Search, "partition", "GROUPS", "Your own groups of tiles for the pattern databases, such as 1-5/6-10/11-15",
            |s, v| Ok(Settings { options: s.options.partition(plain(v)?), ..s })),
        Setting::new(Search, "ties", "TIES", "Which of several states with the same f A* expands first",
            |s, v| Ok(Settings { options: s.options.ties(Named::parse(v)?), ..s })).of::<Ties>(Some("auto")),
        Setting::new(Search, "width", "N", "Use beam search, which keeps N states at each depth [default: 1000]",
            |s, v| Ok(Settings { options: s.options.width(positive(v, u32::MAX)?), ..s })),
        Setting::new(Search, "queue", "QUEUE", "The open list of A*",
            |s, v| Ok(Settings { options: s.options.queue(Named::parse(v)?), ..s })).of::<Queue>(Some("auto")),
        Setting::new(Search, "weight", "W", "Use weighted A*, whose solution is at most W times as long as the shortest",
            |s, v| Ok(Settings { options: s.options.weight(plain(v)?), ..s })),
        Setting::new(Stages, "method", "METHOD", "Place the tiles as people do, in named stages",
            |s, v| Ok(Settings { method: Some(Named::parse(v)?), ..s })).of::<Method>(None),
        Setting::new(Limits, "time-limit", "TIME", "Stop after this long on one puzzle, such as 10s or 5min",
            |s, v| Ok(Settings { limits: timed(s.limits, v)?, ..s })),
        Setting::new(Limits, "node-limit", "N", "Stop after expanding this many states of one puzzle, such as 1000000 or 1M",
            |s, v| Ok(Settings { limits: s.limits.nodes(parse_count(v)?), ..s })),
        Setting::new(Limits, "memory-limit", "SIZE", "Memory for the whole process, such as 2GiB [default: a safe share of the machine's]",
            |s, v| Ok(Settings { limits: s.limits.memory(parse_bytes(v)?), ..s })),
        Setting::new(Limits, "threads", "N", "Threads to use [default: one for each core]",
            |s, v| Ok(Settings { limits: s.limits.threads(positive(v, 1024)?), ..s })),
        Setting::new(Output, "moves", "STYLE", "How moves are written",
            |s, v| Ok(Settings { move_style: Named::parse(v)?, ..s })).of::<MoveStyle>(Some("blank")),
    ]
};

impl Settings {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets one of [`Setting::ALL`] from text. A name may have `_` for `-`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let &Setting { name, apply, .. } = Setting::named(name)?;
        let error = |cause| SettingError::Value { name, value: value.into(), cause };
        *self = apply(self.clone(), value).map_err(error)?;
        Ok(())
    }

    /// The goal, if one was set.
    pub fn read_goal(&self) -> Result<Option<Goal>, ReadError> {
        let options = self.complete(ReadOptions::new());
        self.goal.as_ref().map(|text| read_goal(text, &options)).transpose()
    }

    /// All the options of reading. It fails if the goal cannot be read.
    pub fn read_options(&self) -> Result<ReadOptions, ReadError> {
        let options = self.complete(self.reading.clone());
        Ok(self.read_goal()?.into_iter().fold(options, ReadOptions::goal))
    }

    /// The solved board of numbered tiles that the size and the goal describe.
    pub fn solved_puzzle(&self) -> Result<Puzzle, SettingError> {
        let fault =
            |cause: &dyn ToString| SettingError::Board(self.spelling.apply(&cause.to_string()));
        let goal = self.read_goal().map_err(|error| fault(&format!("option `goal`: {error}")))?;
        let goal = goal.unwrap_or_default();
        let size = match (self.rows.zip(self.cols), &goal) {
            (Some((rows, cols)), _) => Size::new(rows, cols).map_err(|error| fault(&error))?,
            (None, Goal::Board(board)) => board.size(),
            _ => return Err(fault(&"give both option `rows` and option `cols`, or a puzzle")),
        };
        let whole = if goal.is_whole() { &goal } else { &Goal::Last };
        let board = whole.board(size).map_err(|error| fault(&error))?;
        if goal.is_whole() {
            return Ok(TilePuzzle::new(board, &goal).map_err(|error| fault(&error))?.into());
        }
        let entry = read_puzzle(&board.to_string(), &self.complete(ReadOptions::new()).goal(goal));
        Ok(entry.map_err(|error| fault(&error.cause()))?.puzzle)
    }

    /// The generator of Rush Hour on a board of the chosen size, if that is what the text names.
    pub fn named_generator(&self, text: &str) -> Option<Result<Generator, RequestError>> {
        let (rows, cols) = (self.rows.or(self.cols), self.cols.or(self.rows));
        (text.trim() == "rush-hour").then(|| match self.goal {
            None => Generator::rush_hour(rows.unwrap_or(6), cols.unwrap_or(6)),
            Some(_) => Err(RequestError::Levels("for another goal, give a puzzle that has it")),
        })
    }

    /// A note on the option `moves`, if it was chosen and does not apply to the puzzle.
    pub fn unused_move_style(&self, puzzle: &Puzzle) -> Option<String> {
        use MoveStyle::{Blank, Runs, Signed, Tile, Words};
        let subject = match (puzzle, self.move_style) {
            (Puzzle::Blocks(blocks), Signed) if blocks.is_axis_locked() => return None,
            (_, Signed) => "Pieces that are not locked to an axis",
            (Puzzle::Tiles(_), _) | (_, Blank | Words) => return None,
            (Puzzle::Graph(graph), Tile | Runs) if !graph.has_letter_moves() => "The moves here",
            (Puzzle::Graph(_), _) | (_, Runs) => return None,
            _ => "Block and corner moves",
        };
        let note = format!("{subject} have no such notation, so option `moves` does not apply.");
        Some(self.spelling.apply(&note))
    }

    /// All the options of the search, with its limits.
    pub fn search_options(&self) -> Options {
        self.options.clone().limits(self.limits.clone())
    }

    /// The metric, if one was set.
    pub fn metric(&self) -> Option<Metric> {
        self.options.metric
    }

    /// Adds what holds for the goal as for the puzzles.
    fn complete(&self, options: ReadOptions) -> ReadOptions {
        let options = options.spelling(self.spelling).memory_limit(self.limits.memory_limit());
        let options = self.rows.into_iter().fold(options, ReadOptions::rows);
        self.cols.into_iter().fold(options, ReadOptions::cols)
    }
}

impl Setting {
    /// Every option, in the order in which help lists them.
    pub const ALL: &'static [Self] = TABLE;

    /// The option with this name, which may have `_` for `-`.
    pub fn named(name: &str) -> Result<&'static Self, SettingError> {
        let setting = TABLE.iter().find(|setting| setting.name == name.replace('_', "-"));
        setting.ok_or_else(|| SettingError::Unknown(name.into()))
    }

    /// The values to choose from. There are none unless the option is a choice.
    pub fn values(&self) -> Vec<SettingValue> {
        (self.values)()
    }

    const fn new(
        group: SettingGroup,
        name: &'static str,
        placeholder: &'static str,
        help: &'static str,
        apply: Apply,
    ) -> Self {
        Self { placeholder: Some(placeholder), ..Self::switch(group, name, help, apply) }
    }

    const fn switch(
        group: SettingGroup,
        name: &'static str,
        help: &'static str,
        apply: Apply,
    ) -> Self {
        Self { group, name, placeholder: None, help, default: None, values: Vec::new, apply }
    }

    /// Makes it a choice among the values of `T`.
    const fn of<T: Named>(self, default: Option<&'static str>) -> Self {
        Self { values: || T::all().into_iter().map(|(_, value)| value).collect(), default, ..self }
    }

    fn names() -> String {
        TABLE.iter().map(|setting| setting.name).collect::<Vec<_>>().join(", ")
    }
}

/// A type whose values are chosen by name, in any letter case.
trait Named: Copy {
    /// Other names, each with the name that it stands for.
    const ALIASES: &[(&str, &str)] = &[];

    fn all() -> Vec<(Self, SettingValue)>;

    fn parse(text: &str) -> Result<Self, ValueError> {
        let (text, all) = (text.trim().to_lowercase().replace('_', "-"), Self::all());
        let name = Self::ALIASES.iter().find(|(alias, _)| *alias == text).map_or(&*text, |a| a.1);
        all.iter().find(|(_, value)| value.name == name).map(|&(chosen, _)| chosen).ok_or_else(
            || {
                let names: Vec<_> = all.iter().map(|(_, value)| value.name).collect();
                ValueError(format!("expected one of {}", names.join(", ")))
            },
        )
    }
}

const fn described<T>(value: T, name: &'static str, help: &'static str) -> (T, SettingValue) {
    (value, SettingValue { name, help: Some(help) })
}

impl Named for Metric {
    const ALIASES: &[(&str, &str)] = &[("stm", "step"), ("mtm", "line")];

    fn all() -> Vec<(Self, SettingValue)> {
        vec![
            described(Self::Step, "step", "One piece, one cell (alias stm)"),
            described(Self::Line, "line", "A run of tiles pushed at once (alias mtm)"),
            described(Self::Slide, "slide", "One piece, straight, any distance"),
            described(Self::Piece, "piece", "One piece, along any path"),
        ]
    }
}

const STYLES: [(MoveStyle, SettingValue); 6] = [
    described(MoveStyle::Blank, "blank", "U moves the blank up"),
    described(MoveStyle::Tile, "tile", "U moves a tile up"),
    described(MoveStyle::Numbers, "numbers", "The number of the tile to move"),
    described(MoveStyle::Words, "words", "Sentences, such as Slide 12 left"),
    described(MoveStyle::Runs, "runs", "As blank, with counts, such as D3L2U"),
    described(MoveStyle::Signed, "signed", "As Rush Hour's tools write them: B+2 is right or down"),
];

impl Named for Method {
    fn all() -> Vec<(Self, SettingValue)> {
        Self::ALL.map(|method| (method, SettingValue { name: method.name(), help: None })).into()
    }
}

impl Named for MoveStyle {
    fn all() -> Vec<(Self, SettingValue)> {
        STYLES.into()
    }
}

/// The value of the option `moves` that chooses a style.
pub(crate) fn style_name(style: MoveStyle) -> &'static str {
    STYLES.iter().find(|(other, _)| *other == style).unwrap_or(&STYLES[0]).1.name
}

impl Named for Notation {
    fn all() -> Vec<(Self, SettingValue)> {
        Self::ALL.iter().map(|&n| (n, SettingValue { name: n.name(), help: None })).collect()
    }
}

macro_rules! named_by_their_own_table {
    ($($choice:ty),*) => {$(
        impl Named for $choice {
            fn all() -> Vec<(Self, SettingValue)> {
                Self::ALL.iter().map(|&c| described(c, c.name(), c.description())).collect()
            }

            fn parse(text: &str) -> Result<Self, ValueError> {
                text.parse().map_err(ValueError::new)
            }
        }
    )*};
}

named_by_their_own_table!(Algorithm, HeuristicKind, Tier, Queue, Ties);

fn plain<T: FromStr<Err: ToString>>(text: &str) -> Result<T, ValueError> {
    text.trim().to_lowercase().parse().map_err(ValueError::new)
}

fn positive(text: &str, max: u32) -> Result<usize, ValueError> {
    match plain::<i64>(text)? {
        number if (1..=max.into()).contains(&number) => Ok(number as usize),
        number => Err(ValueError(format!("{number} is not in 1..={max}"))),
    }
}

#[cfg(feature = "clock")]
fn timed(limits: Limits, text: &str) -> Result<Limits, ValueError> {
    Ok(limits.time(match text.trim().parse() {
        // A number that is merely too large for a float is a mistake.
        Ok(f64::INFINITY) if !text.contains(char::is_numeric) => std::time::Duration::MAX,
        _ => crate::format::parse::parse_duration(text)?,
    }))
}

#[cfg(not(feature = "clock"))]
fn timed(_: Limits, _: &str) -> Result<Limits, ValueError> {
    Err(ValueError::new("a time limit needs the cargo feature `clock`"))
}
