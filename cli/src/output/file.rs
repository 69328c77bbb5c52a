//! The files that options name.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use slidewise_search::Settings;
use slidewise_search::frontend::OutputFile;

use crate::process::error::Error;
use crate::terminal::stdout;

/// The extension of a file's name, in lower case. It is empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Checks that `path` can be written. Call it before long work.
pub(crate) fn prepare(path: &Path) -> Result<OutputFile, Error> {
    let file = OutputFile::new(path);
    if !is_open_as(path, io::stdout()) && !is_open_as(path, io::stderr()) {
        file.check().map_err(Error::file("write", path))?;
    }
    Ok(file)
}

/// Writes a file whole. One that is also a standard stream takes its turn there, so that neither
/// what it held nor the command's other output is lost.
pub(crate) fn write(file: &OutputFile, contents: &str) -> Result<(), Error> {
    let written = match file.path() {
        path if is_open_as(path, io::stdout()) => return Ok(stdout::print(contents)?),
        path if is_open_as(path, io::stderr()) => io::stderr().write_all(contents.as_bytes()),
        _ => file.write(contents.as_bytes()),
    };
    written.map_err(Error::file("write", file.path()))
}

/// Opens a file to be written bit by bit. One that is also a standard stream is written through that.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Write + Send>, Error> {
    Ok(match path {
        _ if is_open_as(path, io::stdout()) => Box::new(io::stdout()),
        _ if is_open_as(path, io::stderr()) => Box::new(io::stderr()),
        _ => Box::new(OutputFile::new(path).open().map_err(Error::file("write", path))?),
    })
}

#[cfg(unix)]
fn is_open_as(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    use std::fs::{File, Metadata};
    use std::os::unix::fs::MetadataExt;

    let identity = |file: io::Result<Metadata>| file.ok().map(|file| (file.dev(), file.ino()));
    let open = stream.as_fd().try_clone_to_owned().and_then(|fd| File::from(fd).metadata());
    identity(open).is_some_and(|open| Some(open) == identity(path.metadata()))
}

#[cfg(not(unix))]
fn is_open_as(_: &Path, _: impl Write) -> bool {
    false
}

/// Refuses to write a file twice, or over one that the command reads.
pub(crate) fn keep_apart(
    outputs: &[&Option<PathBuf>],
    inputs: &[OsString],
    settings: &Settings,
) -> Result<(), Error> {
    let mut written = Vec::new();
    for path in outputs.iter().copied().flatten() {
        let (target, name) = (OutputFile::new(path).target(), path.display());
        let mut read = inputs.iter().map(Path::new).chain(settings.goal.iter().map(Path::new));
        if read.any(|input| input.is_file() && OutputFile::new(input).target() == target) {
            return Err(Error::invalid(format!("{name} is an input, and would be overwritten")));
        }
        if written.contains(&target) {
            return Err(Error::invalid(format!("two options name the same file, {name}")));
        }
        written.push(target);
    }
    Ok(())
}
