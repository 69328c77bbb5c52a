//! A first solution of a block puzzle whose optimum is out of reach.
//!
//! No heuristic tells which of two dense boards is nearer to the goal. So this beam keeps boards at
//! every stage of progress, and in each stage prefers those with pieces where few were seen before
//! (count-based novelty). It never keeps a board twice, so it works its way out of dead ends.

use std::collections::BTreeMap;

use slidewise_algorithms::storage::map::BoundedMap;
use slidewise_algorithms::storage::path_tree::{Link, PathTree};
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{Cell, CompactSort, Direction};

use crate::puzzles::blocks::layout::{BlockMove, Layout, Place};
use crate::puzzles::blocks::space::BlockSpace;

/// A stage's share of the beam, beside that of one which is a step nearer to the goal.
const SHARE_PER_STEP: f32 = 0.7;
/// The *leader* is the goal piece that should move next. Cells further than this from its next step
/// are out of its way.
const NEARBY: usize = 4;
/// With more places than this, the clock is read for every move.
const HUGE_PLACES: usize = 1 << 12;

/// The steps that the goal pieces have left, and the place of the one that should move next.
type Progress = (usize, Place);

/// The novelty counts and the candidates of the boards that have one [`Progress`].
struct Stage {
    /// For each place, how many boards that were kept had a piece there.
    counts: Vec<u32>,
    /// For each place, a factor that is smaller the more a piece there is in the leader's way.
    clearance: Vec<f32>,
    kept: u32,
    /// The candidates for the next layer: their merit, their parent's index and the move from it.
    candidates: Vec<(f32, u32, BlockMove)>,
}

impl Stage {
    /// This is outside the generic search so that the sort is compiled only once.
    fn sort_best_first(&mut self) {
        self.candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
    }
}

/// Returns the moves to the goal, or `None` if a beam of this width finds none within `layers`.
#[inline(never)]
pub(super) fn search<S: BlockSpace>(
    space: &S,
    start: &S::State,
    (width, layers): (usize, usize),
    monitor: &Monitor,
) -> Result<Option<Vec<BlockMove>>, StopReason> {
    let (layout, heap_bytes) = (space.layout(), space.key_heap_bytes());
    let (mut memory, mut meter) = (monitor.reserve(0)?, monitor.meter());
    let (mut seen, mut paths) = (BoundedMap::new(heap_bytes, monitor)?, PathTree::default());
    let (mut stages, mut places) = (BTreeMap::new(), Vec::new());
    let (mut layer, mut moves) = (BoundedVec::new(heap_bytes, monitor)?, Vec::new());
    let is_huge = layout.places.len() > HUGE_PLACES;
    seen.insert(space.key(start), ())?;
    layer.try_push((start.clone(), Link::root(0)))?;
    for _ in 0..layers {
        let first_link = paths.links.len() as u32;
        memory.make_room(&mut paths.links, layer.len(), 0)?;
        paths.links.extend(layer.iter().map(|&(_, link)| link));
        for (parent, (state, _)) in (0..).zip(layer.iter()) {
            moves.clear();
            space.moves(state, |step| moves.push(step));
            meter.count(1, moves.len())?;
            for (tried, &step) in moves.iter().enumerate() {
                // On an open board a state has up to a million moves, and a new stage takes long.
                if is_huge || tried % 1024 == 1023 {
                    monitor.check()?;
                }
                let next = space.apply(state, step);
                if space.is_goal(&next) {
                    let link = Link { parent: first_link + parent, step: Some(step) };
                    return Ok(Some(paths.path_to(link).1));
                }
                if !seen.map.contains_key(&space.key(&next)) {
                    places.clear();
                    space.unpack(&next, |place| places.push(place));
                    let stage = stage_of(&mut stages, layout, &places, &mut memory)?;
                    let merit = stage.merit(layout, &places);
                    memory.make_room(&mut stage.candidates, 1, 0)?;
                    stage.candidates.push((merit, parent, step));
                }
            }
        }

        let mut next_layer = BoundedVec::new(heap_bytes, monitor)?;
        let mut shares = shares(&mut stages, width);
        while let Some((share, stage)) = shares.pop() {
            let all = share + shares.iter().map(|(share, _)| share).sum::<f32>();
            let room = width.saturating_sub(next_layer.len()) as f32;
            let end = next_layer.len() + ((room * share / all).ceil() as usize).max(1);
            stage.sort_best_first();
            for (_, parent, step) in stage.candidates.drain(..) {
                if next_layer.len() == end {
                    break;
                }
                let state = space.apply(&layer[parent as usize].0, step);
                if seen.with_room()?.insert(space.key(&state), ()).is_none() {
                    stage.kept += 1;
                    space.unpack(&state, |place| stage.counts[place as usize] += 1);
                    let link = Link { parent: first_link + parent, step: Some(step) };
                    next_layer.try_push((state, link))?;
                }
            }
        }
        monitor.record_states(seen.map.len());
        layer = next_layer;
    }
    Ok(None)
}

/// The stages that have candidates, each with its claim on the beam. One that has had much of it
/// gets less. Those that cannot fill their share come last, and are served first.
fn shares(stages: &mut BTreeMap<Progress, Stage>, width: usize) -> Vec<(f32, &mut Stage)> {
    let (mut shares, mut share, mut previous) = (Vec::new(), 1.0, None);
    for (&(steps, _), stage) in stages.iter_mut().filter(|(_, stage)| !stage.candidates.is_empty())
    {
        (previous.replace(steps).unwrap_or(steps)..steps).for_each(|_| share *= SHARE_PER_STEP);
        share = share.max(1e-6);
        shares.push((share / (1.0 + stage.kept as f32 / width as f32).sqrt(), stage));
    }
    let plenty = |(share, stage): &(f32, &mut Stage)| stage.candidates.len() as f32 / share;
    shares.compact_sort_by(|one, other| plenty(other).total_cmp(&plenty(one)));
    shares
}

fn anchor(layout: &Layout, place: Place) -> Cell {
    layout.puzzle.size().cell(layout.info(place).anchor as usize)
}

/// The stage of a board that is not solved.
fn stage_of<'a>(
    stages: &'a mut BTreeMap<Progress, Stage>,
    layout: &Layout,
    places: &[Place],
    memory: &mut Reservation,
) -> Result<&'a mut Stage, StopReason> {
    let (mut steps, mut leader) = (0, None);
    for target in layout.targets() {
        let group = &layout.groups[layout.info(target).group as usize].places;
        let pieces = places.iter().filter(|place| group.contains(place));
        let ways =
            pieces.map(|&place| (anchor(layout, place).distance(anchor(layout, target)), place));
        if let Some((way, place)) = ways.min().filter(|&(way, _)| way > 0) {
            steps += way;
            leader = leader.or(Some((place, target)));
        }
    }
    let (place, target) = leader.unwrap_or((places[0], places[0]));
    if !stages.contains_key(&(steps, place)) {
        memory.resize(memory.bytes() + layout.places.len() * size_of::<(u32, f32)>())?;
    }
    Ok(stages.entry((steps, place)).or_insert_with(|| Stage::new(layout, place, target)))
}

impl Stage {
    fn new(layout: &Layout, leader: Place, target: Place) -> Self {
        let size = layout.puzzle.size();
        let left = |place| anchor(layout, place).distance(anchor(layout, target));
        let next = Direction::ALL.into_iter().filter_map(|side| layout.next(leader, side));
        let cells =
            next.filter(|&next| left(next) < left(leader)).flat_map(|next| layout.cells(next));
        let way: Vec<_> =
            cells.filter(|&cell| layout.cells(leader).all(|own| own != cell)).collect();
        let from_way = |cell: Cell| way.iter().map(|&ahead| size.cell(ahead).distance(cell)).min();
        let nearness: Vec<_> = size
            .cells()
            .map(|cell| NEARBY.saturating_sub(from_way(cell).unwrap_or(NEARBY)))
            .collect();
        let clearance = layout.all_places().map(|place| {
            // Large pieces are the hardest to get out of the way.
            let weight = 0.005 * (1 + layout.cells(place).count()) as f32;
            let near: usize = layout.cells(place).map(|cell| nearness[cell]).sum();
            if place == leader { 1.0 } else { 1.0 / (1.0 + weight * near as f32) }
        });
        let counts = vec![0; layout.places.len()];
        Self { counts, clearance: clearance.collect(), kept: 0, candidates: Vec::new() }
    }

    /// A board's novelty, discounted for the pieces that are in the leader's way.
    fn merit(&self, layout: &Layout, places: &[Place]) -> f32 {
        let novelty = |&place: &Place| {
            layout.cells(place).count() as f32 / (1.0 + self.counts[place as usize] as f32).sqrt()
        };
        let clearance = places.iter().map(|&place| self.clearance[place as usize]);
        places.iter().map(novelty).sum::<f32>() * clearance.product::<f32>()
    }
}
