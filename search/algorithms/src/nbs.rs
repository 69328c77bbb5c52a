//! NBS (Chen, Holte, Zilles and Sturtevant, 2017).

use crate::contracts::heuristic::{Heuristic, TowardStart};
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::Predecessors;
use crate::shared::graph::Vertex;
use crate::shared::two_way::{BACKWARD, FORWARD, OpenQueue, Side, TwoWay, search_two_ways};

/// Near-optimal bidirectional search: expands a pair of states, one from each end, through which a
/// path could be cheapest.
///
/// No path through a pair costs less than either `f`, or than both `g` and one more move. With
/// consistent heuristics it expands at most twice the states that any such search must; it is
/// correct with inconsistent ones too.
#[derive(Clone, Debug)]
pub struct Nbs<H, B> {
    toward_goal: H,
    toward_start: B,
}

pub(crate) fn near_optimal<K: Vertex>(search: &mut TwoWay<K>) -> Result<(), StopReason> {
    // A node waits by `f` until that is within the bound, and is then ready by `g`.
    let (mut waiting, mut ready) =
        (OpenQueue::pair(search.monitor)?, OpenQueue::pair(search.monitor)?);
    for side in [FORWARD, BACKWARD] {
        search.open_roots(side)?;
        enqueue(search, &mut waiting[side])?;
    }
    let mut bound = 0;
    while let Some(next) = prepare_pair(search, &mut waiting, &mut ready, bound)? {
        bound = next;
        if search.proves(bound) {
            break;
        }
        for side in [FORWARD, BACKWARD] {
            if let Some((node, ..)) = ready[side].pop(&search.sides[side]) {
                search.expand(side, node)?;
                enqueue(search, &mut waiting[side])?;
            }
        }
    }
    Ok(())
}

fn enqueue<K>(search: &TwoWay<K>, waiting: &mut OpenQueue) -> Result<(), StopReason> {
    search.opened.iter().try_for_each(|&(node, _)| waiting.push(node, (), node.f()))
}

/// Raises the bound until the first ready nodes make a pair within it. Nodes whose `f` equals the
/// bound are made ready only as needed, the deepest first. `None` means that a side has run out.
fn prepare_pair<K: Vertex>(
    search: &TwoWay<K>,
    waiting: &mut [OpenQueue; 2],
    ready: &mut [OpenQueue; 2],
    mut bound: u64,
) -> Result<Option<u64>, StopReason> {
    loop {
        let (mut f, mut g) = ([None; 2], [None; 2]);
        for side in [FORWARD, BACKWARD] {
            let nodes = &search.sides[side];
            while waiting[side].least(nodes)?.is_some_and(|f| f < bound) {
                make_ready(nodes, &mut waiting[side], &mut ready[side])?;
            }
            (f[side], g[side]) = (waiting[side].least(nodes)?, ready[side].least(nodes)?);
            if f[side].or(g[side]).is_none() {
                return Ok(None);
            }
        }
        let pair = g[FORWARD].zip(g[BACKWARD]).map(|(forward, backward)| forward + backward + 1);
        if pair.is_some_and(|pair| pair <= bound) {
            return Ok(Some(bound));
        } else if !f.contains(&Some(bound)) {
            bound = f.into_iter().chain([pair]).flatten().min().unwrap_or(bound);
        }
        for side in [FORWARD, BACKWARD].into_iter().filter(|&side| f[side] == Some(bound)) {
            make_ready(&search.sides[side], &mut waiting[side], &mut ready[side])?;
        }
    }
}

fn make_ready<K: Vertex>(
    side: &Side<K>,
    waiting: &mut OpenQueue,
    ready: &mut OpenQueue,
) -> Result<(), StopReason> {
    waiting.pop(side).map_or(Ok(()), |(node, ..)| ready.push(node, (), node.g.into()))
}

impl<H, B> Nbs<H, B> {
    /// The solver, with a heuristic for each direction.
    pub fn new(toward_goal: H, toward_start: B) -> Self {
        Self { toward_goal, toward_start }
    }
}

impl<S: Predecessors, H: Heuristic<S>, B: TowardStart<S>> Solver<S> for Nbs<H, B> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_two_ways(
            (space, start, &self.toward_goal),
            &self.toward_start.toward(space, start),
            monitor,
            near_optimal,
        )
    }
}
