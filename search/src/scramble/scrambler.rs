//! Sets of random positions: stratified over a range of distances, and without repeats.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::RangeInclusive;

use slidewise_algorithms::Cost;
use slidewise_core::{Puzzle, Random, TilePuzzle};

use super::error::ScrambleError;
use crate::engine::Engine;
use crate::engine::options::Options;
use crate::puzzles::corner::as_graph::from_graph;

/// A request for random positions of a puzzle. The same request always gives the same positions.
///
/// ```
/// use slidewise_search::{Engine, Options, Scrambler};
///
/// let scrambler = Scrambler::new("1 2 3/4 5 0".parse()?, 7).count(6).distance(4..=6).unique(true);
/// let (engine, options, mut lengths) = (Engine::new(), Options::new(), Vec::new());
/// for puzzle in scrambler.positions(&engine, &options) {
///     lengths.extend(engine.solve(&puzzle?, &options)?.length());
/// }
/// assert_eq!(lengths, [4, 4, 5, 5, 6, 6]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambler {
    puzzle: Puzzle,
    random: Random,
    /// The positions still to make.
    count: u64,
    distance: Option<RangeInclusive<Cost>>,
    is_unsolvable: bool,
    is_unique: bool,
    /// Hashes of the positions so far, if they must differ.
    seen: HashSet<u64>,
    /// One entry for each distance that may still have new positions.
    strata: Vec<Stratum>,
    /// The stratum that is being drawn from, and how many more positions it is to give.
    turn: Option<(usize, u64)>,
}

pub(crate) type Drawn = (Puzzle, Option<Cost>);

/// The positions at one distance, or at any.
#[derive(Clone, Copy, Debug)]
struct Stratum {
    distance: Option<Cost>,
    given: u64,
}

impl Scrambler {
    /// One position, drawn uniformly from the solvable ones. Of a tile puzzle only the goal matters.
    pub fn new(puzzle: Puzzle, seed: u64) -> Self {
        let (distance, is_unsolvable, is_unique, seen, strata, turn) = Default::default();
        let (random, count) = (Random::new(seed), 1);
        Self { puzzle, random, count, distance, is_unsolvable, is_unique, seen, strata, turn }
    }

    /// How many positions to make.
    #[must_use]
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// The lengths of their shortest solutions. The positions are spread evenly over the range,
    /// nearest first; each is drawn as by [`Engine::scramble`].
    #[must_use]
    pub fn distance(self, distance: RangeInclusive<Cost>) -> Self {
        Self { distance: Some(distance), ..self }
    }

    /// Whether to make tile boards that cannot be solved.
    #[must_use]
    pub fn unsolvable(self, is_unsolvable: bool) -> Self {
        Self { is_unsolvable, ..self }
    }

    /// Whether the positions must all differ, which takes up to 32 bytes for each. A distance that
    /// runs out of positions leaves its share to the others.
    #[must_use]
    pub fn unique(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
    }

    /// The positions, made as they are asked for. They end after an error.
    pub fn positions<'a>(
        self,
        engine: &'a Engine,
        options: &'a Options,
    ) -> impl Iterator<Item = Result<Puzzle, ScrambleError>> + 'a {
        self.with_distances(engine, options).map(|drawn| drawn.map(|(position, _)| position))
    }

    /// The same, each with the distance that was proved, if one was asked for.
    pub fn with_distances<'a>(
        mut self,
        engine: &'a Engine,
        options: &'a Options,
    ) -> impl Iterator<Item = Result<Drawn, ScrambleError>> + 'a {
        std::iter::from_fn(move || {
            let position = (self.count > 0).then(|| self.next(engine, options))?;
            self.count = if position.is_ok() { self.count - 1 } else { 0 };
            Some(position)
        })
    }

    fn next(&mut self, engine: &Engine, options: &Options) -> Result<Drawn, ScrambleError> {
        if self.turn.is_none() {
            self.strata = self.list_strata(engine, options)?;
        }
        let mut repeats = 0;
        loop {
            let (index, share) = self.take_turn()?;
            let Stratum { distance, given } = self.strata[index];
            let position = self.draw(distance, engine, options)?;
            let hash = || BuildHasherDefault::<DefaultHasher>::default().hash_one(&position);
            if !self.is_unique || self.seen.insert(hash()) {
                self.strata[index].given += 1;
                self.turn = Some((index, share - 1));
                return Ok((position, distance));
            }
            repeats += 1;
            // Uniform draws miss a last position this often with a chance of e^-20.
            if repeats > 20 * (given + 1) {
                self.strata.remove(index);
                (self.turn, repeats) = (Some((index.wrapping_sub(1), 0)), 0);
            }
        }
    }

    fn list_strata(
        &self,
        engine: &Engine,
        options: &Options,
    ) -> Result<Vec<Stratum>, ScrambleError> {
        let stratum = |distance| Stratum { distance, given: 0 };
        let Some(range) = self.distance.clone() else { return Ok(vec![stratum(None)]) };
        if range.is_empty() {
            return Err(ScrambleError::Unsuitable("the range of option `distance` is empty"));
        } else if range.start() < range.end() {
            // A range that reaches too far fails before any position is given.
            engine.scramble(&self.puzzle, *range.end(), &mut self.random.clone(), options)?;
        }
        Ok(range.map(Some).map(stratum).collect())
    }

    /// Moves on to the next stratum that has a share, after the last to the first again.
    fn take_turn(&mut self) -> Result<(usize, u64), ScrambleError> {
        loop {
            let index = match self.turn {
                _ if self.strata.is_empty() => {
                    return Err(ScrambleError::TooFew { found: self.seen.len() });
                }
                Some(turn @ (_, 1..)) => return Ok(turn),
                Some((index, _)) => index.wrapping_add(1) % self.strata.len(),
                None => 0,
            };
            // What does not divide evenly goes to strata at random.
            let left = self.strata.len() - index;
            let (share, rest) = (self.count / left as u64, (self.count % left as u64) as usize);
            self.turn =
                Some((index, share + u64::from(rest > 0 && self.random.below(left) < rest)));
        }
    }

    fn draw(
        &mut self,
        distance: Option<Cost>,
        engine: &Engine,
        options: &Options,
    ) -> Result<Puzzle, ScrambleError> {
        let unsuitable = ScrambleError::Unsuitable;
        match (self.puzzle.as_tiles().map(TilePuzzle::goal), distance, self.is_unsolvable) {
            (_, Some(_), true) => Err(unsuitable("an unsolvable board has no distance")),
            (_, Some(distance), _) => {
                engine.scramble(&self.puzzle, distance, &mut self.random, options)
            }
            (Some(goal), None, false) => Ok(TilePuzzle::random(goal, &mut self.random).into()),
            (Some(goal), None, true) => {
                Ok(TilePuzzle::random_unsolvable(goal, &mut self.random)?.into())
            }
            (None, None, is_unsolvable) if let Some(puzzle) = self.puzzle.as_graph() => {
                let position = match is_unsolvable {
                    true => puzzle.scrambled_unsolvable(&mut self.random),
                    false => Some(puzzle.scrambled(&mut self.random)),
                };
                let none =
                    unsuitable("found no arrangement of these tiles that is provably unsolvable");
                position.map(Into::into).ok_or(none)
            }
            (None, None, false) if let Some(puzzle) = self.puzzle.as_corner() => {
                let puzzle =
                    puzzle.to_graph().or(Err(unsuitable("this board is too large to shuffle")))?;
                Ok(from_graph(puzzle.scrambled(&mut self.random).into()))
            }
            (None, None, true) => Err(unsuitable("option `unsolvable` is for tile boards only")),
            (None, None, false) => {
                Err(unsuitable("give option `distance`; only tile boards can do without"))
            }
        }
    }
}
