//! Deciding without a search whether a goal can be reached.
//!
//! Parts of a board that no edge joins are independent. In a part with one blank the answer is
//! complete. Once the blank is on its last cell, its round trips permute the tiles of each
//! biconnected component, less the cell by which it enters, independently of the others. Wilson
//! (1974) gives the group of each: rotations on a cycle, 120 permutations on one graph of seven
//! cells, the even ones on any other bipartite graph, and else all.
//!
//! With more blanks, a path or a cycle keeps the order of its tiles, and any other biconnected
//! graph allows everything (Kornhauser, Miller and Spirakis, 1984). The rest is left to a search.

use std::collections::BTreeSet;
use std::fmt;

use crate::base::compact::insert_all;
use crate::puzzles::graph::biconnected::{Component, trace};
use crate::puzzles::graph::puzzle::{GraphPuzzle, meets};

/// What a theorem says about a [`GraphPuzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvability {
    /// The goal can be reached.
    Solvable,
    /// The goal cannot be reached, for this reason.
    Unsolvable(GraphObstacle),
    /// Only a search can tell: there are several blanks, and one cell cuts the board in two.
    Undecided,
}

/// Why a [`GraphPuzzle`] has no solution. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GraphObstacle {
    /// A part of the board is cut off, and lacks a tile or a blank that it needs.
    Separated,
    /// With one blank, a tile would have to pass a cell that cuts the board in two.
    Bottleneck,
    /// Tiles on a path or a cycle would have to pass each other.
    Order,
    /// The tiles of Wilson's exceptional graph are in the wrong class.
    Exceptional,
    /// The tiles of a bipartite graph would need an odd permutation.
    Parity,
}

impl fmt::Display for GraphObstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Separated => {
                "A part of the board is cut off from the rest, and lacks a tile or a blank that it needs."
            }
            Self::Bottleneck => {
                "A tile would have to get past a bottleneck or a dead end, which one blank does not allow."
            }
            Self::Order => "Tiles in a corridor or a ring cannot pass each other, and their order is wrong.",
            Self::Exceptional => {
                "On Wilson's exceptional graph of seven cells only one arrangement in six can be reached, and the goal is not among them."
            }
            Self::Parity => {
                "The goal is an odd number of swaps away, and without a cycle of odd length every round trip of the blank makes an even number."
            }
        })
    }
}

/// A proof that a part of the board can be solved, or cannot.
type Proof = Result<(), GraphObstacle>;

impl GraphPuzzle {
    /// Whether the goal can be reached, as far as that is known without a search. It is always
    /// known with one blank.
    ///
    /// ```
    /// use slidewise_core::{GraphObstacle, GraphPuzzle, Shape, Solvability};
    ///
    /// let (board, goal) = ([vec!["2"], vec!["1", "3"], vec!["4", "5", "0"]], [vec!["1"], vec!["2", "3"], vec!["4", "5", "0"]]);
    /// assert_eq!(GraphPuzzle::new(Shape::Triangle, &board, &goal)?.solvability(), Solvability::Solvable);
    ///
    /// let corridor = GraphPuzzle::new(Shape::Rectangle, &[vec!["a", "b", "."]], &[vec!["b", "a", "*"]])?;
    /// assert_eq!(corridor.solvability(), Solvability::Unsolvable(GraphObstacle::Order));
    /// # Ok::<(), slidewise_core::GraphError>(())
    /// ```
    pub fn solvability(&self) -> Solvability {
        let mut verdict = Solvability::Solvable;
        for part in self.graph().parts() {
            match self.prove_part(&part) {
                Some(Ok(())) => {}
                Some(Err(obstacle)) => return Solvability::Unsolvable(obstacle),
                None => verdict = Solvability::Undecided,
            }
        }
        verdict
    }

    fn prove_part(&self, part: &[usize]) -> Option<Proof> {
        let (graph, tiles) = (self.graph(), self.tiles());
        let blanks: Vec<_> = part.iter().copied().filter(|&cell| tiles[cell] == 0).collect();
        if self.is_met(tiles, part) {
            return Some(Ok(()));
        } else if blanks.is_empty() || self.assign(tiles, part).is_none() {
            return Some(Err(GraphObstacle::Separated));
        } else if part.iter().all(|&cell| graph.neighbours(cell).len() <= 2) {
            return Some(self.prove_by_order(part));
        }
        match blanks[..] {
            [blank] => Some(self.blank_home(part, blank).map(drop)),
            _ => (graph.components(part[0]).len() == 1).then_some(Ok(())),
        }
    }

    fn is_met(&self, tiles: &[u8], cells: &[usize]) -> bool {
        cells.iter().all(|&cell| meets(tiles[cell], self.goal()[cell]))
    }

    /// One way to meet the goal on `cells` with the tiles that are on them: for each, the index of
    /// the cell whose tile it gets. A tile stays where it is if it can.
    #[doc(hidden)]
    pub fn assign(&self, tiles: &[u8], cells: &[usize]) -> Option<Vec<usize>> {
        let held = |index: usize| tiles[cells[index]];
        let wanted = |index: usize| self.goal()[cells[index]];
        let mut sources: Vec<usize> = (0..cells.len()).collect();
        let mut spare = vec![Vec::new(); self.labels().len()];
        // Tiles on open cells are taken last.
        for is_open in [true, false] {
            let is_spare = |&i: &usize| wanted(i).map_or(is_open, |t| !is_open && t != held(i));
            (0..cells.len()).filter(is_spare).for_each(|i| spare[usize::from(held(i))].push(i));
        }
        let mut emptied = Vec::new();
        for (index, source) in sources.iter_mut().enumerate() {
            if let Some(tile) = wanted(index).filter(|&tile| tile != held(index)) {
                *source = spare[usize::from(tile)].pop()?;
                emptied.extend(wanted(*source).is_none().then_some(*source));
            }
        }
        let ousted = spare.into_iter().flatten().filter(|&index| wanted(index).is_some());
        emptied.into_iter().zip(ousted).for_each(|(index, source)| sources[index] = source);
        Some(sources)
    }

    /// On a path the tiles keep their order, and on a cycle their cyclic order.
    fn prove_by_order(&self, part: &[usize]) -> Proof {
        let graph = self.graph();
        let end = part.iter().copied().find(|&cell| graph.neighbours(cell).len() < 2);
        let line = trace(end.unwrap_or(part[0]), &|cell| graph.neighbours(cell).to_vec());
        let tiles = line.iter().map(|&cell| self.tiles()[cell]);
        let mut order: Vec<u8> = tiles.filter(|&tile| tile != 0).collect();
        for _ in 0..if end.is_some() { 1 } else { order.len() } {
            // The numbers of tiles that can lie on the cells so far.
            let mut placed = vec![0];
            for wanted in line.iter().map(|&cell| self.goal()[cell]) {
                let next = placed.iter().flat_map(|&count| {
                    let takes_tile = order.get(count).is_some_and(|&tile| meets(tile, wanted));
                    [meets(0, wanted).then_some(count), takes_tile.then_some(count + 1)]
                });
                placed = next.flatten().collect();
                placed.dedup();
            }
            if placed.contains(&order.len()) {
                return Ok(());
            }
            order.rotate_left(1);
        }
        Err(GraphObstacle::Order)
    }

    /// A cell on which the only blank of a part can end, the nearest first. Otherwise it gives the
    /// obstacle that came last in the reasoning for any of them.
    #[doc(hidden)]
    pub fn blank_home(&self, part: &[usize], blank: usize) -> Result<usize, GraphObstacle> {
        let (graph, goal) = (self.graph(), self.goal());
        let demanded = part.iter().copied().find(|&cell| goal[cell] == Some(0));
        let flood = graph.flood(blank, &|_| true, &|_| false);
        let (mut obstacle, mut fails) = (GraphObstacle::Bottleneck, vec![false; goal.len()]);
        for &home in &flood.order {
            if fails[home] || demanded.map_or(goal[home].is_some(), |only| only != home) {
                continue;
            }
            let mut tiles = self.tiles().to_vec();
            flood.path_to(home).windows(2).for_each(|pair| tiles.swap(pair[0], pair[1]));
            let mut found = Vec::new();
            fails[home] = true;
            for component in graph.components(home).iter().rev() {
                let proof = self.prove_component(component, &tiles);
                // Going on through an open cell leaves each component the same tiles, so it can
                // only mend the order within this one.
                if fails[component.entry]
                    && goal[component.entry].is_none()
                    && matches!(proof, Ok(()) | Err(GraphObstacle::Bottleneck))
                {
                    component.cells.iter().for_each(|&cell| fails[cell] = true);
                }
                found.extend(proof.err());
            }
            let Some(found) = found.into_iter().min() else { return Ok(home) };
            obstacle = obstacle.max(found);
        }
        Err(obstacle)
    }

    /// Wilson's theorem, for a component whose entry the blank comes to and leaves by.
    fn prove_component(&self, component: &Component, tiles: &[u8]) -> Proof {
        let cells = &component.cells;
        let sources = self.assign(tiles, cells).ok_or(GraphObstacle::Bottleneck)?;
        let require = |holds: bool, obstacle| if holds { Ok(()) } else { Err(obstacle) };
        if let Some(ring) = component.ring() {
            require(self.turns_needed(tiles, &ring[1..]).is_some(), GraphObstacle::Order)
        } else if component.is_bipartite() {
            // Like tiles, or tiles on open cells, can be exchanged to mend the parity.
            let labels: BTreeSet<u8> = insert_all(cells.iter().map(|&cell| tiles[cell]));
            let open = cells.iter().filter(|&&cell| self.goal()[cell].is_none()).count();
            require(
                labels.len() < cells.len() || open > 1 || is_even(sources),
                GraphObstacle::Parity,
            )
        } else if (cells.len(), component.edge_count()) == (6, 8) {
            require(self.meets_after_a_round_trip(component, tiles), GraphObstacle::Exceptional)
        } else {
            Ok(())
        }
    }

    /// How often the tiles on a ring of cells must each move to the cell before, to meet the goal.
    #[doc(hidden)]
    pub fn turns_needed(&self, tiles: &[u8], ring: &[usize]) -> Option<usize> {
        (0..ring.len()).find(|&turns| {
            let turned = ring.iter().cycle().skip(turns);
            ring.iter().zip(turned).all(|(&to, &from)| meets(tiles[from], self.goal()[to]))
        })
    }

    /// Lists what the blank can make of a component of seven cells and eight edges. The
    /// exceptional graph is the only one of those on which that is not every arrangement.
    fn meets_after_a_round_trip(&self, component: &Component, tiles: &[u8]) -> bool {
        let cells = [&[component.entry], &component.cells[..]].concat();
        let start: [u8; 7] =
            std::array::from_fn(|index| if index == 0 { 0 } else { tiles[cells[index]] });
        let (mut seen, mut pending): (BTreeSet<[u8; 7]>, _) =
            (insert_all([start]), vec![(start, 0)]);
        while let Some((state, blank)) = pending.pop() {
            if blank == 0 && (1..7).all(|index| meets(state[index], self.goal()[cells[index]])) {
                return true;
            }
            for next in
                (0..7).filter(|&next| self.graph().neighbours(cells[blank]).contains(&cells[next]))
            {
                let mut moved = state;
                moved.swap(blank, next);
                pending.extend(seen.insert(moved).then_some((moved, next)));
            }
        }
        false
    }
}

/// Whether a permutation is made of an even number of swaps.
#[doc(hidden)]
pub fn is_even(mut permutation: Vec<usize>) -> bool {
    let mut even = true;
    for index in 0..permutation.len() {
        while permutation[index] != index {
            let place = permutation[index];
            permutation.swap(index, place);
            even = !even;
        }
    }
    even
}
