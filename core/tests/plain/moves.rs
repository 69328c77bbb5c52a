//! Writing, reading and verifying moves.

use slidewise_core::Direction::{Down, Left, Right, Up};
use slidewise_core::MoveStyle::{Runs, Words};
use slidewise_core::{
    Cell, CornerPuzzle, CornerStep, Direction, Goal, IllegalMove, Metric, MoveStyle, Moves, Puzzle,
    Random, TilePuzzle,
};

use crate::support::{KLOTSKI, blocks, random_blocks, shuffled, size, wander};

const STYLES: [MoveStyle; 3] = [MoveStyle::Blank, MoveStyle::Tile, MoveStyle::Numbers];

fn tiles() -> Puzzle {
    "0 1 2/4 5 3/7 8 6".parse().unwrap()
}

fn assert_round_trip(puzzle: &Puzzle, moves: &Moves) {
    for (&metric, style) in puzzle.metrics().iter().flat_map(|m| [(m, Words), (m, Runs)]) {
        let text = puzzle.write_moves(moves, metric, style);
        assert_eq!(puzzle.read_moves(&text, style).as_ref(), Ok(moves), "{text}\n{puzzle:?}");
        assert!(style == Runs || text.matches("Slide ").count() == moves.count(metric), "{text}");
    }
    for (&metric, style) in puzzle.metrics().iter().flat_map(|m| STYLES.map(|s| (m, s))) {
        let text = puzzle.write_moves(moves, metric, style);
        assert_eq!(puzzle.read_moves(&text, style).as_ref(), Ok(moves), "{text}");
        if !matches!(moves, Moves::Tiles(_)) || style == MoveStyle::Numbers {
            assert_eq!(text.split_whitespace().count(), moves.count(metric), "{text}");
        }
    }
}

#[test]
fn whatever_is_written_reads_back() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let size = size(2 + random.below(3), 2 + random.below(4));
        let mut board = shuffled(size, &mut random);
        let start = TilePuzzle::new(board.clone(), &Goal::Last).unwrap().into();
        let steps = (0..30).map(|_| Direction::ALL[random.below(4)]);
        assert_round_trip(
            &start,
            &Moves::Tiles(steps.filter(|&d| board.step(d).is_ok()).collect()),
        );

        let start = random_blocks(&mut random);
        let steps = wander(&mut start.clone(), 60, &mut random);
        assert_round_trip(&start.into(), &Moves::Blocks(steps));

        let blanks = [size.cell(1), size.cell(2)];
        let mut corner = CornerPuzzle::with_cells(size, Cell::new(0, 0), &blanks).unwrap();
        let start = corner.clone().into();
        let step = |_| CornerStep {
            from: size.cell(random.below(size.area())),
            direction: Direction::ALL[random.below(4)],
        };
        assert_round_trip(
            &start,
            &Moves::Corner((0..200).map(step).filter(|&s| corner.step(s).is_ok()).collect()),
        );
    }
}

#[test]
fn words_name_what_a_hand_moves() {
    let rush = "ooBoooooBoooAABooooooooooooooooooooo";
    for (puzzle, moves, metric, words) in [
        ("1 2 3/0 4 5", "RR", Metric::Step, "Slide 4 left; Slide 5 left"),
        ("1 2 3/0 4 5", "RRU", Metric::Line, "Slide 4 and 5 left; Slide 3 down"),
        (KLOTSKI, "f:DR", Metric::Piece, "Slide small square f down, then right"),
        ("AA/AA/../.. goal: ../../AA/AA", "A:DD", Metric::Piece, "Slide the red square down 2"),
        (rush, "B+3 A+4", Metric::Slide, "Slide truck B down 3; Slide the red car right 4"),
    ] {
        let puzzle: Puzzle = puzzle.parse().unwrap();
        let moves = puzzle.read_moves(moves, MoveStyle::Blank).unwrap();
        assert_eq!(puzzle.write_moves(&moves, metric, Words), words);
    }
    let moves = tiles().read_moves("DDRRU", MoveStyle::Blank).unwrap();
    assert_eq!(tiles().write_moves(&moves, Metric::Step, Runs), "D2R2U");
}

#[test]
fn tile_moves_are_read_in_every_spelling() {
    for text in [
        "RRDD",
        "r2d2",
        "R2 D2.",
        "['Right', 'right', 'DOWN', 'down']",
        "right 2, down 2",
        "→→↓↓",
        "R-R-D-D",
        "R -> R -> D -> D",
        "\u{feff}Ｒ２\r\nD٢ # done",
        "Moves: RRDD",
        "Moves   RR\n        DD",
        "1. R\n2. R\n3. D\n4. D",
        "1 2 3 6",
        "[2, 6]",
    ] {
        let verification = tiles().verify(text, MoveStyle::Blank).unwrap();
        assert_eq!(verification.moves, Moves::Tiles(vec![Right, Right, Down, Down]), "{text}");
        assert!(verification.is_solved());
        assert_eq!([Metric::Step, Metric::Line].map(|m| verification.moves.count(m)), [4, 2]);
    }
    assert_eq!(
        tiles().read_moves("LURD", MoveStyle::Tile),
        Ok(Moves::Tiles(vec![Right, Down, Left, Up]))
    );
}

#[test]
fn the_first_illegal_move_is_named() {
    for (text, steps, error) in [
        ("R2\nD U2", 4, "move 3, `U2` at line 2, column 3, is illegal: it leads off the board"),
        (
            "R99999999999999999999999",
            2,
            "move 1, `R99999999999999999999999` at line 1, column 1, is illegal: it leads off the board",
        ),
        (
            "1 6",
            1,
            "move 2, `6` at line 1, column 3, is illegal: tile 6 is not in line with the blank",
        ),
        ("9", 0, "move 1, `9` at line 1, column 1, is illegal: no tile has this number"),
    ] {
        let verification = tiles().verify(text, MoveStyle::Blank).unwrap();
        assert!(!verification.is_solved());
        assert_eq!(verification.moves.count(Metric::Step), steps);
        assert_eq!(verification.illegal.unwrap().to_string(), error);
    }
    assert!(!tiles().verify("RRDDD", MoveStyle::Blank).unwrap().is_solved());
}

#[test]
fn unreadable_text_is_an_error_and_no_verdict() {
    for (text, column) in [("RRQ", 3), ("R0", 1), ("2R", 1), ("3 R", 1)] {
        let error = tiles().verify(text, MoveStyle::Blank).unwrap_err();
        assert_eq!((error.column(), error.illegal()), (column, None), "{text}");
    }
}

#[test]
fn the_opposite_reading_is_offered_only_when_it_solves() {
    let offer = |text, style| tiles().verify(text, style).unwrap().solved_by;
    assert_eq!(offer("L2U2", MoveStyle::Blank), Some(MoveStyle::Tile));
    assert_eq!(offer("RRDD", MoveStyle::Tile), Some(MoveStyle::Blank));
    assert_eq!(offer("RRDD", MoveStyle::Blank), None);
    assert_eq!(offer("LL", MoveStyle::Blank), None);
}

#[test]
fn run_lengths_cannot_fill_the_memory() {
    let strip = TilePuzzle::new(Goal::First.board(size(1, 100_001)).unwrap(), &Goal::Last).unwrap();
    let error = Puzzle::from(strip).verify(&"R100000L100000".repeat(1000), MoveStyle::Blank);
    assert!(error.unwrap_err().to_string().contains("add up"));
}

#[test]
fn block_moves_give_the_piece_and_its_path() {
    let klotski = Puzzle::from(blocks(KLOTSKI));
    for text in [
        "f:DR h:R",
        "fDR, hR",
        "f down right; h right",
        "f-down f-right h R1",
        "1. f:D\n2. f:R\n3. h:→",
    ] {
        let moves = klotski.read_moves(text, MoveStyle::Blank).unwrap();
        assert_eq!(klotski.write_moves(&moves, Metric::Piece, MoveStyle::Blank), "f:DR h:R");
        assert_eq!(klotski.write_moves(&moves, Metric::Slide, MoveStyle::Blank), "f:D f:R h:R");
    }
    let error = klotski.read_moves("f:D A:D", MoveStyle::Blank).unwrap_err();
    assert_eq!(
        (error.number(), error.illegal()),
        (2, Some(&IllegalMove::Blocked(Cell::new(2, 1))))
    );
    assert!(klotski.verify("f+1", MoveStyle::Blank).is_err());
}

#[test]
fn rush_hour_moves_count_right_and_down_as_plus() {
    let puzzle: Puzzle = "ooBooxooBoooAABooooooooooCCooooooooo".parse().unwrap();
    let verification = puzzle.verify("C-1 B+3 A+4", MoveStyle::Blank).unwrap();
    assert!(verification.is_solved());
    assert_eq!([Metric::Step, Metric::Slide].map(|m| verification.moves.count(m)), [8, 3]);
    let across = puzzle.read_moves("A:U", MoveStyle::Blank).unwrap_err();
    assert_eq!(across.illegal(), Some(&IllegalMove::AcrossAxis('A')));
}

#[test]
fn corner_moves_name_a_cell_or_move_the_only_blank() {
    let corner = CornerPuzzle::with_cells(size(2, 2), Cell::new(0, 0), &[Cell::new(1, 1)]);
    let puzzle = Puzzle::from(corner.unwrap());
    for text in
        ["r1c2:D r1c1:R r2c1:U r2c2:L r1c2:D", "(1,2) D (1,1) R (2,1) U (2,2) L (1,2) D", "ULDRU"]
    {
        assert!(puzzle.verify(text, MoveStyle::Blank).unwrap().is_solved(), "{text}");
    }
}

#[test]
fn moves_may_be_counted_or_stand_in_prose() {
    let puzzle: Puzzle = "1 2 3/4 0 6/7 5 8".parse().unwrap();
    let solves =
        |puzzle: &Puzzle, text| puzzle.verify(text, MoveStyle::Blank).map(|r| r.is_solved());
    for text in [
        "2\nDR",
        "2 DR",
        "2 moves: D R",
        "2\n5 8",
        "D → R",
        "5 → 8",
        "↓ →",
        "Step 1: down, then right",
        "Step 1: down\nStep 2: right.",
        "Move 5 up and 8 left",
        "Move 1: 5 up\nMove 2: slide tile 8 to the left",
        "First move the blank down, and then to the right.",
    ] {
        assert_eq!(solves(&puzzle, text), Ok(true), "{text}");
    }
    assert!(puzzle.verify("move the blank down, right", MoveStyle::Tile).unwrap().is_solved());
    let error = solves(&puzzle, "3\nDR").unwrap_err();
    assert!(error.to_string().contains("not the number of the moves"), "{error}");
    assert!(!puzzle.verify("2\nDD", MoveStyle::Blank).unwrap().is_solved());

    let letters: Puzzle = "ABC/D.F/GEH".parse().unwrap();
    for text in ["DR", "E H", "Move E up and H left"] {
        assert_eq!(solves(&letters, text), Ok(true), "{text}");
    }
    let moves = letters.read_moves("DR", MoveStyle::Blank).unwrap();
    assert_eq!(letters.write_moves(&moves, Metric::Step, MoveStyle::Numbers), "E H");
    let like: Puzzle = "sky . sky goal: . sky sky".parse().unwrap();
    assert_eq!(solves(&like, "slide sky to the right"), Ok(true));
    assert_eq!(solves(&"A.\nb.\ngoal:\n.A\n..".parse().unwrap(), "1\nMove A right"), Ok(true));
}

#[test]
fn a_move_into_a_wall_names_its_cell() {
    let puzzle: Puzzle = "1 2 3/4 # 5/6 0 7".parse().unwrap();
    let illegal =
        |moves| puzzle.verify(moves, MoveStyle::Blank).unwrap().illegal.unwrap().to_string();
    assert!(illegal("U").ends_with("row 2, column 2 is not free"), "{}", illegal("U"));
    assert!(illegal("D").ends_with("it leads off the board"));
}

#[test]
fn cars_are_written_with_signs() {
    let cars: Puzzle =
        "axis: locked\nAAB.\n..B.\n....\n....\ngoal:\n..AA\n....\n....\n....".parse().unwrap();
    let moves = cars.read_moves("B:DD A:RR B:U", MoveStyle::Signed).unwrap();
    assert_eq!(cars.write_moves(&moves, Metric::Slide, MoveStyle::Signed), "B+2 A+2 B-1");
    assert_eq!(cars.write_moves(&moves, Metric::Step, MoveStyle::Signed), "B+1 B+1 A+1 A+1 B-1");
    assert_eq!(cars.read_moves("B+2 A+2 B-1", MoveStyle::Signed), Ok(moves));
    let moves = tiles().read_moves("DR", MoveStyle::Signed).unwrap();
    assert_eq!(tiles().write_moves(&moves, Metric::Step, MoveStyle::Signed), "DR");
}
