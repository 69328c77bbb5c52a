//! Solution reconstruction in a sparse-memory search, which keeps only some of its layers.

use super::environment::Environment;
use super::expand::no_children;
use super::graph::Graph;
use super::merge::first_in_both;
use super::side::{Side, is_kept};
use crate::contracts::space::Cost;
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::ranges::{drop_repeats, subtract};
use crate::storage::sorted::run::Reader;
use crate::storage::sorted::word::Word;
use crate::storage::vec::BoundedVec;

/// Reconstructs a shortest path from `end`, a state of the front, to a root, both included.
///
/// A small search around the end reaches the nearest depth that was kept, and so on from there.
/// Every choice falls on the least word. All processes do the same, apart from reading their share.
pub fn trace<W: Word>(
    graph: &dyn Graph<W>,
    side: &Side,
    end: W,
    env: Environment,
) -> Result<Vec<W>, Failure> {
    let (mut path, mut depth) = (vec![end], side.front.depth);
    while let Some(kept) = (0..depth).rfind(|&depth| is_kept(depth)) {
        let mut rings = vec![BoundedVec::new(0, env.monitor)?];
        rings[0].try_push(path[path.len() - 1])?;
        for ring_depth in (kept..depth).rev() {
            let mut ring = neighbours(graph, &rings[rings.len() - 1], env)?;
            rings.iter().rev().take(2).for_each(|inner| subtract(&mut ring, inner));
            ring.retain(|&word| ring_depth + graph.estimate(word) <= side.front.bound);
            ring.shrink()?;
            rings.push(ring);
        }
        let mut word = least_at_depth(&rings[rings.len() - 1], side, kept, env)?;
        let joint = path.len();
        for inner in rings[..rings.len() - 1].iter().rev() {
            path.insert(joint, word);
            let nearer = first_in_both(&neighbours(graph, &[word], env)?, inner);
            word = nearer.expect("a move can be undone");
        }
        depth = kept;
    }
    Ok(path)
}

fn neighbours<W: Word>(
    graph: &dyn Graph<W>,
    words: &[W],
    env: Environment,
) -> Result<BoundedVec<W>, Failure> {
    let mut children = no_children(env.monitor)?;
    for words in words.chunks(1024) {
        env.monitor.check()?;
        graph.expand(words, &mut children)?;
    }
    let [lower, mut all, higher] = children;
    all.extend(lower.iter().copied())?;
    all.extend(higher.iter().copied())?;
    all.sort_unstable();
    drop_repeats(&mut all);
    Ok(all)
}

/// The least of some ascending words that is in a finished layer of this depth.
fn least_at_depth<W: Word>(
    words: &[W],
    side: &Side,
    depth: Cost,
    env: Environment,
) -> Result<W, Failure> {
    let layers = side.layers.range(..=side.front).filter(|(label, _)| label.depth == depth);
    let mut reader = Reader::new(layers.flat_map(|(_, runs)| runs).cloned().collect());
    let (mut least, mut stored) = (None, BoundedVec::new(0, env.monitor)?);
    while let Some(block) = reader.next::<W>()? {
        env.monitor.check()?;
        let words = &words[words.partition_point(|&word| word < block.first)..];
        if words.first().is_some_and(|&word| word <= block.last) {
            stored.truncate(0);
            block.decode(&mut stored)?;
            least = least.into_iter().chain(first_in_both(words, &stored)).min();
        }
    }
    let least = env.gather(&least)?.into_iter().flatten().min();
    Ok(least.expect("every state has an ancestor at each smaller depth"))
}
