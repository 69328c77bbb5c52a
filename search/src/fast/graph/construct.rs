//! The complete method: it carries the tiles home as far as that is easy, and mends the rest by
//! conjugation.
//!
//! *Setup* moves bring some misplaced tiles to the cells of a [`Macro`], which permutes just those.
//! Undoing the setup then puts all other tiles back. With one blank the macro is a 3-cycle, and those
//! make every arrangement that Wilson's theorem (1974) allows. With more it is a swap at a junction
//! (Kornhauser, Miller and Spirakis, 1984).

use std::cell::LazyCell;

use slidewise_algorithms::StopReason;
use slidewise_core::{CellGraph, CompactSort, Component, GraphPuzzle, GraphStep};

use super::homes::{free_tiles, may_swap, pairs};
use super::macros::{Macro, reversed, round_trips};
use super::setup::{Setup, Step, junction_distances};
use crate::engine::job::Job;
use crate::puzzles::graph::model::Model;

/// So many wrong tiles that a beam leaves are mended without carrying.
const MOST_MENDED: usize = 20;
/// The expansions that a setup for a swap gets before other like tiles are tried, and their growth.
const SWAP_NODES: (u64, u64) = (20_000, 8);

/// Whether the method could go on.
type Progress = Result<Option<()>, StopReason>;

/// Solves the position that `steps` have led to, and returns the whole solution. It gives `None` on
/// some boards of a few cells, and with several blanks where they are stuck or there is no junction.
pub(super) fn finish(
    model: &Model,
    steps: Vec<GraphStep>,
    job: &Job,
) -> Result<Option<Vec<GraphStep>>, StopReason> {
    let (position, graph) = (&model.puzzle, model.puzzle.graph());
    // Carrying disturbs the tiles that are home, so it pays only while many are not.
    let wrong = graph.cells().filter(|&cell| is_wrong(position, cell));
    let carries = steps.is_empty() || wrong.count() > MOST_MENDED;
    let mut builder = Builder { model, graph, position: position.clone(), steps, job };
    for part in graph.parts() {
        if builder.first_wrong(&part).is_some() && builder.solve_part(&part, carries)?.is_none() {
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
    fn solve_part(&mut self, part: &[usize], carries: bool) -> Progress {
        if carries {
            self.carry_all(part)?;
        }
        let blanks = Vec::from_iter(part.iter().copied().filter(|&cell| self.is_blank(cell)));
        let [blank] = blanks[..] else { return self.swap_all(part) };
        let Ok(home) = self.position.blank_home(part, blank) else { return Ok(None) };
        self.walk(&self.path(blank, &|cell| cell == home));
        for component in self.graph.components(home) {
            let approach = self.path(home, &|cell| cell == component.entry);
            self.walk(&approach);
            while let Some(wrong) = self.first_wrong(&component.cells) {
                let progress = match component.ring() {
                    Some(ring) => self.turn(ring),
                    None => self.cycle(&component, wrong)?,
                };
                let Some(()) = progress else { return Ok(None) };
            }
            self.walk(&reversed(&approach));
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
            let wanted = goal[target].filter(|tile| !skipped.contains(tile));
            let is_open = |cell: usize| !is_fixed[cell];
            let nearest =
                |tile| graph.path(target, &is_open, &|c| self.position.tiles()[c] == tile);
            let Some(way) = wanted.and_then(nearest) else { continue };
            self.job.monitor.check()?;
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
            is_fixed[target] = tile == target || self.insert([target, tile], &is_open)?.is_some();
        }
        Ok(())
    }

    /// Brings a tile to a cell that it cannot be carried to, such as the last of a row, by a macro
    /// that disturbs only one other open cell. That is short now, while the tile is near.
    fn insert(&mut self, pair: [usize; 2], is_open: &dyn Fn(usize) -> bool) -> Progress {
        let [blank] = Vec::from_iter(self.position.blanks())[..] else { return Ok(None) };
        let holds_both = |c: &Component| pair.iter().all(|cell| c.cells.contains(cell));
        let component = self.graph.components(blank).into_iter().find(holds_both);
        let Some(component) = component.filter(|c| c.ring().is_none()) else { return Ok(None) };
        let spare = component.cells.iter().copied().filter(|&c| is_open(c) && !pair.contains(&c));
        let third = spare.min_by_key(|&cell| self.model.distances(pair[0])[cell]);
        let found = third.zip(Macro::near(self.graph, &component, pair[0]));
        let Some((third, found)) = found else { return Ok(None) };
        let setup = self.setup().to_macro(&[pair[0], pair[1], third], &found)?;
        Ok(setup.map(|setup| self.conjugate(&setup, &found)))
    }

    /// Takes the blank once round a ring from its first cell, the way that needs fewer turns.
    fn turn(&mut self, mut ring: Vec<usize>) -> Option<()> {
        let turns = self.position.turns_needed(self.position.tiles(), &ring[1..])?;
        let is_backward = 2 * turns >= ring.len();
        ring.push(ring[0]);
        self.walk(&if is_backward { reversed(&ring) } else { ring });
        Some(())
    }

    /// Gives a wrong cell its tile, or else mends the parity, with the blank on the entry.
    fn cycle(&mut self, component: &Component, wrong: usize) -> Progress {
        let (graph, tiles, mut cells) =
            (self.graph, self.position.tiles(), component.cells.clone());
        cells.compact_sort_by_key(|&cell| self.model.distances(wrong)[cell]);
        let found = self.position.assign(tiles, &cells).zip(Macro::near(graph, component, wrong));
        let Some((mut sources, found)) = found else { return Ok(None) };
        // The wrong cell has index 0. The best third cell is the one that its source needs.
        let third = |sources: &[usize]| {
            let mut others = [sources[sources[0]]].into_iter().chain(1..cells.len());
            others.find(|&index| ![0, sources[0], sources[index]].contains(&index))
        };
        if found.cycle.len() == 3 && third(&sources).is_none() {
            // One swap is no product of 3-cycles. It takes a swap of like tiles too, or an odd cycle.
            let own = (1..cells.len()).flat_map(|index| [[0, index], [sources[0], index]]);
            let mut all = own.chain(pairs(cells.len())).filter(|[a, b]| a != b);
            let like = all.find(|&pair| may_swap(&self.position, tiles, &cells, &sources, pair));
            let Some([a, b]) = like else {
                let trips = round_trips(graph, component, component.entry);
                return Ok(trips.iter().find(|trip| trip.len() % 2 == 0).map(|odd| self.walk(odd)));
            };
            sources.swap(a, b);
        }
        let followed = [0, sources[0], third(&sources).unwrap_or(0)].map(|index| cells[index]);
        let setup = self.setup().to_macro(&followed, &found)?;
        Ok(setup.map(|setup| self.conjugate(&setup, &found)))
    }

    /// Brings several blanks to cells where they may end, and then swaps tiles.
    fn swap_all(&mut self, part: &[usize]) -> Progress {
        let (graph, goal) = (self.graph, self.model.puzzle.goal());
        let may_be_blank = |cell: usize| goal[cell].is_none_or(|wanted| wanted == 0);
        for &cell in part {
            if self.is_blank(cell) && !may_be_blank(cell) {
                self.walk(&self.path(cell, &|end| !self.is_blank(end) && may_be_blank(end)));
            } else if !self.is_blank(cell) && goal[cell] == Some(0) {
                let way = self.path(cell, &|end| self.is_blank(end) && goal[end] != Some(0));
                self.walk(&reversed(&way));
            }
        }
        let (junctions, mut nodes) = (LazyCell::new(|| junction_distances(graph)), SWAP_NODES.0);
        'wrong: while let Some(wrong) = self.first_wrong(part) {
            let (mut sources, mut is_stuck) =
                (graph.flood(wrong, &|_| true, &|_| false).order, true);
            sources.retain(|&c| {
                goal[wrong] == Some(self.position.tiles()[c]) && goal[c] != goal[wrong]
            });
            for source in sources {
                self.job.monitor.poll()?;
                match self.setup().to_junction([wrong, source], &junctions, nodes) {
                    Ok(Some((setup, swap))) => {
                        self.conjugate(&setup, &swap);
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
    fn conjugate(&mut self, setup: &[Step], inner: &Macro) {
        setup.iter().for_each(|&[to, from]| self.step(from as usize, to as usize));
        inner.walks.iter().for_each(|walk| self.walk(walk));
        setup.iter().rev().for_each(|&[from, to]| self.step(from as usize, to as usize));
    }

    fn setup(&self) -> Setup<'_> {
        Setup { model: self.model, position: &self.position, job: self.job }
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

    fn first_wrong(&self, cells: &[usize]) -> Option<usize> {
        cells.iter().copied().find(|&cell| is_wrong(&self.position, cell))
    }
}

fn is_wrong(position: &GraphPuzzle, cell: usize) -> bool {
    position.goal()[cell].is_some_and(|wanted| wanted != position.tiles()[cell])
}
