//! A *flood* is a complete breadth-first search from some roots. Each move can be undone, so it
//! holds no more than three layers at a time, as frontier search does.

use super::edges::Parents;
use super::layers::Layers;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::contracts::space::{Bidirectional, Cost};
use crate::storage::vec::BoundedVec;

/// A callback that sees the search after each layer, and says whether it should go on.
pub type OnFrontier<'a, K> = dyn FnMut(&mut Layers<K>) -> Result<bool, StopReason> + 'a;

/// Hands each layer to `visit`, until that returns `false` or no state is left. Returns the
/// layer at which it stopped.
pub fn flood<S: Bidirectional>(
    space: &S,
    roots: &[S::Key],
    monitor: &Monitor,
    visit: &mut OnFrontier<S::Key>,
) -> Result<BoundedVec<S::Key>, StopReason> {
    const { assert!(S::REVERSIBLE) };
    let edges = Parents(space, monitor);
    let mut layers = Layers::new(&edges, roots, monitor)?;
    while !layers.frontier().is_empty() && visit(&mut layers)? {
        let [width, states] = [layers.frontier().len(), layers.states()].map(|count| count as u64);
        monitor.record_layer(layers.depth(), width, states);
        layers.advance_and_forget()?;
    }
    Ok(layers.into_frontier())
}

/// The states that one start can reach, by their distance from the goal.
pub struct Survey<K> {
    pub states: u64,
    /// The states at each distance. It is empty if no goal can be reached.
    pub histogram: Vec<u64>,
    /// The states at the greatest distance.
    pub farthest: BoundedVec<K>,
}

/// A callback that receives a layer, and its distance from the goal if that is known.
pub type OnLayer<'a, K> = dyn FnMut(Option<Cost>, &[K]) -> Result<(), StopReason> + 'a;

/// Floods from the start, to find the goals that it can reach, and then from those. `visit` sees
/// every state without a distance in the first pass, and with one in the second, if there is any.
pub fn survey<S: Bidirectional>(
    space: &S,
    start: &S::State,
    monitor: &Monitor,
    visit: &mut OnLayer<S::Key>,
) -> Result<Survey<S::Key>, StopReason> {
    let (mut goals, mut states) = (BoundedVec::new(space.key_heap_bytes(), monitor)?, 0);
    flood(space, &[space.key(start)], monitor, &mut |layers| {
        let mut found = layers.frontier().iter().filter(|key| space.is_goal(&space.state(key)));
        found.try_for_each(|goal| goals.try_push(goal.clone()))?;
        states = layers.states();
        visit(None, layers.frontier()).map(|()| true)
    })?;
    let mut histogram = Vec::new();
    if !goals.is_empty() {
        goals = flood(space, &goals, monitor, &mut |layers| {
            histogram.push(layers.frontier().len() as u64);
            visit(Some(layers.depth()), layers.frontier()).map(|()| layers.states() < states)
        })?;
    }
    Ok(Survey { states: states as u64, histogram, farthest: goals })
}
