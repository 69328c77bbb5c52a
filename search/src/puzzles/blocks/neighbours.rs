//! Expanding ascending keys of a [`PackedSpace`] under the abstraction heuristic, faster than its general
//! moves can.
//!
//! Consecutive keys differ in few fields, so only those are unpacked. Symmetry reduction keeps the
//! lesser of a key and its mirror image, which their highest differing field decides. Most moves
//! change only lower fields, and then the child's image is not computed.

use slidewise_algorithms::platform::cpu::with_best_instructions;
use slidewise_algorithms::storage::sorted::error::Failure;
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::tuned::external::graph::{Children, Graph, SpaceGraph, WordOf};
use slidewise_algorithms::{Cost, Heuristic, StateSpace};
use slidewise_core::CompactSort;

use super::abstraction::AbstractionHeuristic;
use super::general::BlockPuzzleSpace;
use super::layout::{BlockMove, Place};
use super::packed::{Field, PackedSpace, Word};
use super::reach::bits;
use super::space::BlockSpace;
use super::tiny::TinySpace;

/// A block space that can be searched in layers under the abstraction heuristic.
pub(crate) trait Guided: BlockSpace {
    /// The space as a graph for External A*. `model` may be any of its keys.
    fn guided<'a>(
        &'a self,
        abstraction: &'a AbstractionHeuristic,
        model: &'a Self::Key,
    ) -> Box<dyn Graph<WordOf<Self>> + 'a> {
        Box::new(SpaceGraph { space: self, heuristic: abstraction, model })
    }
}

impl Guided for TinySpace {}

impl Guided for BlockPuzzleSpace {}

impl<W: Word> Guided for PackedSpace<W> {
    fn guided<'a>(
        &'a self,
        abstraction: &'a AbstractionHeuristic,
        _: &W,
    ) -> Box<dyn Graph<W> + 'a> {
        Box::new(Neighbours::new(self, abstraction))
    }
}

struct Neighbours<'a, W> {
    space: &'a PackedSpace<W>,
    abstraction: &'a AbstractionHeuristic,
    /// The fields from the lowest up, each with the index of its first piece.
    ascending: Vec<(&'a Field, usize)>,
    /// For each field, the bits above both it and its image.
    above: Vec<W>,
}

impl<'a, W: Word> Neighbours<'a, W> {
    fn new(space: &'a PackedSpace<W>, abstraction: &'a AbstractionHeuristic) -> Self {
        let (fields, groups) = (&*space.fields, &space.layout().groups);
        let first_piece = |at: usize| groups[..at].iter().map(|group| group.pieces).sum();
        let mut ascending = Vec::from_iter(fields.iter().zip((0..).map(first_piece)));
        ascending.compact_sort_by_key(|(field, _)| field.shift);
        let above = |field: &Field| {
            let higher =
                fields.iter().filter(|f| f.shift > field.shift.max(fields[field.image].shift));
            higher.fold(W::from(0), |bits, other| bits ^ W::from(other.mask) << other.shift)
        };
        Self { space, abstraction, ascending, above: fields.iter().map(above).collect() }
    }

    #[inline(always)]
    fn expand_all(&self, parents: &[W], children: &mut Children<W>) {
        let (&Self { space, abstraction, .. }, zero) = (self, W::from(0));
        let Some(mut state) = parents.first().map(|first| space.state(first)) else { return };
        let (slots, fields) = (&*space.slots, &*space.fields);
        let (mut pieces, count, mut covered) = space.pieces(&state);
        let mut position = abstraction.evaluate(space, &state);
        // The lowest field changes most, and tends to have the largest tables.
        parents.iter().for_each(|&own| self.ascending[0].0.prefetch(own));
        for &own in parents {
            let changed = own ^ std::mem::replace(&mut state.own, own);
            for &(field, first) in
                self.ascending.iter().take_while(|(f, _)| changed >> f.shift != zero)
            {
                for (piece, at) in pieces[first..].iter_mut().zip(bits(field.read(own))) {
                    let (from, to) = (usize::from(*piece), field.first + at);
                    let step = BlockMove { from: from as Place, to: to as Place };
                    (*piece, position) = (to as u16, abstraction.after(position, step));
                    covered ^= slots[from].covered ^ slots[to].covered;
                }
                if space.is_folded {
                    let old = W::from(fields[field.image].mask) << fields[field.image].shift;
                    state.image = state.image ^ (state.image & old) ^ space.image_of(field, own);
                }
            }

            let estimate = abstraction.distance(position);
            for from in space.movable(&pieces[..count], covered) {
                let (piece, field) = (&slots[from], &fields[slots[from].field]);
                let (others, rest) =
                    (field.read(own) ^ piece.bit, own ^ (own & W::from(field.mask) << field.shift));
                let may_flip =
                    space.is_folded && (own ^ state.image) & self.above[piece.field] == zero;
                space.moves_of(
                    from,
                    covered,
                    #[inline(always)]
                    |step| {
                        let child = match may_flip {
                            true => space.key(&space.apply(&state, step)),
                            false => rest ^ field.write(others | slots[step.to as usize].bit),
                        };
                        let rise =
                            abstraction.distance(abstraction.after(position, step)) + 1 - estimate;
                        children[rise as usize].push(child);
                    },
                );
            }
        }
    }
}

impl<W: Word> Graph<W> for Neighbours<'_, W> {
    fn expand(&self, parents: &[W], children: &mut Children<W>) -> Result<(), Failure> {
        with_best_instructions(
            #[inline(always)]
            || self.expand_all(parents, children),
        );
        Ok(children.iter().try_for_each(BoundedVec::check)?)
    }

    fn estimate(&self, word: W) -> Cost {
        self.abstraction.estimate(self.space, &self.space.state(&word))
    }

    fn first_goal(&self, words: &[W]) -> Option<W> {
        words.iter().copied().find(|word| self.space.is_goal(&self.space.state(word)))
    }
}

#[cfg(test)]
mod tests {
    use slidewise_core::{Metric, Puzzle};

    use super::*;
    use crate::puzzles::blocks::abstraction::Abstraction;
    use crate::puzzles::blocks::layout::Layout;
    use slidewise_algorithms::contracts::limits::Limits;
    use slidewise_algorithms::contracts::monitor::Monitor;
    use slidewise_algorithms::tuned::external::expand::no_children;

    fn agrees_with_the_general_moves<W: Word>(text: &str, metric: Metric) {
        let (puzzle, monitor) = (text.parse::<Puzzle>().unwrap(), &Monitor::new(&Limits::new()));
        let layout = Layout::new(puzzle.as_blocks().unwrap(), metric).folding_mirrors().into();
        let space = &PackedSpace::<W>::new(&layout, monitor).unwrap().unwrap();
        let heuristic = &Abstraction::new(&layout).unwrap().solve(monitor).unwrap();
        let model = &space.key(&space.pack(&layout.start));
        let (general, mut words) = (SpaceGraph { space, heuristic, model }, vec![*model]);
        for _ in 0..20 {
            let [fast, slow] = [&*space.guided(heuristic, model), &general].map(|graph| {
                let mut children = no_children(monitor).unwrap();
                graph.expand(&words, &mut children).unwrap();
                children.map(|list| list.to_vec())
            });
            assert!(fast == slow, "{text}, {metric}");
            words = fast.concat();
            words.sort();
            words.dedup();
        }
    }

    #[test]
    fn the_children_are_those_of_the_general_moves() {
        for text in [
            "#..#\naabb\nacgb\ndeef\ndAAf\n.hi.\ngoal:\n.AA.\n....\n....\n....\n....\n....",
            "Aab#..\nAcb-..\nd..-..\ndee#..\ngoal:\n......\n......\n.....A\n.....A",
        ] {
            for metric in [Metric::Step, Metric::Slide, Metric::Piece] {
                agrees_with_the_general_moves::<u64>(text, metric);
                agrees_with_the_general_moves::<u128>(text, metric);
            }
        }
    }
}
