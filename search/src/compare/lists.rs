//! Lists of strategies, made from the tables of algorithms and heuristics.

use slidewise_algorithms::Algorithm;
use slidewise_core::{Metric, Puzzle};

use super::strategy::{Strategy, StrategyError};
use crate::puzzles::table::HeuristicKind;

impl Strategy {
    /// The strategies that are worth comparing on some puzzles, in `metric` or else each puzzle's
    /// own: the breadth-first searches, A* with each heuristic, and IDA* with the strong ones. It
    /// is just `auto` if none applies.
    pub fn defaults<'a>(
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        metric: Option<Metric>,
    ) -> Vec<Self> {
        let each_heuristic = named_heuristics().map(|heuristic| format!("astar:{heuristic}"));
        let for_tiles = format!(
            "bfs bidirectional {} astar:manhattan:heap ida:manhattan ida:linear-conflict ida:pdb",
            Vec::from_iter(each_heuristic).join(" "),
        );
        let for_tiles = parse(for_tiles.split(' '));
        let for_others =
            parse("bfs bidirectional astar:manhattan astar astar:heap astar:pdb ida".split(' '));
        let chosen = applying(puzzles, metric, |puzzle| {
            let is_named = |strategy: &Self| {
                strategy.heuristic() != HeuristicKind::Auto
                    && strategy.check(puzzle, metric).is_ok()
            };
            let has_own_list = puzzle.as_tiles().is_some() && for_tiles.iter().any(is_named);
            if has_own_list { &for_tiles } else { &for_others }
        });
        if chosen.is_empty() { vec![Self::default()] } else { chosen }
    }

    /// Every algorithm that applies to some puzzles. Those that use a heuristic all have the same:
    /// Manhattan distance where that applies, and otherwise `auto`.
    pub fn every_algorithm<'a>(
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        metric: Option<Metric>,
    ) -> Vec<Self> {
        let with = |heuristic: HeuristicKind| {
            let words = vec![heuristic.to_string()];
            Self::combinations(&Algorithm::ALL[1..], &[words]).expect("A* takes every heuristic")
        };
        let (manhattan, auto) = (with(HeuristicKind::Manhattan), with(HeuristicKind::Auto));
        let probe = parse(["manhattan"])[0];
        applying(puzzles, metric, |puzzle| {
            if probe.check(puzzle, metric).is_ok() { &manhattan } else { &auto }
        })
    }

    /// A* with every heuristic that applies to some puzzles. `auto` is among them where it stands
    /// for one that has no name.
    pub fn every_heuristic<'a>(
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        metric: Option<Metric>,
    ) -> Vec<Self> {
        let named = parse(named_heuristics().map(|heuristic| format!("astar:{heuristic}")));
        let with_auto = [named.clone(), parse(["astar"])].concat();
        applying(puzzles, metric, |puzzle| {
            let in_steps = puzzle.as_tiles().is_some() && metric != Some(Metric::Line);
            if in_steps { &named } else { &with_auto }
        })
    }

    /// Every combination of an algorithm with one word from each list. A list multiplies the
    /// strategies that can use it, and leaves the others as they are. A word that none can use is
    /// an error.
    ///
    /// Without algorithms, it takes those of A* and IDA* that can use every list.
    ///
    /// ```
    /// use slidewise_search::{Algorithm, Strategy};
    ///
    /// let heuristics = vec!["misplaced".into(), "pdb".into()];
    /// let all = Strategy::combinations(&[Algorithm::Bfs, Algorithm::AStar], &[heuristics])?;
    /// assert_eq!(all, Strategy::parse_list("bfs,astar:misplaced,astar:pdb")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn combinations(
        algorithms: &[Algorithm],
        lists: &[Vec<String>],
    ) -> Result<Vec<Self>, StrategyError> {
        let lists = lists.iter().filter(|list| !list.is_empty());
        let mut names = Vec::from_iter(algorithms.iter().map(Algorithm::to_string));
        if names.is_empty() && lists.clone().next().is_some() {
            let uses = |name: &str, list: &[String]| list.iter().any(|w| join(name, w).is_ok());
            names = vec![Algorithm::AStar.to_string(), Algorithm::IdaStar.to_string()];
            names.retain(|name| lists.clone().all(|list| uses(name, list)));
            // A word such as a width implies its algorithm.
            names.extend(names.is_empty().then(|| Algorithm::Auto.to_string()));
        }
        for list in lists {
            for word in list {
                names.iter().map(|name| join(name, word)).reduce(Result::or).transpose()?;
            }
            let extend = |name: String| {
                let longer: Vec<_> = list.iter().flat_map(|word| join(&name, word)).collect();
                if longer.is_empty() { vec![name] } else { longer }
            };
            names = names.into_iter().flat_map(extend).collect();
        }
        Ok(parse(names))
    }
}

/// Every heuristic but `auto` and `none`.
fn named_heuristics() -> impl Iterator<Item = HeuristicKind> {
    let all = HeuristicKind::ALL.iter().copied();
    all.filter(|kind| ![HeuristicKind::Auto, HeuristicKind::None].contains(kind))
}

/// Parses names, and leaves out any strategy that needs a missing cargo feature.
fn parse(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<Strategy> {
    names.into_iter().flat_map(|name| name.as_ref().parse()).collect()
}

/// Collects the candidates that apply to some puzzle, each once.
fn applying<'a, 'c>(
    puzzles: impl IntoIterator<Item = &'a Puzzle>,
    metric: Option<Metric>,
    candidates: impl Fn(&Puzzle) -> &'c [Strategy],
) -> Vec<Strategy> {
    let mut chosen = Vec::new();
    for puzzle in puzzles {
        for strategy in candidates(puzzle) {
            if !chosen.contains(strategy) && strategy.check(puzzle, metric).is_ok() {
                chosen.push(*strategy);
            }
        }
    }
    chosen
}

/// A name with one more word, if that is a strategy. BFS has no use even for the heuristic `none`.
fn join(name: &str, word: &str) -> Result<String, StrategyError> {
    let longer = format!("{name}:{word}");
    let algorithm = longer.parse::<Strategy>()?.algorithm();
    Ok(if algorithm.is_informed() || word != "none" { longer } else { name.into() })
}
