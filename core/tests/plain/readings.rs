//! The reader never answers another puzzle than the one that was typed.

use slidewise_core::{Family, Goal, Puzzle, PuzzleReader, ReadErrorKind, ReadOptions, read_puzzle};

use crate::support::{read_all, refusal};

fn none() -> ReadOptions {
    ReadOptions::new()
}

/// Each text, and the puzzle that it is as JSON's rows give it: the family, the board and the goal.
#[track_caller]
fn assert_puzzles(options: &ReadOptions, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(text, expected)| {
        let read = read_puzzle(text, options).map(|entry| entry.puzzle);
        let read = read.map_or_else(|error| error.to_string(), |puzzle| plainly(&puzzle));
        (read != expected).then(|| format!("{text:?}\n   is {read}\n  not {expected}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "\n{wrong}");
}

fn plainly(puzzle: &Puzzle) -> String {
    let text = puzzle.to_string().replace("\ngoal:\n", " goal: ").replace('\n', "/");
    format!("{} {}", puzzle.family(), text.trim_start_matches("shape: rectangle; "))
}

#[test]
fn a_wall_is_no_comment() {
    assert_puzzles(
        &none(),
        &[
            ("1 2 0 #/3 4 5 6", "graph 1 2 . #/3 4 5 6 goal: 1 2 3 #/4 5 6 ."),
            ("1 2 0 #\n3 4 5 6", "graph 1 2 . #/3 4 5 6 goal: 1 2 3 #/4 5 6 ."),
            ("2 1 3/4 0 5/# 0 #", "graph 2 1 3/4 . 5/# . # goal: 1 2 3/4 5 ./# . #"),
            ("2 1 3\n4 0 5\n# 0 #", "graph 2 1 3/4 . 5/# . # goal: 1 2 3/4 5 ./# . #"),
            (
                "shape: rectangle\n# oak elm\nred blue .\nsun sky ash",
                "graph # oak elm/red blue ./sun sky ash goal: # ash blue/elm oak red/sky sun .",
            ),
            ("3,2,1=3045", "graph 1 # 3/. 4 5 goal: 1 # 3/4 5 ."),
            ("1 = 3\n0 4 5", "graph 1 # 3/. 4 5 goal: 1 # 3/4 5 ."),
            (" ab.\nc.AA\ngoal:\n ...\nAA..", "blocks #ab./c.AA goal: ..../AA.."),
        ],
    );
}

#[test]
fn the_structure_picks_the_family() {
    assert_puzzles(
        &none(),
        &[
            ("ABC/DE.", "tiles A B C/D E . goal: A B C/D E ."),
            ("B A\n_ C", "tiles B A/. C goal: A B/C ."),
            ("oak elm/. ash", "tiles oak elm/. ash goal: ash elm/oak ."),
            ("9 10 11 12/13 15 0 14", "tiles 9 10 11 12/13 15 . 14 goal: 9 10 11 12/13 14 15 ."),
            ("[0, 2, -1, 1]", "tiles 0 2/. 1 goal: 0 1/2 ."),
            ("GA\nM.\ngoal:\nAM\nG.", "tiles G A/M . goal: A M/G ."),
            (
                "RATE/YOUR/MIND/PLA. goal: RATE/YOUR/MIND/PAL.",
                "graph R A T E/Y O U R/M I N D/P L A . goal: R A T E/Y O U R/M I N D/P A L .",
            ),
            ("NONO.ABAB goal: ABAB.NONO", "graph N O N/O . A/B A B goal: A B A/B . N/O N O"),
            ("1 2/0 3 goal: 1 2/3 *", "tiles 1 2/0 3"),
        ],
    );
    let puzzle: Puzzle = "oak elm/. ash".parse().unwrap();
    let json = serde_json::to_string(&puzzle).unwrap();
    let fields = r#""board":[[3,2],[0,1]],"goal":[[1,2],[3,0]],"labels":["ash","elm","oak"]"#;
    assert_eq!(json, format!(r#"{{"family":"tiles",{fields}}}"#));
    assert_eq!(json.parse().as_ref(), Ok(&puzzle));
    assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
}

#[test]
fn marks_get_their_meaning_from_the_whole_puzzle() {
    let partial = "graph 3 1 2/4 . 5 goal: 1 2 3/* * *";
    assert_puzzles(
        &none(),
        &[
            ("3;1;2\n4;0;5\ngoal;;\n1;2;3\n*;*;*", partial),
            ("3;1;2\n4;;5\ngoal;;\n1;2;3\n;;", partial),
            ("3.0,1.0,2.0\n4.0,0.0,5.0\ngoal:\n1.0,2.0,3.0\n*,*,*", partial),
            ("1,,2\n,3,4", "graph 1 . 2/. 3 4 goal: 1 2 3/4 . ."),
            ("1 0 2 0 3", "graph 1 . 2 . 3 goal: 1 2 3 . ."),
            ("1 0 2 0/ goal: 0 1 0 2/", "graph 1 . 2 . goal: . 1 . 2"),
            (". G\n. _\ngoal:\nG *\n* *", "graph A G/A . goal: G */* *"),
            ("^@@\n^@@\n+..\ngoal:\n...\n.@@\n.@@", "blocks cbb/cbb/a.. goal: .../.bb/.bb"),
        ],
    );
}

#[test]
fn every_way_to_give_a_goal_gives_the_same_puzzle() {
    for (board, goal, family) in [
        ("AAbb/AAcc/de../fghh/fgii", "..../..../..../AA../AA..", Family::Blocks),
        ("AAbb/AAcc/de../fghh/fgii", "****/****/****/AA**/AA**", Family::Blocks),
        ("2 1 4 3 0 1 4 2 3", "2,4,1,0,1,3,3,4,2", Family::Graph),
        ("1 0 2/0 3 4", "1 2 3/4 0 0", Family::Graph),
        ("M Q ./N P V", "***/PNQ", Family::Graph),
        ("M Q ./N P V", "NMQ/.PV", Family::Tiles),
    ] {
        let puzzle: Puzzle = format!("{board} goal: {goal}").parse().unwrap();
        assert_eq!(puzzle.family(), family, "{board} {goal}");
        let (rows, goal_rows) = (board.replace('/', "\n"), goal.replace('/', "\n"));
        for (text, options) in [
            (board.to_owned(), none().goal(goal.parse::<Goal>().unwrap())),
            (rows.clone(), none().goal(goal_rows.parse::<Goal>().unwrap())),
            (format!("{board}\n{goal}"), none().pairs(true)),
            (format!("{rows}\n\n{goal_rows}"), none().pairs(true)),
            (format!("{rows}\n{goal_rows}"), none().pairs(true)),
            (format!("goal:\n{goal_rows}\nstart:\n{rows}"), none()),
            (format!(r#"{{"start": "{board}", "target": "{goal}"}}"#), none()),
            (format!("start\tgoal\n{board}\t{goal}"), none()),
        ] {
            let read = read_puzzle(&text, &options).map(|entry| entry.puzzle);
            assert_eq!(read.as_ref(), Ok(&puzzle), "{text}");
        }
    }
}

#[test]
fn a_rule_is_applied_or_refused() {
    let torus = "graph shape: torus; 2 1 ./3 4 5 goal: 1 2 3/4 5 .";
    assert_puzzles(
        &none(),
        &[
            (r#"{"board":[[2,1,0],[3,4,5]],"shape":"torus"}"#, torus),
            ("board,shape\n2 1 0/3 4 5,torus", torus),
            ("2 1 0\n3 4 5\nshape: torus", torus),
            (
                "cells: a B c\nedges: a-B B-c; x y . goal: . x y",
                "graph cells: B a c; edges: a-B B-c; y x . goal: x . y",
            ),
            ("edges: 1-2 2-4\n1 2 3 0", "graph edges: 1-2 2-4; 1 2 3 . goal: 1 2 3 ."),
            (r#"{"board": "1 2/0 3", "author": "me", "moves": 1, "wrap": false}"#, "tiles 1 2/0 3"),
        ],
    );
    for (text, cause) in [
        (r#"{"board":[[2,1,0],[3,4,5]],"wrap":true}"#, "could change the rules"),
        (r#"{"family":"tiles","board":[[1,0]],"goal":[[0,1]],"walls":[1]}"#, "could change"),
        ("topology: ring\n1 2/0 3", "could change the rules"),
        ("1 2/0 3\nfixed: 2", "could change the rules"),
        ("torus\n1 2\n0 3", "could change the rules"),
        ("1 2/0 3 (torus)", "could change the rules"),
        ("board,fixed\n1 2/0 3,r1c1", "could change the rules"),
        ("edges: a-B B-c; x y . goal: . x y", "`cells: B a c`"),
        ("edges: v1-v2 v2-v10\nx y .", "sorted in several ways"),
    ] {
        let read = read_all(text, &none());
        assert!(matches!(&read[..], [error] if error.contains(cause)), "{text}: {read:?}");
    }
}

#[test]
fn a_number_above_a_board_is_explained_or_refused() {
    let board = "1 2 3\n4 5 6\n0 7 8";
    for header in ["1", "3", "3 3", "8", "9", "8\n-1", "8\n8", "1\n3"] {
        assert_eq!(read_all(format!("{header}\n{board}"), &none()), ["1 2 3/4 5 6/0 7 8"]);
    }
    for header in ["4", "4 4", "3 5", "17", "8\n4", "8\n3"] {
        let error = refusal(&format!("{header}\n{board}"), &none());
        assert!(error.cause().contains("paste"), "{header}: {error}");
    }
    let centre = none().goal("r2c2".parse().unwrap());
    assert!(read_puzzle(&format!("8\n4\n{board}"), &centre).is_ok());
    let read = read_all(format!("5\n{board}\n{board}"), &none());
    assert_eq!(read[2], "line 1, column 1: `5` is no size, and no count of the 2 puzzles below");
    let indexed = read_all(format!("17\n{board}\n18\n{board}"), &none());
    assert_eq!(indexed, ["1 2 3/4 5 6/0 7 8"; 2]);
}

#[test]
fn each_line_of_a_list_gets_one_answer() {
    let lines = [
        "...333..1.97XX1.97..26664.288.4..555",
        "......2..3..2AA3....44..5.....5.....",
        "oooooo2oo3oo2AA3oooo44oo5ooooo5ooooo",
        "......2..3..2AA3....44..5.....5....",
        "a line of words",
        ".67..1.67.31.++.389.AA38922...95544.",
    ];
    let text = lines.join("\n");
    let read = PuzzleReader::new(text.as_bytes(), none());
    let lines: Vec<_> = read.map(|entry| entry.map(|e| e.line).map_err(|e| e.line())).collect();
    assert_eq!(lines, [Ok(1), Ok(2), Ok(3), Err(4), Err(5), Ok(6)]);
}

#[test]
fn pieces_may_spell_a_rule() {
    for board in [["#.wrap#", "A......"], ["A......", "locked#"], ["torus..", "A......"]] {
        let json = serde_json::json!({
            "family": "blocks", "board": board, "goal": [".......", ".A....."],
        });
        let puzzle: Puzzle = serde_json::from_value(json).unwrap();
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
    let read = read_all("torus.\nAb..c.\n......\ngoal:\n......\n.....A", &none());
    assert!(read[0].contains("could change the rules"), "{read:?}");
}

#[test]
fn a_scrap_is_no_board() {
    for text in ["1 2\n0 3\n\nx", "1 2/0 3\n.", "_\n\n1 2/0 3"] {
        let read = PuzzleReader::new(text.as_bytes(), none());
        assert!(read.flatten().all(|entry| entry.puzzle.size().area() == 4), "{text}");
    }
    for text in [
        "1 2\n0 3\nblank first",
        "1 2 3\n4 5 0\n1 2 3",
        "1 2 3/* * *",
        "1,2,3,4\n5,6,,8\n9,10,11,12\n13,14,15,0",
        "1 2 3 4\n5 6 7 8\n5 10 11 0",
        "abcd\naAAb\naAAb\nceed\ncfgd\nh..i",
    ] {
        assert!(matches!(&read_all(text, &none())[..], [e] if e.starts_with("line")), "{text}");
    }
}

#[test]
fn a_part_of_a_board_with_a_slip_is_no_board() {
    for text in [
        " 2 3\n4 5 6\n7 8 0",
        "1 2 3\n4 5 6\n7ab8 0",
        "1,2,3\n4,5,6\n;7,8,0",
        "1,2,3\n4,5,6\n7,8,9/10,11,0",
        "1,2;3,4\n5,6,7,8\n9,10,11,0",
        "4 1 0/3 2",
        "1 2 3/4 5 (",
    ] {
        let read = read_all(text, &none());
        assert!(!read.is_empty() && read.iter().all(|e| e.starts_with("line")), "{text}: {read:?}");
    }
}

#[test]
fn two_readings_are_refused_with_what_settles_them() {
    for (text, settled_by) in [
        ("AAb/c.d goal: ***/AA*", "option `notation = blocks`"),
        ("A,A,,\nb,,c,\ngoal:\n,A,A,\n,,,", "option `cols = 3`"),
        (".mmn/T.Kn/.KT. goal: ..../K.T./.TK.", "`match: shape`"),
        ("1 0 2 0 3 4 goal: 1 2 3 4 0 0", "option `rows = 2`"),
    ] {
        let error = refusal(text, &none());
        assert_eq!(error.kind(), ReadErrorKind::Ambiguous, "{error}");
        assert!(error.cause().contains(settled_by), "{error}");
    }
}

#[test]
fn cars_may_be_json_objects() {
    let cars = r#"[{"id": "B", "row": 1, "col": 3, "length": 3, "direction": "vertical"},
        {"id": "X", "row": 2, "col": 0, "length": 2, "direction": "H"}]"#;
    let flags = r#"{"size": 6, "vehicles": [{"name": "B", "y": 1, "x": 3, "len": 3, "horizontal": false},
        {"name": "X", "y": 2, "x": 0, "len": 2, "horizontal": true, "is_target": true}]}"#;
    let jam = "blocks axis: locked/....../...B../XX.B../...B../....../...... goal: ....../....../....XX/....../....../......";
    assert_puzzles(&none(), &[(cars, jam), (&format!(r#"{{"cars": {cars}}}"#), jam), (flags, jam)]);
}
