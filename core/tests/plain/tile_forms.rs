//! One board of tiles, in the forms that people use.

use slidewise_core::{
    Entry, Goal, Notation, Puzzle, PuzzleReader, ReadErrorKind, ReadOptions, read_puzzle,
};

use crate::support::{KLOTSKI, assert_reads, read_all, refusal};

#[test]
fn every_form_gives_the_same_board() {
    for text in [
        "board = [[1,2,3],[4,0,6],[7,5,8]]",
        "int b[3][3] = {{1,2,3},{4,0,6},{7,5,8}};",
        "array([[1, 2, 3],\n       [4, 0, 6],\n       [7, 5, 8]], dtype=uint8)",
        "np.array([\n[1., 2., 3.],\n[4., nan, 6.],\n[7., 5., 8.],\n])",
        "[1 2 3; 4 0 6; 7 5 8]",
        "[1, 2, 3]\n[4, None, 6]\n[7, 5, 8]",
        "[1][2][3]\n[4][ ][6]\n[7][5][8]",
        "[['1','2','3'],['4','','6'],['7','5','8']]",
        "(1, 2, 3, 4, -1, 6, 7, 5, 8)",
        "1,2,3,4,,6,7,5,8",
        "1 2 3, 4 0 6, 7 5 8",
        "1 2 3 | 4 0 6 | 7 5 8",
        r"1 2 3\n4 0 6\n7 5 8",
        "1 2 3 4 9 6 7 5 8",
        "1234x6758",
        "- 1 2 3\n- 4 0 6\n- 7 5 8",
        "1) 1 2 3\n2) 4 0 6\n3) 7 5 8",
        "vec![vec![1,2,3],vec![4,0,6],vec![7,5,8]]",
        "b := [3][3]int{{1,2,3},{4,0,6},{7,5,8}}",
        "int start[3][3] = {\n  {1, 2, 3},\n  {4, 0, 6},\n  {7, 5, 8}\n};",
        "listOf(listOf(1,2,3), listOf(4,0,6), listOf(7,5,8))",
        "np.array([1,2,3,4,0,6,7,5,8]).reshape(3,3)",
        "[np.int8(1), np.int8(2), np.int8(3), 4, 0, 6, 7, 5, np.int8(8)]",
        "(1 2 3 4 B 6 7 5 8)",
        "1 2 3\n4 ? 6\n7 5 8",
        "1 2 3\n4 # 6\n7 5 8",
        "①②③\n④⬛⑥\n⑦⑤⑧",
        "\\begin{bmatrix} 1 & 2 & 3 \\\\ 4 & 0 & 6 \\\\ 7 & 5 & 8 \\end{bmatrix}",
        "<tr><td>1</td><td>2</td><td>3</td></tr>\n<tr><td>4</td><td></td><td>6</td></tr>\n<tr><td>7</td><td>5</td><td>8</td></tr>",
        "1 2 3<br>4 0 6<br>7 5 8",
        "+-------+\n| 1 2 3 |\n| 4   6 |\n| 7 5 8 |\n+-------+",
        "/* mine */\n01/02/2024\n3 x 3\n1 2 3\n4 0 6\n7 5 8",
        "1,0;2,0;3,0\n4,0;;6,0\n7,0;5,0;8,0",
        "[1,2,3,4,0,\n6,7,5,8]",
        "     [,1] [,2] [,3]\n[1,]    1    2    3\n[2,]    4    0    6\n[3,]    7    5    8",
        "{\"initial_state\": [1,2,3,4,0,6,7,5,8], \"solved\": false}",
        "0x123406758",
        "1 2 3/4 0 6/7 5 8 [two moves, at best]",
        "(setq s '(1 2 3 4 0 6 7 5 8))",
        "/* two\n lines */\n2024-01-02\nhttps://example.org/a/b\n1 2 3 % the top\n4 0 6\n7 5 8",
        "{\"board\": \"123406758\", \"uuid\": \"ab-12\"}",
        "123/406/758",
        "3\n123\n4_6\n758",
        "3 3\n1 2 3\n4 0 6\n7 5 8",
        "3 3 1 2 3 4 0 6 7 5 8",
        "# a comment with 1 2 3\n3 # the size\n01 02 03 # top\n04 00 06\n\n07 05 08",
        "(3x3)1 2 3 4 0 6 7 5 8",
        "17 1 2 3 4 0 6 7 5 8 2",
        "1. 1 2 3/4 0 6/7 5 8 (2 moves)",
        "id,board,length\n1,\"1 2 3/4 0 6/7 5 8\",2",
        "easy,1,2,3,4,0,6,7,5,8",
        "My puzzle, saved 2024-01-02\n\nsep=;\na;b;c\n\"1\";2.0;3;\n4;;6;\n7;5;8;\n;;;",
        ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8",
        "top\t1\t2\t3\nmiddle\t4\t\t6\nbottom\t7\t5\t8",
        "Row 1: 1 2 3\nRow 2: 4 _ 6\nRow 3: 7 5 8",
        "```text\n1 2 3\n4   6\n7 5 8\n```",
        "| A | B | C |\n|---|:-:|---|\n| 1 | 2 | 3 |\n| 4 | | 6 |\n| 7 | **5** | 8 |",
        "┌─┬─┬─┐\n│1│2│3│\n├─┼─┼─┤\n│4│ │6│\n├─┼─┼─┤\n│7│5│8│\n└─┴─┴─┘",
        "1-2-3\n4-_-6\n7-5-8",
        "1 - 2 - 3\n4 - 0 - 6\n7 - 5 - 8",
        "1 & 2 & 3 \\\\\n4 & & 6 \\\\\n7 & 5 & 8",
        "【１，２，３】\n【４，−１，６】\n【７，５，８】",
        "١\u{a0}٢\u{2003}٣\u{200b}\r٤ ٠ ٦\u{2028}७ ५ ८",
    ] {
        assert_reads(text, &["1 2 3/4 0 6/7 5 8"]);
    }
}

#[test]
fn the_shape_is_the_one_that_shows() {
    for (text, board) in [
        ("412503", "4 1 2/5 0 3"),
        ("3 2\n4 1 2 5 0 3", "4 1/2 5/0 3"),
        ("3 2\n4 1 2\n5 0 3", "4 1 2/5 0 3"),
        ("3 2\n0 1\n2 3\n4 5", "0 1/2 3/4 5"),
        ("3 2\n1 0", "3 2/1 0"),
        ("1 2 3\n4 5 6\n# 7 8", "1 2 3/4 5 6/0 7 8"),
        ("rows: 1\ncols: 4\n1 0 2 3", "1 0 2 3/"),
        ("np.array([4,1,2,5,0,3]).reshape(3, 2)", "4 1/2 5/0 3"),
        (r#"{"width": 1, "height": 4, "tiles": [1,0,2,3]}"#, "1/0/2/3"),
        ("1 2 3\n4 5 0\n\n6 7 8", "1 2 3/4 5 0/6 7 8"),
        ("  1 2\n3 4 5", "0 1 2/3 4 5"),
        (";1;2\n3;4;5", "0 1 2/3 4 5"),
        ("0xfe169b4c0a73d852", "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"),
        ("[[1,0,2,3]]", "1 0 2 3/"),
        ("1 0 2", "1 0 2"),
        ("[[1],[0],[2],[3]]", "1/0/2/3"),
        ("1\n0\n2", "1/0/2"),
    ] {
        assert_reads(text, &[board]);
    }
}

#[test]
fn errors_point_at_the_fault() {
    for (text, error) in [
        ("1 2 3\n4 5 0\n7 8 5", "line 3, column 5: 5 appears twice; 6 is missing"),
        ("1 2 3\n4 5 6\n7 8 8", "line 3, column 5: 8 appears twice; the blank is missing"),
        ("123\n455\n780", "line 2, column 3: 5 appears twice; 6 is missing"),
        ("é: １ ２/０ ２", "line 1, column 10: 2 appears twice; 3 is missing"),
        ("1 2 3\n4 5 0\n7 8", "line 3, column 1: row 3 has 2 cells, but row 1 has 3"),
        (
            "1 2\n3 4 5\n6 7 0",
            "line 1, column 1: this line and the board beside it look like one board with a slip in it",
        ),
        (
            "7 7\n1 2 3\n4 5 0",
            "line 1, column 1: `7 7` is no count, no index, and not the size of 2 rows of 3 below",
        ),
        ("1 2 3/4 5 6/7 8 0 9", "line 1, column 19: row 3 has 4 cells, but row 1 has 3"),
        (
            "1,2,3\n4,5,6\n7,8",
            "line 3, column 1: row 3 has 2 cells, but row 1 has 3; write a blank as 0",
        ),
        (
            "1 2/0 99999999999",
            "line 1, column 7: 99999999999 is too large for this board; 3 is missing",
        ),
        ("1 2/0 3.5", "line 1, column 7: `3.5` is neither a tile number nor a blank"),
        ("1 2/0 \u{1b}c", "line 1, column 7: `\\u{1b}c` is neither a tile number nor a blank"),
        (
            "#REF!,2,3\n4,5,6\n7,8,0",
            "line 1, column 1: `#REF!` is neither a tile number nor a blank",
        ),
        ("1,2,3\n4,n/a,6\n7,8,0", "line 2, column 3: `n∕a` is neither a tile number nor a blank"),
        ("[[1,2,3],[4,5,0]", "line 1, column 15: a bracket is not closed"),
        ("\n board.txt", "line 2, column 2: `board.txt` is not a puzzle"),
        ("4", "line 1, column 1: no board follows the number `4`"),
    ] {
        assert_reads(text, &[error]);
    }
}

#[test]
fn an_ambiguity_shows_both_readings_and_the_option_settles_it() {
    let none = ReadOptions::new;
    for (text, readings) in [
        (
            "4 1 2 5 0 3",
            [
                ("option `rows = 2`", none().rows(2), "4 1 2/5 0 3"),
                ("option `rows = 3`", none().rows(3), "4 1/2 5/0 3"),
            ],
        ),
        (
            "1\n2\n0\n3",
            [
                ("option `cols = 1`", none().cols(1), "1/2/0/3"),
                ("option `cols = 2`", none().cols(2), "1 2/0 3"),
            ],
        ),
        (
            "3 1 2 0 4 5 6 7 8 3",
            [
                (
                    "option `notation = index-first`",
                    none().notation(Notation::IndexFirst),
                    "1 2 0/4 5 6/7 8 3",
                ),
                (
                    "option `notation = length-last`",
                    none().notation(Notation::LengthLast),
                    "3 1 2/0 4 5/6 7 8",
                ),
            ],
        ),
    ] {
        let error = refusal(text, &none());
        assert_eq!(error.kind(), ReadErrorKind::Ambiguous);
        for (option, options, board) in readings {
            assert!(error.cause().contains(&format!("`{board}` ({option})")), "{error}");
            assert_eq!(read_all(text, &options), [board]);
        }
    }
    let sixteen = "(2x8)1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15";
    assert_eq!(refusal(sixteen, &none()).kind(), ReadErrorKind::Ambiguous);
}

#[test]
fn assumptions_are_noted() {
    let notes = |text| read_puzzle(text, &ReadOptions::new()).unwrap().notes;
    assert_eq!(notes("3\n1 2 3\n4 5 6\n7 0 8"), [""; 0]);
    assert_eq!(notes("412503"), ["The 6 cells were read as 2 rows of 3."]);
    assert_eq!(notes("1 2/4 3"), ["There is no 0, so 4 was read as the blank."]);
    assert_eq!(notes("1 2\n3"), ["The gap at row 2, column 2 was read as the blank."]);
    assert_eq!(notes("Easy\n1 2/0 3"), ["Line 1, `Easy`, was read as a title."]);
}

#[test]
fn a_part_of_a_faulty_board_never_passes_for_a_smaller_one() {
    for text in
        ["1 2 3\n4 5 0\n7 B", "1 2 3\n4 5 0\nseven eight six", "1 2 3\n4 0 5\n? ? ?", "1234 6758"]
    {
        assert_eq!(refusal(text, &ReadOptions::new()).kind(), ReadErrorKind::Invalid, "{text}");
        assert_eq!(read_all(text, &ReadOptions::new()).len(), 1, "{text}");
    }
}

#[test]
fn a_goal_that_cannot_be_used_is_never_dropped() {
    for text in [
        "start,goal\n1,2,0,3,0,1,2,3",
        "goal: blank first\n1 2/0 3",
        r#"{"board": "1 2/0 3", "goal": "first", "target": "last"}"#,
    ] {
        assert!(refusal(text, &ReadOptions::new()).cause().contains("goal"), "{text}");
    }
}

#[test]
fn each_board_of_a_batch_keeps_its_own_goal() {
    let text = "1 2/0 3\ngoal: 0 1/2 3\n1 2/0 3\n1 2/0 3\n\n\n\ngoal: 3 2/1 0";
    let goal = |entry: Result<Entry, _>| match entry.unwrap().puzzle {
        Puzzle::Tiles(puzzle) => puzzle.goal().to_string(),
        other => panic!("{other:?}"),
    };
    let goals: Vec<_> = PuzzleReader::new(text.as_bytes(), ReadOptions::new()).map(goal).collect();
    assert_eq!(goals, ["0 1/2 3", "1 2/3 0", "3 2/1 0"]);
    assert_reads("123406758 -> 012345678", &["1 2 3/4 0 6/7 5 8"]);
}

#[test]
fn a_goal_in_the_text_is_used() {
    for text in [
        "start = [[1,2],[0,3]]\ngoal = [[0,1],[2,3]]",
        "Start:\n1 2\n0 3\n\nGoal state\n0 1\n2 3",
        "1 2/0 3 goal: 0 1/2 3",
        "1 2/0 3\ngoal: 0 1/2 3",
        "Initial state\n1 2\n0 3\n\n\nFinal state\n0 1\n2 3",
        "From:\n1 2\n0 3\nTo:\n0 1\n2 3",
        "## Start\n1 2\n0 3\n## Goal\n0 1\n2 3",
        "The start is\n1 2\n0 3\nand the goal is\n0 1\n2 3",
        "start,1,2,0,3\ngoal,0,1,2,3",
        "int start[2][2] = {{1,2},{0,3}};\nint goal[2][2] = {{0,1},{2,3}};",
        "START_STATE = (1,2,0,3)\nsolvedState = (0,1,2,3)",
        "{'start': [1,2,0,3], 'goal': [0,1,2,3]}",
        "{\"start\": [1,2,0,3], \"Target\": [0,1,2,3]}",
        "goal: first\n1 2/0 3",
        "12\n03\ngoal:\n01\n23",
        r#"{"board": [[1,2],[0,3]], "goal": "first"}"#,
    ] {
        let Ok(Puzzle::Tiles(puzzle)) = text.parse() else { panic!("{text}") };
        assert_eq!([puzzle.board(), puzzle.goal()].map(|b| b.to_string()), ["1 2/0 3", "0 1/2 3"]);
        assert!(read_puzzle(text, &ReadOptions::new().goal(Goal::First)).is_ok());
        assert_eq!(
            refusal(text, &ReadOptions::new().goal(Goal::Last)).kind(),
            ReadErrorKind::Conflict
        );
    }
}

#[test]
fn no_option_is_silently_ignored() {
    let none = ReadOptions::new;
    for (text, options) in [
        ("1 2 3/4 5 0", none().rows(3)),
        ("1 2 3 4 5 0", none().cols(4)),
        ("1 2 3 4 5 0", none().rows(0)),
        ("1 2 3 4 5 0", none().rows(2).cols(2)),
        ("1 2/3 0", none().goal("1 2 3/4 5 0".parse().unwrap())),
        ("1 2/3 0", none().notation(Notation::RushHour)),
        (&KLOTSKI.replace(" goal", "\ngoal"), none().goal(Goal::Last)),
        ("1A9BF0C00", none().rows(4)),
    ] {
        assert_eq!(refusal(text, &options).kind(), ReadErrorKind::Conflict, "{text}");
    }
}

#[test]
fn goals_are_normalised_like_boards() {
    assert_eq!("\u{feff} ＳＮＡＩＬ\r\n".parse(), Ok(Goal::Snail));
    assert_eq!("goal: [[1, 2],\n[_, 3]]".parse::<Goal>().unwrap().to_string(), "1 2/0 3");
    assert!("spiral".parse::<Goal>().unwrap_err().cause().contains("`snail`"));
}
