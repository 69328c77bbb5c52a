//! Tables as files in one directory.

use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::format::{self, TableError};
use super::store::{StoredBytes, TableStore};
use crate::platform::files;
use crate::storage::pages;

const EXTENSION: &str = "swtable";
const LOCK_EXTENSION: &str = "swlock";

/// Keeps tables as files in one directory, which any number of processes may share.
///
/// `Engine::with_store` of `slidewise-search` takes one.
#[derive(Clone, Debug)]
pub struct DiskStore {
    directory: PathBuf,
    mapped: bool,
}

/// A table in a [`DiskStore`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableFile {
    /// What the table holds.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// The size of the file.
    pub bytes: u64,
}

impl DiskStore {
    /// A store in `directory`, which is made when the first table is saved.
    pub fn new(directory: impl Into<PathBuf>) -> Self {
        Self { directory: directory.into(), mapped: false }
    }

    /// Maps tables into memory instead of reading them, so that processes share one copy.
    ///
    /// # Safety
    ///
    /// Nothing may change a table's file in place while the table is in use. A change would escape
    /// the checksum, and cutting the file short would end the process.
    ///
    /// This store only ever replaces files, and maps one only after making it read-only; a file
    /// that it cannot protect is read instead. The caller must rule out a privileged user, a
    /// program that has the file open for writing already, and another machine that replaces the
    /// table on a network file system.
    #[must_use]
    #[expect(unsafe_code)]
    pub unsafe fn shared(self) -> Self {
        Self { mapped: true, ..self }
    }

    /// The directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The tables, by name.
    pub fn list(&self) -> io::Result<Vec<TableFile>> {
        let mut tables = Vec::new();
        for path in self.files()?.into_iter().filter(|path| has_extension(path, EXTENSION)) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            tables.push(TableFile { name, bytes: fs::symlink_metadata(&path)?.len(), path });
        }
        Ok(tables)
    }

    /// Checks every byte of a table against its checksum.
    pub fn verify(&self, table: &TableFile) -> Result<(), TableError> {
        format::check(&table.name, (*self.read(&table.path, usize::MAX)?).as_ref())
    }

    /// Removes the tables and whatever an interrupted build left, but no other file. Returns the
    /// tables that it removed.
    pub fn clear(&self) -> io::Result<Vec<TableFile>> {
        let tables = self.list()?;
        for path in self.files()? {
            let table = files::target_of_draft(&path).unwrap_or_else(|| path.clone());
            if has_extension(&table, EXTENSION) || has_extension(&path, LOCK_EXTENSION) {
                fs::remove_file(path)?;
            }
        }
        Ok(tables)
    }

    fn files(&self) -> io::Result<Vec<PathBuf>> {
        let mut paths = match fs::read_dir(&self.directory) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            entries => entries?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?,
        };
        paths.sort();
        Ok(paths)
    }

    fn path(&self, name: &str, extension: &str) -> PathBuf {
        self.directory.join(name).with_extension(extension)
    }

    fn read(&self, path: &Path, max_len: usize) -> io::Result<StoredBytes> {
        let file = files::open_regular(path)?;
        let len = usize::try_from(file.metadata()?.len()).ok().filter(|&len| len <= max_len);
        let len = len.ok_or_else(|| io::Error::other(TableError::Length))?;
        if self.mapped && make_read_only(&file) {
            #[expect(unsafe_code)]
            // SAFETY: this store leaves the contents of a file alone, and the caller of `shared`
            // has promised that nothing else changes them.
            let map = unsafe { memmap2::Mmap::map(&file) }?;
            #[cfg(target_os = "linux")]
            map.advise(memmap2::Advice::HugePage).ok();
            return Ok(Box::new(map));
        }
        let mut bytes = pages::try_with_capacity(len).or(Err(ErrorKind::OutOfMemory))?;
        file.take(len as u64).read_to_end(&mut bytes)?;
        Ok(Box::new(bytes))
    }
}

/// Says whether the file is now safe from writers. Windows itself locks a file that is mapped.
fn make_read_only(file: &File) -> bool {
    let protect = |mut permissions: fs::Permissions| {
        permissions.readonly() || {
            permissions.set_readonly(true);
            file.set_permissions(permissions).is_ok()
        }
    };
    cfg!(windows) || file.metadata().is_ok_and(|metadata| protect(metadata.permissions()))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

/// The lock of a table that is being built.
struct Claim(File);

impl Drop for Claim {
    /// Closing the file would not release the lock while a forked child has a copy of it.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}

impl TableStore for DiskStore {
    fn contains(&self, name: &str) -> bool {
        self.path(name, EXTENSION).is_file()
    }

    fn load(&self, name: &str, max_len: usize) -> io::Result<Option<StoredBytes>> {
        let path = self.path(name, EXTENSION);
        path.exists().then(|| self.read(&path, max_len)).transpose()
    }

    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        let path = self.path(name, EXTENSION);
        fs::create_dir_all(&self.directory)
            .and_then(|()| files::replace(&path, parts))
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }

    /// The system releases the lock if the process dies. Where locks cannot be had, everybody
    /// builds for themselves.
    fn try_claim(&self, name: &str) -> Option<Box<dyn Any>> {
        let path = self.path(name, LOCK_EXTENSION);
        let open = |()| File::options().write(true).create(true).truncate(false).open(path);
        let Ok(file) = fs::create_dir_all(&self.directory).and_then(open) else {
            return Some(Box::new(()));
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return None,
            Ok(()) => files::remove_drafts(&self.path(name, EXTENSION)),
            Err(TryLockError::Error(_)) => {}
        }
        Some(Box::new(Claim(file)))
    }

    fn shares_memory(&self) -> bool {
        self.mapped
    }
}
