//! From a path of keys back to moves.

use crate::contracts::space::{Cost, StateSpace};

/// The moves that lead from `start` through states with these keys, and their cost.
///
/// The search saw only one state for each key, which may be a mirror image of the real one.
pub fn follow<'a, S: StateSpace<Key: 'a>>(
    space: &S,
    start: &S::State,
    keys: impl IntoIterator<Item = &'a S::Key>,
) -> (Vec<S::Move>, Cost) {
    follow_by(space, start, &mut keys.into_iter(), &|state| space.key(state))
}

/// [`follow`] with other keys than the space's. It takes trait objects, so that it is compiled
/// once for each space.
#[cold]
pub fn follow_by<'a, S: StateSpace, K: Eq + 'a>(
    space: &S,
    start: &S::State,
    keys: &mut dyn Iterator<Item = &'a K>,
    key_of: &dyn Fn(&S::State) -> K,
) -> (Vec<S::Move>, Cost) {
    let (mut state, mut total) = (start.clone(), 0);
    let moves = keys.map(|key| {
        let mut cheapest = None;
        space.moves(&state, |step| {
            let cost = space.cost(&state, step);
            let is_cheaper = cheapest.is_none_or(|(_, least)| cost < least);
            if is_cheaper && key_of(&space.apply(&state, step)) == *key {
                cheapest = Some((step, cost));
            }
        });
        let (step, cost) =
            cheapest.expect("a space's keys and predecessors must agree with its moves");
        state = space.apply(&state, step);
        total += cost;
        step
    });
    (moves.collect(), total)
}
