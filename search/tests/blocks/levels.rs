//! Generated levels, checked by searches that know only the plain rules.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::RangeInclusive;

use slidewise_core::{BlockPuzzle, BlockSetup, Cell, Metric, Piece};
use slidewise_search::{Engine, Generator, Level, Levels, Limits, Options, Shortfall, StopReason};

use crate::naive::{fewest_moves, neighbours, puzzle};

fn make(wish: &Generator, limits: Limits) -> Levels {
    Engine::new().generate(wish, &Options::new().limits(limits)).unwrap()
}

fn rush_hour(side: usize, moves: RangeInclusive<u32>, count: usize) -> Generator {
    let mut wish = Generator::rush_hour(side, side).unwrap();
    (wish.moves, wish.count) = (Some(moves), Some(count));
    wish
}

/// A wide domino goes from the top of 3×3 to the bottom, among single cells and tall dominoes.
fn small() -> Generator {
    Generator::new(puzzle("AAb/c.b/...", ".../.../AA.").into())
}

fn blocks(level: &Level) -> &BlockPuzzle {
    level.puzzle.as_blocks().unwrap()
}

/// The cells of the pieces, with only the names that the goal has.
fn drawing(position: &BlockPuzzle) -> BTreeSet<(Option<char>, Vec<Cell>)> {
    let name = |piece: &Piece| position.is_goal_piece(piece).then(|| piece.label());
    position.pieces().iter().map(|piece| (name(piece), piece.cells().to_vec())).collect()
}

fn connected_set(start: &BlockPuzzle, metric: Metric) -> Vec<BlockPuzzle> {
    let (mut all, mut seen, mut next) = (vec![start.clone()], HashSet::from([drawing(start)]), 0);
    while next < all.len() {
        let near = neighbours(&all[next], metric);
        all.extend(near.into_iter().filter(|position| seen.insert(drawing(position))));
        next += 1;
    }
    all
}

/// Checks the length, the solution and the number of positions, and gives those positions.
fn check(level: &Level) -> Vec<BlockPuzzle> {
    assert_eq!(fewest_moves(blocks(level), level.metric, usize::MAX), Some(Some(level.length)));
    assert!(level.puzzle.replay(&level.solution).unwrap().is_solved());
    assert_eq!(level.solution.count(level.metric), level.length as usize);
    let set = connected_set(blocks(level), level.metric);
    assert_eq!(set.len() as u64, level.states);
    set
}

fn edited(position: &BlockPuzzle, edit: impl Fn(Vec<String>) -> Vec<String>) -> BlockPuzzle {
    let mut setup = BlockSetup::from(position.clone());
    setup.board = edit(setup.board);
    setup.try_into().unwrap()
}

#[test]
fn rush_hour_levels_are_proved_minimal_and_apart() {
    let mut wish = rush_hour(5, 4..=9, 12);
    wish.walls = Some(0..=1);
    let made = make(&wish, Limits::new());
    assert!(made.levels.iter().map(|level| level.length).eq((4..=9).flat_map(|n| [n, n])));
    let mut seen = HashSet::new();
    for level in &made.levels {
        let upside_down = edited(blocks(level), |rows| rows.into_iter().rev().collect());
        let key =
            |at: &BlockPuzzle| (drawing(at), BlockSetup::from(at.clone()).board.concat().find('#'));
        assert!(!seen.contains(&key(blocks(level))) && !seen.contains(&key(&upside_down)));
        seen.extend(check(level).iter().map(key));
        let board = BlockSetup::from(blocks(level).clone()).board.concat();
        for label in board.chars().filter(|c| !"A.".contains(*c)).collect::<BTreeSet<_>>() {
            let erase = |rows: Vec<String>| rows.iter().map(|r| r.replace(label, ".")).collect();
            let length = fewest_moves(&edited(blocks(level), erase), level.metric, usize::MAX);
            assert!(length.flatten().unwrap() < level.length, "{label} in\n{}", level.puzzle);
        }
    }
}

#[test]
fn the_numbers_of_pieces_and_walls_are_kept() {
    let mut wish = rush_hour(6, 8..=8, 2);
    (wish.pieces, wish.walls) = (Some(7..=7), Some(1..=1));
    let made = make(&wish, Limits::new());
    assert_eq!(made.levels.len(), 2);
    for level in made.levels {
        let walls = level.puzzle.to_string().matches('#').count();
        assert_eq!((blocks(&level).pieces().len(), walls), (7, 1));
    }
}

#[test]
fn gates_and_goals_of_several_pieces_are_kept() {
    let like = puzzle("AbB/c../#-#", ".../B../.A.");
    let mut wish = Generator::new(like.clone().into());
    (wish.moves, wish.count) = (Some(2..=4), Some(3));
    let made = make(&wish, Limits::new());
    assert_eq!(made.levels.len(), 3);
    for level in &made.levels {
        check(level);
        assert_eq!(blocks(level).targets(), like.targets());
        assert!(like.size().cells().all(|at| blocks(level).floor(at) == like.floor(at)));
    }
}

#[test]
fn threads_change_nothing() {
    let mut hardest = rush_hour(5, 4..=99, 8);
    (hardest.hardest, hardest.pieces) = (true, Some(1..=4));
    for wish in [rush_hour(6, 5..=10, 6), hardest] {
        let [one, three] = [1, 3].map(|threads| make(&wish, Limits::new().threads(threads)));
        assert!(one.shortfall.is_none() && one == three);
    }
}

/// Every way to fill the rest of a 3×3 board, cell by cell.
fn fill(grid: [u8; 9], at: usize, all: &mut Vec<BlockPuzzle>) {
    if at == 9 {
        let count = |symbol| grid.iter().filter(|&&cell| cell == symbol).count();
        let rows = Vec::from_iter(grid.chunks(3).map(String::from_utf8_lossy));
        let is_layout = count(b'A') == 2 && count(b'.') >= 2;
        return all.extend(is_layout.then(|| puzzle(&rows.join("/"), ".../.../AA.")));
    } else if grid[at] != 0 {
        return fill(grid, at + 1, all);
    }
    let label = b'a' + at as u8;
    for (symbol, other) in [(b'.', at), (label, at), (label, at + 3), (b'A', at + 1)] {
        if grid.get(other) == Some(&0) && (symbol != b'A' || at % 3 < 2) {
            let mut grid = grid;
            (grid[at], grid[other]) = (symbol, symbol);
            fill(grid, at + 1, all);
        }
    }
}

#[test]
fn a_census_agrees_with_a_plain_enumeration() {
    let (mut layouts, mut seen) = (Vec::new(), HashSet::new());
    fill([0; 9], 0, &mut layouts);
    let (mut sizes, mut counts) = (Vec::new(), BTreeMap::<u32, u64>::new());
    for layout in &layouts {
        if !seen.contains(&drawing(layout)) {
            let set = connected_set(layout, Metric::Piece);
            seen.extend(set.iter().map(drawing));
            sizes.push(set.len() as u64);
            let mut layer = Vec::from_iter(set.into_iter().filter(BlockPuzzle::is_solved));
            let (mut known, mut layers) = (HashSet::<_>::from_iter(layer.iter().map(drawing)), 0);
            while !layer.is_empty() {
                let near = layer.iter().flat_map(|at| neighbours(at, Metric::Piece));
                (layer, layers) =
                    (near.filter(|at| known.insert(drawing(at))).collect(), layers + 1);
            }
            if layers > 1 {
                *counts.entry(layers - 1).or_default() += 1;
            }
        }
    }
    let mut wish = small();
    wish.hardest = true;
    let made = make(&wish, Limits::new());
    let largest = *sizes.iter().max().unwrap();
    assert_eq!(made.census, Some([layouts.len() as u64, sizes.len() as u64, largest]));
    assert_eq!(made.counts, Vec::from_iter(counts.into_iter().rev()));
    assert_eq!(made.levels[0].length, made.counts[0].0);
    made.levels.iter().for_each(|level| drop(check(level)));
}

/// From one move up, the bound passes over no set. From more, it must lose none that is long enough.
#[test]
fn the_bound_on_rush_hour_loses_no_level() {
    for (rows, cols, pieces, walls) in [(4, 5, 6, 0), (5, 4, 5, 1), (6, 6, 3, 0)] {
        let mut wish = Generator::rush_hour(rows, cols).unwrap();
        (wish.hardest, wish.pieces, wish.walls) = (true, Some(1..=pieces), Some(walls..=walls));
        wish.moves = Some(1..=99);
        let all = make(&wish, Limits::new()).counts;
        assert!(all.len() > 2, "{all:?}");
        for kept in 1..=all.len().min(4) {
            wish.moves = Some(all[kept - 1].0..=99);
            assert_eq!(make(&wish, Limits::new()).counts, all[..kept]);
        }
        (wish.moves, wish.count) = (None, Some(1));
        assert_eq!(make(&wish, Limits::new()).counts, all[..1]);
    }
}

#[test]
fn levels_share_a_set_when_there_is_no_choice_and_then_run_out() {
    // The piece has four positions that are one move from its goal, all in one set.
    let mut wish = Generator::new(puzzle("A../..#", "..A/...").into());
    (wish.moves, wish.count) = (Some(1..=1), Some(5));
    let made = make(&wish, Limits::new());
    assert_eq!(made.shortfall, Some(Shortfall::Impossible(1)));
    assert_eq!(BTreeSet::from_iter(made.levels.iter().map(|level| level.id)).len(), 4);
}

#[test]
fn a_limit_proves_nothing() {
    let mut wish = rush_hour(6, 50..=50, 1);
    for hardest in [false, true] {
        wish.hardest = hardest;
        let made = make(&wish, Limits::new().nodes(20_000));
        assert_eq!(made.shortfall, Some(Shortfall::Stopped(StopReason::Nodes)));
    }
    let made = make(&rush_hour(6, 5..=5, usize::MAX), Limits::new());
    assert_eq!(made.shortfall, Some(Shortfall::Stopped(StopReason::Memory)));
}

#[test]
fn a_large_board_gets_the_hardest_that_climbs_find() {
    let mut wish = Generator::rush_hour(7, 7).unwrap();
    wish.hardest = true;
    let made = make(&wish, Limits::new().nodes(300_000));
    check(&made.levels[0]);
    assert!(made.levels.len() > 1 && made.counts.is_empty());
    assert!(made.levels.is_sorted_by(|a, b| a.length >= b.length));
    assert!(!made.shortfall.unwrap().is_proved());
}

#[test]
fn an_id_stays_the_same_under_other_labels_and_mirrors() {
    let id = |board, goal| {
        let mut wish = Generator::new(puzzle(board, goal).into());
        (wish.hardest, wish.count) = (true, Some(1));
        let made = Engine::new().generate(&wish, &Options::new().metric(Metric::Step));
        made.unwrap().levels[0].id
    };
    let own = id("A../#..", ".../..A");
    assert_eq!([id("..x/..#", ".../x.."), id("A#/../..", "../../.A")], [own; 2]);
    assert_ne!(id("A../...", ".../..A"), own);
    // Users store ids.
    assert_eq!(format!("{own:016x}"), "01c3f35c35d2580b");
}
