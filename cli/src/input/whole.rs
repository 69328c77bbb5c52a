//! Arguments that stand for one piece of text: a goal, or moves.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};

use slidewise_search::Settings;

use crate::input::source::{Source, announce_wait};
use crate::process::error::Error;

const MAX_BYTES: u64 = 256 << 20;

/// The argument itself, the file that it names, or standard input for `-`.
pub(crate) fn whole_text(
    argument: &OsStr,
    what: &str,
    settings: &Settings,
) -> Result<String, Error> {
    // Replaying moves holds the text several times over.
    let limit = (settings.limits.memory_limit() / 8).clamp(1 << 20, MAX_BYTES);
    match Source::of(argument) {
        Source::Text(text) => Ok(text),
        Source::Fixture(fixture) => Ok(fixture.name().to_owned()),
        Source::File(path) => File::open(&path)
            .and_then(|file| decode(file, limit))
            .map_err(Error::file("read", path)),
        Source::Stdin => {
            announce_wait(what);
            decode(io::stdin(), limit).map_err(Error::file("read", "standard input"))
        }
    }
}

/// UTF-8, or UTF-16 with a byte order mark.
fn decode(source: impl Read, limit: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let reason =
            if limit < MAX_BYTES { ", which is all that --memory-limit allows" } else { "" };
        return Err(io::Error::other(format!("it is longer than {} MiB{reason}", limit >> 20)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
