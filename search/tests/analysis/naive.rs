//! The most obvious search, on plain puzzles and single steps, to check the real ones against.

use std::collections::{HashMap, HashSet};

use slidewise_core::{
    BlockSetup, BlockStep, Board, Cell, CornerPuzzle, CornerStep, Direction, Goal, Metric, Moves,
    Puzzle, Size, TilePuzzle,
};

pub(crate) const KLOTSKI: ([&str; 5], [&str; 5]) =
    (["aAAb", "aAAb", "ceed", "cfgd", "h..i"], ["....", "....", "....", ".AA.", ".AA."]);

pub(crate) fn goal(rows: usize, cols: usize, goal: &Goal) -> Board {
    goal.board(Size::new(rows, cols).unwrap()).unwrap()
}

pub(crate) fn solved(goal: &Board) -> Puzzle {
    TilePuzzle::new(goal.clone(), &Goal::Board(goal.clone())).unwrap().into()
}

pub(crate) fn tiles(text: &str) -> Puzzle {
    let row = |row: &str| row.split(' ').map(|tile| tile.parse().unwrap()).collect::<Vec<u32>>();
    let board = Board::from_rows(&text.split('/').map(row).collect::<Vec<_>>()).unwrap();
    TilePuzzle::new(board, &Goal::Last).unwrap().into()
}

pub(crate) fn blocks(board: &[&str], goal: &[&str]) -> Puzzle {
    Puzzle::Blocks(BlockSetup::new(board, goal).try_into().unwrap())
}

/// Small puzzles of every family and rule, each with every metric that applies.
pub(crate) fn samples() -> Vec<(Puzzle, Metric)> {
    let mut locked = BlockSetup::new(&["..bcc", "AAb.d", "..ee.", "....."], &["....."; 4]);
    (locked.board[2], locked.goal[1]) = ("..eed".into(), "...AA".into());
    locked.axis_locked = true;
    let mut by_shape = BlockSetup::new(&["ab.", "cc.", "#.."], &["...", "..a", "..b"]);
    by_shape.match_shape = true;
    let blanks = [Cell::new(2, 3), Cell::new(1, 1)];
    let puzzles = [
        tiles("4 5 0/1 2 3"),
        tiles("1 0 2 3"),
        blocks(&["AAb", "cd.", "e.."], &["...", "...", ".AA"]),
        blocks(&["Aab#", "cc.-", "d..#"], &["....", "...A", "...."]),
        Puzzle::Blocks(locked.try_into().unwrap()),
        Puzzle::Blocks(by_shape.try_into().unwrap()),
        CornerPuzzle::with_cells(Size::new(3, 4).unwrap(), Cell::new(0, 0), &blanks)
            .unwrap()
            .into(),
    ];
    let others = [
        "3 0 2/4 # 1/5 6 7 goal: 4 3 2/5 # 1/6 7 0",
        "shape: rectangle; a b . #/. a b . goal: b * * #/b * a *",
        "shape: torus; 2 1 0/1 2 3 goal: 1 1 2/2 3 0",
        "shape: triangle; a/b ./. a b goal: b/b a/a . .",
        "edges: 1-2-3-4-5 3-6; a b . . . c goal: b a * * * *",
    ];
    let puzzles =
        Vec::from_iter(puzzles.into_iter().chain(others.map(|text| text.parse().unwrap())));
    let with_metrics = |p: &Puzzle| p.metrics().iter().map(|&m| (p.clone(), m)).collect();
    puzzles.iter().flat_map::<Vec<_>, _>(with_metrics).collect()
}

/// A position without the names of interchangeable pieces.
pub(crate) fn anonymous(puzzle: &Puzzle) -> String {
    let Puzzle::Blocks(puzzle) = puzzle else { return format!("{puzzle:?}") };
    let named = |piece| puzzle.is_goal_piece(piece) && !puzzle.matches_by_shape();
    let mut pieces: Vec<_> =
        puzzle.pieces().iter().map(|p| (named(p).then(|| p.label()), p.cells())).collect();
    pieces.sort();
    format!("{pieces:?}")
}

/// `moves` with each step that could come next, legal or not.
fn longer(puzzle: &Puzzle, moves: Option<&Moves>) -> Vec<Moves> {
    fn plus<T: Copy>(before: Option<&Vec<T>>, step: T) -> Vec<T> {
        before.into_iter().flatten().copied().chain([step]).collect()
    }

    let mut longer = Vec::new();
    if let Puzzle::Graph(puzzle) = puzzle {
        let (graph, before) =
            (puzzle.graph(), if let Some(Moves::Graph(s)) = moves { Some(s) } else { None });
        let steps =
            graph.cells().flat_map(|a| graph.neighbours(a).iter().map(move |&b| graph.step(a, b)));
        return steps.map(|step| Moves::Graph(plus(before, step))).collect();
    }
    for direction in Direction::ALL {
        match puzzle {
            Puzzle::Tiles(_) => {
                let before = if let Some(Moves::Tiles(steps)) = moves { Some(steps) } else { None };
                longer.push(Moves::Tiles(plus(before, direction)));
            }
            Puzzle::Blocks(puzzle) => {
                let before =
                    if let Some(Moves::Blocks(steps)) = moves { Some(steps) } else { None };
                let steps =
                    puzzle.pieces().iter().map(|p| BlockStep { piece: p.label(), direction });
                longer.extend(steps.map(|step| Moves::Blocks(plus(before, step))));
            }
            _ => {
                let before =
                    if let Some(Moves::Corner(steps)) = moves { Some(steps) } else { None };
                let steps = puzzle.size().cells().map(|from| CornerStep { from, direction });
                longer.extend(steps.map(|step| Moves::Corner(plus(before, step))));
            }
        }
    }
    longer
}

/// The positions that steps which count as one move lead to.
pub(crate) fn neighbours(puzzle: &Puzzle, metric: Metric) -> Vec<Puzzle> {
    moves_from(puzzle, metric).into_iter().map(|(_, position)| position).collect()
}

/// One move to each of the [`neighbours`], and that position.
pub(crate) fn moves_from(puzzle: &Puzzle, metric: Metric) -> Vec<(Moves, Puzzle)> {
    let (mut seen, mut found) = (HashSet::from([puzzle.clone()]), Vec::new());
    let mut pending = longer(puzzle, None);
    while let Some(moves) = pending.pop() {
        if moves.count(metric) == 1
            && let Ok(position) = puzzle.replay(&moves)
            && seen.insert(position.clone())
        {
            pending.extend(longer(puzzle, Some(&moves)));
            found.push((moves, position));
        }
    }
    found
}

/// For each [`anonymous`] position that a puzzle can reach, its distance from the goal and its
/// number of shortest solutions.
pub(crate) fn survey(puzzle: &Puzzle, metric: Metric) -> HashMap<String, (u32, u128)> {
    let (mut edges, mut layer) = (HashMap::new(), HashMap::new());
    let mut pending = vec![puzzle.clone()];
    while let Some(position) = pending.pop() {
        edges.entry(anonymous(&position)).or_insert_with_key(|name| {
            layer.extend(position.is_solved().then(|| (name.clone(), 1)));
            let next = neighbours(&position, metric);
            let names: Vec<_> = next.iter().map(anonymous).collect();
            pending.extend(next);
            names
        });
    }
    let (mut known, mut distance) = (HashMap::new(), 0);
    while !layer.is_empty() {
        known.extend(layer.iter().map(|(name, &ways)| (name.clone(), (distance, ways))));
        for (name, ways) in std::mem::take(&mut layer) {
            for next in edges[&name].iter().filter(|&next| !known.contains_key(next)) {
                *layer.entry(next.clone()).or_default() += ways;
            }
        }
        distance += 1;
    }
    known
}
