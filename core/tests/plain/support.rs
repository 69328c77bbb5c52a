//! What the tests share.

use std::collections::{HashMap, VecDeque};

use slidewise_core::{
    BlockPuzzle, BlockSetup, BlockStep, Board, Direction, Puzzle, PuzzleReader, Random, ReadError,
    ReadOptions, Size, read_puzzle,
};

pub(crate) const KLOTSKI: &str = "aAAb/aAAb/ceed/cfgd/h..i goal: ..../..../..../.AA./.AA.";

pub(crate) fn size(rows: usize, cols: usize) -> Size {
    Size::new(rows, cols).unwrap()
}

pub(crate) fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[random.below(choices.len())]
}

pub(crate) fn shuffled(size: Size, random: &mut Random) -> Board {
    let mut tiles: Vec<u32> = (0..size.area() as u32).collect();
    random.shuffle(&mut tiles);
    Board::new(size, tiles).unwrap()
}

/// A setup from `board goal: goal` with rows joined by `/`, made without the reader.
pub(crate) fn setup(text: &str) -> BlockSetup {
    let (board, goal) = text.split_once(" goal: ").unwrap();
    let [board, goal] = [board, goal].map(|grid| grid.split('/').collect::<Vec<_>>());
    BlockSetup::new(&board, &goal)
}

pub(crate) fn blocks(text: &str) -> BlockPuzzle {
    setup(text).try_into().unwrap()
}

/// A tile puzzle's board, or a block puzzle, on one line.
pub(crate) fn brief(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Tiles(tiles) => tiles.board().to_string(),
        Puzzle::Blocks(blocks) => {
            blocks.to_string().replace("\ngoal:\n", " goal: ").replace('\n', "/")
        }
        other => format!("{other:?}"),
    }
}

/// Each puzzle in brief, or its error without the advice on what to paste.
pub(crate) fn read_all(input: impl AsRef<[u8]>, options: &ReadOptions) -> Vec<String> {
    let reader = PuzzleReader::new(input.as_ref(), options.clone());
    let cause = |error: ReadError| error.to_string().split("; paste").take(1).collect();
    reader.map(|entry| entry.map_or_else(cause, |entry| brief(&entry.puzzle))).collect()
}

#[track_caller]
pub(crate) fn assert_reads(text: &str, expected: &[&str]) {
    assert_eq!(read_all(text, &ReadOptions::new()), expected, "from:\n{text}");
}

#[track_caller]
pub(crate) fn refusal(text: &str, options: &ReadOptions) -> ReadError {
    read_puzzle(text, options).expect_err(text)
}

/// The distance of every position that can be reached, by a plain breadth-first search.
pub(crate) fn distances(start: &Board) -> HashMap<Board, usize> {
    let mut found = HashMap::from([(start.clone(), 0)]);
    let mut queue = VecDeque::from([(start.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for direction in Direction::ALL {
            let mut next = board.clone();
            if next.step(direction).is_ok() && !found.contains_key(&next) {
                found.insert(next.clone(), distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    found
}

/// Makes the legal ones of some random steps, and returns them.
pub(crate) fn wander(
    puzzle: &mut BlockPuzzle,
    tries: usize,
    random: &mut Random,
) -> Vec<BlockStep> {
    let attempt = |_| {
        let piece = puzzle.pieces()[random.below(puzzle.pieces().len())].label();
        let step = BlockStep { piece, direction: Direction::ALL[random.below(4)] };
        puzzle.step(step).ok().map(|()| step)
    };
    (0..tries).filter_map(attempt).collect()
}

/// A small puzzle with walls, gates, odd labels and any rules, some steps from where it was made.
pub(crate) fn random_blocks(random: &mut Random) -> BlockPuzzle {
    loop {
        let (rows, cols) = (1 + random.below(5), 1 + random.below(7));
        let alphabets = ["0123456789x", "AUDLRudlro", "1A9BF0Cae", "goalé峰Xx"];
        let mut labels: Vec<char> = alphabets[random.below(4)].chars().collect();
        random.shuffle(&mut labels);
        let mut cells: Vec<char> = Vec::new();
        for index in 0..rows * cols {
            cells.push(match random.below(10) {
                0 => '#',
                1 => '-',
                2 | 3 if index % cols > 0 => cells[index - 1],
                4 if index >= cols => cells[index - cols],
                5 | 6 => '.',
                _ => labels.pop().unwrap_or('.'),
            });
        }
        let hero = cells[random.below(cells.len())];
        let goal: Vec<char> =
            cells.iter().map(|&cell| if cell == hero { cell } else { '.' }).collect();
        let [board, goal] =
            [cells, goal].map(|grid| grid.chunks(cols).map(String::from_iter).collect::<Vec<_>>());
        let mut setup = BlockSetup::new(&board, &goal);
        (setup.axis_locked, setup.match_shape) = (random.below(4) == 0, random.below(4) == 0);
        if let Ok(mut puzzle) = BlockPuzzle::try_from(setup) {
            wander(&mut puzzle, 30, random);
            return puzzle;
        }
    }
}
