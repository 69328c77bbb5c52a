//! Which strategies to compare.

use std::str::FromStr;

use slidewise_core::{Metric, Puzzle};
use slidewise_search::frontend::{StrategyError, parse_count};
use slidewise_search::{Algorithm, HeuristicKind, Queue, Strategy, Tier, Ties, TilePartition};

use crate::args::flags::like;
use crate::process::error::Error;

#[derive(clap::Args)]
#[command(
    next_help_heading = "Strategies (lists take commas; by default, a set that suits the puzzles)"
)]
pub(super) struct StrategyArgs {
    /// Strategies by name, such as bfs, astar:manhattan:heap, ida:pdb:large, astar:w=2 or fast
    #[arg(long, alias = "strategies", value_name = "NAMES", value_parser = Strategy::parse_list)]
    strategy: Vec<List>,

    /// Algorithms as for solve, or all; each with every heuristic and other setting that it can use
    #[arg(long, alias = "algorithms", value_delimiter = ',', value_parser = one_or_all::<Algorithm>)]
    algorithm: Vec<OneOrAll<Algorithm>>,

    /// Heuristics as for solve, or all; for A* and IDA* unless --algorithm is given
    #[arg(long, alias = "heuristics", value_delimiter = ',')]
    #[arg(value_parser = one_or_all::<HeuristicKind>)]
    heuristic: Vec<OneOrAll<HeuristicKind>>,

    /// Sizes of pattern databases
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = like::<Tier>("tables"), hide_short_help = true)]
    tables: Vec<Tier>,

    /// Groups of tiles for pattern databases, such as 1,2,3,4/5,6,7,8; repeat the option for more
    #[arg(long, value_name = "GROUPS", hide_short_help = true)]
    partition: Vec<TilePartition>,

    /// Open lists for A*
    #[arg(long, alias = "queues", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = like::<Queue>("queue"), hide_short_help = true)]
    queue: Vec<Queue>,

    /// Ways for A* to break ties
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = like::<Ties>("ties"), hide_short_help = true)]
    ties: Vec<Ties>,

    /// Weights for A*
    #[arg(long, alias = "weights", value_name = "W", value_delimiter = ',')]
    #[arg(hide_short_help = true)]
    weight: Vec<f64>,

    /// Widths for beam search
    #[arg(long, alias = "widths", value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = parse_count, hide_short_help = true)]
    width: Vec<u64>,
}

/// `None` stands for `all`.
type OneOrAll<T> = Option<T>;

fn one_or_all<T: FromStr>(word: &str) -> Result<Option<T>, T::Err> {
    (!word.trim().eq_ignore_ascii_case("all")).then(|| word.parse()).transpose()
}

/// The strategies in one value of `--strategy`.
type List = Vec<Strategy>;

/// The strategies of a comparison.
pub(super) struct Choice {
    pub(super) strategies: Vec<Strategy>,
    /// Whether the user named each, so that one that does not apply to a puzzle is an error.
    pub(super) are_named: bool,
}

impl StrategyArgs {
    /// Refuses what contradicts itself, before any puzzle is read.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.combinations().map(drop).map_err(Error::invalid)
    }

    /// The strategies that were asked for, each once, or else `defaults`.
    pub(super) fn choose<'a, P: Iterator<Item = &'a Puzzle> + Clone>(
        &self,
        puzzles: P,
        metric: Option<Metric>,
        defaults: fn(P, Option<Metric>) -> Vec<Strategy>,
    ) -> Result<Choice, Error> {
        let check = |strategy: &Strategy| {
            let checks = puzzles.clone().map(|puzzle| strategy.check(puzzle, metric));
            checks.reduce(|so_far, next| next.or(so_far)).unwrap_or(Ok(()))
        };
        let mut combined = self.combinations().map_err(Error::invalid)?;
        if self.algorithm == [None] && self.lists().iter().all(Vec::is_empty) {
            combined = Strategy::every_algorithm(puzzles.clone(), metric);
        }
        let has_all = self.algorithm.contains(&None) || self.heuristic.contains(&None);
        if has_all && combined.iter().any(|strategy| check(strategy).is_ok()) {
            combined.retain(|strategy| check(strategy).is_ok());
        }
        let mut strategies = Vec::new();
        for strategy in self.strategy.concat().into_iter().chain(combined) {
            strategies.extend(Some(strategy).filter(|strategy| !strategies.contains(strategy)));
        }
        let are_named = !strategies.is_empty() && !has_all;
        if strategies.is_empty() {
            strategies = defaults(puzzles.clone(), metric);
        }
        strategies.iter().try_for_each(check)?;
        Ok(Choice { strategies, are_named })
    }

    fn combinations(&self) -> Result<Vec<Strategy>, StrategyError> {
        Strategy::combinations(&spread(&self.algorithm, &Algorithm::ALL[1..]), &self.lists())
    }

    fn lists(&self) -> [Vec<String>; 7] {
        [
            // Neither `auto` nor `none` is a heuristic to compare.
            words("", &spread(&self.heuristic, &HeuristicKind::ALL[2..])),
            words("", &self.tables),
            words("partition=", &self.partition),
            words("", &self.queue),
            words("", &self.ties),
            words("w=", &self.weight),
            words("width=", &self.width),
        ]
    }
}

fn spread<T: Copy>(choices: &[Option<T>], all: &[T]) -> Vec<T> {
    choices
        .iter()
        .flat_map(|choice| choice.as_ref().map_or(all, std::slice::from_ref))
        .copied()
        .collect()
}

fn words(prefix: &str, choices: &[impl std::fmt::Display]) -> Vec<String> {
    choices.iter().map(|choice| format!("{prefix}{choice}")).collect()
}
