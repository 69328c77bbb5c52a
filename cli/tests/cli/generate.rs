//! New levels.

use crate::common::{Run, Sandbox, slidewise};

fn generate(options: &str) -> Run {
    slidewise(&Vec::from_iter(["generate", "--seed=1"].into_iter().chain(options.split(' '))))
}

fn lengths(levels: &str) -> String {
    Sandbox::new().run_with_input(&["solve", "--format=length"], levels).expect(0).to_owned()
}

#[test]
fn solve_reads_the_levels_back() {
    for format in ["text", "json"] {
        let run =
            generate(&format!("rush-hour --moves=4..8 --count=3 --walls=0..1 --format={format}"));
        assert_eq!(lengths(run.expect(0)), "4\n6\n8\n");
    }
    let hardest = generate("rush-hour --rows=4 --hardest --count=1");
    assert_eq!(lengths(hardest.expect(0)), "7\n");
}

#[test]
fn a_record_has_what_a_game_needs() {
    let level = generate("rush-hour --moves=12 --format=json --move-style=signed").json().remove(0);
    assert_eq!(level["id"], "18427329b2ba9dc3");
    let (text, moves) = (level["text"].as_str().unwrap(), level["moves"].as_str().unwrap());
    assert!(moves.starts_with("B+3 D+1 C-1"), "{moves}");
    slidewise(&["verify", text, moves]).expect(0);
    assert_eq!(slidewise(&["explore", text, "--format=json"]).json()[0]["states"], level["states"]);
    let truck = r#"{"label":"C","row":1,"col":2,"rows":3,"cols":1,"axis":"vertical","goal":false}"#;
    assert_eq!(level["pieces"][2], serde_json::from_str::<serde_json::Value>(truck).unwrap());
}

#[test]
fn the_exit_status_says_whether_a_shortfall_is_proved() {
    let proved = generate("rush-hour --rows=4 --hardest --moves=30..");
    assert!(proved.expect(1).is_empty() && proved.stderr.contains("it is proved"));
    let open = generate("rush-hour --moves=5..50 --count=2 --node-limit=1500k");
    assert!(open.expect(3).starts_with("; 5 moves") && open.stderr.contains("not proved"));
}

#[test]
fn nonsense_is_refused() {
    generate("rush-hour --rows=3").expect_error("4 to 32");
    generate("rush-hour --moves=0..4").expect_error("start at 1");
    generate("rush-hour --moves=9..").expect_error("have an end");
    generate("rush-hour --pieces=0").expect_error("the goal alone");
    generate("rush-hour --goal=first").expect_error("another goal");
    generate("rush-hour --metric=line").expect_error("does not apply");
    generate("12/30").expect_error("block puzzle");
}

#[test]
fn sheets_have_the_solutions_after_the_levels() {
    let sandbox = Sandbox::new();
    let [html, svg] = ["a.html", "a.svg"].map(|name| sandbox.path(name).display().to_string());
    let options = ["generate", "rush-hour", "--moves=3..4", "--count=2", "--move-style=signed"];
    sandbox.run(&[&options[..], &["--html", &html, "--svg", &svg]].concat()).expect(0);
    for sheet in [html, svg].map(|path| std::fs::read_to_string(path).unwrap()) {
        let (levels, solutions) = sheet.split_once("Solutions").unwrap();
        assert!(levels.contains("1: 3 moves") && levels.contains("2: 4 moves"));
        assert!(!levels.contains("A+") && solutions.contains("A+"));
    }
}
