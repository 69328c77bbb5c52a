//! Puzzles with at most 64 cells that pieces share: bitboards, and a key of one word.
//!
//! A key has a field for each group of like pieces, which holds the [number](Subsets) of the set of
//! their places. A move rewrites one field.

use std::cmp::Reverse;
use std::hash::Hash;
use std::ops::{BitAnd, BitXor, Shl, Shr};
use std::sync::Arc;

use slidewise_algorithms::platform::cpu::prefetch;
use slidewise_algorithms::storage::sorted::word::{self, Storable};
use slidewise_algorithms::{Monitor, StateSpace, StopReason};
use slidewise_core::{CompactSort, Direction, Metric};

use super::layout::{BlockMove, Group, Layout, Place};
use super::reach::{bits, flood_bits};
use super::space::{BlockSpace, impl_bidirectional};
use super::subsets::Subsets;

/// An integer that holds a key.
pub(crate) trait Word:
    Storable<Word = Self>
    + word::Word
    + Hash
    + From<u64>
    + BitAnd<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn low(self) -> u64;
}

impl Word for u64 {
    #[inline(always)]
    fn low(self) -> u64 {
        self
    }
}

impl Word for u128 {
    #[inline(always)]
    fn low(self) -> u64 {
        self as u64
    }
}

/// The part of a key that belongs to one group. In its sets, bit 0 is the group's first place.
#[derive(Debug)]
pub(super) struct Field {
    pub(super) shift: u32,
    pub(super) mask: u64,
    subsets: Subsets,
    pub(super) first: usize,
    /// The field of the group's mirror image.
    pub(super) image: usize,
    /// For each number of a ranked set, that of its mirror image, if images are folded.
    images: Box<[u32]>,
}

impl Field {
    #[inline(always)]
    pub(super) fn read<W: Word>(&self, key: W) -> u64 {
        self.subsets.set((key >> self.shift).low() & self.mask)
    }

    /// Prefetches the set that this field of a key stands for.
    #[inline(always)]
    pub(super) fn prefetch<W: Word>(&self, key: W) {
        let number = ((key >> self.shift).low() & self.mask) as usize;
        prefetch(self.subsets.ranked_sets(), number);
        prefetch(&self.images, number);
    }

    /// A key that holds only this field.
    #[inline(always)]
    pub(super) fn write<W: Word>(&self, set: u64) -> W {
        W::from(self.subsets.number(set)) << self.shift
    }

    /// The mirror image of a set, in the image's group.
    #[inline(always)]
    fn mirrored(&self, set: u64, slots: &[Slot]) -> u64 {
        bits(set).fold(0, |image, at| image | slots[self.first + at].image_bit)
    }

    /// The key after some places of the group were left or taken.
    #[inline(always)]
    fn toggle<W: Word>(&self, key: W, places: u64) -> W {
        let old = (key >> self.shift).low() & self.mask;
        key ^ W::from(old ^ self.subsets.number(self.subsets.set(old) ^ places)) << self.shift
    }
}

/// The bits of a field, and the number of its sets if they are ranked.
type Form = (u32, Option<usize>);

/// The forms of a key's fields, if they can be made to fit `room` bits. The groups with the fewest
/// sets are ranked first, and those that need a large table only while the key is too long.
fn forms(layout: &Layout, room: u32) -> Option<Vec<Form>> {
    const SMALL_TABLE: usize = 1 << 10;
    // A table that outgrows the cache is slower than a second word, but faster than a list.
    let largest_table = if room > 64 { usize::MAX } else { 1 << 16 };
    let groups = &layout.groups;
    if groups.iter().any(|group| group.places.len() > 64) {
        return None;
    }
    let mut forms: Vec<_> = groups.iter().map(|group| (group.places.len() as u32, None)).collect();
    let length = |forms: &[(u32, _)]| forms.iter().map(|&(bits, _)| bits).sum::<u32>();
    let sets = |group: &Group| Subsets::rankable(group.places.len(), group.pieces);
    let mut rankable: Vec<_> =
        groups.iter().zip(0..).flat_map(|(g, at)| Some((sets(g)?, at))).collect();
    rankable.compact_sort();
    for (sets, at) in rankable {
        if sets <= SMALL_TABLE || sets <= largest_table && length(&forms) > room {
            forms[at] = (sets.next_power_of_two().ilog2(), Some(sets));
        }
    }
    (length(&forms) <= room).then_some(forms)
}

fn fields(layout: &Layout, forms: &[Form], room: u32) -> Vec<Field> {
    let groups = &layout.groups;
    // Small pieces move most. With their fields lowest, a move seldom takes a key far in sorted order.
    let order =
        |at: usize| (layout.kinds[groups[at].kind].shape.len(), Reverse(groups[at].pieces), at);
    let field = |(at, group): (usize, &Group)| {
        let (bits, sets) = forms[at];
        let lower = (0..groups.len()).filter(|&other| order(other) < order(at));
        Field {
            shift: lower.map(|other| forms[other].0).sum::<u32>() % room,
            mask: ((1_u128 << bits) - 1) as u64,
            subsets: sets.map_or_else(Subsets::unranked, |n| Subsets::ranked(group.pieces, n)),
            first: group.places.start as usize,
            image: layout.info(layout.mirrored(group.places.start)).group as usize,
            images: Box::default(),
        }
    };
    groups.iter().enumerate().map(field).collect()
}

/// A piece on one place, and its steps in each direction.
#[derive(Debug)]
#[repr(C, align(128))]
pub(super) struct Slot {
    /// The cells that it covers after the step.
    covers: [u64; 4],
    /// The bit of its place after the step, or 0 if the step is never possible.
    lands: [u64; 4],
    pub(super) covered: u64,
    /// The bit of this place in its group, and that of its mirror image in the image's group.
    pub(super) bit: u64,
    image_bit: u64,
    pub(super) field: usize,
}

impl Slot {
    /// The places that are one step away while other pieces cover `others`.
    #[inline(always)]
    fn steps(&self, others: u64) -> u64 {
        let mut places = 0;
        for direction in 0..4 {
            let is_free = self.covers[direction] & others == 0;
            places |= self.lands[direction] & u64::from(is_free).wrapping_neg();
        }
        places
    }
}

/// The keys of a position and of its mirror image, which are the same if images are not folded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedState<W> {
    pub(super) own: W,
    pub(super) image: W,
}

#[derive(Clone, Debug)]
pub(crate) struct PackedSpace<W> {
    layout: Arc<Layout>,
    metric: Metric,
    pub(super) is_folded: bool,
    pub(super) fields: Arc<[Field]>,
    pub(super) slots: Arc<[Slot]>,
    /// The fields that the goal fixes, and what they must hold.
    goal_mask: W,
    goal: W,
    /// The other fields that have targets, each with the set of those.
    open_goals: Vec<(usize, u64)>,
}

impl<W: Word> PackedSpace<W> {
    pub(crate) fn new(layout: &Arc<Layout>, monitor: &Monitor) -> Result<Option<Self>, StopReason> {
        let room = 8 * size_of::<W>() as u32;
        // Only where two pieces can stand can one be in the other's way.
        let cells = layout.shared_cells();
        let Some(forms) = forms(layout, room).filter(|_| cells.len().max(layout.start.len()) <= 64)
        else {
            return Ok(None);
        };
        let sets: usize = forms.iter().filter_map(|&(_, sets)| sets).sum();
        let _while_building =
            monitor.reserve_for_table(sets * (size_of::<u64>() + size_of::<u32>()))?;
        let mut fields = fields(layout, &forms, room);
        let cell_bit = |cell| cells.binary_search(&cell).map_or(0, |index| 1 << index);
        let covered: Vec<u64> =
            layout.all_places().map(|place| layout.cells(place).map(cell_bit).sum()).collect();
        let field = |place| layout.info(place).group as usize;
        let bit = |place: Place| 1_u64 << (place - layout.groups[field(place)].places.start);
        let slot = |place| {
            let next = Direction::ALL.map(|direction| layout.next(place, direction));
            Slot {
                covers: next.map(|next| next.map_or(0, |next| covered[next as usize])),
                lands: next.map(|next| next.map_or(0, bit)),
                covered: covered[place as usize],
                bit: bit(place),
                image_bit: bit(layout.mirrored(place)),
                field: field(place),
            }
        };
        let slots: Arc<[Slot]> = layout.all_places().map(slot).collect();
        for at in (0..fields.len()).filter(|_| layout.mirror.is_some()) {
            let (field, image) = (&fields[at], &fields[fields[at].image].subsets);
            // The number of a set that is not ranked would not fit.
            if image.ranked_sets().is_empty() {
                continue;
            }
            let number = |&set| image.number(field.mirrored(set, &slots)) as u32;
            fields[at].images = field.subsets.ranked_sets().iter().map(number).collect();
        }

        let (mut goal_mask, mut goal, mut open_goals) = (W::from(0), W::from(0), Vec::new());
        for (index, (group, field)) in layout.groups.iter().zip(&fields).enumerate() {
            let targets = group.targets.iter().copied().map(bit).sum();
            if group.targets.len() == group.pieces {
                goal_mask = goal_mask ^ W::from(field.mask) << field.shift;
                goal = goal ^ field.write(targets);
            } else if targets != 0 {
                open_goals.push((index, targets));
            }
        }
        Ok(Some(Self {
            layout: Arc::clone(layout),
            metric: layout.metric,
            is_folded: layout.mirror.is_some(),
            fields: fields.into(),
            slots,
            goal_mask,
            goal,
            open_goals,
        }))
    }

    /// The places of the pieces, their number, and the cells that they cover.
    #[inline(always)]
    pub(super) fn pieces(&self, state: &PackedState<W>) -> ([u16; 64], usize, u64) {
        let (mut pieces, mut count, mut covered) = ([0_u16; 64], 0, 0);
        self.unpack(
            state,
            #[inline(always)]
            |place| {
                pieces[count % 64] = place as u16;
                count += 1;
                covered |= self.slots[place as usize].covered;
            },
        );
        (pieces, count, covered)
    }

    /// The places of the pieces that can move.
    #[inline(always)]
    pub(super) fn movable(&self, pieces: &[u16], covered: u64) -> impl Iterator<Item = usize> {
        // The loop is branchless, because few pieces can move and a branch would often be
        // mispredicted.
        let mut movable = 0;
        for (index, &place) in pieces.iter().enumerate() {
            let piece = &self.slots[usize::from(place)];
            movable |= u64::from(piece.steps(covered ^ piece.covered) != 0) << index;
        }
        bits(movable).map(|index| usize::from(pieces[index]))
    }

    /// Visits the moves of the piece on one place.
    #[inline(always)]
    pub(super) fn moves_of(&self, from: usize, covered: u64, mut visit: impl FnMut(BlockMove)) {
        let (slots, metric, piece) = (&*self.slots, self.metric, &self.slots[from]);
        let (base, others) = (self.fields[piece.field].first, covered ^ piece.covered);
        let mut first = piece.steps(others);
        if metric == Metric::Slide {
            for direction in 0..4 {
                let mut at = piece;
                while at.lands[direction] != 0 && at.covers[direction] & others == 0 {
                    first |= at.lands[direction];
                    at = &slots[base + at.lands[direction].trailing_zeros() as usize];
                }
            }
        }
        flood_bits(
            from - base,
            first,
            #[inline(always)]
            |at| if metric == Metric::Piece { slots[base + at].steps(others) } else { 0 },
            #[inline(always)]
            |to| visit(BlockMove { from: from as Place, to: (base + to) as Place }),
        );
    }

    /// The part of a key's mirror image that comes from one of its fields.
    #[inline(always)]
    pub(super) fn image_of(&self, field: &Field, key: W) -> W {
        let (number, other) = ((key >> field.shift).low() & field.mask, &self.fields[field.image]);
        match field.images.is_empty() {
            true => other.write(field.mirrored(field.read(key), &self.slots)),
            false => W::from(field.images[number as usize].into()) << other.shift,
        }
    }
}

impl<W: Word> StateSpace for PackedSpace<W> {
    type State = PackedState<W>;
    type Key = W;
    type Move = BlockMove;

    const REVERSIBLE: bool = true;

    fn describe(&self, state: &PackedState<W>) -> String {
        self.rows(state)
    }

    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "a call through `&mut` need not be inlined")]
    fn moves(&self, state: &PackedState<W>, mut visit: impl FnMut(BlockMove)) {
        let (pieces, count, covered) = self.pieces(state);
        for from in self.movable(&pieces[..count], covered) {
            self.moves_of(
                from,
                covered,
                #[inline(always)]
                |step| visit(step),
            );
        }
    }

    #[inline(always)]
    fn apply(&self, state: &PackedState<W>, step: BlockMove) -> PackedState<W> {
        let (from, to) = (&self.slots[step.from as usize], &self.slots[step.to as usize]);
        let field = &self.fields[from.field];
        let own = field.toggle(state.own, from.bit ^ to.bit);
        let image = match self.is_folded {
            true => self.fields[field.image].toggle(state.image, from.image_bit ^ to.image_bit),
            false => own,
        };
        PackedState { own, image }
    }

    #[inline(always)]
    fn is_goal(&self, state: &PackedState<W>) -> bool {
        let is_met =
            |&(at, targets): &(usize, u64)| targets & !self.fields[at].read(state.own) == 0;
        state.own & self.goal_mask == self.goal && self.open_goals.iter().all(is_met)
    }

    #[inline(always)]
    fn key(&self, state: &PackedState<W>) -> W {
        state.own.min(state.image)
    }

    #[inline(always)]
    fn state(&self, &own: &W) -> PackedState<W> {
        if !self.is_folded {
            return PackedState { own, image: own };
        }
        let mut image = W::from(0);
        for field in &*self.fields {
            image = image ^ self.image_of(field, own);
        }
        PackedState { own, image }
    }
}

impl<W: Word> BlockSpace for PackedSpace<W> {
    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn table_bytes(&self) -> usize {
        size_of_val(&*self.slots)
            + self.fields.iter().map(|f| f.subsets.bytes() + size_of_val(&*f.images)).sum::<usize>()
    }

    fn pack(&self, places: &[Place]) -> PackedState<W> {
        let mut sets = vec![0; self.fields.len()];
        for slot in places.iter().map(|&place| &self.slots[place as usize]) {
            sets[slot.field] |= slot.bit;
        }
        let fields = self.fields.iter().zip(sets);
        self.state(&fields.fold(W::from(0), |key, (field, set)| key ^ field.write(set)))
    }

    #[inline(always)]
    fn unpack(&self, state: &PackedState<W>, mut visit: impl FnMut(Place)) {
        for field in &*self.fields {
            for at in bits(field.read(state.own)) {
                visit((field.first + at) as Place);
            }
        }
    }
}

impl_bidirectional!(<W: Word> PackedSpace<W>);
