//! A full rectangle with one blank and a few like tiles or open cells, as boards of numbered tiles.
//!
//! A *numbering* gives each tile a goal cell of its own. The shortest solution is that of the best
//! numbering, so the tile solver takes them all up to one bound, and then up to the next. Most of
//! them start far above the bound, and cost next to nothing.

use std::ops::ControlFlow;

use slidewise_algorithms::table::Chosen;
use slidewise_algorithms::{Cost, SearchResult, StopReason};
use slidewise_core::{
    Board, Direction, Goal, GraphPuzzle, GraphStep, Metric, Moves, Shape, TilePuzzle,
};

use super::deepening::{self, Advice};
use crate::engine::job::Job;
use crate::puzzles::graph::model::Model;
use crate::puzzles::tiles::tables::has_tables;

/// Nine like tiles have fewer numberings than this.
const MOST_NUMBERINGS: f64 = 400_000.0;
/// Going through one numbering at each bound takes about as long as this many expansions.
const NODES_PER_NUMBERING: f64 = 200.0;
/// In the line metric a smaller board is solved sooner than its tables are built.
const FEWEST_LINE_CELLS: usize = 14;
/// The expansions that the puzzle first gets as it is: at least, and for each numbering.
const QUICK_NODES: (u64, u64) = (2000, 4);

/// Whether every numbering of a puzzle is a board for the tile solver.
pub(crate) fn is_full_rectangle(puzzle: &GraphPuzzle) -> bool {
    let size = puzzle.size();
    *puzzle.graph().shape() == Shape::Rectangle
        && puzzle.tiles().len() == size.area()
        && size.rows().min(size.cols()) > 1
        && puzzle.blanks().count() == 1
}

/// The expansions that an easy puzzle should get before its numberings, if those are the better
/// way. A search from both ends meets after about the square root of the arrangements.
pub(crate) fn cost(model: &Model) -> Option<u64> {
    let (puzzle, cells) = (&model.puzzle, model.cell_count());
    let all = (1..=cells).map(|factor| factor as f64).product::<f64>();
    let numberings = all / model.arrangements() * model.goal_count();
    let pays = numberings * NODES_PER_NUMBERING <= model.arrangements().sqrt();
    let has_tables = is_full_rectangle(puzzle) && has_tables(puzzle.size(), model.metric);
    let pays = pays && (model.metric != Metric::Line || cells >= FEWEST_LINE_CELLS);
    (has_tables && pays && numberings <= MOST_NUMBERINGS)
        .then(|| QUICK_NODES.0 + QUICK_NODES.1 * numberings as u64)
}

/// The board on which the cell of each index is to end with what stands on `sources[index]`.
pub(crate) fn numbered(puzzle: &GraphPuzzle, sources: &[usize]) -> TilePuzzle {
    let (mut goal, mut board, mut count) = (vec![0; sources.len()], vec![0; sources.len()], 0);
    for (cell, &source) in sources.iter().enumerate().filter(|&(_, &s)| puzzle.tiles()[s] != 0) {
        count += 1;
        (goal[cell], board[source]) = (count, count);
    }
    let [board, goal] = [board, goal].map(|tiles| Board::new(puzzle.size(), tiles));
    goal.and_then(|goal| TilePuzzle::new(board?, &Goal::Board(goal))).expect("it is a permutation")
}

/// The steps that take the only blank in these directions.
pub(crate) fn blank_steps(puzzle: &GraphPuzzle, directions: &[Direction]) -> Vec<GraphStep> {
    let (graph, mut blank) = (puzzle.graph(), puzzle.blanks().sum());
    let step = |&direction: &Direction| {
        let from = graph.toward(blank, direction).expect("the steps are legal");
        graph.step(from, std::mem::replace(&mut blank, from))
    };
    directions.iter().map(step).collect()
}

/// Solves a solvable puzzle that is not solved, from the bound that the monitor has.
pub(crate) fn solve(puzzle: &GraphPuzzle, job: &Job) -> SearchResult<Moves> {
    let (monitor, goal) = (job.monitor, puzzle.goal());
    monitor.record_strategy("ida on each numbering");
    // The open cells come last, and take whatever is left.
    let [named, open] =
        [true, false].map(|is| (0..goal.len()).filter(move |&c| goal[c].is_some() == is));
    let cells = Vec::from_iter(named.chain(open));
    // The lower bound of each numbering, in the order of the listing.
    let mut bounds: Vec<Cost> = Vec::new();
    loop {
        let (bound, mut number) = (monitor.lower_bound(), 0);
        let search = &mut |sources: &[usize]| {
            number += 1;
            bounds.resize(bounds.len().max(number), 0);
            match within(puzzle, sources, bound, &mut bounds[number - 1], job) {
                Ok(None) => ControlFlow::Continue(()),
                ended => ControlFlow::Break(ended),
            }
        };
        let mut sources = Vec::from_iter(0..goal.len());
        if let ControlFlow::Break(ended) = each_numbering(puzzle, &cells, &mut sources, search) {
            return ended;
        }
        monitor.prove_at_least(bounds.iter().copied().fold(Cost::MAX, Cost::min));
    }
}

/// Searches one numbering up to `bound`, unless its own lower bound is higher, and raises that.
fn within(
    puzzle: &GraphPuzzle,
    sources: &[usize],
    bound: Cost,
    own_bound: &mut Cost,
    job: &Job,
) -> SearchResult<Moves> {
    if *own_bound > bound {
        return Ok(None);
    }
    job.monitor.poll()?;
    let (tiles, graph) = (numbered(puzzle, sources), puzzle.graph());
    // The last move fills a cell that the goal names, or empties one, so the blank ends near it.
    let home = puzzle.size().index(tiles.goal().blank());
    let is_near = graph.neighbours(home).iter().chain([&home]).any(|&c| puzzle.goal()[c].is_some());
    if !tiles.is_solvable() || !is_near && job.plan.metric != Metric::Line {
        *own_bound = Cost::MAX;
        return Ok(None);
    }
    let found = job.apart(&job.monitor.remaining_limits(), |job| {
        deepening::solve(&tiles, Chosen::IdaStar, job, &mut |next| {
            *own_bound = next;
            if next > bound { Err(StopReason::Cancelled) } else { Ok(Advice::Search) }
        })
    });
    let decode = |moves| match moves {
        Moves::Tiles(directions) => Moves::Graph(blank_steps(puzzle, &directions)),
        other => other,
    };
    if *own_bound > bound { Ok(None) } else { Ok(found?.map(|solution| solution.map(decode))) }
}

/// Visits every way to give `cells` their `sources` among each other, so that the goal is met.
fn each_numbering<B>(
    puzzle: &GraphPuzzle,
    cells: &[usize],
    sources: &mut [usize],
    visit: &mut dyn FnMut(&[usize]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let [cell, rest @ ..] = cells else { return visit(sources) };
    for &other in cells {
        if puzzle.goal()[*cell].is_none_or(|wanted| wanted == puzzle.tiles()[sources[other]]) {
            sources.swap(*cell, other);
            each_numbering(puzzle, rest, sources, visit)?;
            sources.swap(*cell, other);
        }
    }
    ControlFlow::Continue(())
}

#[cfg(test)]
mod tests {
    use slidewise_algorithms::{Algorithm, Limits};
    use slidewise_core::{Puzzle, Random};

    use super::*;
    use crate::engine::{Engine, options::Options, plan::Plan};

    #[test]
    fn the_best_numbering_is_as_short_as_breadth_first_search_finds() {
        let (engine, mut random) = (Engine::new(), Random::new(1));
        for goal in ["a 2 3/a 5 6/7 a 0", "1 2 3/a * */* * *", "* * 3/a 0 a/* 2 *"].repeat(4) {
            let text = format!(
                "shape: rectangle; {} goal: {goal}",
                if goal.starts_with('a') { goal } else { "1 2 3/a 5 6/7 a 0" }
            );
            let puzzle = text.parse::<Puzzle>().unwrap().as_graph().unwrap().scrambled(&mut random);
            for metric in [Metric::Step, Metric::Line] {
                let (plain, options) = (puzzle.clone().into(), Options::new().metric(metric));
                let monitor = &engine.resources.monitor(&Limits::new());
                let job =
                    Job::new(&engine.resources, Plan::new(&plain, &options).unwrap(), monitor);
                let found = job.plan.replayed(&plain, solve(&puzzle, &job).unwrap().unwrap());
                let blind = engine.solve(&plain, &options.algorithm(Algorithm::Bfs)).unwrap();
                assert_eq!(Some(found.length), blind.length(), "{puzzle} {metric}");
            }
        }
    }
}
