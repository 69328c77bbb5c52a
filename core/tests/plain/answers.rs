//! Finding answers in prose, and reading tables of them.

use slidewise_core::{MoveStyle, Puzzle, read_submissions};

use crate::support::KLOTSKI;

/// The moves that a text gives for a board that `DDRR` solves, or why it gives none.
fn answer(text: &str) -> Result<String, String> {
    let (puzzle, style) = ("0 2 3/1 5 6/4 7 8".parse::<Puzzle>().unwrap(), MoveStyle::Blank);
    let found = puzzle.find_answer(text, style).map_err(|error| error.to_string())?;
    let moves = puzzle.verify(&found, style).map_err(|error| error.to_string())?.moves;
    Ok(puzzle.write_moves(&moves, puzzle.default_metric(), style))
}

#[test]
fn a_marked_answer_is_found_among_prose_and_other_moves() {
    for text in [
        "DDRR",
        "down, down, right, right",
        "I tried RR first. Final answer: DDRR",
        "I tried RR first.\n\n**Final Answer:** D, D, R, R.\nHope that helps!",
        "The final answer is **DDRR** (4 moves).",
        "My first answer: RD. That fails, so <answer>D D R R</answer>",
        "<think>Final answer: RRDD</think>\nDDRR",
        "So we get $\\boxed{\\text{DDRR}}$.",
        "### Final answer\n```\nD D R R\n```\nThis solves the puzzle.",
        "Here is the solution:\n1. Down\n2. Down\n3. Right\n4. Right\n\nNow all is in order.",
        "Final answer: <answer>D2 R2</answer>\nAs I said, my final answer is DDRR.",
        "It is easy. Final answer: Slide 1 up; slide 4 up; slide 7 and 8 left.",
    ] {
        assert_eq!(answer(text).as_deref(), Ok("DDRR"), "{text}");
    }
}

#[test]
fn nothing_is_guessed() {
    for (text, cause) in [
        ("<answer>DDRR</answer> <answer>RRDD</answer>", "differs"),
        ("Final answer: RRDD\nFinal answer: DDRR", "differs"),
        ("Final answer: DDRR or RRDD", "no moves"),
        ("Final answer: DDRR. Wait, that may be wrong.", "doubt"),
        ("Final answer:\n1. Down\n2. Down\n3. Wiggle it about\n4. Right", "no moves"),
        ("You could go down twice, and see what happens.", "prose"),
        ("Final answer: it cannot be solved", "prose"),
        ("Sorry. <answer></answer>", "prose"),
        ("D D Q R", "move 3"),
    ] {
        let found = answer(text);
        assert!(found.as_ref().is_err_and(|error| error.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn the_labels_of_pieces_are_no_prose() {
    let puzzle: Puzzle = KLOTSKI.parse().unwrap();
    for moves in ["f:D i:L", "fD iL", "f down, i left"] {
        let text = format!("Let me think. Final answer: {moves}");
        assert_eq!(puzzle.find_answer(&text, MoveStyle::Blank).unwrap(), moves);
    }
}

/// Each row as `line id puzzle = answer`.
fn rows(text: &str, column: Option<&str>) -> Vec<String> {
    let rows = read_submissions(text, column).expect(text).into_iter().map(|row| {
        let texts = row.texts.map_or("fault".into(), |(puzzle, answer)| puzzle + " = " + &answer);
        format!("{} {} {texts}", row.line, row.id.unwrap_or_default())
    });
    rows.collect()
}

#[test]
fn tables_are_read_as_programs_write_them() {
    for (text, line) in [
        ("id,puzzle,answer\n7,1 2/0 3,R\n", 2),
        ("\u{feff}\"Answer\",\"Board\",\"ID\"\r\n\"R\",\"1 2/0 3\",\"7\"\r\n", 2),
        ("Run of Monday\n\nid;board;model_response;score\n\n7;1 2/0 3;R;0,5", 5),
        ("task_id\tpuzzle\tmoves\r7\t1 2/0 3\tR\r", 2),
        ("| id | board | answer |\n|--:|---|---|\n| 7 | 1 2/0 3 | R |", 3),
        (r#"{"id": 7, "puzzle": "1 2/0 3", "completion": "R", "score": 1}"#, 1),
        ("```json\n# Monday\n{\"id\": 7, \"board\": \"1 2/0 3\", \"answer\": \"R\"}\n```\n", 3),
        ("[\n  {\n    \"id\": 7,\n    \"board\": \"1 2/0 3\",\n    \"answer\": \"R\"\n  }\n]", 2),
    ] {
        assert_eq!(rows(text, None), [format!("{line} 7 1 2/0 3 = R")], "{text}");
    }
}

#[test]
fn a_faulty_row_spoils_no_other() {
    let table = "puzzle,answer\n1 2/0 3,U,R\n1 2/0 3,\"So:\nR\"\n1 2/3 0\n";
    assert_eq!(rows(table, None), ["2  fault", "3  1 2/0 3 = So:\nR", "5  1 2/3 0 = "]);
    let lines =
        "{\"puzzle\": \"1 2/0\n{\"puzzle\": \"1 0\"}\n{\"puzzle\": \"0 1\", \"answer\": \"R\"}";
    assert_eq!(rows(lines, None), ["1  fault", "2  fault", "3  0 1 = R"]);
}

#[test]
fn a_row_keeps_its_goal() {
    let row = read_submissions("board,goal,answer\n1 0/2 3,first,L", None).unwrap().remove(0);
    let (puzzle, answer) = row.texts.unwrap();
    let replay = puzzle.parse::<Puzzle>().unwrap().verify(&answer, MoveStyle::Blank).unwrap();
    assert!(replay.is_solved());
}

#[test]
fn one_of_two_columns_of_answers_must_be_chosen() {
    let table = "puzzle,solution,response\n1 2/0 3,R,U";
    let error = read_submissions(table, None).unwrap_err().to_string();
    assert!(error.contains("`solution`") && error.contains("`response`"), "{error}");
    assert_eq!(rows(table, Some("Response")), ["2  1 2/0 3 = U"]);
    assert!(read_submissions(table, Some("reply")).is_err());
}
