//! Making levels of block puzzles.

mod bound;
mod census;
mod climb;
pub(crate) mod generator;
mod graded;
mod graph;
mod hardest;
pub(crate) mod level;
mod rules;
mod surveyor;

use self::{generator::Generator, level::Levels, rules::Rules};
use crate::engine::{Engine, options::Options, resources::position_bytes};
use crate::puzzles::error::RequestError;

impl Engine {
    /// Makes levels. Of the options it takes the metric, and the limits, which cover the whole call.
    pub fn generate(&self, wish: &Generator, options: &Options) -> Result<Levels, RequestError> {
        let monitor = &self.resources.monitor(&options.limits);
        let (rules, mut made) = (&Rules::new(wish, options, self, monitor)?, Levels::default());
        let make = if wish.hardest { hardest::find } else { graded::make };
        let held = monitor.reserve(rules.count.saturating_mul(position_bytes(&wish.puzzle)));
        let ended = held.and_then(|_held| make(rules, &mut made));
        made.shortfall = ended.unwrap_or_else(|reason| Some(reason.into()));
        Ok(made)
    }
}
