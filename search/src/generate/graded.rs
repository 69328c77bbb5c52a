//! Levels of given lengths: a climb for each, and a census for those that climbs do not find.

use std::sync::Mutex;

use rustc_hash::FxHashSet;
use slidewise_algorithms::{Cost, platform::threads::lock, storage::vec::BoundedVec};
use slidewise_core::{CompactSort, Random};

use super::census::{self, TRIAL};
use super::climb::{MAX_EFFORT, climb};
use super::graph::{Set, WHOLE};
use super::level::{Level, Levels, Shortfall};
use super::rules::{Rules, Stoppable, hash};
use super::surveyor::Surveyor;

#[derive(Default)]
struct Collection {
    levels: Vec<Level>,
    /// The lengths that are still to be found, in rising order.
    missing: Vec<Cost>,
    sets: FxHashSet<u64>,
}

pub(super) fn make(rules: &Rules, made: &mut Levels) -> Stoppable<Option<Shortfall>> {
    let (first, count) = (*rules.moves.start(), rules.count as u64);
    let width = u64::from(rules.moves.end() - first) + 1;
    let offset = |index: u64| match count {
        1 => hash(u64::MAX, rules.wish.seed) % width,
        _ if count < width => (index * (width - 1) + (count - 1) / 2) / (count - 1),
        _ => index * width / count,
    };
    let missing = (0..count).map(|index| first + offset(index) as Cost).collect();
    let mut all = Collection { missing, ..Collection::default() };
    let ended = all.fill(rules);
    all.levels.compact_sort_by_key(|level| level.length);
    made.levels = all.levels;
    ended
}

impl Collection {
    fn add(&mut self, level: Level) {
        self.missing.remove(self.missing.partition_point(|&length| length <= level.length) - 1);
        self.sets.insert(level.set);
        self.levels.push(level);
    }

    /// Climbs in rounds. A climb sees only the levels of earlier rounds, so threads change nothing.
    /// After a round that finds nothing, the two easiest levels are tried with more effort.
    fn fill(&mut self, rules: &Rules) -> Stoppable<Option<Shortfall>> {
        let (mut numbers, mut effort, mut is_stuck) = (0.., 0, false);
        while !self.missing.is_empty() && (effort <= MAX_EFFORT || rules.is_limited()) {
            // Only on a small board is a census likely to come through, so elsewhere it comes last.
            let turn = if rules.layout.puzzle.size().area() <= 25 { 3 } else { MAX_EFFORT };
            if is_stuck && effort == turn && self.fill_by_census(rules)? {
                return Ok(self.missing.first().map(|&length| Shortfall::Impossible(length)));
            }
            let tops = self.missing.iter().take(if is_stuck { 2 } else { usize::MAX }).rev();
            let mut found = vec![None; tops.len()];
            let climbs = found.iter_mut().zip(tops).zip(&mut numbers);
            let ended = rules.monitor.on_idle_cores(climbs, |((found, &top), number)| {
                climb(rules, (number, effort.min(MAX_EFFORT), top), &|| top, &mut |level| {
                    *found = Some(level).filter(|level| !self.sets.contains(&level.set));
                    found.is_some()
                })
            });
            is_stuck = found.iter().all(Option::is_none);
            effort += u32::from(is_stuck);
            for level in found.into_iter().flatten() {
                if !self.sets.contains(&level.set) {
                    self.add(level);
                }
            }
            ended?;
        }
        Ok(self.missing.first().map(|&length| Shortfall::NotFound(length)))
    }

    /// Tries every position of the missing lengths, unless the census is too large. It goes through
    /// the lengths twice, and only the second time may levels share a set.
    fn fill_by_census(&mut self, rules: &Rules) -> Stoppable<bool> {
        let (found, least) = (Mutex::new(BoundedVec::new(256, rules.monitor)?), self.missing[0]);
        if census::take(rules, TRIAL, &|| least, &|_, set| lock(&found).try_push(set))?.is_none() {
            return Ok(false);
        }
        let (mut found, mut surveyor) = (lock(&found), Surveyor::new(rules));
        let mut ids = FxHashSet::from_iter(self.levels.iter().map(|level| level.id));
        found.compact_sort();
        Random::new(rules.wish.seed).shuffle(&mut found);
        let lengths = Vec::from_iter(self.missing.chunk_by(Cost::eq).rev().map(|same| same[0]));
        for (index, &length) in lengths.iter().chain(&lengths).enumerate() {
            for (_, id, start) in found.iter().filter(|set| set.0 >= length) {
                let is_free = |it: &Self| index >= lengths.len() || !it.sets.contains(id);
                let is_open = |it: &Self| it.missing.binary_search(&length).is_ok() && is_free(it);
                let all =
                    |set: &Set| set.layers[length as usize].iter().map(set.position).collect();
                for at in
                    if is_open(self) { surveyor.set((start, WHOLE), all)? } else { Vec::new() }
                {
                    if is_open(self)
                        && ids.insert(rules.id(&at))
                        && let Some(at) = surveyor.minimal(&at, length, None)?
                    {
                        surveyor.level(at, length, WHOLE)?.into_iter().for_each(|it| self.add(it));
                    }
                }
            }
        }
        Ok(true)
    }
}
