//! Sweeping: bringing all the tiles of a large board near home together, by dynamic programming.
//!
//! Carrying one tile takes three to five steps a cell. But the blank can also cross the board on a
//! winding path on which nearly every tile that it displaces moves the right way. A path that never
//! turns back meets no tile twice, so dynamic programming finds the best one.

use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, StopReason};
use slidewise_core::{Cell, Metric, Random};

use super::partial::{PartialSolution, straight};

/// The work for each move, and for each cell of the band around the straight line that holds a
/// path.
pub(super) const BAND_WORK: u64 = 40;
/// Sweeping ends once it takes more moves than this to gain one step of Manhattan distance.
const MOST_MOVES_PER_GAIN: i64 = 7;
const UNREACHABLE: f32 = f32::INFINITY;

/// The ways to go on from a cell: ahead, or aside to a lower or a higher lane.
const WAYS: [[isize; 2]; 3] = [[1, 0], [0, -1], [0, 1]];

/// Sweeps the region for as long as that pays, and says whether it ended because the tiles are
/// `enough` steps nearer home.
pub(super) fn sweep(
    partial: &mut PartialSolution,
    (metric, half_width, seed): (Metric, usize, u64),
    mut enough: i64,
    monitor: &Monitor,
) -> Result<bool, StopReason> {
    let (region, mut random) = (partial.region(), Random::new(seed));
    let _memory = monitor.reserve(region.area() * size_of::<[[f32; 3]; 2]>())?;
    let mut costs = pages::try_filled(region.area(), [[0.0; 3]; 2])?;
    // Each move is charged the moving average of a move's gain, so only a better detour is taken.
    let (mut penalty, mut axis) = (0.0, 0);
    let (mut moves, mut gained) = (0, 0);
    while enough > 0 {
        monitor.poll()?;
        axis ^= usize::from(random.below(8) == 0);
        let crossing = Crossing::new(partial, axis, half_width, &mut random);
        let penalties = if metric == Metric::Line { [0.0, penalty] } else { [penalty, penalty] };
        let cells = crossing.plan(partial, penalties, &mut costs);
        monitor.record_work(cells, 3 * cells);
        let walked = crossing.walk(partial, penalties, &costs)?;
        let count = if metric == Metric::Line { walked.runs } else { walked.steps };
        penalty = (0.95 * penalty + 0.05 * walked.gain / count as f32).max(0.0);
        (moves, gained) = (moves + count, gained + walked.nearer);
        enough -= walked.nearer;
        if moves >= region.area() as i64 {
            if gained * MOST_MOVES_PER_GAIN < moves {
                break;
            }
            (moves, gained) = (0, 0);
        }
    }
    Ok(enough <= 0)
}

/// One way of the blank to the far edge of the region. A point is `[progress, lane]`.
struct Crossing {
    axis: usize,
    /// The row and column of the point `[0, 0]`.
    origin: [isize; 2],
    /// Whether progress counts up or down on the board.
    sign: isize,
    lanes: isize,
    first_lane: isize,
    end: [isize; 2],
    half_width: isize,
}

#[derive(Default)]
struct Walked {
    steps: i64,
    runs: i64,
    /// The gain in the squares of the tiles' distances, and that in Manhattan distance.
    gain: f32,
    nearer: i64,
}

/// For each point and each way on from it: the cost of that step, and of the best path with it.
type Costs = [[[f32; 3]; 2]];

impl Crossing {
    fn new(partial: &PartialSolution, axis: usize, half_width: usize, random: &mut Random) -> Self {
        let pair = |cell: Cell| [cell.row as isize, cell.col as isize];
        let ([first, last], blank) = (partial.corners().map(pair), pair(partial.blank()));
        let (back, ahead) = (blank[axis] - first[axis], last[axis] - blank[axis]);
        let (mut origin, lanes) = (first, last[1 - axis] - first[1 - axis] + 1);
        origin[axis] = blank[axis];
        Self {
            axis,
            origin,
            sign: if ahead >= back { 1 } else { -1 },
            lanes,
            first_lane: blank[1 - axis] - first[1 - axis],
            end: [ahead.max(back), random.below(lanes as usize) as isize],
            half_width: half_width as isize,
        }
    }

    #[inline(always)]
    fn cell(&self, [progress, lane]: [isize; 2]) -> Cell {
        let [down, right] = if self.axis == 0 {
            [self.sign * progress, lane]
        } else {
            [lane, self.sign * progress]
        };
        Cell::new((self.origin[0] + down) as usize, (self.origin[1] + right) as usize)
    }

    #[inline(always)]
    fn index(&self, [progress, lane]: [isize; 2]) -> usize {
        (progress * self.lanes + lane) as usize
    }

    /// The first and last lane that the path may use at some progress.
    fn band(&self, progress: isize) -> [isize; 2] {
        let [length, last_lane] = self.end;
        let straight = |at: isize| {
            self.first_lane + (last_lane - self.first_lane) * at.clamp(0, length) / length
        };
        let [a, b] = [straight(progress - 1), straight(progress + 1)];
        [(a.min(b) - self.half_width).max(0), (a.max(b) + self.half_width).min(self.lanes - 1)]
    }

    /// Fills in the costs from the end backwards, and returns how many points that took.
    fn plan(&self, partial: &PartialSolution, penalties: [f32; 2], costs: &mut Costs) -> u64 {
        let mut points = 0;
        for progress in (0..=self.end[0]).rev() {
            let ([low, high], [next_low, next_high]) =
                (self.band(progress), self.band(progress + 1));
            let with_step = |costs: &mut Costs, lane: isize, way: usize| {
                let (here, next) =
                    ([progress, lane], [progress + WAYS[way][0], lane + WAYS[way][1]]);
                let step = squared_change(partial, self.cell(next), self.cell(here));
                let (_, rest) = best_way(costs[self.index(next)][1], way, penalties);
                let [steps, paths] = &mut costs[self.index(here)];
                (steps[way], paths[way]) = (step, step + rest);
            };
            for lane in low..=high {
                let ahead = if [progress, lane] == self.end { 0.0 } else { UNREACHABLE };
                costs[self.index([progress, lane])][1] = [ahead, UNREACHABLE, UNREACHABLE];
                if progress < self.end[0] && (next_low..=next_high).contains(&lane) {
                    with_step(costs, lane, 0);
                }
            }
            (low + 1..=high).for_each(|lane| with_step(costs, lane, 1));
            (low..high).rev().for_each(|lane| with_step(costs, lane, 2));
            points += (high - low + 1) as u64;
        }
        points
    }

    fn walk(
        &self,
        partial: &mut PartialSolution,
        penalties: [f32; 2],
        costs: &Costs,
    ) -> Result<Walked, StopReason> {
        let (mut point, mut came, mut walked) = ([0, self.first_lane], 0, Walked::default());
        while point != self.end {
            let [steps, paths] = costs[self.index(point)];
            let (way, _) = best_way(paths, came, penalties);
            let next = [point[0] + WAYS[way][0], point[1] + WAYS[way][1]];
            let (to, from) = (self.cell(point), self.cell(next));
            let home = partial.home(from);
            walked.nearer += if home.distance(to) < home.distance(from) { 1 } else { -1 };
            walked.gain -= steps[way];
            walked.runs += i64::from(way != came || walked.steps == 0);
            walked.steps += 1;
            partial.reserve(1)?;
            straight(to, from).for_each(|step| partial.step(step));
            (point, came) = (next, way);
        }
        Ok(walked)
    }
}

/// The best way on after the way `came`, and its cost with the penalty for going straight or turning.
#[inline(always)]
fn best_way(paths: [f32; 3], came: usize, penalties: [f32; 2]) -> (usize, f32) {
    let cost = |way: usize| {
        if way + came == 3 { UNREACHABLE } else { paths[way] + penalties[usize::from(way != came)] }
    };
    (1..3).fold((0, cost(0)), |best, way| if cost(way) < best.1 { (way, cost(way)) } else { best })
}

/// What a tile's step adds to the square of its distance from home. With squares the far tiles move
/// first, so that all arrive together.
#[inline(always)]
fn squared_change(partial: &PartialSolution, from: Cell, to: Cell) -> f32 {
    let home = partial.home(from);
    let squared = |cell: Cell| {
        let [down, right] =
            [cell.row.abs_diff(home.row), cell.col.abs_diff(home.col)].map(|d| d as i64);
        down * down + right * right
    };
    (squared(to) - squared(from)) as f32
}
