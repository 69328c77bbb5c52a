//! The constructive method, row-by-row reduction: it solves an outer line a tile at a time, and
//! *peels* it off, which leaves a smaller puzzle.
//!
//! At [`Pace::Stepwise`] each step depends on the board alone, so started again from any board on
//! its way it takes the same steps.

use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

use slidewise_algorithms::{Monitor, StopReason};
use slidewise_core::{Cell, Direction, Size, insert_all};

use super::partial::{PartialSolution, straight};

/// A place in the region, turned so that the line to solve is on top: `[depth, along]`.
type Point = [isize; 2];

/// The steps of [`Direction::ALL`].
const STEPS: [Point; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];
/// The eight places around a tile, each next to the one before.
const RING: [Point; 8] = [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]];

fn plus(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// The steps that lead from one point towards another, the longer way first.
fn steps_towards(from: Point, to: Point) -> impl Iterator<Item = Point> + Clone {
    let [down, right] = minus(to, from);
    let mut steps = [[down.signum(), 0], [0, right.signum()]];
    if right.abs() > down.abs() {
        steps.swap(0, 1);
    }
    steps.into_iter().filter(|&step| step != [0, 0])
}

/// Takes every outer line that is already in place out of the region.
pub(super) fn trim(partial: &mut PartialSolution) {
    while let Some(side) = Direction::ALL
        .into_iter()
        .find(|&side| Line::new(partial, side).is_some_and(|line| line.is_in_place(partial)))
    {
        partial.shrink(side);
    }
}

/// Picks one of the shorter outer lines. The region must be at least two cells wide and three long.
fn next_line(partial: &PartialSolution) -> Line {
    let lines = Direction::ALL.into_iter().filter_map(|side| Line::new(partial, side));
    let line = lines.min_by_key(|line| (line.length, -line.point(partial.blank_home())[0]));
    line.expect("the blank's home is not on both of two opposite sides")
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// A tile covers a long way by macro moves.
    Quick,
    /// Every step is decided afresh, until the solution has `enough` steps.
    Stepwise { enough: usize },
}

impl Pace {
    fn is_done(self, partial: &PartialSolution) -> bool {
        matches!(self, Self::Stepwise { enough } if partial.len() >= enough)
    }
}

/// Whether no line can be peeled off a region.
pub(super) fn is_last_region(region: Size) -> bool {
    region.area() <= 4 || region.rows() == 1 || region.cols() == 1
}

/// Solves an outer line, if one can be peeled off, and takes it out of the region.
pub(super) fn peel(
    partial: &mut PartialSolution,
    pace: Pace,
    monitor: &Monitor,
) -> Result<(), StopReason> {
    if !is_last_region(partial.region()) {
        let line = next_line(partial);
        let blank = line.point(partial.blank());
        LineSolver { partial, line, blank, placed: 0 }.solve(pace, monitor)?;
        partial.shrink(line.side);
    }
    Ok(())
}

/// Solves the whole region.
pub(super) fn finish(
    partial: &mut PartialSolution,
    pace: Pace,
    monitor: &Monitor,
) -> Result<(), StopReason> {
    while !is_last_region(partial.region()) && !pace.is_done(partial) {
        peel(partial, pace, monitor)?;
    }
    let [first, last] = partial.corners();
    let steps = match first.row == last.row || first.col == last.col {
        _ if pace.is_done(partial) => return Ok(()),
        true => straight(partial.blank(), partial.blank_home()).collect(),
        false => rotation(partial),
    };
    partial.extend(&steps)
}

/// Solves a region of two by two cells, in which the blank can only go round one way or the other.
fn rotation(partial: &PartialSolution) -> Vec<Direction> {
    let [first, last] = partial.corners();
    let ring = [first, Cell::new(first.row, last.col), last, Cell::new(last.row, first.col)];
    let going = |turn: usize| {
        let (mut homes, mut steps) = (ring.map(|cell| partial.home(cell)), Vec::new());
        let mut blank = ring.iter().position(|&cell| cell == partial.blank()).unwrap_or(0);
        while homes != ring {
            let next = (blank + turn) % 4;
            steps.extend(straight(ring[blank], ring[next]));
            homes.swap(blank, next);
            blank = next;
        }
        steps
    };
    std::cmp::min_by_key(going(1), going(3), Vec::len)
}

/// An outer line of the region, and the frame in which it is the top row.
#[derive(Clone, Copy)]
struct Line {
    side: Direction,
    /// The row and column of the point `[0, 0]`.
    origin: [isize; 2],
    /// Whether depth, and the way along the line, count up or down on the board.
    signs: [isize; 2],
    length: isize,
    depth: isize,
}

impl Line {
    /// The line on a side, unless the blank belongs in it or only one line would be left.
    /// It runs towards the blank's home.
    fn new(partial: &PartialSolution, side: Direction) -> Option<Self> {
        let turned = |cell: Cell| turn(side, [cell.row as isize, cell.col as isize]);
        let ([first, last], home) = (partial.corners().map(turned), turned(partial.blank_home()));
        let [depth, length] = plus(minus(last, first), [1, 1]);
        let forward =
            [matches!(side, Direction::Up | Direction::Left), 2 * home[1] >= first[1] + last[1]];
        let origin = [0, 1].map(|axis| if forward[axis] { first[axis] } else { last[axis] });
        let signs = forward.map(|forward| if forward { 1 } else { -1 });
        (depth >= 3 && home[0] != origin[0]).then_some(Self { side, origin, signs, length, depth })
    }

    fn point(&self, cell: Cell) -> Point {
        self.signed(minus(turn(self.side, [cell.row as isize, cell.col as isize]), self.origin))
    }

    fn cell(&self, point: Point) -> Cell {
        let [row, col] = turn(self.side, plus(self.origin, self.signed(point)));
        Cell::new(row as usize, col as usize)
    }

    #[inline]
    fn direction(&self, step: Point) -> Direction {
        match turn(self.side, self.signed(step)) {
            [-1, _] => Direction::Up,
            [1, _] => Direction::Down,
            [_, -1] => Direction::Left,
            _ => Direction::Right,
        }
    }

    fn signed(&self, point: Point) -> Point {
        [point[0] * self.signs[0], point[1] * self.signs[1]]
    }

    fn is_in_place(&self, partial: &PartialSolution) -> bool {
        (0..self.length).map(|along| self.cell([0, along])).all(|cell| partial.home(cell) == cell)
    }
}

/// Turns a row and column into the frame of a side, or back.
fn turn(side: Direction, [a, b]: [isize; 2]) -> [isize; 2] {
    if side.is_vertical() { [a, b] } else { [b, a] }
}

struct LineSolver<'a> {
    partial: &'a mut PartialSolution,
    line: Line,
    blank: Point,
    /// The tiles at the start of the line that must not be disturbed.
    placed: isize,
}

impl LineSolver<'_> {
    fn solve(&mut self, pace: Pace, monitor: &Monitor) -> Result<(), StopReason> {
        let last = self.line.length - 1;
        // The last tile cannot get in without disturbing its neighbour, so the two are solved
        // together in the three by two cells at the end of the line.
        let window = [0, last - 1];
        let inside = |point: Point| point[0] < 3 && point[1] >= window[1];
        for along in 0..=last {
            monitor.check()?;
            // This reserves the walk to a tile, five steps for each of its own, and the end of the
            // line.
            self.partial.reserve(6 * (self.line.length + self.line.depth) as usize + 64)?;
            let home = [0, along];
            let mut tile = self.find(home);
            while tile != home && !pace.is_done(self.partial) {
                if along >= window[1]
                    && inside(self.blank)
                    && let pair = [self.find(window), self.find([0, last])]
                    && pair.into_iter().all(inside)
                {
                    self.end_line([self.blank, pair[0], pair[1]].map(|point| minus(point, window)));
                    return Ok(());
                }
                if along == last && inside(tile) {
                    self.approach(tile, [[tile[0], 2 * window[1] + 1 - tile[1]]].into_iter());
                    continue;
                }
                let target = if along == last { plus(window, [1, 1]) } else { home };
                if pace == Pace::Quick {
                    tile = self.stride(tile, target);
                }
                tile = self.carry(tile, target);
            }
            self.placed += 1;
        }
        Ok(())
    }

    fn find(&self, home: Point) -> Point {
        self.line.point(self.partial.find(self.line.cell(home)))
    }

    fn end_line(&mut self, mut state: LineEnd) {
        while let Some(step) = LINE_ENDS[&state] {
            self.step(step);
            state = after(state, step);
        }
    }

    /// Takes one step of bringing a tile to `target`, and returns the tile's place.
    fn carry(&mut self, tile: Point, target: Point) -> Point {
        // Going to the nearer of these places makes a zigzag, which takes three steps a cell.
        let places = steps_towards(tile, target).map(|step| plus(tile, step));
        let blank = self.blank;
        if places.clone().any(|place| place == blank) {
            self.step(minus(tile, blank));
            return blank;
        }
        self.approach(tile, places);
        tile
    }

    /// Does most of [`carry`](Self::carry) by macro moves without checks, for a tile that has the
    /// blank behind it. It stops three cells short of the target's line, where nothing is yet in
    /// the way.
    fn stride(&mut self, mut tile: Point, target: Point) -> Point {
        let ([up, across], came) = (minus(target, tile), minus(tile, self.blank));
        let (mut rising, mut crossing) = ((-up - 3).max(0), across.abs());
        let (upward, sideways) = ([-1, 0], [0, across.signum()]);
        if came != upward && came != sideways {
            return tile;
        }
        let mut last = came;
        // A zigzag: the blank turns the corner in two steps, and the tile takes its place.
        while rising > 0 && crossing > 0 {
            let next = if last == upward { sideways } else { upward };
            let [ahead, along] = [next, last].map(|step| self.line.direction(step));
            [ahead, along, ahead.opposite()].into_iter().for_each(|step| self.partial.step(step));
            *if next == upward { &mut rising } else { &mut crossing } -= 1;
            (self.blank, tile, last) = (tile, plus(tile, next), next);
        }
        // Straight on: the blank passes beside the tile in four steps.
        let (left, beside) = match last == upward {
            true if crossing == 0 => (rising, [0, if tile[1] == 0 { 1 } else { -1 }]),
            false if rising == 0 && tile[0] > 2 => (crossing - 3, upward),
            _ => return tile,
        };
        let [ahead, out] = [last, beside].map(|step| self.line.direction(step));
        for _ in 0..left {
            let steps = [out, ahead, ahead, out.opposite(), ahead.opposite()];
            steps.into_iter().for_each(|step| self.partial.step(step));
            (self.blank, tile) = (tile, plus(tile, last));
        }
        tile
    }

    /// Steps towards the nearest of some places next to `tile`, without moving that tile.
    fn approach(&mut self, tile: Point, places: impl Iterator<Item = Point>) {
        let on_ring = |point| RING.iter().position(|&place| place == minus(point, tile));
        let places = places.filter(|&place| self.is_free(place));
        let step = if let Some(start) = on_ring(self.blank) {
            let way = |end: usize, turn: usize| {
                let length = (end + 8 - start) * turn % 8;
                (1..length + 1).map(move |count| plus(tile, RING[(start + count * turn) % 8]))
            };
            let ways = places.filter_map(on_ring).flat_map(|end| [way(end, 1), way(end, 7)]);
            let open = ways.filter(|way| way.clone().all(|place| self.is_free(place)));
            let next = open.min_by_key(ExactSizeIterator::len).and_then(|mut way| way.next());
            next.map(|next| minus(next, self.blank))
        } else {
            let apart =
                |&place: &Point| minus(place, self.blank).map(isize::abs).iter().sum::<isize>();
            let steps = places
                .min_by_key(apart)
                .into_iter()
                .flat_map(|place| steps_towards(self.blank, place));
            let open = steps.filter(|&step| self.is_free(plus(self.blank, step)));
            open.min_by_key(|&step| !self.helps(step))
        };
        self.step(step.expect("placed tiles never hem the blank in"));
    }

    /// Whether a step of the blank brings the tile that it displaces nearer to its home.
    fn helps(&self, step: Point) -> bool {
        let [from, to] = [plus(self.blank, step), self.blank].map(|point| self.line.cell(point));
        let home = self.partial.home(from);
        to.distance(home) < from.distance(home)
    }

    fn is_free(&self, [depth, along]: Point) -> bool {
        let first = if depth == 0 { self.placed } else { 0 };
        (0..self.line.depth).contains(&depth) && (first..self.line.length).contains(&along)
    }

    #[inline]
    fn step(&mut self, step: Point) {
        self.partial.step(self.line.direction(step));
        self.blank = plus(self.blank, step);
    }
}

/// The places of the blank and of the last two tiles of a line, in the window at its end.
type LineEnd = [Point; 3];

fn after([blank, tiles @ ..]: LineEnd, step: Point) -> LineEnd {
    let next = plus(blank, step);
    let [one, other] = tiles.map(|tile| if tile == next { blank } else { tile });
    [next, one, other]
}

/// A macro table: the first step of a shortest way to finish a line from each state, or `None` if
/// it is finished.
static LINE_ENDS: LazyLock<BTreeMap<LineEnd, Option<Point>>> = LazyLock::new(|| {
    let ended = [[1, 0], [1, 1], [2, 0], [2, 1]].map(|blank| [blank, [0, 0], [0, 1]]);
    let mut table: BTreeMap<LineEnd, _> = insert_all(ended.map(|state| (state, None)));
    let mut queue = VecDeque::from(ended);
    while let Some(state) = queue.pop_front() {
        for step in STEPS {
            let next = after(state, step);
            if matches!(next[0], [0..3, 0..2]) && !table.contains_key(&next) {
                table.insert(next, Some(minus([0, 0], step)));
                queue.push_back(next);
            }
        }
    }
    table
});
