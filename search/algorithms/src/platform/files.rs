//! Files that are whole or absent, whenever the process dies.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const DRAFT_MARK: &str = ".draft-";
const LOCK_MARK: &str = ".slidewise-lock";
const DRAFT_ID_LEN: usize = 6;
const MAX_STEM: usize = 200;
/// More than any system follows, so that a circle of links is left for the system to report.
const MAX_LINKS: usize = 64;

/// A file that a user named, which is written whole or not at all.
///
/// A symbolic link stays one, even if it leads nowhere yet, and a file keeps its permissions. A
/// device, a pipe or an open descriptor such as `/dev/fd/3` is appended to, never replaced.
#[derive(Clone, Debug)]
pub struct OutputFile(PathBuf);

impl OutputFile {
    /// Names the file, and does not touch it.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The path with its links followed, which is the same for any two names of one file.
    pub fn target(&self) -> PathBuf {
        target_of(&self.0)
    }

    /// Checks that the file can be written, and leaves nothing behind. Call it before long work.
    pub fn check(&self) -> io::Result<()> {
        if self.0.is_dir() || self.0.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        if self.is_stream() {
            return Ok(());
        }
        match File::options().write(true).open(&self.0) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => create_draft(&self.target()).map(drop),
        }
    }

    /// Writes the file. If that fails, what it held is still there.
    pub fn write(&self, contents: &[u8]) -> io::Result<()> {
        if self.is_stream() {
            return File::options().append(true).open(&self.0)?.write_all(contents);
        }
        replace(&self.0, &[contents])
    }

    /// Opens the file for output that is too long to hold. What it held is lost at once.
    pub fn open(&self) -> io::Result<File> {
        if self.is_stream() {
            File::options().append(true).open(&self.0)
        } else {
            File::create(&self.0)
        }
    }

    fn is_stream(&self) -> bool {
        let is_descriptor = |path: PathBuf| {
            directory_of(&path).ends_with("fd")
                && (path.starts_with("/dev/fd") || path.starts_with("/proc"))
        };
        fs::metadata(&self.0).is_ok_and(|old| !old.is_file()) || links(&self.0).any(is_descriptor)
    }
}

/// Replaces a file atomically and durably: writes a draft beside it, syncs that, renames it into
/// place, and syncs the directory.
pub fn replace(path: &Path, parts: &[&[u8]]) -> io::Result<()> {
    let target = target_of(path);
    let mut draft = create_draft(&target)?;
    match fs::metadata(&target) {
        Ok(old) => copy_access(&old, draft.as_file())?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    parts.iter().try_for_each(|part| draft.as_file_mut().write_all(part))?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    // Windows and some file systems cannot sync a directory, and the file is in place anyway.
    File::open(directory_of(&target)).and_then(|directory| directory.sync_all()).ok();
    Ok(())
}

/// A temporary file with ordinary permissions, from which a rename to `target` is atomic.
fn create_draft(target: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let prefix = name_beside(target, DRAFT_MARK);
    builder.prefix(&prefix).rand_bytes(DRAFT_ID_LEN);
    builder.make_in(directory_of(target), |draft| File::create_new(draft))
}

/// The name of a file with a mark added. A long name is cut, to leave room for that.
fn name_beside(target: &Path, mark: &str) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    format!("{}{mark}", &name[..name.floor_char_boundary(MAX_STEM)])
}

/// Gives `file` the permissions of `old`, and its owner and group as far as the user may.
fn copy_access(old: &fs::Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, None, Some(old.gid())).and_then(|()| fchown(file, Some(old.uid()), None)).ok();
    }
    file.set_permissions(old.permissions())
}

/// `path`, and each path that its symbolic links lead to. The last need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let in_real_directory = |path: PathBuf| {
        let real = directory_of(&path).canonicalize().ok().zip(path.file_name());
        real.map_or_else(|| path.clone(), |(directory, name)| directory.join(name))
    };
    let follow = move |link: &PathBuf| {
        Some(in_real_directory(directory_of(link).join(fs::read_link(link).ok()?)))
    };
    std::iter::successors(Some(in_real_directory(path.into())), follow).take(MAX_LINKS)
}

/// The file that `path` names, or will name once it is written.
pub fn target_of(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_default()
}

/// The file that `path` was meant to become, if it is a draft.
pub fn target_of_draft(path: &Path) -> Option<PathBuf> {
    let (target, id) = path.file_name()?.to_str()?.rsplit_once(DRAFT_MARK)?;
    (id.len() == DRAFT_ID_LEN).then(|| path.with_file_name(target))
}

/// Removes the drafts of `path` that killed processes left. They only waste space, so failing to
/// is no error.
pub fn remove_drafts(path: &Path) {
    let path = &target_of(path);
    for entry in fs::read_dir(directory_of(path)).into_iter().flatten().flatten() {
        if target_of_draft(&entry.path()).is_some_and(|t| t.file_name() == path.file_name()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The sole right to replace a file, until this is dropped or the process ends.
///
/// Replacing a file would lose a lock on it, so the lock is on an empty file beside it.
#[derive(Debug)]
pub struct FileLock {
    path: PathBuf,
    _file: File,
}

impl FileLock {
    /// The outer error is that of making the lock file, and the inner that of locking it.
    pub fn try_new(path: &Path) -> io::Result<Result<Self, TryLockError>> {
        let target = target_of(path);
        let path = directory_of(&target).join(name_beside(&target, LOCK_MARK));
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            if let Err(error) = file.try_lock() {
                return Ok(Err(error));
            }
            // The last holder may have removed this file since it was opened.
            if !is_removed(&file)? {
                return Ok(Ok(Self { path, _file: file }));
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // Elsewhere, the next holder could not tell that its file was removed.
        if cfg!(unix) {
            fs::remove_file(&self.path).ok();
        }
    }
}

#[cfg(unix)]
fn is_removed(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0)
}

#[cfg(not(unix))]
fn is_removed(_: &File) -> io::Result<bool> {
    Ok(false)
}

/// Opens a file, but no directory, and no pipe or device, which could block for ever.
pub fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}
