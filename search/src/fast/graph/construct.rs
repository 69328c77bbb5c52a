//! The complete method: it carries the tiles home as far as that is easy, and mends the rest by
//! conjugation.
//!
//! *Setup* moves bring some misplaced tiles to the cells of a [`Macro`], which permutes just those.
//! Undoing the setup then puts all other tiles back. With one blank the macro is a 3-cycle, and those
//! make every arrangement that Wilson's theorem (1974) allows. With more it is a swap at a junction
//! (Kornhauser, Miller and Spirakis, 1984).

use slidewise_algorithms::{Cost, StopReason};
use slidewise_core::{CellGraph, CompactSort, Component, GraphPuzzle, GraphStep, Metric};

use super::homes::{free_tiles, may_swap, pairs};
use super::macros::{Macro, reversed, round_trips};
use super::setup;
use crate::engine::job::Job;
use crate::puzzles::graph::model::Model;

/// A setup search takes a tile's step for this many of the blank. That is too many, which is faster.
const STEPS_PER_CELL: Cost = 8;
/// The expansions that a setup for a swap gets before other like tiles are tried, and their growth.
const SWAP_NODES: (u64, u64) = (20_000, 8);

/// Whether the method could go on.
type Progress = Result<Option<()>, StopReason>;

/// Solves the position that `steps` have led to, and returns the whole solution. It gives `None` on
/// some boards of a few cells, and with several blanks where they are stuck or there is no junction.
pub(super) fn finish(
    position: &GraphPuzzle,
    steps: Vec<GraphStep>,
    job: &Job,
) -> Result<Option<Vec<GraphStep>>, StopReason> {
    let (model, graph) = (&Model::new(position, Metric::Step), position.graph());
    let is_fresh = steps.is_empty();
    let mut builder = Builder { model, graph, position: position.clone(), steps, job };
    for part in graph.parts() {
        if !builder.is_met(&part) && builder.solve_part(&part, is_fresh)?.is_none() {
            return Ok(None);
        }
    }
    Ok(Some(builder.steps))
}

struct Builder<'a> {
    model: &'a Model,
    graph: &'a CellGraph,
    position: GraphPuzzle,
    steps: Vec<GraphStep>,
    job: &'a Job<'a>,
}

impl Builder<'_> {
    fn solve_part(&mut self, part: &[usize], is_fresh: bool) -> Progress {
        if is_fresh {
            self.carry_all(part)?;
        }
        let blanks = Vec::from_iter(part.iter().copied().filter(|&cell| self.is_blank(cell)));
        let [blank] = blanks[..] else { return self.swap_all(part) };
        let Ok(home) = self.position.blank_home(part, blank) else { return Ok(None) };
        self.walk(&self.path(blank, &|cell| cell == home));
        for component in self.graph.components(home) {
            let approach = self.path(home, &|cell| cell == component.entry);
            while let Some(&wrong) = component.cells.iter().find(|&&cell| !self.is_met(&[cell])) {
                if self.mend(&component, wrong, &approach)?.is_none() {
                    return Ok(None);
                }
            }
        }
        Ok(Some(()))
    }

    /// Fills the cells that are farthest from the blank's end first, and then leaves them alone.
    fn carry_all(&mut self, part: &[usize]) -> Result<(), StopReason> {
        let (graph, goal, start) = (self.graph, self.model.puzzle.goal(), &self.model.puzzle);
        let free = start.tiles().iter().zip(free_tiles(start)).filter(|(_, is_free)| *is_free);
        let skipped = Vec::from_iter(free.map(|(&tile, _)| tile).chain([0]));
        let end =
            part.iter().copied().max_by_key(|&cell| (goal[cell] == Some(0), goal[cell].is_none()));
        let mut is_fixed = vec![false; goal.len()];
        for target in reversed(&graph.flood(end.unwrap_or(0), &|_| true, &|_| false).order) {
            let Some(wanted) = goal[target].filter(|tile| !skipped.contains(tile)) else {
                continue;
            };
            self.job.monitor.check()?;
            let is_open = |cell: usize| !is_fixed[cell];
            let Some(way) = graph.path(target, &is_open, &|c| self.position.tiles()[c] == wanted)
            else {
                continue;
            };
            let (mut tile, flood) = (way[way.len() - 1], graph.flood(target, &is_open, &|_| false));
            let left = |cell| flood.path_to(cell).len();
            // The nearest blank comes round to whichever cell ahead of the tile it reaches first.
            while let Some(way) = (graph.neighbours(tile).iter())
                .filter(|&&next| is_open(next) && left(next) < left(tile))
                .filter_map(|&next| {
                    graph.path(next, &|c| is_open(c) && c != tile, &|c| self.is_blank(c))
                })
                .min_by_key(Vec::len)
            {
                self.walk(&[&reversed(&way)[..], &[tile]].concat());
                tile = way[0];
            }
            is_fixed[target] = tile == target;
        }
        Ok(())
    }

    /// Gets at least one step nearer to the goal of a component, with the only blank at its home.
    fn mend(&mut self, component: &Component, wrong: usize, approach: &[usize]) -> Progress {
        let (graph, goal) = (self.graph, self.model.puzzle.goal());
        let round_trip = |builder: &mut Self, trip: &[usize]| {
            [approach, trip, &reversed(approach)].into_iter().for_each(|walk| builder.walk(walk));
        };
        if let Some(mut ring) = component.ring() {
            let (tiles, cells) = (self.position.tiles(), &ring[1..]);
            let fits = |&turn: &usize| {
                cells
                    .iter()
                    .zip(cells.iter().cycle().skip(turn))
                    .all(|(&to, &from)| goal[to].is_none_or(|t| t == tiles[from]))
            };
            let Some(turn) = (0..cells.len()).find(fits) else { return Ok(None) };
            let is_backward = 2 * turn > cells.len();
            ring.push(component.entry);
            round_trip(self, &if is_backward { reversed(&ring) } else { ring });
            return Ok(Some(()));
        }
        let mut cells = component.cells.clone();
        cells.compact_sort_by_key(|&cell| self.model.distances(wrong)[cell]);
        let tiles = self.position.tiles();
        let found = self.position.assign(tiles, &cells).zip(Macro::near(graph, component, wrong));
        let Some((mut sources, found)) = found else { return Ok(None) };
        // The wrong cell comes first, and gets its tile. So does its source, if that has another.
        let third = |sources: &[usize]| {
            let others = [sources[sources[0]]].into_iter().chain(1..cells.len());
            others.into_iter().find(|&index| ![0, sources[0], sources[index]].contains(&index))
        };
        let mut cycle = vec![0, sources[0]];
        if found.cycle.len() == 3 {
            // One swap is no product of 3-cycles. Swapping two like tiles as well makes it one.
            if third(&sources).is_none() {
                let own = (1..cells.len()).flat_map(|index| [[0, index], [sources[0], index]]);
                let are_alike = |&[a, b]: &[usize; 2]| {
                    a != b && may_swap(&self.position, tiles, &cells, &sources, [a, b])
                };
                let [a, b] = own.chain(pairs(cells.len())).find(are_alike).unwrap_or_default();
                sources.swap(a, b);
            }
            let Some(third) = third(&sources) else {
                let mut trips = round_trips(graph, component, component.entry).into_iter();
                return Ok(trips
                    .find(|trip| trip.len() % 2 == 0)
                    .map(|odd| round_trip(self, &odd)));
            };
            cycle = vec![0, sources[0], third];
        }
        let (followed, model) =
            (Vec::from_iter(cycle.iter().map(|&index| cells[index])), self.model);
        let guide = |cells: &[u32]| {
            let gaps =
                found.cycle.iter().zip(cells).map(|(&to, &at)| model.distances(to)[at as usize]);
            let astray =
                gaps.clone().zip(cells).filter(|(gap, _)| *gap > 0).map(|(_, &at)| at as usize);
            let blank = |cell| model.distances(cell)[cells[cycle.len()] as usize];
            let approach = astray.map(blank).min().unwrap_or_else(|| blank(found.walks[0][0]));
            STEPS_PER_CELL * gaps.map(Cost::from).sum::<Cost>() + Cost::from(approach)
        };
        let setup = setup::search(
            (&self.position, &followed),
            &guide,
            &self.job.monitor.remaining_limits(),
            self.job,
        )?;
        Ok(setup.and_then(|setup| self.conjugate(&setup, |_| Some(found))))
    }

    /// Brings several blanks to cells where they may end, and then swaps tiles.
    fn swap_all(&mut self, part: &[usize]) -> Progress {
        let (graph, goal, model) = (self.graph, self.model.puzzle.goal(), self.model);
        for &cell in part {
            if self.is_blank(cell) && goal[cell].is_some_and(|wanted| wanted != 0) {
                self.walk(
                    &self
                        .path(cell, &|end| !self.is_blank(end) && goal[end].is_none_or(|w| w == 0)),
                );
            } else if !self.is_blank(cell) && goal[cell] == Some(0) {
                self.walk(&reversed(
                    &self.path(cell, &|end| self.is_blank(end) && goal[end] != Some(0)),
                ));
            }
        }
        let to_junction =
            |cell| graph.path(cell, &|_| true, &|end| graph.neighbours(end).len() > 2);
        let junctions = Vec::from_iter(
            graph.cells().map(|cell| to_junction(cell).map_or(0, |way| way.len() as Cost)),
        );
        let guide = |cells: &[u32]| {
            let gap =
                |&cell: &u32| Cost::from(model.distances(cells[0] as usize)[cell as usize]) - 1;
            let [one, other] = cells[2..]
                .iter()
                .map(gap)
                .fold([Cost::MAX; 2], |[a, b], gap| [a.min(gap), b.min(a.max(gap))]);
            STEPS_PER_CELL * (gap(&cells[1]) + junctions[cells[0] as usize] - 1) + 2 * (one + other)
        };
        let mut nodes = SWAP_NODES.0;
        'wrong: while let Some(&wrong) = part.iter().find(|&&cell| !self.is_met(&[cell])) {
            let mut sources = graph.flood(wrong, &|_| true, &|_| false).order;
            let tiles = self.position.tiles();
            sources.retain(|&c| {
                goal[wrong] == Some(tiles[c]) && goal[c] != goal[wrong] && junctions[c] > 0
            });
            let mut is_stuck = true;
            for source in sources {
                let limits =
                    self.job.monitor.poll().map(|()| self.job.monitor.remaining_limits())?;
                let limits = limits.clone().nodes(limits.nodes.unwrap_or(nodes).min(nodes));
                match setup::search((&self.position, &[wrong, source]), &guide, &limits, self.job) {
                    Ok(Some(setup)) => {
                        let follow = |cell| {
                            setup.iter().fold(cell, |at, &[to, from]| {
                                if at == from as usize { to as usize } else { at }
                            })
                        };
                        self.conjugate(&setup, |builder| {
                            Macro::swap(graph, [wrong, source].map(follow), |c| builder.is_blank(c))
                        });
                        continue 'wrong;
                    }
                    Ok(None) => {}
                    Err(StopReason::Nodes) => is_stuck = false,
                    Err(reason) => return Err(reason),
                }
            }
            if is_stuck {
                return Ok(None);
            }
            nodes = nodes.saturating_mul(SWAP_NODES.1);
        }
        Ok(Some(()))
    }

    /// Makes the setup moves, then a macro, and then the setup backwards.
    fn conjugate(
        &mut self,
        setup: &[[u32; 2]],
        choose: impl FnOnce(&Self) -> Option<Macro>,
    ) -> Option<()> {
        setup.iter().for_each(|&[to, from]| self.step(from as usize, to as usize));
        choose(self)?.walks.iter().for_each(|walk| self.walk(walk));
        setup.iter().rev().for_each(|&[from, to]| self.step(from as usize, to as usize));
        Some(())
    }

    /// Fills the blank at the start of a walk and empties its end. Other blanks on it stay blank.
    fn walk(&mut self, cells: &[usize]) {
        let mut blank = 0;
        for index in 1..cells.len() {
            if !self.is_blank(cells[index]) {
                (blank..index).rev().for_each(|to| self.step(cells[to + 1], cells[to]));
                blank = index;
            }
        }
    }

    /// A step that undoes the last one cancels it.
    fn step(&mut self, from: usize, to: usize) {
        let step = self.graph.step(from, to);
        self.position.step(step).expect("the method makes legal steps");
        if self.steps.pop_if(|last| (last.from, last.to) == (to, from)).is_none() {
            self.steps.push(step);
        }
    }

    fn path(&self, from: usize, is_end: &dyn Fn(usize) -> bool) -> Vec<usize> {
        self.graph.path(from, &|_| true, is_end).expect("the part has what its goal needs")
    }

    fn is_blank(&self, cell: usize) -> bool {
        self.position.tiles()[cell] == 0
    }

    fn is_met(&self, cells: &[usize]) -> bool {
        self.position.is_met(self.position.tiles(), cells)
    }
}
