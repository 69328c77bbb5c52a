//! The features of the beam's evaluation function, and their weights.
//!
//! The weights were fitted by simultaneous perturbation (Spall, 1992) to the lengths of the beam's
//! solutions of random boards: 7×7 for steps, and 6×6 for lines. Only the basic operations of
//! floating point are used, which round alike on every platform.

use slidewise_core::{Cell, Metric, Size};

/// Scores are whole numbers of this fraction of a weight.
const RESOLUTION: f32 = 8.0;

pub(super) struct Weights {
    /// The weights of one tile's features: `axis` for each axis, and `tile` for both together.
    axis: [f32; 21],
    tile: [f32; 5],
    beside: [f32; 12],
    diagonal: [f32; 4],
    conflict: [f32; 4],
    blank: [f32; 5],
}

#[rustfmt::skip]
static STEPS: Weights = Weights {
    axis: [
        1.1, 10.5, 2.7, 3.1, 0.06, 6.4,
        2.6, 2.6, 2.4, 0.17, 2.9, 0.15,
        0.94, -1.9, 7.2, 3.3, 2.7,
        1.8, -2.6, -3.6, -3.3,
    ],
    tile: [-4.4, -7.5, 2.7, -2.1, 1.0],
    beside: [5.0, 3.0, 2.4, 4.5, 7.6, -4.2, 1.2, -1.3, 0.57, -1.1, -0.77, 0.32],
    diagonal: [0.78, 7.7, 1.9, -0.08],
    conflict: [26.4, 33.2, 23.5, 18.1],
    blank: [-0.41, 3.3, 0.36, 5.5, 7.8],
};

#[rustfmt::skip]
static LINES: Weights = Weights {
    axis: [
        1.5, 10.8, -2.4, 6.6, -8.2, 2.7,
        4.5, 7.1, 4.7, 2.2, 6.7, 0.11,
        2.6, -21.3, 8.0, 18.6, 5.2,
        5.1, -2.0, -6.4, -11.4,
    ],
    tile: [-0.29, -3.3, -16.9, -8.3, 0.80],
    beside: [9.0, 2.5, 2.1, 9.7, 20.0, -0.51, 2.7, -0.30, 1.5, -0.72, -2.1, 3.2],
    diagonal: [4.2, 5.7, 5.5, 1.8],
    conflict: [49.5, 44.0, 24.4, 21.0],
    blank: [-0.01, 0.67, -5.3, 36.4, -17.3],
};

/// A cell, and for each axis where it lies on the board.
pub(super) struct Place {
    pub(super) cell: Cell,
    line: [f32; 2],
    /// The number of the last line.
    last: [f32; 2],
    /// The offset from the middle, from -1 at one edge to 1 at the other.
    offset: [f32; 2],
    /// The square of that, from 0 in the middle to 1 at an edge.
    outer: [f32; 2],
    /// This is 1 at an edge, and otherwise 0.
    edge: [f32; 2],
}

impl Place {
    pub(super) fn new(size: Size, cell: Cell) -> Self {
        let line = [cell.row as f32, cell.col as f32];
        let last = [size.rows(), size.cols()].map(|side| side.max(2) as f32 - 1.0);
        let offset = [0, 1].map(|axis| 2.0 * line[axis] / last[axis] - 1.0);
        let outer = offset.map(|offset| offset * offset);
        Self { cell, line, last, offset, outer, edge: outer.map(|outer| flag(outer == 1.0)) }
    }

    fn way_to(&self, other: &Self) -> [f32; 2] {
        [0, 1].map(|axis| other.line[axis] - self.line[axis])
    }
}

/// Scores a free tile at a distance from the free cells. This and the next two are round numbers
/// that were not fitted.
pub(super) fn free(distance: u8) -> i32 {
    200 * i32::from(distance)
}

/// Scores a tile at a distance from its home, on a board that is no rectangle.
pub(super) fn alone_anywhere(distance: u8) -> i32 {
    24 * i32::from(distance) * (i32::from(distance) + 2)
}

/// Scores two neighbours whose homes are a distance apart, on such a board.
pub(super) fn beside_anywhere(distance: u8) -> i16 {
    32 * (i16::from(distance) - 1)
}

fn flag(holds: bool) -> f32 {
    u8::from(holds).into()
}

fn weigh<const N: usize>(weights: &[f32; N], terms: [f32; N]) -> f32 {
    RESOLUTION * weights.iter().zip(terms).map(|(weight, term)| weight * term).sum::<f32>()
}

impl Weights {
    pub(super) fn of(metric: Metric) -> &'static Self {
        if metric == Metric::Line { &LINES } else { &STEPS }
    }

    /// Scores a tile on a place, from which its `way` home has so many steps on each axis. Far tiles
    /// and outer ones count most: a beam that settles the easy ones first has to plough the others
    /// through them.
    pub(super) fn alone(
        &self,
        home: &Place,
        place: &Place,
        way: [u8; 2],
        blank_home: &Place,
    ) -> i32 {
        let apart = way.map(f32::from);
        let late = home.cell.distance(blank_home.cell) as f32 / (home.last[0] + home.last[1]);
        let on_axis = |along: usize, across: usize| {
            let (far, away, straight) =
                (apart[along], flag(apart[along] > 0.0), apart[across] == 0.0);
            let [a, b] = [home.outer[along], home.outer[across]];
            let [c, d] = [place.outer[along], place.outer[across]];
            #[rustfmt::skip]
            let terms = [
                far, far * a, far * b, far * c, far * d, far * late,
                far * far, far * far * a, far * far * b, far * far * c, far * far * d, far * far * far,
                away, away * home.edge[along], away * home.edge[across],
                away * place.edge[along], away * place.edge[across],
                far * home.offset[along] * place.offset[along], flag(far == 1.0),
                far * flag(straight), far * flag(straight) * home.edge[across],
            ];
            weigh(&self.axis, terms)
        };
        let (away, [down, right]) = (flag(way != [0; 2]), apart);
        let (edges, corner) = (home.edge[0] + home.edge[1], home.edge[0] * home.edge[1]);
        let length = (down * down + right * right).sqrt();
        let whole = weigh(&self.tile, [away, away * edges, away * corner, length, down * right]);
        (on_axis(0, 1) + on_axis(1, 0) + whole) as i32
    }

    /// Scores two tiles, of which the second stands next after the first on an axis. The score is
    /// highest if they have to pass each other.
    pub(super) fn beside(&self, [first, second]: [&Place; 2], along: usize) -> i16 {
        let way = first.way_to(second);
        let (ahead, aside) = (way[along], way[1 - along].abs());
        let behind = (1.0 - ahead).max(0.0);
        let outer = |axis: usize| (first.outer[axis] + second.outer[axis]) / 2.0;
        #[rustfmt::skip]
        let terms = [
            behind, behind * outer(1 - along), behind * outer(along),
            flag(ahead <= 0.0), flag(ahead < 0.0), flag(ahead < 0.0 && aside == 0.0),
            flag(ahead == 0.0 && aside == 1.0), flag(ahead == 1.0 && aside == 0.0),
            aside, behind * aside, (ahead - 1.0).max(0.0), behind * behind,
        ];
        weigh(&self.beside, terms) as i16
    }

    /// Scores two tiles, of which the second stands one row lower and `right` columns further.
    pub(super) fn diagonal(&self, [first, second]: [&Place; 2], right: f32) -> i16 {
        let way = first.way_to(second);
        let [a, b] = [way[0], way[1] * right];
        let ([wrong_a, wrong_b], [a, b]) =
            ([a, b].map(|w| flag(w <= 0.0)), [a.min(0.0), b.min(0.0)]);
        weigh(&self.diagonal, [-a - b, wrong_a * wrong_b, wrong_a + wrong_b, a * b]) as i16
    }

    /// Scores the linear conflict of two tiles that stand in this order in the first one's own
    /// line.
    pub(super) fn conflict(&self, [first, second]: [&Place; 2], along: usize) -> i16 {
        let (way, across) = (first.way_to(second), 1 - along);
        if way[across] != 0.0 || way[along] > 0.0 {
            return 0;
        }
        let ends = (first.outer[along] + second.outer[along]) / 2.0;
        weigh(&self.conflict, [1.0, first.edge[across], first.outer[across], ends]) as i16
    }

    /// Scores the blank on a place. `disorder` is about 1 on a random board. A blank at an edge
    /// touches fewer tiles and has pushed some inwards, which would otherwise pass for progress.
    pub(super) fn blank(&self, place: &Place, disorder: f32) -> i32 {
        let (outer, edges) = (place.outer[0] + place.outer[1], place.edge[0] + place.edge[1]);
        let corner = place.edge[0] * place.edge[1];
        let squared = |axis: usize| place.outer[axis] * place.last[axis] * place.last[axis] / 4.0;
        let from_middle = disorder * (squared(0) + squared(1));
        weigh(&self.blank, [from_middle, outer, edges, corner, disorder * edges]) as i32
    }
}
