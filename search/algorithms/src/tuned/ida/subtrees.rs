//! The bounded depth-first search on its own, for callers that know the bound.

use std::ops::ControlFlow;

use super::depth_first::DepthFirst;
use super::duplicates::Duplicates;
use super::node::Node;
use super::schedule::Findings;
use super::searcher::searcher;
use super::sharing::Assignment;
use crate::contracts::heuristic::Heuristic;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Cost, StateSpace};
use crate::shared::problem::{Problem, Searchable};

/// Visits, in move order, every solution within `bound` that the space does not prune.
pub fn each_solution<S: Searchable, H: Heuristic<S>>(
    Problem { space, start, heuristic, .. }: &Problem<S, H>,
    bound: Cost,
    monitor: &Monitor,
    visit: &mut dyn FnMut(Vec<S::Move>) -> ControlFlow<()>,
) -> Result<(), StopReason> {
    let mut search = DepthFirst::new(*space, heuristic, monitor, Duplicates::by_path::<S>())?;
    search.begin(bound, 0, &[Node::start(*space, heuristic, (*start).clone())])?;
    search.run(&|_| false, &mut |_, moves| visit(moves)).map(drop)
}

/// One iteration from a state with a cost, within a bound. It gives the keys on the way to a goal,
/// or else the next bound.
pub type Below<'a, K> = dyn FnMut(&K, Cost, Cost) -> Result<Result<Vec<K>, Cost>, StopReason> + 'a;

pub fn searcher_below<'a, S: StateSpace, H: Heuristic<S>>(
    space: &'a S,
    heuristic: &'a H,
    monitor: &'a Monitor,
) -> Result<Box<Below<'a, S::Key>>, StopReason> {
    let mut search = DepthFirst::new(space, heuristic, monitor, Duplicates::by_path::<S>())?;
    Ok(Box::new(move |key: &S::Key, cost, bound| {
        let mut state = space.state(key);
        search.begin(
            bound,
            search.expanded,
            &[Node { cost, ..Node::start(space, heuristic, state.clone()) }],
        )?;
        let findings = search.first_solution(&|_| false, &|_| Vec::new())?;
        let Findings { solution, next_bound, .. } = findings.expect("it never gives up");
        let key_after = |step| {
            state = space.apply(&state, step);
            space.key(&state)
        };
        Ok(solution.map(|moves| moves.into_iter().map(key_after).collect()).ok_or(next_bound))
    }))
}

/// Searches the subtrees that are assigned, or else a whole iteration, up to the first solution.
/// `None` means that the iteration has too many expansions.
pub fn search_once<S: Searchable, H: Heuristic<S>>(
    Problem { space, start, heuristic, .. }: &Problem<S, H>,
    work: Work<S::Move>,
    monitor: &Monitor,
) -> Result<Option<Findings<S::Move>>, StopReason> {
    let start = Node::start(*space, heuristic, (*start).clone());
    let mut searcher = searcher(*space, heuristic, start, false, monitor)?;
    let (assignment, most) = match work {
        Work::Assigned(assignment) => (assignment, u64::MAX),
        // Narrow batches only save work past a goal, which a trial seldom meets.
        Work::Iteration { bound, most } => (
            Assignment { bound, earlier_work: u32::MAX.into(), roots: searcher.whole_tree() },
            most,
        ),
    };
    searcher.search(&assignment, &|expanded| expanded > most)
}

pub enum Work<Move> {
    Assigned(Assignment<Move>),
    Iteration { bound: Cost, most: u64 },
}
