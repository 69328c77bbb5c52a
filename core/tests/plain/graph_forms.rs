//! The text of graph puzzles and of their moves.

use slidewise_core::{
    Family, Goal, Metric, MoveStyle, Moves, Puzzle, PuzzleReader, Random, ReadOptions, read_puzzle,
};

fn read_all(text: &str, options: ReadOptions) -> Vec<String> {
    let entries = PuzzleReader::new(text.as_bytes(), options);
    entries
        .map(|entry| {
            entry.map_or_else(
                |error| error.to_string().split("; paste").take(1).collect(),
                |entry| entry.puzzle.to_string(),
            )
        })
        .collect()
}

const FORMS: &[(&str, &[&str])] = &[
    (
        "shape: rectangle; 3 1 2/4 . 5 goal: 1 2 3/* * *",
        &[
            "3 1 2/4 0 5 goal: 1 2 3/* * *",
            "3 1 2/4 0 5\ngoal: 1 2 3/? ? ?",
            "Top row\n\n3 1 2\r\n4 _ 5\r\n\r\nGoal:\r\n1 2 3\r\n* * *\r\n",
            "2 3\n3 1 2\n4 0 5\ngoal:\n1 2 3\n* * *",
            "goal: 1 2 3/* * *\n3 1 2/4 x 5",
            "start: 3,1,2\n4,0,5\ntarget:\n1,2,3\n*,*,*",
            "[[3, 1, 2], [4, 0, 5]]\ngoal = [[1, 2, 3], ['*', '*', '*']]",
            "312/405 goal: 123/***",
            r#"{"board": [[3, 1, 2], [4, 0, 5]], "goal": "1 2 3/* * *"}"#,
        ],
    ),
    (
        "shape: rectangle; 1 1 2/2 . 3 goal: 1 1 2/2 3 .",
        &[
            "1 1 2/2 0 3 goal: 1 1 2/2 3 0",
            "1 1 2/2 0 3\ngoal: 1 1 2/2 3 0",
            "1\t1\t2\n2\t0\t3\ngoal:\n1\t1\t2\n2\t3\t0",
        ],
    ),
    (
        "shape: rectangle; 1 . 2/. 3 4 goal: 1 2 3/4 . .",
        &["1 0 2/0 3 4 goal: 1 2 3/4 0 0", "shape: rectangle\n1 0 2\n0 3 4"],
    ),
    (
        "shape: rectangle; 1 2 3/4 # 5/6 . 7 goal: 1 2 3/4 # 5/6 7 .",
        &["1 2 3/4 # 5/6 0 7", "1 2 3\n4 # 5\n6 0 7", "1 2 3/4 # 5/6 0 7 goal: 1 2 3/4 # 5/6 7 0"],
    ),
    (
        "shape: rectangle; # 1 2/3 . 4 goal: # 1 2/3 4 .",
        &["# 1 2\n3 0 4\ngoal:\n# 1 2\n3 4 0", "# a comment line here\n# 1 2/3 0 4"],
    ),
    (
        "shape: rectangle; N O O/N . A goal: N O O/A N .",
        &["N O O/N . A goal: N O O/A N .", "shape: rectangle\nNOO\nN.A\ngoal:\nNOO\nAN."],
    ),
    (
        "shape: rectangle; sky sun/. sky goal: sky sky/sun .",
        &["sky sun\n_ sky\ngoal:\nsky sky\nsun _"],
    ),
    (
        "shape: triangle; 1/2 3/4 . 5 goal: 1/2 3/4 5 .",
        &[
            "Shape = Triangular\n\n    1\n  2   3\n4   0   5\n",
            "shape: triangle 1/2 3/4 0 5",
            "shape: triangle\nboard: 1/2 3/4 0 5\ngoal: last",
        ],
    ),
    (
        "shape: hexagon; 1 2/3 . 4/5 6 goal: . 1/2 3 4/5 6",
        &["shape: hexagon\n 1 2\n3 0 4\n 5 6\ngoal: first"],
    ),
    ("shape: torus; . 2/3 1 goal: 1 2/3 .", &["shape: torus\n0 2\n3 1"]),
    (
        "edges: a-b b-c c-a c-d; 2 1 3 . goal: 1 2 3 .",
        &[
            "edges: a-b-c-a, c - d\n2 1 3 0",
            "shape: graph\nedges:\na-b\nb-c\nc-a\nc-d\nb-a\nboard: 2 1 3 0\ngoal: 1 2 3 0",
            "edges = [(a, b), (b, c), (c, a), (c, d)]\n[2, 1, 3, 0]",
        ],
    ),
];

#[test]
fn every_form_gives_the_same_puzzle() {
    for &(clean, forms) in FORMS {
        let json = serde_json::to_string(&clean.parse::<Puzzle>().unwrap()).unwrap();
        for text in forms.iter().chain([&clean, &json.as_str()]) {
            assert_eq!(read_all(text, ReadOptions::new()), [clean], "{text}");
        }
    }
    let clean: Vec<_> = FORMS.iter().map(|form| form.0).collect();
    assert_eq!(read_all(&clean.join("\n"), ReadOptions::new()), clean);
}

#[test]
fn the_goal_option_may_be_a_pattern() {
    let options = ReadOptions::new().goal("1 2 */* * *".parse::<Goal>().unwrap());
    assert_eq!(
        read_all("[[3,1,2],[4,0,5]]\n1 1 2/0 0 2\n3 4 0/5 5 1\n1 2/3 0", options),
        [
            "shape: rectangle; 3 1 2/4 . 5 goal: 1 2 */* * *",
            "shape: rectangle; 1 1 2/. . 2 goal: 1 2 */* * *",
            "line 3, column 1: in option `goal`: the goal has 1 tile `2`, and the board 0",
            "line 4, column 1: in option `goal`: the board has 2 rows of 2, but the goal has 2 rows of 3",
        ]
    );
}

#[test]
fn other_notations_keep_their_boards() {
    for (text, family) in [
        ("1 2 3\n4 # 5\n6 7 8", Family::Tiles),
        ("1 2 # the top\n3 0 # the bottom", Family::Tiles),
        ("1 2 3/4 * 5 goal: 1 2 3/4 5 *", Family::Tiles),
        ("shape: rectangle\n1 2 3\n4 0 5", Family::Tiles),
        ("shape: (2, 3)\n1 2 3 4 0 5", Family::Tiles),
        ("A A .\nb c .\ngoal:\n. A A\nb c .", Family::Blocks),
        ("AA.\nbc.\ngoal:\n.AA\n...", Family::Blocks),
    ] {
        assert_eq!(text.parse::<Puzzle>().map(|puzzle| puzzle.family()), Ok(family), "{text}");
    }
}

#[test]
fn faults_name_their_cause_and_place() {
    let huge = format!("shape: torus\n{}", "0 0\n".repeat(2049));
    let numbers = Vec::from_iter((0..289).map(|number| number.to_string()));
    let many = format!(
        "shape: torus\n{}",
        Vec::from_iter(numbers.chunks(17).map(|row| row.join(" "))).join("\n")
    );
    for (text, expected) in [
        ("1 2 3/4 5 5/7 8 0", "line 1, column 11: 5 appears twice; 6 is missing"),
        ("1 2 3/4 0 0", "line 1, column 11: the blank appears twice"),
        ("shape: triangle\n1\n2 2\n3 4 0", "line 3, column 3: `2` appears twice; like tiles need"),
        (
            "shape: triangle\n1\n2 3 4\n5 0",
            "line 3, column 1: row 2 has 3 cells; the rows of a triangle",
        ),
        ("shape: hexagon\n1 2\n3 0", "the rows of a hexagon"),
        ("shape: tours\n1 2\n3 0", "line 1, column 8: `shape:` takes"),
        ("shape: torus", "no board follows"),
        ("shape: torus\n1 2\n3 4", "the board has no blank"),
        ("1 2/3 0\ngoal: 1 1/* *", "line 2, column 9: the goal has 2 tiles `1`, and the board 1"),
        ("1 2 #/3 0 4 goal: 1 2 3/* * *", "the same walls"),
        ("edges: a-b b-c\n1 0", "the edges name 3 cells, but the board has 2"),
        ("edges: a-b b-b\n1 0", "joins cell `b` to itself"),
        ("shape: torus\n1 <z>\n3 0", "line 2, column 3: `<z>` is no label"),
        (&huge, "at most 4096 cells"),
        (&many, "this board has 288 different tiles; more than 255 need a full rectangle"),
    ] {
        let error = read_puzzle(text, &ReadOptions::new()).unwrap_err().to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn written_moves_read_back() {
    let mut random = Random::new(3);
    for text in
        FORMS.iter().map(|form| form.0).chain(["shape: torus; U D L/R . X goal: D U */* * *"])
    {
        let puzzle: Puzzle = text.parse().unwrap();
        let mut position = puzzle.as_graph().unwrap().clone();
        let walk = (0..30).map(|_| {
            let steps: Vec<_> = position.steps().collect();
            let step = steps[random.below(steps.len())];
            position.step(step).map(|()| step).unwrap()
        });
        let moves = Moves::Graph(walk.collect());
        for style in [MoveStyle::Blank, MoveStyle::Tile, MoveStyle::Numbers] {
            let written = puzzle.write_moves(&moves, Metric::Step, style);
            assert_eq!(
                puzzle.read_moves(&written, style).as_ref(),
                Ok(&moves),
                "{text}: {written}"
            );
        }
    }
    let triangle: Puzzle = "shape: triangle; 1/2 3/4 0 5".parse().unwrap();
    let error = triangle.read_moves("r3c3 -> r3c2, r1c1>r3c3", MoveStyle::Blank).unwrap_err();
    assert!(error.to_string().ends_with("cells r1c1 and r3c3 are not neighbours"), "{error}");
}
