//! A first solution of a block puzzle whose optimum is out of reach.
//!
//! No heuristic tells which of two dense boards is nearer to the goal. So this beam keeps boards at
//! every stage of progress, and in each stage prefers those unlike the ones it has kept (count-based
//! novelty): by the places of single pieces, and by the arrangement of the large ones, which are
//! the hardest to move. It never keeps a board twice, so it works its way out of dead ends.

use std::collections::BTreeMap;

use slidewise_algorithms::storage::map::BoundedMap;
use slidewise_algorithms::storage::path_tree::{Link, PathTree};
use slidewise_algorithms::storage::vec::BoundedVec;
use slidewise_algorithms::{Monitor, Reservation, StopReason};
use slidewise_core::{Cell, CompactSort, Direction};

use super::arrangement::{Arrangements, is_wanted};
use crate::engine::hooks::BeamOrder;
use crate::puzzles::blocks::layout::{BlockMove, Layout, Place};
use crate::puzzles::blocks::space::BlockSpace;

/// A stage's share of the beam, beside that of one which is a step nearer to the goal.
const SHARE_PER_STEP: f32 = 0.7;
/// The *leader* is the goal piece that should move next. Cells further than this from its next step
/// are out of its way.
const NEARBY: usize = 4;
/// What each cell of a piece costs in the leader's way, for the first of two beams and the second.
const CLEARANCE: [f32; 2] = [0.04, 0.02];
/// With more places than this, the clock is read for every move.
const HUGE_PLACES: usize = 1 << 12;

/// The steps that the goal pieces have left, and the place of the one that should move next.
type Progress = (usize, Place);

/// The novelty counts and the candidates of the boards that have one [`Progress`].
struct Stage {
    /// For each place, how many boards that were kept had a piece there.
    counts: Vec<u32>,
    /// For each place, how much a piece there is in the leader's way.
    obstruction: Vec<f32>,
    /// For each place, the cost of a piece there in this layer. Lower is better.
    costs: Vec<f32>,
    kept: u32,
    /// The candidates for the next layer: their cost, their parent's index and the move from it.
    candidates: Vec<(f32, u32, BlockMove)>,
}

/// Returns the moves to the goal, or `None` if a beam of this width finds none within `layers`.
#[inline(never)]
pub(super) fn search<S: BlockSpace>(
    space: &S,
    start: &S::State,
    (width, layers): (usize, usize),
    BeamOrder { backward: is_second, variant, .. }: BeamOrder,
    monitor: &Monitor,
) -> Result<Option<Vec<BlockMove>>, StopReason> {
    let (layout, heap_bytes) = (space.layout(), space.key_heap_bytes());
    let (mut memory, mut meter) = (monitor.reserve(0)?, monitor.meter());
    let (mut seen, mut paths) = (BoundedMap::new(heap_bytes, monitor)?, PathTree::default());
    let (mut stages, mut places) = (BTreeMap::new(), Vec::new());
    let (mut layer, mut moves) = (BoundedVec::new(heap_bytes, monitor)?, Vec::new());
    let is_huge = layout.places.len() > HUGE_PLACES;
    let mut arrangements = Arrangements::new(layout, width * layers, variant, &mut memory)?;
    let clearance = CLEARANCE[usize::from(is_second)] * (1.0 + (variant % 7) as f32 / 4.0);
    seen.insert(space.key(start), ())?;
    layer.try_push((start.clone(), Link::root(0), [0; 2]))?;
    for _ in 0..layers {
        let first_link = paths.links.len() as u32;
        memory.make_room(&mut paths.links, layer.len(), 0)?;
        paths.links.extend(layer.iter().map(|&(_, link, _)| link));
        for (parent, (state, _, arrangement)) in (0..).zip(layer.iter()) {
            moves.clear();
            space.moves(state, |step| moves.push(step));
            meter.count(1, moves.len())?;
            let mut judge = |state: &S::State, stages: &mut BTreeMap<_, _>, memory: &mut _| {
                places.clear();
                space.unpack(state, |place| places.push(place));
                let (progress, stage) = stage_of(stages, (layout, clearance), &places, memory)?;
                Ok((progress, places.iter().map(|&place| stage.costs[place as usize]).sum::<f32>()))
            };
            let own = judge(state, &mut stages, &mut memory)?;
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
                    // Only a move of a goal piece leads to another stage.
                    let is_wanted = is_wanted(layout, step.to);
                    let (progress, mut cost) =
                        if is_wanted { judge(&next, &mut stages, &mut memory)? } else { own };
                    let stage: &mut Stage = stages.get_mut(&progress).expect("it was just judged");
                    if !is_wanted {
                        cost += stage.costs[step.to as usize] - stage.costs[step.from as usize];
                    }
                    cost += arrangements.cost(arrangements.after(*arrangement, step));
                    memory.make_room(&mut stage.candidates, 1, 0)?;
                    stage.candidates.push((cost, parent, step));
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
                let (state, _, arrangement) = &layer[parent as usize];
                let (state, arrangement) =
                    (space.apply(state, step), arrangements.after(*arrangement, step));
                if seen.with_room()?.insert(space.key(&state), ()).is_none() {
                    stage.kept += 1;
                    arrangements.count(arrangement);
                    space.unpack(&state, |place| stage.counts[place as usize] += 1);
                    let link = Link { parent: first_link + parent, step: Some(step) };
                    next_layer.try_push((state, link, arrangement))?;
                }
            }
            stage.update_costs(layout);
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
    (layout, clearance): (&Layout, f32),
    places: &[Place],
    memory: &mut Reservation,
) -> Result<(Progress, &'a Stage), StopReason> {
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
        memory.resize(memory.bytes() + layout.places.len() * size_of::<(u32, f32, f32)>())?;
    }
    let new = || Stage::new(layout, [place, target], clearance);
    Ok(((steps, place), stages.entry((steps, place)).or_insert_with(new)))
}

impl Stage {
    fn new(layout: &Layout, [leader, target]: [Place; 2], clearance: f32) -> Self {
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
        let obstruction = layout.all_places().map(|place| {
            // Large pieces are the hardest to get out of the way.
            let weight = clearance * (1 + layout.cells(place).count()) as f32;
            let near: usize = layout.cells(place).map(|cell| nearness[cell]).sum();
            if place == leader { 0.0 } else { weight * near as f32 }
        });
        let (counts, obstruction) = (vec![0; layout.places.len()], obstruction.collect());
        let mut stage =
            Self { counts, obstruction, costs: Vec::new(), kept: 0, candidates: Vec::new() };
        stage.update_costs(layout);
        stage
    }

    /// A piece costs less on a place where few were kept, and more in the leader's way.
    fn update_costs(&mut self, layout: &Layout) {
        let cost = |place: Place| {
            let share = self.counts[place as usize] as f32 / (1 + self.kept) as f32;
            let area = layout.kinds[layout.info(place).kind as usize].shape.len() as f32;
            self.obstruction[place as usize] - area / (1.0 + 15.0 * share).sqrt()
        };
        self.costs = layout.all_places().map(cost).collect();
    }

    /// This is outside the generic search so that the sort is compiled only once.
    fn sort_best_first(&mut self) {
        self.candidates.sort_by(|one, other| one.0.total_cmp(&other.0));
    }
}
