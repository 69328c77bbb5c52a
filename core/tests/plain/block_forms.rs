//! The notations of block puzzles.

use slidewise_core::{Notation, ReadErrorKind, ReadOptions, read_puzzle};

use crate::support::{KLOTSKI, assert_reads, read_all, refusal};

/// Classic Klotski with its pieces labelled in reading order.
const RELABELLED: &str = "aAAb/aAAb/cdde/cfge/h..i goal: ..../..../..../.AA./.AA.";

fn asking(notation: Notation) -> ReadOptions {
    ReadOptions::new().notation(notation)
}

#[test]
fn every_form_of_a_letter_grid_gives_the_same_puzzle() {
    for text in [
        "; classic\naAAb\naAAb ; top\nceed\ncfgd\nh..i\ngoal:\n....\n....\n....\n.AA.\n.AA.",
        "Klotski\r\n\r\n  aAAb\r\n  aAAb\r\n\r\n  ceed\r\n  cfgd\r\n  h..i\r\n\r\nGOAL :\r\n....\r\n....\r\n\r\n....\r\n.AA.\r\n.AA.",
        "# classic Klotski\n```\naAAb\naAAb\nceed\ncfgd\nh..i\n```",
        "Klotski\na A A b\na A A b\nc e e d\nc f g d\nh . . i",
        "a,A,A,b\na,A,A,b\nc,e,e,d\nc,f,g,d\nh,,,i",
        "| a | A | A | b |\n|---|---|---|---|\n| a | A | A | b |\n| c | e | e | d |\n| c | f | g | d |\n| h | . | . | i |",
        "+----+\n|aAAb|\n|aAAb|\n|ceed|\n|cfgd|\n|h  i|\n+----+",
        "[\"aAAb\", \"aAAb\", \"ceed\", \"cfgd\", \"h..i\"]",
        "ａＡＡｂ\naAAb\nceed\ncfgd\nh··i",
        "aAAb/aAAb/ceed/cfgd/h00i",
        "aAAb/aAAb/ceed/cfgd/h--i",
        "> aAAb\n> aAAb\n> ceed\n> cfgd\n> h..i",
        "board:\naAAb\naAAb\nceed\ncfgd\nh..i\n\n\n\nTarget state:\n....\n....\n....\n.AA.\n.AA.",
        "[['a','A','A','b'],['a','A','A','b'],['c','e','e','d'],['c','f','g','d'],['h','.','.','i']]",
        "{\"grid\": [\"aAAb\", \"aAAb\", \"ceed\", \"cfgd\", \"h..i\"], \"target\": \"..../..../..../.AA./.AA.\"}",
        KLOTSKI,
    ] {
        assert_reads(text, &[KLOTSKI]);
        assert_reads(&format!("{text}\n\n{text}"), &[KLOTSKI, KLOTSKI]);
    }
}

#[test]
fn errors_point_into_the_text() {
    for (text, error) in [
        (
            "; c\n Aa.\n ...\ngoal:\n ..B\n ...",
            "line 5, column 4: the goal names piece B, which is not on the board",
        ),
        (
            "A . a\na . .\ngoal:\n. A .\n. . .",
            "line 2, column 1: the cells of piece a are not connected",
        ),
        ("AA#\n...\ngoal:\n.AA\n...", "line 4, column 3: the goal puts piece A on a wall"),
        (
            "AA.\n...\ngoal:\n..A\n..A",
            "line 4, column 3: the goal changes the shape of piece A; for like tiles, write `shape: rectangle` first",
        ),
        ("Aa.\n..\ngoal:\n..A\n...", "line 2, column 1: row 2 has 2 cells, but row 1 has 3"),
        (
            "Aa.\n...\ngoal:\n..A",
            "line 4, column 1: the board has 2 rows of 3, but the goal has 1 row of 3",
        ),
        (
            "Aa.\n...\ngoal:\n..A\n...\n...",
            "line 4, column 1: the board has 2 rows of 3, but the goal has 3 rows of 3",
        ),
        ("Aa.\n...\ngoal:", "line 3, column 1: no grid follows `goal:`"),
        (
            "axis: lock\nAA.\ngoal:\n.AA",
            "line 1, column 7: `axis:` takes `locked` or `free`, not `lock`",
        ),
        ("aAAb\naAAb\nceed\ncfg\nh..i", "line 4, column 1: row 4 has 3 cells, but row 1 has 4"),
    ] {
        assert_reads(text, &[error]);
    }
    assert!(refusal("aAA\naAA\nb..", &ReadOptions::new()).cause().contains("needs a `goal:`"));
}

#[test]
fn a_rule_is_never_dropped() {
    let locked = "axis: locked/AA./... goal: .AA/...";
    assert_reads("AA.\n...\naxis: locked\ngoal:\n.AA\n...", &[locked]);
    assert_reads("AA.\n...\ngoal:\n.AA\n...\naxis: locked", &[locked]);
    assert!(read_puzzle("axes: locked\nAA.\n...\ngoal:\n.AA\n...", &ReadOptions::new()).is_err());
}

#[test]
fn rush_hour_is_read_as_a_string_a_database_line_or_a_grid() {
    let puzzle = "axis: locked/..B..#/..B.../AAB.../....../.CC.../...... goal: ....../....../....AA/....../....../......";
    let string = "ooBooxooBoooAABooooooooooCCooooooooo";
    assert_reads(string, &[puzzle]);
    assert_reads(&format!("03 {string} 70\n{}", string.replace('o', ".")), &[puzzle, puzzle]);
    assert_reads("ooBoox\nooBooo\nAABooo\noooooo\noCCooo\noooooo", &[puzzle]);
    assert_reads(
        &string[1..],
        &["line 1, column 1: a Rush Hour string has 36 characters, but this has 35"],
    );
    assert_reads(&string.replace('A', "D"), &[&puzzle.replace('A', "D")]);
    assert_eq!(
        read_all("....AA..........", &asking(Notation::RushHour)),
        ["axis: locked/..../AA../..../.... goal: ..../..AA/..../...."]
    );
}

#[test]
fn a_common_code_yields_to_tiles_unless_it_is_asked_for() {
    assert_reads("1A9BF0C00\n1a9bf0c", &[RELABELLED, RELABELLED]);
    assert_reads("123450", &["1 2 3/4 5 0"]);
    assert!(read_all("123450", &asking(Notation::CommonCode))[0].contains("goal:"));
    assert!(
        refusal("123455", &ReadOptions::new()).cause().contains("option `notation = common-code`")
    );
    assert!(refusal("3A9BF0C00", &ReadOptions::new()).cause().contains("not a valid Klotski"));
}

#[test]
fn shape_digits_are_read() {
    let digits = "2442\n2442\n2332\n2112\n1001";
    assert_eq!(read_all(digits, &asking(Notation::ShapeDigits)), [RELABELLED]);
    assert_reads(digits, &[RELABELLED]);
    assert_eq!(refusal(&digits.replace("33", "31"), &asking(Notation::ShapeDigits)).line(), 3);
}

#[test]
fn gnome_levels_and_block_lists_are_read() {
    let level = "#####/#Aa.#/#..b#/##-##/..... goal: ...../...../...../...../..A..";
    assert_reads("#####\n#*a #\n#  b#\n##-##\n  .  ", &[level]);
    assert_reads("; trimmed\n#####\n#*a #\n#  $#\n##-##\n  .\n", &[level]);
    assert_reads("#####\n#*a #\n#  :#\n##-##\n  .", &[level]);
    assert_reads(".aa1\n #-#\n #*#\n2###", &[".aa1/.#-#/.#A#/2### goal: A.../..../..../...."]);
    let (long, gap) = ("a".repeat(18), ".".repeat(15));
    assert_reads(
        &format!(".{long}\n #-#\n #*#\n2###"),
        &[&format!(
            ".{long}/.#-#{gap}/.#A#{gap}/2###{gap} goal: A...{gap}/....{gap}/....{gap}/....{gap}"
        )],
    );
    assert_reads("#######\n# * Note. #\n#######\n1 2\n0 3", &["1 2/0 3"]);
    let list = r#"{"blocks": [{"shape": [2, 2], "position": [0, 1]}, {"shape": [1, 2], "position": [4, 0]}]}"#;
    assert_reads(list, &[".AA./.AA./..../..../aa.. goal: ..../..../..../.AA./.AA."]);
    assert_reads(
        &list.replace("[4, 0]", "[1, 0]"),
        &["line 1, column 1: block 2 overlaps another or the edge"],
    );
}

#[test]
fn a_goal_without_its_label_is_no_puzzle() {
    let text = "aAAb/aAAb/ceed/cfgd/h..i\n\n..../..../..../AA../AA..";
    assert_eq!(refusal(text, &ReadOptions::new()).kind(), ReadErrorKind::Ambiguous);
}

#[test]
fn an_implied_goal_is_noted() {
    let entry = read_puzzle("aAAb/aAAb/ceed/cfgd/h..i", &ReadOptions::new()).unwrap();
    assert_eq!(
        entry.notes,
        ["Read as classic Klotski: the 2×2 piece, A, must reach the bottom centre."]
    );
}
