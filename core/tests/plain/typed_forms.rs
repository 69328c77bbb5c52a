//! Puzzles as courses and games write them, which could be taken for other puzzles.

use slidewise_core::{
    Entry, Goal, IllegalMove, Metric, MoveStyle, OptionSpelling, Puzzle, PuzzleReader,
    ReadErrorKind, ReadOptions, read_puzzle,
};

use crate::support::{KLOTSKI, assert_reads, blocks, read_all, refusal};

fn none() -> ReadOptions {
    ReadOptions::new()
}

#[track_caller]
fn entry(text: &str, options: &ReadOptions) -> Entry {
    read_puzzle(text, options).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

/// A block puzzle apart from its labels: the cells of each piece and target, and the axis lock.
fn layout(puzzle: &Puzzle) -> String {
    let puzzle = puzzle.as_blocks().unwrap();
    let [pieces, targets] = [puzzle.pieces(), puzzle.targets()].map(|pieces| {
        let mut cells: Vec<_> = pieces
            .iter()
            .map(|piece| {
                piece.cells().iter().map(|&cell| puzzle.size().index(cell)).collect::<Vec<_>>()
            })
            .collect();
        cells.sort();
        cells
    });
    format!("{pieces:?} to {targets:?} {}", puzzle.is_axis_locked())
}

#[track_caller]
fn assert_same_layout(expected: &str, texts: &[&str]) {
    let expected = layout(&expected.parse().unwrap());
    for text in texts {
        assert_eq!(layout(&entry(text, &none()).puzzle), expected, "from:\n{text}");
        assert_eq!(
            read_all(format!("{text}\n\n{text}"), &none())
                .iter()
                .filter(|read| read.contains(" goal: ."))
                .count(),
            2,
            "twice:\n{text}"
        );
    }
}

fn notes_at_end(text: &str) -> String {
    let mut reader = PuzzleReader::new(text.as_bytes(), none());
    reader.by_ref().for_each(drop);
    reader.notes().concat()
}

#[test]
fn klotski_has_any_labels() {
    assert_same_layout(
        KLOTSKI,
        &[
            "VBBV/VBBV/VHHV/VSSV/S..S",
            "VBBV\nVBBV\nVHHV\nVSSV\nS..S\ngoal:\n....\n....\n....\n.BB.\n.BB.",
            "^11^\nv11v\n^<>^\nv22v\n2..2",
            "^ 1 1 ^\nv 1 1 v\n^ < > ^\nv 2 2 v\n2 . . 2",
            "2113\n2113\n4665\n4775\n7007",
            "2.0,1,1,3,\n2,1,1,3,\n4,6,6,5,\n4,7,8,5,\n9,0.0,0,10,",
            "2 1 1 3\n2 1 1 3\n\n4 6 6 5\n4 7 8 5\n9 0 0 10",
            "2,1,1,3\n2,1,1,3\n,,,\n4,6,6,5\n4,7,8,5\n9,0,0,10",
            ",,,\n2,1,1,3\n2,1,1,3\n4,6,6,5\n4,7,8,5\n9,0,0,10\n,,,",
            "2;1;1;3\n2;1;1;3\n;;;\n4;6;6;5\n4;7;8;5\n9;;;10",
            "a,A,A,b\na,A,A,b\n,,,\nc,e,e,d\nc,f,g,d\nh,.,.,i",
            "2442\n2442\n2332\n2112\n1001",
            "2 1 1 3\n2 1 1 3\n4 6 6 5\n4 7 8 5\n9 0 0 10",
            "5 4\n2,1,1,3\n2,1,1,3\n4,6,6,5\n4,7,8,5\n9,,,10",
            "1 2 2 3\n1 2 2 3\n4 6 6 5\n4 7 8 5\n9 -1 -1 0",
            "[[2,1,1,3],[2,1,1,3],[4,6,6,5],[4,7,8,5],[9,0,0,10]]",
            "{\"board\": [[2,1,1,3],[2,1,1,3],[4,6,6,5],[4,7,8,5],[9,0,0,10]]}",
            "b = [['v1','cao','cao','v2'],\n['v1','cao','cao','v2'],\n['v3','h','h','v4'],\n['v3','s1','s2','v4'],\n['s3',None,None,'s4']]",
            "张曹曹马\n张曹曹马\n赵关关黄\n赵甲乙黄\n丙一一丁",
            "张曹曹马\n张曹曹马\n赵关关黄\n赵卒卒黄\n卒..卒",
            "张飞 曹操 曹操 马超\n张飞 曹操 曹操 马超\n赵云 关羽 关羽 黄忠\n赵云 卒 卒 黄忠\n卒 空 空 卒",
            "  Board       Goal\n  a A A b     . . . .\n  a A A b     . . . .\n  c e e d     . . . .\n  c f g d     . A A .\n  h . . i     . A A .",
        ],
    );
    assert_same_layout(
        "aAAb/aAAb/cfgd/chid/ee..",
        &["张曹曹马/张曹曹马/赵卒卒黄/赵卒卒黄/关关..", "VBBV/VBBV/VSSV/VSSV/HH.."],
    );
    let tromino = "aAAb/aAAb/ceed/cffd/.f.i";
    assert_eq!(entry(tromino, &none()).puzzle.as_blocks().unwrap().pieces().len(), 8);
}

#[test]
fn a_spreadsheet_may_leave_empty_cells_empty() {
    let cases = [
        ("aAAb/aAAb/ceed/cfgd/.hi.", "a,A,A,b\na,A,A,b\nc,e,e,d\nc,f,g,d\n,h,i,"),
        ("aAAb/aAAb/ceed/cfgd/....", "a,A,A,b\na,A,A,b\nc,e,e,d\nc,f,g,d\n,,,"),
        ("aAAb/aAAb/ceed/cfgd/h..i", ",a,A,A,b\n,a,A,A,b\n,c,e,e,d\n,c,f,g,d\n,h,,,i"),
        (
            "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR.",
            "A,A,,,,O\nP,,,Q,,O\nP,X,X,Q,,O\nP,,,Q,,\nB,,,,C,C\nB,,R,R,R,",
        ),
        (
            "....../..A.../XXA.../....../BBB.CC/......",
            ",,,,,\n,,A,,,\nX,X,A,,,\n,,,,,\nB,B,B,,C,C\n,,,,,",
        ),
        ("aAAb/aAAb/ceed/cfgd/h..i", "Klotski,,,\n,,,\n2,1,1,3\n2,1,1,3\n4,6,6,5\n4,7,8,5\n9,,,10"),
        ("AAb/cc./... goal: .../.../.AA", "A,A,b\nc,c,\n,,\ngoal:,,\n,,\n,,\n,A,A"),
        ("AAb/cc. goal: .../.AA", "1,1,2\n3,3,0\n,,\ngoal:,,\n0,0,0\n0,1,1\n,,"),
    ];
    for (plain, saved) in cases {
        assert_same_layout(plain, &[saved, &saved.replace(',', ";"), &saved.replace(',', "\t")]);
    }
}

#[test]
fn a_json_array_may_hold_puzzles_as_strings() {
    let boards = ["1 2 3/4 0 6/7 5 8", "1 2/0 3", "A./.b goal: ../Ab"];
    assert_reads(&serde_json::to_string(&boards).unwrap(), &boards);
    assert_reads(&serde_json::to_string_pretty(&boards).unwrap(), &boards);
    assert_reads(r#"["1 2\n0 3", "0 2\n1 3"]"#, &["1 2/0 3", "0 2/1 3"]);
    assert_reads(r#"["1 2 3", "4 0 6", "7 5 8"]"#, &boards[..1]);
    let read = read_all(r#"["1 2/0 3", "1 2/2 0", "0 2/1 3"]"#, &none());
    assert!(read[1].starts_with("line 1, column 18: 2 appears twice"), "{read:?}");
    assert_eq!(read[2], "0 2/1 3");
}

#[test]
fn a_board_that_cannot_move_says_so() {
    assert!(refusal("aAAb/aAAb/ceed/cfgd/hjki", &none()).cause().contains("no empty cell"));
    assert!(entry("Ab\ncd\ngoal:\n..\n.A", &none()).notes[0].starts_with("No piece can move"));
    assert_eq!(entry("Ab\nc.\ngoal:\n..\n.A", &none()).notes, [""; 0]);
}

const JAM: &str = "axis: locked\nAA...B\n..C..B\nXXC..B\n......\n.DD...\n......\ngoal:\n......\n......\n....XX\n......\n......\n......";

#[test]
fn the_red_car_is_the_one_that_faces_the_exit() {
    assert_same_layout(
        JAM,
        &[
            "AA...B/..C..B/XXC..B/....../.DD.../......",
            "AA...B..C..BXXC..B.......DD.........",
            "aa...o..c..oxxc..o.......dd.........",
            "AA...B\n..C..B\nrrC..B\n......\n.DD...\n......",
            "AA...B\n..C..B\nxxC..B\n......\n.DD...\n......",
            "AA...B\n..C..B\nQQC..B => exit\n......\n.DD...\n......",
            "6 6\n4\nAA...B\n..C..B\nPPC..BK\n......\n.DD...\n......",
            "2 2 0 0 0 3\n0 0 4 0 0 3\n1 1 4 0 0 3\n0 0 0 0 0 0\n0 5 5 0 0 0\n0 0 0 0 0 0",
            "Jam-1\n6\n0 2 h 2\n0 0 h 2\n5 0 v 3\n2 1 v 2\n1 4 h 2\n.",
            "id;row;col;size;dir\nA;1;1;2;H\nB;1;6;3;V\nC;2;3;2;V\nH;5;2;2;H\nX;3;1;2;H",
            "length,note,row,col,dir,car\n2,a,1,1,H,A\n3,b,1,6,V,B\n2,c,2,3,V,C\n2.0,d,5,2,H,V\n2,e,3,1,H,X",
            "########\n#AA...B#\n#..C..B#\n#XXC..B \n#......#\n#.DD...#\n#......#\n########",
            "A,H,0,0,2\nB,V,0,5,3\nC,V,1,2,2\nD,H,4,1,2\nX,H,2,0,2",
            "A A . . . B     . . . . . .\n. . C . . B     . . . . . .\nX X C . . B     . . . . X X\n. . . . . .     . . . . . .\n. D D . . .     . . . . . .\n. . . . . .     . . . . . .",
        ],
    );
    for (text, goal) in [
        (" ....\nK.PP.\n ....\n ....", "..../PP../..../...."),
        (" K\n.AA.\n.P..\n.P..\n....", ".P../.P../..../...."),
        ("..P.\n..P.\n.AA.\n....\n  K", "..../..../..P./..P."),
    ] {
        assert!(read_all(text, &none())[0].ends_with(goal), "{:?}", read_all(text, &none()));
    }
}

#[test]
fn an_unclear_red_car_is_asked_for() {
    let text = "....../....../BB.CC./....../....../......";
    assert!(
        refusal(text, &none().spelling(OptionSpelling::Flags))
            .cause()
            .ends_with("name it with --target")
    );
    assert!(read_all(text, &none().target('C'))[0].contains("....CC"));
    for text in [text, "1 2/0 3", KLOTSKI] {
        assert_eq!(refusal(text, &none().target('Z')).kind(), ReadErrorKind::Conflict);
    }
}

#[test]
fn a_faulty_vehicle_is_never_left_out() {
    let text = "car,dir,col,row,length\nA,H,NaN,1,2\nB,V,6,1,3\nX,H,1,3,2";
    assert_reads(
        text,
        &["line 2, column 1: a vehicle needs `h` or `v`, a column, a row and a length"],
    );
    let list = "car,dir,col,row,length\nX,H,1,3,2\nB,V,6,1,3\nC,V,3,2,2\nD,H,2,5,2\nE,H,1,1,2";
    let whole = read_all(list, &none());
    for gap in ["\n\nD", "\n,,,,\nD"] {
        assert_eq!(read_all(list.replace("\nD", gap), &none()), whole);
    }
    for slip in [list.replace("E,H,1", "E,H,"), list.replace("\nX", "\nname,-,cell,cell,cell\nX")] {
        assert!(
            matches!(&read_all(slip, &none())[..], [error] if error.contains("a vehicle needs"))
        );
    }
}

#[test]
fn level_files_are_read() {
    assert_reads(
        "4,4,\n1,1,1,1,\n1,2,0,1,\n1,0,3,1,\n1,1,-1,1,",
        &["####/#2.#/#.3#/##-# goal: ..../..../..../..2."],
    );
    assert_reads(
        "display Two\nsize 3 2\ninitial\nAb\n  c\ntarget\n\n A\ncolor A 1 2 3\nend",
        &["Ab./..c goal: .../.A."],
    );
}

#[test]
fn a_start_and_its_goal_make_one_puzzle() {
    let expected: Puzzle = "1 2 3/4 0 6/7 5 8 goal: 0 1 2/3 4 5/6 7 8".parse().unwrap();
    let stacked = "1 2 3\n4 0 6\n7 5 8\n\n0 1 2\n3 4 5\n6 7 8";
    for text in [
        stacked,
        "Anfang\n1 2 3\n4 0 6\n7 5 8\nZiel\n0 1 2\n3 4 5\n6 7 8",
        "1 2 3/4 0 6/7 5 8\nbut\n0 1 2/3 4 5/6 7 8",
        "1234B6758 B12345678",
        "1,2,3,4,0,6,7,5,8,0,1,2,3,4,5,6,7,8",
        "123\n406\n758\n\n012\n345\n678",
    ] {
        assert_eq!(entry(text, &none().pairs(true)).puzzle, expected, "{text}");
    }
    for text in [
        "1 2 3     0 1 2\n4 0 6 --> 3 4 5\n7 5 8     6 7 8",
        "  Board     Goal\n  1 2 3     . 1 2\n  4 . 6     3 4 5\n  7 5 8     6 7 8",
        "1,2,3,,0,1,2\n4,0,6,,3,4,5\n7,5,8,,6,7,8",
        "start,goal\n123406758,012345678",
        "Goal    Start\n0 1 2   1 2 3\n3 4 5   4 0 6\n6 7 8   7 5 8",
        "1 2 3/4 0 6/7 5 8\t0 1 2/3 4 5/6 7 8",
        "[[1,2,3],[4,0,6],[7,5,8]] -> [[0,1,2],[3,4,5],[6,7,8]]",
        "id;Goal;Board\n7;first;\"1,2,3,4,0,6,7,5,8\"",
    ] {
        assert_eq!(entry(text, &none()).puzzle, expected, "{text}");
    }
    assert_eq!(
        entry("Ab\n..\n\n..\n.A", &none().pairs(true)).puzzle,
        blocks("Ab/.. goal: ../.A").into()
    );
    assert!(notes_at_end(stacked).contains("option `pairs`"));
    assert_eq!(notes_at_end(&format!("{stacked}\n1 2/0 3")), "");
    assert_eq!(
        read_all("1 2/2 0\n1 2/3 0\n0 1/2 3\n1 0/2 3\n1 2/0 3", &none().pairs(true)),
        [
            "line 1, column 5: 2 appears twice; 3 is missing",
            "0 1/2 3",
            "line 5, column 1: option `pairs` needs a goal after each board, but none follows this one"
        ],
    );
}

#[test]
fn dropped_text_and_an_unlikely_goal_are_noted() {
    let notes = entry("9 ooBooxooBoooAABooooooooooCCooooooooo red is B", &none()).notes;
    assert_eq!(notes[1], "The text `red is B` beside the board was ignored.");
    assert_eq!(
        notes_at_end("1 2\n0 3\nthe blank goes first"),
        "The text from line 3 on, `the blank goes first`, was ignored."
    );
    assert!(
        notes_at_end(&"1 2 3/8 0 4/7 6 5\n".repeat(3)).ends_with("with option `goal = snail`.")
    );
}

#[test]
fn moves_and_a_size_give_a_board() {
    let sized = none().rows(2).cols(3);
    for text in
        ["D R2", "ULL", "scramble: down right right", "blank solution: RRD", "solution: L2 U"]
    {
        assert_eq!(read_all(text, &sized), ["0 1 2/4 5 3"], "{text}");
    }
    assert_reads("2x2 scramble: D R", &["0 1/3 2"]);
    assert!(refusal("D R3", &sized).cause().contains("lead off"));
    assert!(refusal("D R U L", &none()).cause().contains("option `rows`"));
    assert_eq!(refusal("D", &none().rows(3).goal(Goal::Snail)).kind(), ReadErrorKind::Ambiguous);
    assert_eq!(read_all("1 2 3\n4 0 5\nSolution: R", &sized), ["1 2 3/4 0 5"]);
}

#[test]
fn tables_keep_their_ids_and_lose_their_headers() {
    let ids = |text: &str| -> Vec<_> {
        PuzzleReader::new(text.as_bytes(), none())
            .map(|entry| entry.unwrap().id.unwrap_or_default())
            .collect()
    };
    assert_eq!(
        ids(
            "17 1 2 3 4 0 6 7 5 8 2\neasy,1,2,3,4,0,6,7,5,8\n3. 1 2/0 3\np4: 412503\nboard: 1 2/0 3\n1 2/0 3"
        ),
        ["17", "easy", "3", "p4", "", ""]
    );
    assert_eq!(ids("{\"id\": 5, \"board\": \"1 2/0 3\"}\nCase 2:\n1 2\n0 3"), ["5", "Case 2"]);
    let results = "status,length,puzzle,id\nsolved,1,1 2/0 3,\"a,b\"\nsolved,1,\"{\"\"family\"\":\"\"blocks\"\",\"\"board\"\":[\"\"A.\"\"],\"\"goal\"\":[\"\".A\"\"]}\",c";
    assert_reads(results, &["1 2/0 3", "A. goal: .A"]);
    assert_eq!(ids(results), ["a,b", "c"]);
    for text in [
        "17 1 2 3 4 0 6 7 5 8 2",
        "board,length\n123406758,2",
        "{\"board\": \"123406758\", \"length\": 2}",
    ] {
        assert_eq!(entry(text, &none()).length, Some(2), "{text}");
    }
    let numbered = "0,1,2,3,4,5,6,7,8\n1,2,3,4,0,6,7,5,8";
    assert_reads(numbered, &["1 2 3/4 0 6/7 5 8"]);
    assert_eq!(read_all(format!("a,b,c,d,e,f,g,h,i\n{numbered}"), &none()).len(), 2);
}

#[test]
fn a_picture_puzzle_keeps_its_home_numbers() {
    let (board, goal) = ("1 2 3/4 6 0/7 8 9", "1 2 3/4 0 6/7 8 9");
    let puzzle: Puzzle = format!("{board} goal: {goal}").parse().unwrap();
    assert_eq!(puzzle.to_string(), format!("{board} goal: {goal}"));
    assert_eq!(serde_json::to_string(&puzzle).unwrap().parse().as_ref(), Ok(&puzzle));
    assert_eq!(serde_json::from_value::<Puzzle>(serde_json::json!(puzzle)).unwrap(), puzzle);
    for goal in [goal, "r2c2"] {
        assert_eq!(entry(board, &none().goal(goal.parse().unwrap())).puzzle, puzzle);
        assert_eq!(
            format!("{}\ngoal: {goal}", board.replace('/', "\n")).parse().as_ref(),
            Ok(&puzzle)
        );
    }
    let replay = puzzle.verify("6 right", MoveStyle::Blank).unwrap();
    assert!(replay.is_solved());
    assert_eq!(puzzle.write_moves(&replay.moves, Metric::Step, MoveStyle::Numbers), "6");
    assert_eq!(
        refusal(board, &none()).to_string(),
        "line 1, column 17: 9 is too large for this board; 5 is missing; if the pieces keep their home numbers, use option `goal = r2c2`"
    );
    refusal(board, &none().goal("1 2 3/4 0 5/6 7 8".parse().unwrap()));
    refusal("1 2 3/4 0 5/6 7 8", &none().goal(goal.parse().unwrap()));
}

#[test]
fn program_source_is_refused_once_with_advice() {
    for text in [
        "(defvar *s*\n  (make-array '(2 2) :initial-contents '((1 2)\n (h 3))))",
        "(define (problem p)\n (:init (at t1 r1)))",
        "t(1, s(1,2,0,3), s(0,1,2,3)).",
    ] {
        assert_eq!(read_all(text, &none()).len(), 1, "{text}");
        assert!(refusal(text, &none()).cause().contains("paste just the rows"), "{text}");
    }
}

#[test]
fn a_tile_may_be_named_with_its_direction() {
    let puzzle: Puzzle = "1 2 3/4 0 6/7 5 8".parse().unwrap();
    for text in ["5 up, 8 left", "1. Move 5 up\n2. Move tile 8 left", "5U 8L", "5↑ 8←", "5:U 8"]
    {
        assert!(puzzle.verify(text, MoveStyle::Blank).unwrap().is_solved(), "{text}");
    }
    let error = puzzle.read_moves("5 down", MoveStyle::Blank).unwrap_err();
    assert!(error.to_string().ends_with("tile 5 can only move up"));
}

#[test]
fn only_the_last_move_may_drive_out_through_the_exit() {
    let puzzle: Puzzle = JAM.parse().unwrap();
    for last in ["XR4", "XR6", "X+4 X+2"] {
        let replay = puzzle.verify(&format!("DL1 CD2 BD3 {last}"), MoveStyle::Blank).unwrap();
        assert!(replay.is_solved());
        assert_eq!([Metric::Slide, Metric::Step].map(|metric| replay.moves.count(metric)), [4, 10]);
    }
    for text in ["DL1 CD2 BD3 XR6 AR1", "DL1 CD2 BD3 XR4 AR9"] {
        assert_eq!(
            puzzle.read_moves(text, MoveStyle::Blank).unwrap_err().illegal(),
            Some(&IllegalMove::OffBoard)
        );
    }
}
