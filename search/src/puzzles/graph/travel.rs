//! The bounds that are sums over the cells: distances of single tiles, and the flow of like ones.
//!
//! A *potential* is a number for each cell that differs by at most 1 between neighbours. A step
//! changes its sum over the tiles of a class by at most 1, so the gap to the nearest sum that a goal
//! can have bounds their steps (Kantorovich duality). It sees that tiles which the goal does not
//! name must still make way.

use std::array::from_fn;

use slidewise_algorithms::Cost;
use slidewise_core::CompactSort;

use super::model::Model;
use super::space::{GraphSpace, Words};

/// A tile's distance, and three potentials.
type Terms = [i32; 4];

pub(super) struct Travel {
    /// Rows of terms for each cell, and where the row of each class begins. Most share the first.
    terms: Vec<Terms>,
    rows: Vec<usize>,
    /// The sums of a state in which no cell is listed.
    base: Terms,
    /// The least and the greatest sums of a goal.
    range: [Terms; 2],
}

impl Travel {
    /// The flow of a class, or of none.
    pub(super) fn new(model: &Model, goal: &[Option<u8>], class: Option<u8>) -> Self {
        let (graph, cells) = (model.puzzle.graph(), model.cell_count());
        let (terms, rows) = (vec![[0; 4]; cells], vec![0; model.classes.len()]);
        let mut travel = Self { terms, rows, base: [0; 4], range: [[0; 4]; 2] };
        let Some(class) = class else { return travel };

        // The distances from two adjacent corners together see a flow in any direction.
        let last_row = graph.place(cells - 1).row;
        let corner = graph.cells().find(|&cell| graph.place(cell).row == last_row).unwrap_or(0);
        let [first, second] = [0, corner].map(|cell| model.distances(cell));
        let potentials = |cell: usize| {
            let is_barred = goal[cell].is_some_and(|wanted| wanted != class);
            [0, first[cell].into(), second[cell].into(), is_barred.into()]
        };
        let cells_for = |wanted| graph.cells().filter(move |&cell| goal[cell] == wanted);
        let spare = model.count(class) - cells_for(Some(class)).count();
        for lane in 1..4 {
            let values = |wanted| cells_for(wanted).map(|cell| potentials(cell)[lane]);
            let (fixed, mut open) =
                (values(Some(class)).sum::<i32>(), Vec::from_iter(values(None)));
            open.compact_sort();
            travel.range[0][lane] = fixed + open.iter().take(spare).sum::<i32>();
            travel.range[1][lane] = fixed + open.iter().rev().take(spare).sum::<i32>();
        }
        if model.unlisted == Some(class) {
            // It stands wherever no other class does.
            travel.base = from_fn(|lane| graph.cells().map(|cell| potentials(cell)[lane]).sum());
            travel.terms = graph.cells().map(|cell| potentials(cell).map(|p| -p)).collect();
        } else {
            travel.rows[usize::from(class)] = cells;
            travel.terms.extend(graph.cells().map(potentials));
        }
        travel
    }

    /// Adds the moves of the only tile of a class to its target.
    pub(super) fn add_tile(&mut self, model: &Model, class: u8, target: u16) {
        self.rows[usize::from(class)] = self.terms.len();
        for (cell, &distance) in model.distances(target.into()).iter().enumerate() {
            let [_, a, b, c] = self.terms[cell];
            self.terms.push([Cost::from(distance).div_ceil(model.travel) as i32, a, b, c]);
        }
    }

    /// The moves of the single tiles, and the steps of the flow.
    #[inline(always)]
    pub(super) fn of<W: Words>(&self, space: &GraphSpace<W>, state: &W) -> (Cost, Cost) {
        let mut sums = self.base;
        space.each_listed(state, |cell, class| {
            let ([a, b, c, d], [e, f, g, h]) =
                (sums, self.terms[self.rows[usize::from(class)] + cell]);
            sums = [a + e, b + f, c + g, d + h];
        });
        let gap =
            |lane: usize| (self.range[0][lane] - sums[lane]).max(sums[lane] - self.range[1][lane]);
        (sums[0] as Cost, (1..4).map(gap).fold(0, i32::max) as Cost)
    }
}
