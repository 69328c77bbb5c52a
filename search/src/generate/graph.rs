//! Connected sets as explicit graphs. Most are small, so unlike a flood this keeps every move: a
//! position is hashed in one pass only, and the search back from the goals just follows numbers.

use rustc_hash::FxHashMap;
use slidewise_algorithms::{Cost, contracts::monitor::Meter};

use super::rules::{Position, Rules, Stoppable};
use crate::puzzles::blocks::space::BlockSpace;

/// A connected set, or the part of one that was searched.
pub(super) struct Set<'a> {
    pub(super) size: usize,
    pub(super) has_goal: bool,
    /// The numbers of the positions at each distance from the goal, if the set is whole.
    pub(super) layers: Vec<Vec<u32>>,
    pub(super) position: &'a dyn Fn(&u32) -> Position,
}

impl Set<'_> {
    /// The greatest distance, if the set is whole and has a goal.
    pub(super) fn depth(&self) -> Option<Cost> {
        (self.layers.len() as Cost).checked_sub(1)
    }

    /// A hash that the mirror image of the set has too.
    pub(super) fn id(&self, rules: &Rules) -> Option<u64> {
        self.layers.last()?.iter().map(|number| rules.id(&(self.position)(number))).min()
    }
}

/// Where the search of a set is cut short.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// At more positions than this.
    pub(super) most: usize,
    /// At a goal that is fewer moves than this from the start.
    pub(super) near: Cost,
    /// At so many moves from the start, less one.
    pub(super) far: Cost,
}

pub(super) const WHOLE: Cut = Cut { most: usize::MAX, near: 0, far: Cost::MAX };

pub(super) type Starts<'a> = &'a mut dyn Iterator<Item = Position>;

/// Visits the set of each start, once.
#[inline(never)]
pub(super) fn search<S: BlockSpace>(
    (space, rules, meter): (&S, &Rules, &mut Meter),
    starts: Starts,
    Cut { most, near, far }: Cut,
    visit: &mut dyn FnMut(&Set),
) -> Stoppable {
    let (all, own, mut numbers) = (&rules.layout, space.layout(), FxHashMap::default());
    let mut memory = rules.monitor.reserve(0)?;
    for start in starts {
        let start = Vec::from_iter(start.into_iter().filter_map(|p| own.place(all.spot(p))));
        let mut keys = vec![space.key(&space.pack(&start))];
        if numbers.insert(keys[0].clone(), 0).is_some() {
            continue;
        }
        let (mut edges, mut ends, mut goals) = (Vec::new(), vec![0], Vec::new());
        let (mut next, mut depth, mut layer_end) = (0, 0, 1);
        while next < keys.len() && keys.len() <= most {
            let state = space.state(&keys[next]);
            goals.extend(space.is_goal(&state).then_some(next as u32));
            if depth < near && !goals.is_empty() {
                break;
            } else if depth + 1 < far {
                space.predecessors(&state, |child| {
                    let (key, new) = (space.key(&child), keys.len() as u32);
                    edges.push(*numbers.entry(key.clone()).or_insert(new));
                    keys.extend((edges.last() == Some(&new)).then_some(key));
                });
            }
            meter.count(1, edges.len() - ends[next])?;
            ends.push(edges.len());
            next += 1;
            if next == layer_end {
                (depth, layer_end) = (depth + 1, keys.len());
            }
            if next % 256 == 0 {
                // This leaves room for every list to double.
                let each = 8 + size_of::<S::Key>() + space.key_heap_bytes();
                memory.resize((numbers.len() * each + 2 * edges.len()).saturating_mul(5))?;
            }
        }
        let (has_goal, is_whole) = (!goals.is_empty(), next == keys.len() && depth < far);
        let (mut layers, mut unseen) = (Vec::new(), vec![is_whole; keys.len()]);
        let mut is_new = |at: &u32| std::mem::take(&mut unseen[*at as usize]);
        goals.retain(&mut is_new);
        while !goals.is_empty() {
            let moves = |&at: &u32| &edges[ends[at as usize]..ends[at as usize + 1]];
            let layer = goals.iter().flat_map(moves).copied().filter(&mut is_new).collect();
            layers.push(std::mem::replace(&mut goals, layer));
        }
        let position = &|&number: &u32| {
            let (state, mut places) = (space.state(&keys[number as usize]), Vec::new());
            space.unpack(&state, |place| places.extend(all.place(own.spot(place))));
            places
        };
        visit(&Set { size: keys.len(), has_goal, layers, position });
    }
    Ok(())
}
