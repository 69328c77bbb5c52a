//! Random positions.

use crate::base::compact::CompactSort;
use crate::base::random::Random;
use crate::puzzles::graph::puzzle::GraphPuzzle;
use crate::puzzles::graph::solvability::Solvability;

/// The shuffles that are tried before a kind of position is taken to be rare.
const SHUFFLES: usize = 200;
/// Each step of a walk looks at every cell, so walks on large boards are shorter.
const MOST_WALKED_CELLS: usize = 1 << 24;

impl GraphPuzzle {
    /// A random position of the same tiles, which can be solved if this one can.
    ///
    /// It is a uniform draw from those that are provably solvable. Where they are rare, as in a
    /// corridor, it is the end of a long random walk.
    pub fn scrambled(&self, random: &mut Random) -> Self {
        self.shuffled(random, |verdict| verdict == Solvability::Solvable).unwrap_or_else(|| {
            let cells = self.tiles().len();
            let length = 20 * cells.pow(2).min(MOST_WALKED_CELLS / cells) + random.below(2);
            self.wander(length, random)
        })
    }

    /// A random position of the same tiles that provably cannot be solved, unless those are rare.
    pub fn scrambled_unsolvable(&self, random: &mut Random) -> Option<Self> {
        self.shuffled(random, |verdict| matches!(verdict, Solvability::Unsolvable(_)))
    }

    /// The position after so many random steps.
    pub fn wander(&self, length: usize, random: &mut Random) -> Self {
        let mut position = self.clone();
        for _ in 0..length {
            let steps: Vec<_> = position.steps().collect();
            if !steps.is_empty() {
                position.step(steps[random.below(steps.len())]).expect("the step is legal");
            }
        }
        position
    }

    fn shuffled(&self, random: &mut Random, is_wanted: fn(Solvability) -> bool) -> Option<Self> {
        (0..SHUFFLES).find_map(|_| {
            let mut tiles = self.tiles().to_vec();
            tiles.compact_sort();
            random.shuffle(&mut tiles);
            self.with_tiles(tiles).filter(|position| is_wanted(position.solvability()))
        })
    }
}
