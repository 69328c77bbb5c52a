//! Goals that have a name and leave cells open, each against the same goal written out.

use slidewise_core::{Cell, Goal, Puzzle, ReadErrorKind, ReadOptions, read_puzzle};

use crate::support::{KLOTSKI, blocks, refusal};

const BARE_KLOTSKI: &str = "aAAb\naAAb\nceed\ncfgd\nh..i";

fn with(goal: &str) -> ReadOptions {
    ReadOptions::new().goal(goal.parse().unwrap())
}

/// The puzzle, which must be the same whether the option or the text names its goal.
#[track_caller]
fn read(board: &str, goal: &str) -> Puzzle {
    let puzzle = read_puzzle(board, &with(goal)).unwrap().puzzle;
    assert_eq!(format!("{board}\ngoal: {goal}").parse().as_ref(), Ok(&puzzle), "{board}");
    puzzle
}

#[test]
fn the_top_row_and_the_left_column_have_names() {
    for (board, name, goal) in [
        ("8 6 7/2 5 4/3 0 1", "0 r1c1", "0 * */* * */* * *"),
        ("8 6 7/2 5 4/3 0 1", "row", "1 2 3/* * */* * *"),
        ("8 6 7\n2 5 4\n3 0 1", "Column", "1 * */4 * */7 * *"),
        ("867254301", "fringe", "1 2 3/4 * */7 * *"),
        ("4 # 1/2 5 3/6 0 7", "fringe", "1 # 2/3 * */6 * *"),
        ("# # # #/# 4 1 2/# 5 0 3", "fringe", "# # # #/# 1 2 3/# 4 * *"),
        ("d a b/e . c", "row", "a b c/* * *"),
        ("3 . 1/. 2 .", "column", "1 * */* * *"),
        ("shape: triangle; 5/4 3/2 1 0", "column", "1/2 */4 * *"),
        ("8 6 7/2 5 4/3 0 1", "5 r1c1, 1 r3c2", "5 * */* * */* 1 *"),
        ("shape: rectangle; X a a/a a .", "X r2c3", "* * */* * X"),
    ] {
        let shape = if board.contains("shape") { "" } else { "shape: rectangle\n" };
        let written = read_puzzle(&format!("{shape}{board}"), &with(goal)).unwrap().puzzle;
        assert_eq!(read(board, name), written, "{board}");
    }
    let devquiz = read("3,3,40=215=86", "row");
    assert_eq!(devquiz.as_graph().unwrap().goal_rows().concat().join(" "), "1 2 # * * * # * *");
}

#[test]
fn every_board_of_a_list_gets_the_named_goal() {
    let text = "8 6 7 2 5 4 3 0 1\n".repeat(5);
    let reader = slidewise_core::PuzzleReader::new(text.as_bytes(), with("row"));
    let puzzles = Vec::from_iter(reader.map(|entry| entry.unwrap().puzzle));
    assert_eq!(puzzles, vec![read("8 6 7/2 5 4/3 0 1", "row"); 5]);
}

#[test]
fn a_piece_and_a_cell_are_a_goal_for_blocks() {
    let place = Goal::Pieces(vec![("A".into(), Cell::new(3, 1))]);
    for text in ["A r4c2", "A:r4c2", "A=R4C2", "A@r4c2", "A to r4c2", "A -> r4c2", "A at r4c2"] {
        assert_eq!(text.parse().as_ref(), Ok(&place));
        assert_eq!(read(BARE_KLOTSKI, text), blocks(KLOTSKI).into());
    }
    for (board, goal, written) in [
        ("Aa.\nAb.", "A r1c3", "Aa./Ab. goal: ..A/..A"),
        ("Aa.\nAb.", "A r1c3, b r1c1", "Aa./Ab. goal: b.A/..A"),
        // The corner of a piece need not be one of its cells.
        (".L.\nLL.\n...", "L r2c2", ".L./LL./... goal: .../..L/.LL"),
        ("Aa.-.\n##.##", "A r1c5", "Aa.-./##.## goal: ....A/....."),
        (BARE_KLOTSKI, "h r1c1", "aAAb/aAAb/ceed/cfgd/h..i goal: h.../..../..../..../...."),
        (
            "AABB\nAABB\n....\n.c..\n....",
            "B r4c1",
            "AABB/AABB/..../.c../.... goal: ..../..../..../BB../BB..",
        ),
    ] {
        assert_eq!(read(board, goal), blocks(written).into(), "{goal}");
        assert_eq!(goal.parse::<Goal>().unwrap().to_string(), goal);
    }
}

#[test]
fn a_notation_keeps_its_rules_and_gives_up_its_goal() {
    for (board, goal, corner, is_locked) in [
        ("ooBooxooBoooAABooooooooooCCooooooooo", "B r4c3", Cell::new(3, 2), true),
        ("1A9BF0C00", "A r1c1", Cell::new(0, 0), false),
        ("#####\n#*a #\n#  b#\n##-##\n  .  ", "b r2c2", Cell::new(1, 1), false),
    ] {
        let entry = read_puzzle(board, &with(goal)).unwrap();
        let puzzle = entry.puzzle.as_blocks().unwrap();
        let [target] = puzzle.targets() else { panic!("{puzzle}") };
        assert_eq!((target.origin(), puzzle.is_axis_locked()), (corner, is_locked));
        assert!(entry.notes.concat().contains("replaces"), "{:?}", entry.notes);
    }
}

#[test]
fn a_named_goal_that_does_not_fit_is_refused() {
    for (board, goal, cause) in [
        (BARE_KLOTSKI, "Z r1c1", "there is no piece `Z`; the pieces are Aabcdefghi"),
        (BARE_KLOTSKI, "A r5c2", "piece A would leave the board, which has 5 rows of 4"),
        (BARE_KLOTSKI, "A r18446744073709551615c1", "would leave the board"),
        (BARE_KLOTSKI, "A r1c1, h r2c2", "at r2c2, piece h would overlap another"),
        (BARE_KLOTSKI, "A r1c1, A r4c2", "piece A would have a second goal"),
        ("Aa.\nA#.", "A r1c2", "the goal puts piece A on a wall"),
        (BARE_KLOTSKI, "row", "the goal `row` is for tiles; blocks take a grid, or a piece"),
        ("X a a/a a a/a a .", "X r3c3", "like tiles (option `notation = tiles`), or one rigid"),
        (KLOTSKI, "A r1c1", "this puzzle has its own goal"),
        ("1 2/0 3", "1 r3c1", "the goal has no free cell r3c1 for `1`"),
        ("1 2 3/4 # 5/6 7 0", "1 r2c2", "the goal has no free cell r2c2 for `1`"),
        ("sky sun/. sky", "sun r2c1", "for like tiles, write `shape: rectangle` first"),
        ("1 2/0 3", "7 r1c1", "the goal has 1 tile `7`, and the board 0"),
        ("edges: a-b b-c c-a; 1 0 2", "row", "the goal `row` needs rows"),
    ] {
        let error = refusal(board, &with(goal));
        assert!(error.cause().contains(cause) && error.line() > 0, "{goal}: {error}");
    }
    for goal in ["A r0c1", "A 3,1", "A (3, 1)", "rows"] {
        let error = goal.parse::<Goal>().unwrap_err();
        assert_eq!(error.kind(), ReadErrorKind::NoPuzzle, "{goal}");
        assert!(error.cause().contains("a piece and a cell such as `A r4c2`"), "{error}");
    }
}

#[test]
fn messages_say_what_a_board_has() {
    for (text, kind) in [
        ("1 2 3/4 # 5/6 0 7", "boards with walls"),
        ("sky sun/. sky goal: sky sky/sun .", "boards with like tiles"),
        ("1 0 2/0 3 4 goal: 1 2 3/4 0 0", "boards with several blanks"),
        ("4 1 3/0 2 5 goal: row", "boards with a partial goal"),
        ("shape: triangle; 5/4 3/2 1 0", "boards of hexagonal cells"),
    ] {
        assert_eq!(text.parse::<Puzzle>().unwrap().kind(), kind);
    }
}
