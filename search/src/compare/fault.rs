//! Cross-checking a strategy's answer against the other answers and the known length.

use slidewise_algorithms::{Cost, Guarantee, Outcome};

use super::rules::Answer;

/// Proof that a strategy is wrong, most often because its heuristic overestimates.
///
/// Puzzles are counted from 0 in the fields, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Fault {
    #[error(
        "puzzle {}: {strategy} claims that no solution is shorter than {bound}, but {finder} found \
         one of {length}", .puzzle + 1
    )]
    Bound { puzzle: usize, strategy: String, bound: Cost, finder: String, length: Cost },
    #[error(
        "puzzle {}: {strategy} claims that there is no solution, but {finder} found one",
        .puzzle + 1
    )]
    Unsolvable { puzzle: usize, strategy: String, finder: String },
    #[error(
        "puzzle {}: the moves of {strategy} do not reach the goal at the cost that it claims",
        .puzzle + 1
    )]
    Replay { puzzle: usize, strategy: String },
    #[error(
        "puzzle {}: {strategy} found a solution of {length}, but as there is one of {shortest}, the \
         factor that it guarantees allows at most {most}", .puzzle + 1
    )]
    Factor { puzzle: usize, strategy: String, length: Cost, shortest: Cost, most: Cost },
    #[error("puzzle {}: the known length is {known}, but {strategy} {answer}", .puzzle + 1)]
    Known { puzzle: usize, strategy: String, known: Cost, answer: String },
}

/// The ground truth for one puzzle, as far as it is known.
pub(super) struct Facts<'a> {
    pub(super) puzzle: usize,
    /// The shortest solution that replays, and who found it.
    pub(super) shortest: Option<(Cost, &'a str)>,
    pub(super) known: Option<Cost>,
}

impl Facts<'_> {
    /// What is wrong with an answer: in a few words for its row, and in full.
    pub(super) fn fault(&self, name: &str, answer: &Answer<()>) -> Option<(&'static str, Fault)> {
        let (puzzle, strategy, report) = (self.puzzle, name.to_owned(), &answer.report);
        let bound = report.refuted_bound.unwrap_or(report.lower_bound);
        let is_unsolvable = report.outcome == Outcome::Unsolvable;
        match self.shortest {
            _ if !answer.replays => {
                return Some(("wrong moves", Fault::Replay { puzzle, strategy }));
            }
            Some((_, finder)) if is_unsolvable => {
                let fault = Fault::Unsolvable { puzzle, strategy, finder: finder.into() };
                return Some(("misses the solution", fault));
            }
            Some((length, finder)) if bound > length => {
                let is_informed = report.stats.start_estimate.is_some();
                let fault = Fault::Bound { puzzle, strategy, bound, finder: finder.into(), length };
                return Some((if is_informed { "overestimates" } else { "wrong bound" }, fault));
            }
            _ => {}
        }
        if let Some(solution) = report.solution()
            && let Guarantee::WithinFactor(factor) = solution.guarantee
            && let Some(shortest) = self.shortest.map(|s| s.0).into_iter().chain(self.known).min()
        {
            // The margin is for products such as 1.15 × 20, which floating point puts below 23.
            let (length, most) = (solution.length, (factor * f64::from(shortest) + 1e-6) as Cost);
            if length > most {
                let fault = Fault::Factor { puzzle, strategy, length, shortest, most };
                return Some(("breaks its factor", fault));
            }
        }
        let known = self.known?;
        let answer = match report.length() {
            _ if is_unsolvable => "proves that there is no solution".to_owned(),
            Some(length) if length < known => format!("found a solution of {length}"),
            _ if bound > known => format!("proves that no solution is shorter than {bound}"),
            _ => return None,
        };
        Some(("not the known length", Fault::Known { puzzle, strategy, known, answer }))
    }
}
