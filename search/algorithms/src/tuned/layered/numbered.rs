//! Breadth-first search with a perfect hash: a state is a number, and the visited set is a bitmap.
//!
//! It meets the states in the same order as [`Layers`](super::layers::Layers), so its solution and
//! its counts are the same. It runs on one thread.

use crate::contracts::monitor::Monitor;
use crate::contracts::numbering::{MAX_MOVES, Numbering};
use crate::contracts::outcome::StopReason;
use crate::contracts::space::Cost;
use crate::platform::cpu::with_best_instructions;
use crate::storage::vec::BoundedVec;

/// The parents that are expanded between two looks at the limits.
const BATCH: usize = 256;
const BATCH_CHILDREN: usize = BATCH * MAX_MOVES;

/// Finds the states on the first shortest path from `start` to a different `goal`, both included.
pub fn search<K>(
    numbering: &impl Numbering<K>,
    [start, goal]: [u32; 2],
    monitor: &Monitor,
) -> Result<Option<Vec<u32>>, StopReason> {
    let (mut seen, mut queue) = (BoundedVec::new(0, monitor)?, BoundedVec::new(0, monitor)?);
    seen.extend(std::iter::repeat_n(0, numbering.count().div_ceil(32) as usize))?;
    seen[start as usize / 32] |= 1 << (start % 32);
    queue.try_push(start)?;

    let (mut meter, mut new) = (monitor.meter(), [0; BATCH_CHILDREN]);
    let (mut layers, mut frontier) = (Vec::new(), 0..1);
    while !frontier.is_empty() {
        layers.push(frontier.clone());
        // Goals are noticed as they are generated, so no layer so far holds one.
        monitor.prove_at_least(layers.len() as Cost);
        for first in frontier.clone().step_by(BATCH) {
            let parents = &queue[first..frontier.end.min(first + BATCH)];
            let batch = with_best_instructions(
                #[inline(always)]
                || expand(numbering, parents, goal, &mut seen, &mut new),
            );
            queue.extend(new[..batch.kept].iter().copied())?;
            monitor.record_states(queue.len());
            let within_limits = meter.count(batch.expanded, batch.generated);
            if batch.reached_goal {
                let layers = layers.into_iter().map(|layer| &queue[layer]);
                return Ok(Some(path_to(numbering, goal, layers)));
            }
            within_limits?;
        }
        frontier = frontier.end..queue.len();
    }
    Ok(None)
}

#[derive(Clone, Copy, Default)]
struct Batch {
    expanded: usize,
    generated: usize,
    /// The children that were new.
    kept: usize,
    reached_goal: bool,
}

/// Marks the children of `parents` as seen, up to the goal, and lists those that were not.
#[inline(always)]
fn expand<K>(
    numbering: &impl Numbering<K>,
    parents: &[u32],
    goal: u32,
    seen: &mut [u32],
    new: &mut [u32; BATCH_CHILDREN],
) -> Batch {
    let mut batch = Batch::default();
    for &parent in parents {
        let mut at_goal = None;
        batch.expanded += 1;
        numbering.successors(
            parent,
            #[inline(always)]
            |child| {
                // Whether a child is new cannot be guessed, so nothing branches on it.
                let (word, bit) = (&mut seen[child as usize / 32], child % 32);
                new[batch.kept % BATCH_CHILDREN] = child;
                batch.kept += (!*word >> bit & 1) as usize;
                batch.generated += 1;
                *word |= 1 << bit;
                if child == goal {
                    std::hint::cold_path();
                    at_goal = Some(Batch { reached_goal: true, ..batch });
                }
            },
        );
        if let Some(batch) = at_goal {
            return batch;
        }
    }
    batch
}

/// Walks back from a child of the last layer. A state's parent is its first neighbour in the queue.
fn path_to<'a, K>(
    numbering: &impl Numbering<K>,
    end: u32,
    layers: impl DoubleEndedIterator<Item = &'a [u32]>,
) -> Vec<u32> {
    let (mut path, mut neighbours) = (vec![end], Vec::new());
    for layer in layers.rev() {
        neighbours.clear();
        numbering.successors(path[path.len() - 1], |neighbour| neighbours.push(neighbour));
        // Slices are searched with vector instructions.
        let holds_one = |part: &&[u32]| neighbours.iter().any(|number| part.contains(number));
        let part = layer.chunks(BATCH).find(holds_one).unwrap_or_default();
        path.push(*part.iter().find(|n| neighbours.contains(n)).expect("moves can be undone"));
    }
    path.reverse();
    path
}
