//! The engine's ways to solve, by name.

use std::fmt;
use std::str::FromStr;

use slidewise_algorithms::contracts::choice::position;
use slidewise_algorithms::shared::problem::Parameters;
use slidewise_algorithms::{Algorithm, Queue, Ties};
use slidewise_core::{Metric, Puzzle};

use crate::engine::options::Options;
use crate::engine::plan::Plan;
use crate::format::parse::parse_count;
use crate::puzzles::error::RequestError;
use crate::puzzles::table::HeuristicKind;
use crate::puzzles::tiles::partition::{PartitionError, TilePartition};
use crate::puzzles::tiles::tier::Tier;

/// One of the engine's ways to solve, written as words joined by colons.
///
/// The words name an [`Algorithm`], a [`HeuristicKind`], a [`Tier`], a [`Queue`] or [`Ties`], by
/// any of their aliases; or they set a value: `w=1.5`, `width=100`, `partition=1-4/5-8`. Or there
/// is only `fast`. What is left out is `auto`, but `pdb` alone means the small tables, so that it
/// is the same heuristic on every puzzle. For that reason a comparison also gives an algorithm
/// without a heuristic [a fixed one](Self::with_heuristics).
///
/// ```
/// use slidewise_search::{Algorithm, Strategy};
///
/// let strategy: Strategy = "A*:hamming:heap".parse()?;
/// assert_eq!(strategy.algorithm(), Algorithm::AStar);
/// assert_eq!(strategy.to_string(), "astar:misplaced:heap");
/// assert!("bfs:manhattan".parse::<Strategy>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strategy {
    algorithm: Algorithm,
    heuristic: HeuristicKind,
    tables: Tier,
    partition: Option<TilePartition>,
    parameters: Parameters,
    fast: bool,
}

/// Why a text names no [`Strategy`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// A word means nothing.
    #[error("{0:?} is no part of a strategy; {advice}", advice = advice(.0))]
    Unknown(String),
    /// A word chooses what an earlier one has chosen.
    #[error("{0:?} chooses what an earlier word has chosen; a strategy has one of each")]
    Repeated(String),
    /// The words contradict each other.
    #[error(transparent)]
    Request(#[from] RequestError),
    /// The partition cannot be read.
    #[error(transparent)]
    Partition(#[from] PartitionError),
}

/// The nearest word if one is close, and else all of them.
fn advice(word: &str) -> String {
    let values: &[&[&str]] = &[&["w=1.5"], &["width=100"], &["partition=1-4/5-8"], &["fast"]];
    let kinds = [HeuristicKind::NAMES, Tier::NAMES, Queue::NAMES, Ties::NAMES].map(|all| &all[1..]);
    let words = [Algorithm::NAMES, &kinds.concat(), values].concat();
    match position(word, &words).map(|at| words[at][0]).map_err(|error| error.suggestion()) {
        Ok(nearest) | Err(Some(nearest)) => format!("did you mean `{nearest}`?"),
        Err(None) => {
            let words = Vec::from_iter(words.iter().map(|names| names[0]));
            format!("join some of these by colons: {}", words.join(", "))
        }
    }
}

impl Strategy {
    /// Reads strategies between commas. A comma before a digit belongs to a partition.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, StrategyError> {
        let mut names = Vec::<String>::new();
        for part in text.split(',').map(str::trim) {
            match names.last_mut().filter(|_| part.starts_with(|c: char| c.is_ascii_digit())) {
                Some(name) => name.extend([",", part]),
                None => names.push(part.into()),
            }
        }
        names.iter().map(|name| name.parse()).collect()
    }

    /// Checks that it applies to a puzzle, in `metric` or else the puzzle's own.
    pub fn check(&self, puzzle: &Puzzle, metric: Option<Metric>) -> Result<(), RequestError> {
        Plan::new(puzzle, &Options { metric, ..self.options() }).map(drop)
    }

    /// Its algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Its heuristic.
    pub fn heuristic(&self) -> HeuristicKind {
        self.heuristic
    }

    /// Its open list.
    pub fn queue(&self) -> Queue {
        self.parameters.queue
    }

    /// The options that make an [`Engine`](crate::Engine) solve this way.
    pub fn options(&self) -> Options {
        let &Self { algorithm, heuristic, tables, partition, parameters, fast } = self;
        Options { algorithm, heuristic, tables, partition, parameters, fast, ..Options::new() }
    }

    /// The strategies, each once, with a heuristic for every algorithm that uses one and names none.
    ///
    /// `auto` would take whichever tables earlier searches have left, and so give other counts each
    /// time. In its place comes `linear-conflict` where that applies to all the puzzles, or else
    /// `pdb`. Where neither does, `auto` is one heuristic without a name, and stays.
    ///
    /// ```
    /// use slidewise_core::Fixture;
    /// use slidewise_search::Strategy;
    ///
    /// let puzzles = Fixture::named("fifteen").unwrap().puzzles();
    /// let named = Strategy::with_heuristics(Strategy::parse_list("bfs,ida")?, &puzzles, None);
    /// assert_eq!(named, Strategy::parse_list("bfs,ida:linear-conflict")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_heuristics<'a>(
        strategies: impl IntoIterator<Item = Self>,
        puzzles: impl IntoIterator<Item = &'a Puzzle> + Clone,
        metric: Option<Metric>,
    ) -> Vec<Self> {
        let mut named = Vec::new();
        for strategy in strategies {
            let strategy = strategy.with_heuristic(puzzles.clone(), metric);
            named.extend((!named.contains(&strategy)).then_some(strategy));
        }
        named
    }

    pub(crate) fn with_heuristic<'a>(
        self,
        puzzles: impl IntoIterator<Item = &'a Puzzle> + Clone,
        metric: Option<Metric>,
    ) -> Self {
        if self.algorithm == Algorithm::Auto || !self.hides_heuristic() {
            return self;
        }
        let applies = |named: &Self| {
            puzzles.clone().into_iter().all(|puzzle| named.check(puzzle, metric).is_ok())
        };
        let candidates = [
            Self { heuristic: HeuristicKind::LinearConflict, ..self },
            Self { heuristic: HeuristicKind::Pdb, tables: Tier::Small, ..self },
        ];
        candidates.into_iter().find(applies).unwrap_or(self)
    }

    /// Whether it may use a heuristic that its name does not give.
    pub(super) fn hides_heuristic(&self) -> bool {
        self.heuristic == HeuristicKind::Auto && self.algorithm.is_informed() && !self.fast
    }

    /// The words that choose the heuristic.
    pub(super) fn heuristic_name(&self) -> String {
        let mut name = self.heuristic.to_string();
        name.extend(self.tables.is_large().then(|| format!(":{}", self.tables)));
        name.extend(self.partition.map(|partition| format!(":partition={partition}")));
        name
    }

    /// Makes the choice that a word names, and says whether that was still open.
    fn choose(&mut self, word: &str) -> Result<bool, StrategyError> {
        fn set<T: Default + PartialEq>(slot: &mut T, value: T) -> bool {
            std::mem::replace(slot, value) == T::default()
        }
        fn pick<T: Default + PartialEq + FromStr>(slot: &mut T, word: &str) -> Option<bool> {
            word.parse().ok().map(|choice| set(slot, choice))
        }
        let Parameters { queue, ties, weight, width } = &mut self.parameters;
        let text = word.to_lowercase();
        let was_open = match text.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
            Some(("w" | "weight", value)) => value.parse().ok().map(|w| set(weight, Some(w))),
            Some(("width", value)) => {
                let count = parse_count(value).ok().filter(|&count| count > 0);
                count.and_then(|count| count.try_into().ok()).map(|count| set(width, Some(count)))
            }
            Some(("partition", value)) => Some(set(&mut self.partition, Some(value.parse()?))),
            Some(("ties", value)) => pick(ties, value),
            Some(_) => None,
            None if text == "auto" => Some(true),
            None if text == "fast" => Some(set(&mut self.fast, true)),
            None => pick(&mut self.algorithm, word)
                .or_else(|| pick(&mut self.heuristic, word))
                .or_else(|| pick(&mut self.tables, word))
                .or_else(|| pick(queue, word))
                .or_else(|| pick(ties, word)),
        };
        was_open.ok_or_else(|| StrategyError::Unknown(word.into()))
    }
}

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let mut strategy = Self::default();
        for word in text.split(':').map(str::trim) {
            if !strategy.choose(word)? {
                return Err(StrategyError::Repeated(word.into()));
            }
        }
        strategy.options().check()?;
        strategy.algorithm = strategy.options().implied_algorithm();
        if strategy.tables != Tier::Auto || strategy.partition.is_some() {
            strategy.heuristic = HeuristicKind::Pdb;
        } else if strategy.heuristic == HeuristicKind::Pdb {
            strategy.tables = Tier::Small;
        }
        Ok(strategy)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parameters { queue, ties, weight, width } = self.parameters;
        let mut name = if self.fast { "fast" } else { self.algorithm.name() }.to_owned();
        for word in [&self.heuristic_name(), queue.name(), ties.name()] {
            if word != "auto" {
                name.extend([":", word]);
            }
        }
        name.extend(weight.map(|weight| format!(":w={weight}")));
        name.extend(width.map(|width| format!(":width={width}")));
        f.pad(&name)
    }
}
