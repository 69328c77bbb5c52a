//! Notes and errors, on standard error.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use slidewise_core::OptionSpelling;
use slidewise_search::Event;
use slidewise_search::frontend::{counted, duration, printable};

use crate::process::error::Exit;
use crate::process::signals;
use crate::terminal::progress;
use crate::terminal::style::{self, Style};

/// Tells the user something that is no result.
pub(crate) fn note(message: impl Display) {
    tell(style::ACCENT, "note", message);
}

/// Whether a note differs from the last few that were asked about. A batch would repeat them for
/// every puzzle.
pub(crate) fn is_new(note: &str) -> bool {
    const REMEMBERED: usize = 100;
    static SEEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_new = seen.iter().all(|other| other != note);
    seen.splice(..0, is_new.then(|| note.to_owned()));
    seen.truncate(REMEMBERED);
    is_new
}

pub(crate) fn error(message: impl Display) {
    tell(style::BAD, "error", message);
}

/// The observer of every search.
pub(crate) fn observe(event: &Event) {
    match event {
        Event::Note(text) => note(text),
        Event::Improved(found) => {
            let (length, time) = (counted(found.length, "move"), duration(found.elapsed));
            tell(style::ACCENT, "found", format_args!("{length} after {time}: {}", found.moves));
        }
        _ => progress::show(event),
    }
}

/// The exit status of a batch, which counts as stopped, and says so, if a signal cut it short.
pub(crate) fn unless_interrupted(exit: Exit) -> Exit {
    if !signals::is_cancelled() {
        return exit;
    }
    note("interrupted");
    exit.max(Exit::Stopped)
}

fn tell(Style(style): Style, label: &str, message: impl Display) {
    let message = OptionSpelling::Flags.apply(&message.to_string());
    let line = format!("{style}{label}:{style:#} {}\n", printable(&message));
    // There is nowhere left to report a failure of standard error.
    let _ = progress::out_of_the_way(|| anstream::stderr().write_all(line.as_bytes()));
}
