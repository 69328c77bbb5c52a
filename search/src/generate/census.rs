//! Every connected set of a board. Pieces never leave their groups, so each choice of groups is
//! searched apart. The choices form a tree, in which each takes its layouts from its parent's.

use std::sync::Mutex;

use slidewise_algorithms::{Cost, platform::threads::lock, storage::vec::BoundedVec};
use slidewise_core::Direction;

use super::bound::Bound;
use super::graph::WHOLE;
use super::rules::{Position, Rules, Stoppable};
use super::surveyor::Surveyor;
use crate::puzzles::blocks::layout::Place;

/// The work of a census that is only tried. It is enough for Klotski, and for Rush Hour on 5×5.
pub(super) const TRIAL: u64 = 1 << 26;

/// The greatest length in a set, its id, and a position of that length.
pub(super) type Farthest = (Cost, u64, Position);
/// The layouts that were searched, the sets, and the size of the largest.
type Tally = [u64; 3];
/// A choice, and whether it stands for its whole subtree.
type Task<'a> = (&'a [Place], bool);
type Lists = Vec<BoundedVec<Partial>>;
type Least<'a> = &'a (dyn Fn() -> Cost + Sync);
type Visit<'a> = dyn Fn(&mut Surveyor, Farthest) -> Stoppable + Sync + 'a;

/// A layout: one piece, and the index of the layout of the earlier ones.
#[derive(Default)]
struct Partial {
    covered: u64,
    /// The cells into which pieces would step left. Every set has a layout that covers them all.
    behind: u64,
    parent: usize,
    place: Option<Place>,
}

struct Census<'a> {
    rules: &'a Rules<'a>,
    /// The cells of each place, and the one behind it.
    masks: Vec<(u64, u64)>,
    bound: Option<Bound>,
    least: Least<'a>,
    visit: &'a Visit<'a>,
    tally: Mutex<Tally>,
}

/// Visits the sets that are at least so long, in any order, unless that takes over `work`.
pub(super) fn take(
    rules: &Rules,
    work: u64,
    min: Least,
    visit: &Visit,
) -> Stoppable<Option<Tally>> {
    let (Rules { layout, monitor, .. }, before) = (rules, rules.monitor.expanded());
    if layout.puzzle.size().area() > 64 {
        return Ok(None);
    }
    let cells = |place| layout.cells(place).fold(0_u64, |set, cell| set | 1 << cell);
    let entered = |place, way| layout.next(place, way).map(|to| cells(to) & !cells(place));
    let behind = |place| entered(place, Direction::Left).filter(|cells| cells.is_power_of_two());
    let masks = layout.all_places().map(|at| (cells(at), behind(at).unwrap_or(0))).collect();
    let (bound, tally) = (Bound::new(rules), Mutex::default());
    let census = Census { rules, masks, bound, least: min, visit, tally };
    // In Rush Hour only sets with a level count: the red car is on its target, with room to leave.
    let ways_out = rules.goal.iter().flat_map(|&at| Direction::ALL.map(|way| entered(at, way)));
    let roots = if rules.is_rush_hour() { ways_out.flatten().collect() } else { vec![0] };
    // The first `single` tasks are one choice each, and the others a whole subtree.
    let (mut tasks, mut single) = (vec![rules.goal.clone()], 0);
    while single < tasks.len() && tasks.len() < 1 << 13 {
        tasks.extend(census.children(&tasks[single]));
        single += 1;
    }
    let search = |(index, choice): (usize, &Position)| {
        let (surveyor, mut first) = (&mut Surveyor::new(rules), BoundedVec::new(0, monitor)?);
        first.extend(roots.iter().map(|&covered| Partial { covered, ..Partial::default() }))?;
        census.choose((choice, index >= single), &mut vec![first], surveyor)
    };
    let done = monitor.attempt(work, || monitor.on_idle_cores(tasks.iter().enumerate(), search))?;
    // Threads report their work late, so it is counted again.
    Ok(done.filter(|()| monitor.expanded() - before < work).map(|()| *lock(&census.tally)))
}

impl Census<'_> {
    /// The choices with one more piece, which is named by the first place of its group.
    fn children(&self, choice: &[Place]) -> Vec<Position> {
        let (layout, last) = (&self.rules.layout, choice[self.rules.goal.len()..].last());
        let open = layout.groups.iter().filter(|group| group.pieces > 0).map(|g| g.places.start);
        let all = open.filter(|group| last <= Some(group)).map(|group| [choice, &[group]].concat());
        all.filter(|child| self.rules.admits(child)).collect()
    }

    /// `lists` has the layouts of no piece, of the first, and so on. Like pieces take rising places.
    fn choose(&self, (choice, is_tree): Task, lists: &mut Lists, by: &mut Surveyor) -> Stoppable {
        let (rules, known) = (self.rules, lists.len());
        for (index, &piece) in choice.iter().enumerate().skip(known - 1) {
            let is_pinned = rules.is_rush_hour() && index < rules.goal.len();
            let places =
                if is_pinned { piece..piece + 1 } else { rules.layout.group(piece).places.clone() };
            let mut list = BoundedVec::new(0, rules.monitor)?;
            for (parent, old) in lists[index].iter().enumerate() {
                let twin = old.place.filter(|place| places.contains(place));
                for place in twin.unwrap_or(places.start)..places.end {
                    let (cells, behind) = self.masks[place as usize];
                    if old.covered & cells == 0 {
                        let behind = if is_pinned { 0 } else { old.behind | behind };
                        let covered = old.covered | cells;
                        list.try_push(Partial { covered, behind, parent, place: Some(place) })?;
                    }
                }
            }
            by.meter.count(1 + list.len() / 16, 0)?;
            lists.push(list);
        }
        if !lists[choice.len()].is_empty() {
            self.search(choice, lists, by)?;
            for child in if is_tree { self.children(choice) } else { Vec::new() } {
                self.choose((&child, true), lists, by)?;
            }
        }
        lists.truncate(known);
        Ok(())
    }

    fn search(&self, choice: &[Place], lists: &Lists, surveyor: &mut Surveyor) -> Stoppable {
        let (rules, least, mut found) = (self.rules, (self.least)(), Vec::new());
        let starts = lists[choice.len()].iter().filter(|last| last.behind & !last.covered == 0);
        let mut starts = starts.map(|last| {
            let earlier = lists[..choice.len()].iter().rev();
            earlier.scan(last, |at, list| std::mem::replace(at, &list[at.parent]).place).collect()
        });
        let allows = |it: &Bound| it.allows((rules, &mut surveyor.meter), starts.clone(), least);
        if !rules.counts(choice, |range, count| range.contains(count))
            || !self.bound.as_ref().map_or(Ok(true), allows)?
        {
            return Ok(());
        }
        // Fogleman takes the least of the farthest positions, by the cells of rows and then columns.
        let shift = |place| if rules.line(place).is_some_and(|line| !line.0) { 64 } else { 0 };
        let cells = |&place: &Place| u128::from(self.masks[place as usize].0) << shift(place);
        surveyor.sets(&mut starts, WHOLE, &mut |set| {
            let (mut tally, size) = (lock(&self.tally), set.size as u64);
            *tally = [tally[0] + size, tally[1] + 1, tally[2].max(size)];
            drop(tally);
            let farthest = set.layers.last().filter(|_| set.depth() >= Some(least));
            let all = farthest.into_iter().flatten().map(set.position);
            let position = all.min_by_key(|position| position.iter().map(cells).sum::<u128>());
            found.extend(position.and_then(|at| Some((set.depth()?, set.id(rules)?, at))));
        })?;
        found.into_iter().try_for_each(|farthest| (self.visit)(surveyor, farthest))
    }
}
