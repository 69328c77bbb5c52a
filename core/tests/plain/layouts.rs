//! Random puzzles of every family, written in random layouts.

use slidewise_core::{
    BlockSetup, GraphPuzzle, Puzzle, Random, ReadError, ReadErrorKind, ReadOptions, Shape,
    read_goal, read_puzzle,
};

use crate::support::{pick, random_blocks, shuffled, size};

type Rows = Vec<Vec<String>>;

/// A puzzle as cells of text, with `.` for a blank, and the lines that state its rules.
#[derive(Clone, Debug)]
struct Sample {
    rules: String,
    grids: [Rows; 2],
    /// The ways to write a blank that mean the same.
    blanks: &'static [&'static str],
}

/// What opens a grid, opens a row, separates cells, closes a row, separates rows and closes a grid.
const LAYOUTS: [[&str; 6]; 13] = [
    ["", "", " ", "", "\n", ""],
    ["", "   ", "  ", "", "\r\n", ""],
    ["", "", ",", "", "\n", ""],
    ["", "", ";", "", "\n", ""],
    ["", "", "\t", "", "\n", ""],
    ["", "\"", "\",\"", "\"", "\n", ""],
    ["+--+\n", "| ", " | ", " |", "\n+--+\n", "\n+--+"],
    ["", "", " ", "", "/", ""],
    ["", "", ",", "", ";", ""],
    ["[", "['", "', '", "']", ", ", "]"],
    ["[\n", "  [", ", ", "]", ",\n", "\n]"],
    ["", "", "", "", "\n", ""],
    ["", "", "", "", "/", ""],
];

fn rows_of(cells: Vec<String>, lengths: &[usize]) -> Rows {
    let mut cells = cells.into_iter();
    lengths.iter().map(|&length| cells.by_ref().take(length).collect()).collect()
}

/// A sample, and the puzzle that it is, made without the reader.
fn sample(random: &mut Random) -> (Sample, String) {
    let (rows, cols) = (2 + random.below(4), 2 + random.below(4));
    let words = ["oak", "elm", "sky", "sun", "red", "Ash"];
    let (kind, mut lengths, mut shape) = (random.below(5), vec![cols; rows], Shape::Rectangle);
    if kind == 0 {
        let setup = loop {
            let puzzle = random_blocks(random);
            let setup = BlockSetup::from(puzzle.clone());
            let is_roomy = setup.board.concat().matches('.').count() > 1;
            if is_roomy && puzzle.size().rows().min(puzzle.size().cols()) > 1 {
                break (puzzle, setup);
            }
        };
        let text = setup.0.to_string();
        let rules = text.lines().filter(|line| line.contains(": ")).map(|line| format!("{line}\n"));
        let cells = |row: &String| row.chars().map(String::from).collect();
        let grids = [&setup.1.board, &setup.1.goal].map(|grid| grid.iter().map(cells).collect());
        return (
            Sample { rules: rules.collect(), grids, blanks: &["."] },
            meaning(&setup.0.into()),
        );
    } else if kind == 4 {
        shape = pick(&[&Shape::Torus, &Shape::Triangle, &Shape::Hexagon], random).clone();
        lengths = shape.row_lengths(2 + random.below(2));
    }
    let area: usize = lengths.iter().sum();
    let style = if kind == 1 { 0 } else { random.below(3) };
    let label = |tile: usize| match style {
        _ if tile == 0 => ".".to_owned(),
        0 => tile.to_string(),
        1 => char::from(b'A' + tile as u8 - 1).to_string(),
        _ => format!("{}{}", words[tile % words.len()], ["", "en", "ly", "ish", "s"][tile / 6]),
    };
    let kinds = if kind < 3 { area } else { 2 + random.below(area - 1) };
    let mut goal: Vec<String> = (0..area).map(|tile| label(tile % kinds)).collect();
    random.shuffle(&mut goal);
    let order = shuffled(size(1, area), random);
    let mut board: Vec<String> = order.tiles().iter().map(|&n| goal[n as usize].clone()).collect();
    if kind >= 3 {
        let cell = random.below(area);
        if let Some(other) = goal.iter().position(|tile| *tile == board[cell] && tile != ".") {
            goal.swap(cell, other);
            (board[cell], goal[cell]) = ("#".into(), "#".into());
        }
        let is_partial = random.below(2) == 0;
        for tile in goal.iter_mut().skip(2).filter(|tile| is_partial && *tile != "#") {
            *tile = "*".into();
        }
    }
    let grids = [board, goal].map(|cells| rows_of(cells, &lengths));
    let puzzle = GraphPuzzle::new(shape.clone(), &grids[0], &grids[1]).unwrap();
    // Like labels could also be rigid pieces.
    let rules = if kind >= 3 { format!("shape: {shape}\n") } else { String::new() };
    (Sample { rules, grids, blanks: &[".", "0", "_", "None", "-1"] }, meaning(&puzzle.into()))
}

/// All that matters about a puzzle, whichever family holds it.
fn meaning(puzzle: &Puzzle) -> String {
    let rows = |rows: Vec<Vec<&str>>| rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>();
    match puzzle {
        Puzzle::Graph(graph) => {
            let [board, mut goal] =
                [graph.board_rows(), graph.goal_rows()].map(|g| rows(g).join("/"));
            // One open cell can only be for what is left.
            if goal.matches('*').count() == 1 && !goal.contains('.') && graph.blanks().count() == 1
            {
                goal = goal.replace('*', ".");
            }
            format!("{} {board} {goal}", graph.graph().shape())
        }
        Puzzle::Tiles(tiles) => {
            let [board, goal] = [tiles.board(), tiles.goal()].map(|board| {
                let cell = |&t: &u32| if t == 0 { ".".into() } else { board.label(t).to_string() };
                let row = |row: &[u32]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
                board.rows().map(row).collect::<Vec<_>>().join("/")
            });
            format!("rectangle {board} {goal}")
        }
        other => format!("{other:?}"),
    }
}

/// Writes the sample in a layout for each grid, and joins them in one of the ways to give a goal.
fn read(sample: &Sample, mut random: Random) -> (String, Result<Puzzle, ReadError>) {
    let blank = pick(sample.blanks, &mut random);
    let [board, goal] = sample.grids.each_ref().map(|rows| {
        let layout = pick(&LAYOUTS, &mut random);
        let is_wide = rows.concat().iter().any(|cell| cell.chars().count() > 1) || blank.len() > 1;
        let [open, open_row, comma, close_row, between, close] =
            if layout[2].is_empty() && is_wide { LAYOUTS[0] } else { layout };
        let row = |row: &Vec<String>| {
            let cells = row.iter().map(|cell| if cell == "." { blank } else { cell });
            [open_row, &cells.collect::<Vec<_>>().join(comma), close_row].concat()
        };
        [open, &rows.iter().map(row).collect::<Vec<_>>().join(between), close].concat()
    });
    let title = pick(&["", "", "# A comment on my own puzzle\n", "Puzzle:\n\n"], &mut random);
    let (rules, options) = (&sample.rules, ReadOptions::new());
    let (text, options) = match random.below(5) {
        0 => (format!("{title}{rules}{board}\n\n{goal}\n"), Ok(options.pairs(true))),
        1 => {
            (format!("{title}{rules}{board}"), read_goal(&goal, &options).map(|g| options.goal(g)))
        }
        2 => (format!("{title}{rules}Start:\n{board}\n\nTarget state\n{goal}"), Ok(options)),
        _ => (format!("{title}{rules}{board}\ngoal:\n{goal}"), Ok(options)),
    };
    let puzzle = options.and_then(|options| read_puzzle(&text, &options));
    (format!("{text}\nwith the goal\n{goal}"), puzzle.map(|entry| entry.puzzle))
}

#[test]
fn any_puzzle_in_any_layout_reads_back_unless_it_has_two_meanings() {
    let (mut random, mut refused) = (Random::new(6), 0);
    for seed in 0..3000 {
        let (sample, expected) = sample(&mut random);
        match read(&sample, Random::new(seed)) {
            (_, Err(error)) if error.kind() == ReadErrorKind::Ambiguous => refused += 1,
            (text, read) => assert_eq!(read.as_ref().map(meaning), Ok(expected), "from:\n{text}"),
        }
    }
    assert!(refused < 30, "{refused}");
}

#[test]
fn no_cell_can_change_and_leave_the_same_puzzle() {
    let mut random = Random::new(7);
    for seed in 0..3000 {
        let (mut sample, _) = sample(&mut random);
        let (_, Ok(puzzle)) = read(&sample, Random::new(seed)) else { continue };
        let rows = &mut sample.grids[random.below(2)];
        let row = random.below(rows.len());
        let col = random.below(rows[row].len());
        let other = pick(&["Z", "Z", "7", "#"], &mut random);
        // Any symbol may stand for the only blank, and a goal may show a wall or leave it out.
        let old = &*rows[row][col];
        let is_same = old == other || old == "." && other != "7" || old == "*" && other == "#";
        rows[row][col] = other.into();
        let (text, changed) = read(&sample, Random::new(seed));
        assert!(is_same || changed != Ok(puzzle), "from:\n{text}");
    }
}
