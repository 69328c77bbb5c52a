//! The manual's `console` blocks print and exit as they show, and its links lead somewhere.
//!
//! The commands of a page run in one folder. In the expected output, a line `...` stands for any
//! lines, and `[..]` for any text within a line. A command must exit with status 0, unless
//! `$ echo $?` follows it with another.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Run, Sandbox};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md"].map(|name| root.join(name)))
        .collect()
}

/// A command, the lines that it should print, and its exit status.
struct Example<'a> {
    command: String,
    output: Vec<&'a str>,
    status: i32,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::<Example>::new();
    for block in page.split("```console\n").skip(1) {
        let mut lines = block.lines().take_while(|line| !line.starts_with("```"));
        while let Some(line) = lines.next() {
            let Some(command) = line.strip_prefix("$ ") else {
                examples.last_mut().expect("a block starts with a command").output.push(line);
                continue;
            };
            if command == "echo $?" {
                let status = lines.next().and_then(|line| line.parse().ok());
                let example = examples.last_mut().expect("`echo $?` follows a command");
                example.status = status.expect("`echo $?` prints a number");
                continue;
            }
            let mut command = command.to_owned();
            while command.ends_with('\\') || command.matches('\'').count() % 2 == 1 {
                command = format!("{command}\n{}", lines.next().expect("the command ends"));
            }
            examples.push(Example { command, output: Vec::new(), status: 0 });
        }
    }
    examples
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("[..]") else { return pattern == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).any(|skip| line.get(skip..).is_some_and(|end| line_matches(rest, end)))
    })
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match (patterns, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        ([pattern, rest @ ..], [line, others @ ..]) => {
            line_matches(pattern.trim_end(), line.trim_end()) && lines_match(rest, others)
        }
        _ => patterns.iter().chain(lines).all(|line| line.is_empty()),
    }
}

fn run(sandbox: &Sandbox, command: &str) -> Run {
    let binaries = Path::new(env!("CARGO_BIN_EXE_slidewise")).parent().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).current_dir(sandbox.path(""));
    shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    shell.env("SLIDEWISE_CACHE_DIR", sandbox.path("cache")).env_remove("CLICOLOR_FORCE");
    shell.output().unwrap().into()
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').collect()
}

fn has_anchor(page: &str, name: &str) -> bool {
    let prose = page.split("\n```").step_by(2);
    prose.flat_map(str::lines).any(|line| line.starts_with('#') && anchor(line) == name)
}

#[test]
fn commands_do_what_the_manual_shows() {
    let (mut commands, mut failures) = (0, String::new());
    for path in pages() {
        let (sandbox, page) = (Sandbox::new(), fs::read_to_string(&path).unwrap());
        for Example { command, output, status } in examples(&page) {
            commands += 1;
            let Run { code, stdout, stderr } = run(&sandbox, &command);
            let printed = stdout + &stderr;
            if code != status || !lines_match(&output, &printed.lines().collect::<Vec<_>>()) {
                let page = path.display();
                failures += &format!("\n{page}\n$ {command}\n{printed}$ echo $?\n{code}\n");
            }
        }
    }
    assert!(commands > 20 && failures.is_empty(), "{commands} commands; these differ:{failures}");
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut broken = Vec::new();
    for path in pages() {
        let (folder, page) = (path.parent().unwrap(), fs::read_to_string(&path).unwrap());
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, name) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { folder.join(file) };
            let has_heading = || has_anchor(&fs::read_to_string(&target).unwrap(), name);
            if !(target.exists() && (name.is_empty() || has_heading())) {
                broken.push(format!("{} links to {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn an_exit_status_belongs_to_the_command_before_it() {
    let examples = examples("```console\n$ false\n$ echo $?\n1\n$ echo a\na\n```\n");
    let summary = Vec::from_iter(examples.iter().map(|e| (e.status, e.output.len())));
    assert_eq!(summary, [(1, 0), (0, 1)]);
}

#[test]
fn the_matcher_tells_right_from_wrong() {
    assert!(lines_match(&["a[..]c", "...", "z"], &["abbc", "m", "n", "z"]));
    assert!(!lines_match(&["a[..]c"], &["abd"]));
    assert!(!lines_match(&["a"], &["a", "b"]));
    assert!(!lines_match(&["...", "z"], &["a"]));
}
