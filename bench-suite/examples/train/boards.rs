//! The random boards that each network is trained on.

use slidewise_core::{Board, Goal, GraphPuzzle, Metric, Random, Shape, Size, TilePuzzle};

use crate::beam::board::BeamBoard;
use crate::beam::network::Family;

/// A walk of so many steps for each cell shuffles a board well.
const WALK: usize = 300;

pub(crate) enum Problem {
    Tiles(TilePuzzle),
    /// A puzzle, and for each cell where the tile stands that is to end there.
    Graph(GraphPuzzle, Vec<usize>),
}

impl Problem {
    pub(crate) fn random(family: Family, random: &mut Random) -> (Self, Metric) {
        let sides: &[usize] = match family {
            Family::Small => &[5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 8],
            // On truly large boards most narrow beams get stuck, and teach nothing about the end.
            Family::Large => &[4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8, 9],
            Family::Lines => &[4, 5, 5, 6, 6, 6, 7, 7, 8, 10, 13],
            Family::Irregular => &[4, 5, 5, 5, 6, 6, 6, 6, 7, 8, 10],
        };
        let rows = sides[random.below(sides.len())];
        let cols = if random.below(5) == 0 { 3 + random.below(rows - 2) } else { rows };
        let size = Size::new(rows, cols).expect("the sides are small");
        let metric = if family == Family::Lines { Metric::Line } else { Metric::Step };
        let is_irregular = match family {
            Family::Lines => random.below(3) == 0,
            _ => family == Family::Irregular,
        };
        (if is_irregular { graph(size, random) } else { tiles(size, random) }, metric)
    }

    pub(crate) fn board(&self) -> BeamBoard<'_> {
        match self {
            Self::Tiles(puzzle) => BeamBoard::of_tiles(puzzle),
            Self::Graph(puzzle, sources) => {
                BeamBoard::of_graph(puzzle, sources, &vec![false; sources.len()])
            }
        }
    }
}

/// Half of the boards are solved from the goal, as they are in use.
fn tiles(size: Size, random: &mut Random) -> Problem {
    let solved = Board::new(size, (1..size.area() as u32).chain([0]).collect());
    let puzzle = TilePuzzle::random(&solved.expect("it has every tile once"), random);
    let inverse = TilePuzzle::new(puzzle.goal().clone(), &Goal::Board(puzzle.board().clone()));
    Problem::Tiles(if random.below(2) == 0 {
        puzzle
    } else {
        inverse.expect("the sizes are equal")
    })
}

/// A board with some of walls, several blanks, and a goal that leaves cells open.
fn graph(size: Size, random: &mut Random) -> Problem {
    let mut labels = Vec::from_iter((1..=size.area()).map(|number| number.to_string()));
    let mut some = |most: usize, odds: usize| match random.below(odds) {
        0 => 1 + random.below(most),
        _ => 0,
    };
    let (blanks, open) = (1 + some(3, 4), some(size.area() * 3 / 4, 4));
    let walls = some(size.area() / 6, 1) * usize::from(blanks + open == 1 || some(1, 2) == 1);
    (0..walls).for_each(|_| labels[random.below(size.area() - 1)] = "#".into());
    labels[size.area() - blanks..].fill(".".into());
    let mut goal = labels.clone();
    goal.iter_mut().rev().take(open).filter(|label| *label != "#").for_each(|l| *l = "*".into());
    let rows = |labels: &[String]| Vec::from_iter(labels.chunks(size.cols()).map(<[_]>::to_vec));
    let Ok(mut puzzle) = GraphPuzzle::new(Shape::Rectangle, &rows(&labels), &rows(&goal)) else {
        return graph(size, random);
    };
    let mut homes = Vec::from_iter(puzzle.graph().cells());
    for _ in 0..WALK * size.area() {
        let steps = Vec::from_iter(puzzle.steps());
        let Some(&step) = steps.get(random.below(steps.len().max(1))) else { break };
        puzzle.step(step).expect("the step is legal");
        homes.swap(step.from, step.to);
    }
    let mut sources = homes.clone();
    homes.iter().enumerate().for_each(|(cell, &home)| sources[home] = cell);
    Problem::Graph(puzzle, sources)
}
