//! Count-based novelty of the arrangements of a block puzzle's large pieces.

use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Reservation, StopReason};
use slidewise_core::{CompactSort, Random};

use crate::puzzles::blocks::layout::{BlockMove, Layout, Place};

/// The hashes of the places of the largest fifth of the pieces, and of the larger half.
pub(super) type Arrangement = [u32; 2];

/// How many boards that were kept had each [`Arrangement`]. A collision costs only quality.
pub(super) struct Arrangements {
    /// What a piece on each place adds.
    hashes: Vec<Arrangement>,
    counts: Vec<u16>,
}

impl Arrangements {
    pub(super) fn new(
        layout: &Layout,
        boards: usize,
        seed: u64,
        memory: &mut Reservation,
    ) -> Result<Self, StopReason> {
        let entries = boards.next_power_of_two().min(1 << 22);
        memory.resize(
            memory.bytes() + 2 * entries + layout.places.len() * size_of::<Arrangement>(),
        )?;
        let area = |place| layout.cells(place).count();
        let (mut areas, mut random) =
            (Vec::from_iter(layout.start.iter().map(|&p| area(p))), Random::new(seed));
        areas.compact_sort();
        let least = [5, 2].map(|part| areas[areas.len() - areas.len().div_ceil(part)]);
        let hashes = layout.all_places().map(|place| {
            let counts = |least| area(place) >= least || is_wanted(layout, place);
            least
                .map(|least| if counts(least) { random.below(u32::MAX as usize) as u32 } else { 0 })
        });
        Ok(Self { hashes: hashes.collect(), counts: pages::try_filled(entries, 0)? })
    }

    pub(super) fn after(
        &self,
        before: Arrangement,
        BlockMove { from, to }: BlockMove,
    ) -> Arrangement {
        let [from, to] = [from, to].map(|place| self.hashes[place as usize]);
        [0, 1].map(|level| before[level] ^ from[level] ^ to[level])
    }

    fn indices(&self, [first, second]: Arrangement) -> [usize; 2] {
        [first, !second].map(|hash| hash as usize & (self.counts.len() - 1))
    }

    /// About the sum of the counts' binary logarithms, which the bits of a float give alike everywhere.
    pub(super) fn cost(&self, arrangement: Arrangement) -> f32 {
        let [a, b] = self.indices(arrangement).map(|index| 1.0 + f32::from(self.counts[index]));
        ((a * b).to_bits() - 1_f32.to_bits()) as f32 / (1 << 23) as f32
    }

    pub(super) fn count(&mut self, arrangement: Arrangement) {
        for index in self.indices(arrangement) {
            self.counts[index] = self.counts[index].saturating_add(1);
        }
    }
}

/// Whether the goal names pieces of the kind that takes a place.
pub(super) fn is_wanted(layout: &Layout, place: Place) -> bool {
    !layout.groups[layout.info(place).group as usize].targets.is_empty()
}
