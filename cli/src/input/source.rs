//! What one INPUT argument stands for.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use slidewise_core::{Fixture, ReadErrorKind, ReadOptions, read_puzzle};
use slidewise_search::Input;

use crate::input::stream::Interruptible;

use crate::terminal::messages;

/// Marks an argument as puzzle text. No real argument can hold it.
const TEXT_MARK: char = '\0';
/// Text that ends in one of these is a file's name, even if a board could be read into it.
const EXTENSIONS: [&str; 14] = [
    "csv", "dat", "in", "json", "jsonl", "md", "out", "puz", "puzzle", "py", "text", "tsv", "txt",
    "xlsx",
];
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

pub(super) enum Source {
    Stdin,
    File(PathBuf),
    Fixture(&'static Fixture),
    Text(String),
}

type Stream = Box<dyn Iterator<Item = Input> + Send>;

impl Source {
    /// A file wins over a fixture of the same name, and a fixture over puzzle text.
    pub(super) fn of(argument: &OsStr) -> Self {
        let path = Path::new(argument);
        let Some(text) = argument.to_str() else { return Self::File(path.into()) };
        let extension = path.extension().filter(|_| !text.contains('\n')).unwrap_or_default();
        if text == "-" {
            Self::Stdin
        } else if let Some(text) = text.strip_prefix(TEXT_MARK) {
            Self::Text(text.into())
        } else if let Some(fixture) = Fixture::named(text).filter(|_| !path.is_file()) {
            Self::Fixture(fixture)
        } else if path.exists() || EXTENSIONS.iter().any(|e| extension.eq_ignore_ascii_case(e)) {
            Self::File(path.into())
        } else {
            Self::Text(text.into())
        }
    }

    /// At least one item.
    pub(super) fn read(self, options: &ReadOptions) -> Stream {
        match self {
            Self::Stdin => {
                announce_wait("a puzzle");
                match Interruptible::new(|| Ok(io::stdin())) {
                    Ok(stdin) => parse(stdin, None, options),
                    Err(error) => failure(None, format!("cannot read standard input: {error}")),
                }
            }
            Self::File(path) => {
                let name = Some(path.to_string_lossy().into());
                match open(path) {
                    Ok(file) => parse(file, name, options),
                    Err(error) => failure(name, describe(&error)),
                }
            }
            Self::Fixture(fixture) => {
                Box::new(Input::read_all(fixture.name().as_bytes(), options, drop).into_iter())
            }
            Self::Text(text)
                if could_be_a_name(&text)
                    && let Err(error) = read_puzzle(&text, options)
                    && error.kind() == ReadErrorKind::NoPuzzle =>
            {
                not_found(&text, &error.to_string())
            }
            Self::Text(text) => parse(Cursor::new(text), None, options),
        }
    }
}

/// Tells someone at a terminal why nothing happens.
pub(super) fn announce_wait(what: &str) {
    if io::stdin().is_terminal() {
        messages::note(format!("waiting for {what}: type or paste, then press {END_OF_INPUT}"));
    }
}

fn open(path: PathBuf) -> io::Result<Box<dyn BufRead + Send>> {
    match fs::metadata(&path)? {
        kind if kind.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        kind if kind.is_file() => Ok(Box::new(BufReader::new(File::open(path)?))),
        _ => Ok(Box::new(Interruptible::new(move || File::open(path))?)),
    }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "no such file".to_owned(),
        io::ErrorKind::IsADirectory => "this is a directory, not a file".to_owned(),
        _ => format!("cannot read the file: {error}"),
    }
}

fn parse(
    text: impl BufRead + Send + 'static,
    source: Option<Arc<str>>,
    options: &ReadOptions,
) -> Stream {
    let name = source.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let note = move |note| messages::note(format_args!("{name}{note}"));
    Box::new(
        Input::read_with_notes(text, options, note).map(move |input| input.source(source.clone())),
    )
}

fn failure(source: Option<Arc<str>>, error: String) -> Stream {
    Box::new(std::iter::once(Input::new(Err(error)).source(source)))
}

/// Whether text that is no puzzle was more likely meant as the name of a file or a fixture.
fn could_be_a_name(text: &str) -> bool {
    let words = text.split(|symbol: char| !symbol.is_alphabetic());
    let has_word = words.filter(|word| !["None", "null"].contains(word)).any(|word| word.len() > 1);
    let is_one_word = text.starts_with(char::is_alphabetic) && !text.contains([' ', '/']);
    // Rows of about one length, or a long string with several dots, are a grid with a slip in it.
    let rows: Vec<usize> = text.split('/').map(|row| row.chars().count()).collect();
    let is_grid = rows.len() > 2 && rows.iter().all(|row| row.abs_diff(rows[0]) <= 1 && *row > 1)
        || text.matches('.').count() > 2 && !text.contains("../")
        || text.contains(" goal:");
    (has_word || is_one_word)
        && !is_grid
        && text.len() < 256
        && !text.contains(['\n', '[', '(', '{', ',', '|', '='])
}

fn not_found(name: &str, as_puzzle: &str) -> Stream {
    let mut error = "no such file".to_owned();
    if !name.contains(['/', '\\', '.']) {
        error += " or fixture (`slidewise fixtures` lists those)";
    }
    if name.len() >= 36 || name.chars().filter(char::is_ascii_digit).count() >= 3 {
        error += &format!("; nor is it a puzzle: {as_puzzle}");
    }
    failure(Some(name.into()), error)
}

/// Keeps clap from taking a puzzle such as `-1 2/3 1` for an option, wherever it stands.
pub(crate) fn shield_puzzle_text(
    arguments: impl Iterator<Item = OsString>,
    cli: fn() -> clap::Command,
) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    for index in 2..arguments.len() {
        let Some(text) = arguments[index].to_str() else { continue };
        if text == "--" {
            break;
        }
        let name = text.split('=').next().unwrap_or(text);
        let word = name.strip_prefix("--").or(name.strip_prefix('-')).unwrap_or("");
        let is_option = word.starts_with(char::is_alphabetic) && !word.contains(['\n', '/']);
        if !word.is_empty() && !is_option && !takes_value(&arguments[index - 1], cli) {
            arguments[index] = format!("{TEXT_MARK}{text}").into();
        }
    }
    arguments
}

fn takes_value(argument: &OsStr, cli: fn() -> clap::Command) -> bool {
    let Some(long) = argument.to_str().and_then(|text| text.strip_prefix("--")) else {
        return false;
    };
    let cli = cli();
    let mut options = cli.get_subcommands().flat_map(clap::Command::get_arguments);
    options.any(|option| option.get_long() == Some(long) && option.get_action().takes_values())
}
