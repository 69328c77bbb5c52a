//! A custom heuristic in a comparison.

use slidewise_core::{Moves, Puzzle};

use super::runner::Comparison;
use super::strategy::Strategy;
use crate::custom::heuristic::CustomHeuristic;
use crate::engine::Engine;
use crate::engine::options::Options;

impl<'a> Comparison<'a, Puzzle, Moves> {
    /// Adds [`Engine::solve_with`] under a name, with a strategy that chooses no heuristic itself.
    pub fn custom_heuristic(
        self,
        name: impl Into<String>,
        engine: &'a Engine,
        strategy: Strategy,
        heuristic: CustomHeuristic<'a>,
    ) -> Self {
        self.enter(name.into(), move |puzzle, rules| {
            let options = Options { metric: rules.metric, ..strategy.options() };
            rules.time(|limits| {
                engine.solve_with(puzzle, &heuristic, &options.clone().limits(limits))
            })
        })
    }
}
