//! A state space and a heuristic, seen as a graph of words.

use crate::contracts::heuristic::Heuristic;
use crate::contracts::space::{Cost, StateSpace};
use crate::platform::cpu::with_best_instructions;
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::word::{Storable, Word};
use crate::storage::vec::BoundedVec;

/// The children in three lists, by how much f = g + h rises from their parent: by 0, 1 or 2.
pub type Children<W> = [BoundedVec<W>; 3];

/// Reversible moves of cost 1, and a consistent estimate that depends only on the word.
pub trait Graph<W: Word>: Sync {
    /// Appends the neighbours of every parent.
    fn expand(&self, parents: &[W], children: &mut Children<W>) -> Result<(), Failure>;

    fn estimate(&self, word: W) -> Cost;

    fn first_goal(&self, words: &[W]) -> Option<W>;
}

pub type WordOf<S> = <<S as StateSpace>::Key as Storable>::Word;

pub struct SpaceGraph<'a, S: StateSpace, H> {
    pub space: &'a S,
    pub heuristic: &'a H,
    /// Any key of the space serves as the model from which a word is turned back into a key.
    pub model: &'a S::Key,
}

impl<S: StateSpace<Key: Storable>, H> SpaceGraph<'_, S, H> {
    #[inline(always)]
    fn state(&self, word: WordOf<S>) -> S::State {
        const { assert!(S::REVERSIBLE) };
        self.space.state(&self.model.with_word(word))
    }
}

impl<S: StateSpace<Key: Storable>, H: Heuristic<S>> Graph<WordOf<S>> for SpaceGraph<'_, S, H> {
    fn expand(
        &self,
        parents: &[WordOf<S>],
        children: &mut Children<WordOf<S>>,
    ) -> Result<(), Failure> {
        let (&Self { space, heuristic, .. }, mut fits) = (self, true);
        with_best_instructions(
            #[inline(always)]
            || {
                for &parent in parents {
                    let state = self.state(parent);
                    let memo = heuristic.evaluate(space, &state);
                    let estimate = heuristic.bound(&memo);
                    space.moves(
                        &state,
                        #[inline(always)]
                        |step| {
                            let probe = heuristic.probe(space, &state, &memo, step);
                            let word = space.key(&space.apply(&state, step)).to_word();
                            let rise = heuristic.bound_after(&memo, &probe) + 1 - estimate;
                            fits &= word.is_some();
                            children[rise as usize].push(word.unwrap_or_default());
                        },
                    );
                }
            },
        );
        children.iter().try_for_each(BoundedVec::check)?;
        if fits { Ok(()) } else { Err(Failure::TooWide) }
    }

    fn estimate(&self, word: WordOf<S>) -> Cost {
        self.heuristic.estimate(self.space, &self.state(word))
    }

    fn first_goal(&self, words: &[WordOf<S>]) -> Option<WordOf<S>> {
        words.iter().copied().find(|&word| self.space.is_goal(&self.state(word)))
    }
}
