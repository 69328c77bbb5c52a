//! Solvability, decided without search and in linear time.

use std::fmt;

use crate::puzzles::tiles::goal::Goal;
use crate::puzzles::tiles::puzzle::TilePuzzle;

/// The proof that a tile puzzle has no solution. It displays as an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// Every move is one swap and takes the blank one cell, so these two numbers must be both
    /// even or both odd. They are not.
    Parity {
        /// The fewest swaps of any two cells that turn the board into the goal.
        swaps: usize,
        /// The Manhattan distance of the blank from its goal cell.
        blank_distance: usize,
    },
    /// In a single row or column tiles cannot pass each other, and these two would have to.
    Order {
        /// The tile that comes first on the board.
        tile: u32,
        /// The tile that comes before it in the goal.
        other: u32,
    },
}

impl TilePuzzle {
    /// Why the goal cannot be reached, or `None` if it can.
    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.size().rows() == 1 || self.size().cols() == 1 {
            let [board, goal] =
                [self.board(), self.goal()].map(|b| b.tiles().iter().filter(|&&tile| tile != 0));
            let (&tile, &other) = board.zip(goal).find(|(a, b)| a != b)?;
            return Some(Obstacle::Order {
                tile: self.board().number(tile),
                other: self.board().number(other),
            });
        }
        let swaps = swaps_to_sort(self.destinations());
        let blank_distance = self.board().blank().distance(self.goal().blank());
        (swaps % 2 != blank_distance % 2).then_some(Obstacle::Parity { swaps, blank_distance })
    }

    /// The [`obstacle`](Self::obstacle) for people, which begins with the likely mistake.
    pub fn why_unsolvable(&self) -> Option<String> {
        let (obstacle, label) = (self.obstacle()?, |tile| self.board().label(tile));
        let proof = match obstacle {
            Obstacle::Order { tile, other } if self.board().labels().is_some() => {
                out_of_order(label(tile), label(other))
            }
            _ => obstacle.to_string(),
        };
        Some(match (self.swapped_tiles().map(|tiles| tiles.map(label)), obstacle) {
            (Some([one, other]), _) => format!("Tiles {one} and {other} are swapped. {proof}"),
            (None, Obstacle::Parity { .. }) => {
                format!("Two tiles are swapped: exchanging any two makes it solvable. {proof}")
            }
            (None, Obstacle::Order { .. }) => proof,
        })
    }

    /// The two tiles that have each other's places, if all else is as in the goal.
    pub fn swapped_tiles(&self) -> Option<[u32; 2]> {
        let cells = self.goal().tiles().iter().zip(self.board().tiles());
        let mut misplaced = cells.filter(|(home, tile)| home != tile).map(|(&home, _)| home);
        let tiles = [misplaced.next()?, misplaced.next()?];
        (misplaced.next().is_none() && !tiles.contains(&0)).then_some(tiles)
    }

    /// Whether the goal can be reached.
    pub fn is_solvable(&self) -> bool {
        self.obstacle().is_none()
    }

    /// The [standard goals](Goal::STANDARD) that the board can reach.
    pub fn reachable_goals(&self) -> Vec<Goal> {
        let reachable =
            |goal: &&Goal| Self::new(self.board().clone(), goal).is_ok_and(|p| p.is_solvable());
        Goal::STANDARD.iter().filter(reachable).cloned().collect()
    }
}

fn swaps_to_sort(mut permutation: Vec<u32>) -> usize {
    let mut swaps = 0;
    for index in 0..permutation.len() {
        while permutation[index] as usize != index {
            let home = permutation[index] as usize;
            permutation.swap(index, home);
            swaps += 1;
        }
    }
    swaps
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = |number: usize| if number.is_multiple_of(2) { "even" } else { "odd" };
        match *self {
            Self::Parity { swaps, blank_distance } => write!(
                f,
                "The parity is wrong. Every move swaps two cells, and sorting this board takes an \
                 {} number of swaps ({swaps} at the least). But the blank is at distance \
                 {blank_distance} from its goal cell, so it can only get there in an {} number of \
                 moves.",
                parity(swaps),
                parity(blank_distance),
            ),
            Self::Order { tile, other } => f.write_str(&out_of_order(tile, other)),
        }
    }
}

fn out_of_order(tile: impl fmt::Display, other: impl fmt::Display) -> String {
    format!(
        "Tiles in a single line cannot pass each other. {tile} comes before {other} on the board, \
         but after it in the goal."
    )
}
