//! The hardest levels: by a census, or by climbing where the board is too large for one.

use std::{cmp::Reverse, sync::Mutex};

use slidewise_algorithms::{platform::threads::lock, storage::vec::BoundedVec};
use slidewise_core::CompactSort;

use super::census::{self, Farthest, TRIAL};
use super::climb::{MAX_EFFORT, climb};
use super::graph::WHOLE;
use super::level::{Level, Levels, Shortfall};
use super::rules::{Rules, Stoppable};
use super::surveyor::Surveyor;

pub(super) fn find(rules: &Rules, made: &mut Levels) -> Stoppable<Option<Shortfall>> {
    let (best, (first, top)) = (Mutex::new(Vec::<Level>::new()), rules.moves.clone().into_inner());
    // The list is the same in whatever order the levels come.
    let add = |level: Level| {
        let (mut best, key) = (lock(&best), |it: &Level| (Reverse(it.length), it.id));
        let text = |it: &Level| it.puzzle.to_string();
        let is_tied = |it: &Level| key(it) == key(&level) && text(it) <= text(&level);
        let is_before = |it: &Level| key(it) < key(&level) || is_tied(it);
        if !best.iter().any(|it| it.set == level.set && is_before(it)) {
            best.retain(|it| it.set != level.set);
            let at = best.partition_point(is_before);
            best.insert(at, level);
            best.truncate(rules.count);
        }
    };
    let last = &|| lock(&best).get(rules.count.wrapping_sub(1)).map_or(first, |last| last.length);
    // Short levels of Rush Hour are costly to count, so that is done only on request.
    let least = &|| if rules.is_rush_hour() && rules.wish.moves.is_none() { last() } else { first };
    let sets = Mutex::new(BoundedVec::new(0, rules.monitor)?);
    let visit = |surveyor: &mut Surveyor, (length, id, position): Farthest| {
        if length > top || surveyor.minimal(&position, length, None)?.is_none() {
            return Ok(());
        } else if length >= last() {
            surveyor.level(position, length, WHOLE)?.into_iter().for_each(add);
        }
        lock(&sets).try_push((Reverse(length), id))
    };
    // A board of up to 6×6 gets its census, however long that takes.
    let trial = if rules.wish.pieces.is_some() { TRIAL } else { 0 };
    let work = if rules.layout.puzzle.size().area() <= 36 { u64::MAX } else { trial };
    let ended = census::take(rules, work, least, &visit).and_then(|tally| {
        made.census = tally.filter(|_| !rules.is_rush_hour());
        if tally.is_some() {
            return Ok(lock(&sets).is_empty().then_some(Shortfall::NoSet));
        }
        // What a census finds before it is given up depends on the threads.
        lock(&best).clear();
        lock(&sets).truncate(0);
        let climbs = if rules.is_limited() { u32::MAX } else { 2 * MAX_EFFORT + 2 };
        rules.monitor.on_idle_cores(0..climbs, |number| {
            let course = (number.into(), (number / 2).min(MAX_EFFORT + 3), top);
            climb(rules, course, last, &mut |level| (add(level), false).1)
        })?;
        Ok(Some(Shortfall::Sampled))
    });
    let (mut sets, least) = (lock(&sets), least());
    sets.compact_sort();
    for same in sets.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0.0 >= least) {
        made.counts.push((same[0].0.0, same.chunk_by(PartialEq::eq).count() as u64));
    }
    made.levels = std::mem::take(&mut lock(&best));
    ended
}
