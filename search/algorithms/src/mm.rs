//! MM (Holte, Felner, Sharon and Sturtevant, 2016).

use crate::contracts::heuristic::{Heuristic, TowardStart};
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::{SearchResult, StopReason};
use crate::contracts::solver::Solver;
use crate::contracts::space::Predecessors;
use crate::shared::graph::Vertex;
use crate::shared::two_way::{BACKWARD, FORWARD, Open, OpenQueue, Side, TwoWay, search_two_ways};
use crate::storage::vec::BoundedVec;

/// Bidirectional heuristic search in which neither side goes past the middle of a cheapest path.
///
/// A state's priority is the larger of `g + h` and `2g + 1`, since every move costs at least 1. The
/// heuristics need not be consistent.
#[derive(Clone, Debug)]
pub struct Mm<H, B> {
    toward_goal: H,
    toward_start: B,
}

pub(crate) fn meet_in_the_middle<K: Vertex>(search: &mut TwoWay<K>) -> Result<(), StopReason> {
    let mut open = [OpenList::new(search.monitor)?, OpenList::new(search.monitor)?];
    for side in [FORWARD, BACKWARD] {
        search.open_roots(side)?;
        open[side].add(search)?;
    }
    while let Some(forward) = open[FORWARD].least(&search.sides[FORWARD])?
        && let Some(backward) = open[BACKWARD].least(&search.sides[BACKWARD])?
    {
        let side = if forward.priority <= backward.priority { FORWARD } else { BACKWARD };
        let priority = forward.priority.min(backward.priority);
        if search.proves(priority.max(forward.f).max(backward.f).max(forward.g + backward.g + 1)) {
            break;
        }
        if let Some(node) = open[side].pop(&search.sides[side]) {
            search.expand(side, node)?;
            open[side].add(search)?;
        }
    }
    Ok(())
}

/// The lowest values among the open nodes of one side.
struct Least {
    priority: u64,
    f: u64,
    g: u64,
}

/// Each open node waits in three queues: by priority, by `f`, and by `g`.
struct OpenList {
    queues: [OpenQueue; 3],
    is_open: BoundedVec<bool>,
}

impl OpenList {
    fn new(monitor: &Monitor) -> Result<Self, StopReason> {
        let queue = || OpenQueue::new(monitor);
        Ok(Self { queues: [queue()?, queue()?, queue()?], is_open: BoundedVec::new(0, monitor)? })
    }

    fn add<K>(&mut self, search: &TwoWay<K>) -> Result<(), StopReason> {
        for &(node, _) in search.opened.iter() {
            match self.is_open.get_mut(node.id as usize) {
                Some(is_open) => *is_open = true,
                None => self.is_open.try_push(true)?,
            }
            let (f, g) = (node.f(), u64::from(node.g));
            for (queue, number) in self.queues.iter_mut().zip([f.max(2 * g + 1), f, g]) {
                queue.push(node, (), number)?;
            }
        }
        Ok(())
    }

    fn least<K: Vertex>(&mut self, side: &Side<K>) -> Result<Option<Least>, StopReason> {
        let is_open = |node: Open| self.is_open[node.id as usize];
        let [priority, f, g] = self.queues.each_mut().map(|queue| queue.least_where(side, is_open));
        Ok(priority?.zip(f?).zip(g?).map(|((priority, f), g)| Least { priority, f, g }))
    }

    fn pop<K: Vertex>(&mut self, side: &Side<K>) -> Option<Open> {
        let (node, ..) = self.queues[0].pop(side)?;
        self.is_open[node.id as usize] = false;
        Some(node)
    }
}

impl<H, B> Mm<H, B> {
    /// The solver, with a heuristic for each direction.
    pub fn new(toward_goal: H, toward_start: B) -> Self {
        Self { toward_goal, toward_start }
    }
}

impl<S: Predecessors, H: Heuristic<S>, B: TowardStart<S>> Solver<S> for Mm<H, B> {
    fn search(&self, space: &S, start: &S::State, monitor: &Monitor) -> SearchResult<Vec<S::Move>> {
        search_two_ways(
            (space, start, &self.toward_goal),
            &self.toward_start.toward(space, start),
            monitor,
            meet_in_the_middle,
        )
    }
}
