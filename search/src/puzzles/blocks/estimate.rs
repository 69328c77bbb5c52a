//! Lower bounds for block puzzles.
//!
//! A move shifts one piece, so bounds on the moves of different pieces add up. Each piece's bound
//! comes from a table of places.

use std::collections::VecDeque;

use slidewise_algorithms::Cost;
use slidewise_core::{BlockPuzzle, Cell, Direction, Metric, Piece};

use super::layout::{CellSet, Group, Layout, Place};
use super::space::BlockSpace;
use crate::puzzles::table::Basic;

/// The tables for this many places take a few milliseconds.
const QUICK_PLACES: usize = 1 << 16;

/// The least number of moves that a piece on some place must still make.
#[derive(Clone, Copy, Debug, Default)]
struct PlaceBound {
    /// The moves that it needs wherever it ends.
    anyway: Cost,
    /// The moves that it needs if it is to fill a target.
    to_target: Cost,
    /// The first and last of the runner's places that overlap this one.
    crossing: Option<(Place, Place)>,
}

/// An admissible heuristic for one layout.
#[derive(Debug)]
pub(crate) struct Estimator {
    bounds: Vec<PlaceBound>,
    /// The groups that have more pieces than targets, so that it is open which pieces fill them.
    choices: Vec<usize>,
    /// The group of the *runner*: a lone axis-locked goal piece, such as Rush Hour's red car. It
    /// must pass every place up to its target, so each piece in its way adds a move.
    runner: Option<usize>,
}

impl Estimator {
    pub(crate) fn new(layout: &Layout, kind: Basic) -> Self {
        Self::unless(layout, kind, &|| false)
    }

    /// Once the search `is_stopped`, the groups that are left get the bound 0, which is no work.
    pub(crate) fn unless(layout: &Layout, kind: Basic, is_stopped: &dyn Fn() -> bool) -> Self {
        let mut estimator = Self {
            bounds: vec![PlaceBound::default(); layout.places.len()],
            choices: Vec::new(),
            runner: None,
        };
        if kind == Basic::Zero {
            return estimator;
        }
        let reserved = CellSet::of(layout, layout.targets());
        for (index, group) in layout.groups.iter().enumerate() {
            if layout.places.len() > QUICK_PLACES && is_stopped() {
                return estimator;
            }
            let is_target = |place| group.targets.binary_search(&place).is_ok();
            let to_target = match kind {
                Basic::Misplaced => costs(group, |place| Cost::from(!is_target(place))),
                Basic::Manhattan => costs(group, |place| manhattan(layout, group, place)),
                Basic::Zero | Basic::Best => distances(layout, group, is_target),
            };
            let may_rest = |place| is_target(place) || !reserved.overlaps(layout, place);
            let anyway = match kind {
                _ if group.spare_pieces() == 0 => to_target.clone(),
                Basic::Best => distances(layout, group, may_rest),
                _ => costs(group, |_| 0),
            };
            let bounds = estimator.bounds[group.places.start as usize..].iter_mut();
            for (bound, (anyway, to_target)) in bounds.zip(anyway.into_iter().zip(to_target)) {
                (bound.anyway, bound.to_target) = (anyway, to_target);
            }
            if group.spare_pieces() > 0 && !group.targets.is_empty() {
                estimator.choices.push(index);
            }
        }
        if kind == Basic::Best && layout.puzzle.is_axis_locked() {
            estimator.add_runner(layout);
        }
        estimator
    }

    /// A consistent bound on the moves from the start, or from its mirror image if that shares its
    /// key: each piece must at least have come from the nearest place where a like one began.
    pub(crate) fn toward_start(layout: &Layout) -> Self {
        let began =
            |place| layout.start.contains(&place) || layout.start.contains(&layout.mirrored(place));
        let moves = layout.groups.iter().flat_map(|group| distances(layout, group, began));
        let bounds = moves.map(|anyway| PlaceBound { anyway, ..PlaceBound::default() }).collect();
        Self { bounds, choices: Vec::new(), runner: None }
    }

    fn add_runner(&mut self, layout: &Layout) {
        self.runner = layout.groups.iter().position(|g| g.pieces == 1 && g.targets.len() == 1);
        let Some(lane) = self.runner.map(|index| layout.groups[index].places.clone()) else {
            return;
        };
        for runner in lane.clone() {
            let covered = CellSet::of(layout, [runner]);
            let others = layout.all_places().filter(|place| !lane.contains(place));
            for place in others.filter(|&place| covered.overlaps(layout, place)) {
                self.bounds[place as usize].crossing.get_or_insert((runner, runner)).1 = runner;
            }
        }
    }

    /// A lower bound on the moves from a state to the goal.
    pub(crate) fn bound<S: BlockSpace>(&self, space: &S, state: &S::State) -> Cost {
        let groups = &space.layout().groups;
        let mut run = 0..0;
        if let Some(group) = self.runner.map(|index| &groups[index]) {
            let target = group.targets[0];
            space.unpack(state, |place| {
                if group.places.contains(&place) {
                    run = place.min(target)..place.max(target) + 1;
                }
            });
        }
        let anyway = |bound: &PlaceBound| {
            let is_in_the_way = |(first, last)| run.contains(&first) || run.contains(&last);
            bound.anyway.max(Cost::from(bound.crossing.is_some_and(is_in_the_way)))
        };

        let mut total = 0;
        space.unpack(state, |place| total += anyway(&self.bounds[place as usize]));
        for group in self.choices.iter().map(|&index| &groups[index]) {
            // The targets are filled by different pieces, at best by those for which it adds least.
            let mut extras = Vec::with_capacity(group.pieces);
            space.unpack(state, |place| {
                if group.places.contains(&place) {
                    let bound = &self.bounds[place as usize];
                    extras.push(bound.to_target.saturating_sub(anyway(bound)));
                }
            });
            extras.sort_unstable();
            total += extras[..group.targets.len()].iter().sum::<Cost>();
        }
        total
    }
}

fn costs(group: &Group, cost: impl Fn(Place) -> Cost) -> Vec<Cost> {
    group.places.clone().map(cost).collect()
}

/// The moves to the nearest target on a board without walls or other pieces.
fn manhattan(layout: &Layout, group: &Group, place: Place) -> Cost {
    let cell = |place| layout.puzzle.size().cell(layout.info(place).anchor as usize);
    let from = cell(place);
    let moves = group.targets.iter().map(|&target| free_moves(from, cell(target), layout.metric));
    moves.min().unwrap_or(0)
}

/// A bound that needs no layout, and so no memory: each target is filled by a piece of its own,
/// at best by the nearest that may fill it.
pub(crate) fn plain_bound(puzzle: &BlockPuzzle, metric: Metric) -> Cost {
    let nearest = |target: &Piece| {
        let shape = target.shape();
        let fits = |piece: &&Piece| match puzzle.matches_by_shape() {
            true => piece.shape() == shape,
            false => piece.label() == target.label(),
        };
        let pieces = puzzle.pieces().iter().filter(fits);
        pieces.map(|piece| free_moves(piece.origin(), target.origin(), metric)).min()
    };
    puzzle.targets().iter().filter_map(nearest).sum()
}

fn free_moves(from: Cell, to: Cell, metric: Metric) -> Cost {
    match metric {
        Metric::Piece => Cost::from(from != to),
        Metric::Slide => Cost::from(from.row != to.row) + Cost::from(from.col != to.col),
        _ => from.distance(to) as Cost,
    }
}

/// For each place of a group, the moves that a piece alone on the board needs to reach an end.
/// Without any end they are 0.
fn distances(layout: &Layout, group: &Group, is_end: impl Fn(Place) -> bool) -> Vec<Cost> {
    let mut pending: VecDeque<_> = group.places.clone().filter(|&place| is_end(place)).collect();
    let index = |place| (place - group.places.start) as usize;
    let mut distances = vec![None; group.places.len()];
    pending.iter().for_each(|&place| distances[index(place)] = Some(0));
    while let Some(from) = pending.pop_front() {
        let further = distances[index(from)].map(|moves: Cost| match layout.metric {
            Metric::Piece => 1,
            _ => moves + 1,
        });
        let reach = if layout.metric == Metric::Slide { usize::MAX } else { 1 };
        for direction in Direction::ALL {
            for to in layout.ray(from, direction).take(reach) {
                match distances[index(to)] {
                    None => {
                        distances[index(to)] = further;
                        pending.push_back(to);
                    }
                    // The rest of the ray is reached as soon from there.
                    known if known < further => break,
                    Some(_) => {}
                }
            }
        }
    }
    distances.into_iter().map(Option::unwrap_or_default).collect()
}
