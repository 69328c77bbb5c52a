//! The moves of tiles on a graph, in every metric. The plain puzzle and the searches share them.

use crate::base::compact::CompactSort;
use crate::base::metric::Metric;
use crate::puzzles::graph::cells::CellGraph;

/// The tile on a cell moving into a blank beside it. [`CellGraph::step`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GraphStep {
    /// Where the tile stands before the step.
    pub from: usize,
    /// The blank that it fills.
    pub to: usize,
    /// The steps along one straight line share it. A list of edges has no lines.
    heading: Option<u8>,
}

/// One move of some metric, after which `from` is blank and `to` is not.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphMove {
    pub from: u16,
    pub to: u16,
    /// For a line or a slide, the heading from `to` to `from`. On a torus, two lead there.
    heading: u8,
}

impl CellGraph {
    /// The step from a cell to another. It is legal only between neighbours.
    pub fn step(&self, from: usize, to: usize) -> GraphStep {
        let heading = self.ahead(to).iter().position(|&next| next == Some(from));
        GraphStep { from, to, heading: heading.map(|heading| heading as u8) }
    }

    /// Visits the moves of a position, by the cell of the blank or else of the piece.
    #[doc(hidden)]
    #[inline]
    pub fn each_move(
        &self,
        metric: Metric,
        blanks: impl Iterator<Item = usize>,
        is_blank: impl Fn(usize) -> bool,
        mut visit: impl FnMut(GraphMove),
    ) {
        let mut visit = |from: usize, to: usize, heading: usize| {
            visit(GraphMove { from: from as u16, to: to as u16, heading: heading as u8 });
        };
        let mut pieces = Vec::new();
        for to in blanks {
            let tiles = self.neighbours(to).iter().copied().filter(|&from| !is_blank(from));
            match metric {
                Metric::Step => tiles.for_each(|from| visit(from, to, 0)),
                Metric::Piece => pieces.extend(tiles),
                Metric::Line | Metric::Slide => (0..self.ahead(to).len()).for_each(|heading| {
                    // A line goes on over tiles, and a sliding tile comes over blanks.
                    let mut cells = self.line(to, heading);
                    if metric == Metric::Line {
                        cells.take_while(|&c| !is_blank(c)).for_each(|c| visit(c, to, heading));
                    } else if let Some(from) = cells.find(|&cell| !is_blank(cell)) {
                        visit(from, to, heading);
                    }
                }),
            }
        }
        if metric == Metric::Piece {
            pieces.compact_sort();
            pieces.dedup();
            for from in pieces {
                let reached = self.flood(from, &is_blank, &|_| false).order;
                reached[1..].iter().for_each(|&to| visit(from, to, 0));
            }
        }
    }

    /// Hands each tile that a move shifts to `shift`, as the cells that it leaves and fills.
    #[doc(hidden)]
    #[inline]
    pub fn shifts(&self, made: GraphMove, metric: Metric, mut shift: impl FnMut(usize, usize)) {
        let (last, mut to) = (usize::from(made.from), usize::from(made.to));
        if metric == Metric::Line {
            for from in self.line(to, made.heading.into()).take_while(|&cell| cell != last) {
                shift(from, std::mem::replace(&mut to, from));
            }
        }
        shift(last, to);
    }

    /// The move that undoes another.
    #[doc(hidden)]
    pub fn undoing(&self, GraphMove { from, to, heading }: GraphMove) -> GraphMove {
        // The opposite of each heading is as far from the last as it is from the first.
        let last = self.ahead(from.into()).len().saturating_sub(1) as u8;
        GraphMove { from: to, to: from, heading: last - heading }
    }

    /// The single steps of a move, from a position with these blanks.
    #[doc(hidden)]
    pub fn steps_of(
        &self,
        made: GraphMove,
        metric: Metric,
        is_blank: &dyn Fn(usize) -> bool,
    ) -> Vec<GraphStep> {
        let (from, to) = (usize::from(made.from), usize::from(made.to));
        let mut cells = vec![to];
        match metric {
            Metric::Step => {}
            Metric::Piece => {
                cells = self
                    .path(to, is_blank, &|c| self.neighbours(c).contains(&from))
                    .expect("the move is legal")
            }
            _ => cells.extend(self.line(to, made.heading.into()).take_while(|&cell| cell != from)),
        }
        cells.push(from);
        let steps = cells.windows(2).map(|pair| self.step(pair[1], pair[0]));
        // The tile next to the blank leads a line, and a travelling tile starts at the far end.
        if metric == Metric::Line { steps.collect() } else { steps.rev().collect() }
    }

    /// The cells that follow one in a straight line. Round a torus, it stops short of that cell.
    #[inline]
    fn line(&self, start: usize, heading: usize) -> impl Iterator<Item = usize> + '_ {
        let next = move |&cell: &usize| self.ahead(cell)[heading].filter(|&next| next != start);
        std::iter::successors(next(&start), next)
    }
}

/// Cuts steps into the moves of a metric. No tile moves twice in one line.
pub(crate) fn graph_moves(
    mut steps: &[GraphStep],
    metric: Metric,
) -> impl Iterator<Item = &[GraphStep]> {
    std::iter::from_fn(move || {
        let first = steps.first()?;
        let is_straight =
            |step: &GraphStep| step.heading.is_some() && step.heading == first.heading;
        let joined = steps.array_windows().take_while(|[a, b]| match metric {
            Metric::Step => false,
            Metric::Line => is_straight(b) && b.to == a.from && b.from != first.to,
            Metric::Slide => is_straight(b) && b.from == a.to,
            Metric::Piece => b.from == a.to,
        });
        steps.split_off(..1 + joined.count())
    })
}
