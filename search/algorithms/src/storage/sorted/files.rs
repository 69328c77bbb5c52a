//! Runs in files. Each block has its length and a checksum before it.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::block::{MOST_BYTES, PADDING};
use super::error::{Failure, ScratchError};
use super::run::{BUFFER_BYTES, Run, Sink, Source, Stored};
use super::scratch::Scratch;
use crate::contracts::outcome::StopReason;
use crate::platform::files::open_regular;

pub(super) const EXTENSION: &str = "swrun";
const FRAME_BYTES: usize = 12;

/// What all runs of one search have in common.
#[derive(Debug)]
pub(super) struct Home {
    pub(super) scratch: Scratch,
    pub(super) path: PathBuf,
    /// A hash of the folder's name.
    pub(super) seed: u64,
}

/// A run's file, which counts against the limit for as long as this lives.
#[derive(Debug)]
pub(super) struct RunFile {
    home: Arc<Home>,
    pub(super) number: u64,
    bytes: u64,
    /// Whether a checkpoint needs the file, which then stays when this is dropped.
    pub(super) is_saved: AtomicBool,
}

/// A full disk stops a search. Any other failure is an error.
pub(super) fn failure(path: &Path, error: io::Error) -> Failure {
    match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            StopReason::Disk.into()
        }
        ErrorKind::NotFound | ErrorKind::UnexpectedEof => ScratchError::Damaged(path.into()).into(),
        _ => ScratchError::io(path, error).into(),
    }
}

impl RunFile {
    pub(super) fn create(home: &Arc<Home>, number: u64) -> Result<Box<dyn Sink>, Failure> {
        let path = Self::path_of(home, number);
        let file = File::create_new(&path).map_err(|error| failure(&path, error))?;
        let run = Self { home: Arc::clone(home), number, bytes: 0, is_saved: false.into() };
        Ok(Box::new(FileSink { file: BufWriter::with_capacity(BUFFER_BYTES, file), run }))
    }

    /// A file that a checkpoint lists.
    pub(super) fn saved(home: &Arc<Home>, number: u64, bytes: u64) -> Result<Run, Failure> {
        let path = Self::path_of(home, number);
        if fs::metadata(&path).map_err(|error| failure(&path, error))?.len() != bytes {
            return Err(ScratchError::Damaged(path).into());
        }
        home.scratch.adopt(bytes);
        Ok(Arc::new(Self { home: Arc::clone(home), number, bytes, is_saved: true.into() }))
    }

    /// Waits until the file would outlast a loss of power.
    pub(super) fn sync(&self) -> Result<(), Failure> {
        let file = File::options().write(true).open(self.path());
        file.and_then(|file| file.sync_data()).map_err(|error| self.failure(error))
    }

    fn path_of(home: &Home, number: u64) -> PathBuf {
        home.path.join(format!("{number}.{EXTENSION}"))
    }

    fn path(&self) -> PathBuf {
        Self::path_of(&self.home, self.number)
    }

    fn failure(&self, error: io::Error) -> Failure {
        failure(&self.path(), error)
    }

    /// It also tells a block from one of another place, file or search.
    fn checksum(&self, block: &[u8], offset: u64) -> [u8; 8] {
        let seed = self.home.seed ^ self.number.rotate_right(24) ^ offset;
        xxh3_64_with_seed(block, seed).to_le_bytes()
    }
}

impl Drop for RunFile {
    fn drop(&mut self) {
        self.home.scratch.refund(self.bytes);
        if !*self.is_saved.get_mut() {
            fs::remove_file(self.path()).ok();
        }
    }
}

impl Stored for RunFile {
    fn bytes(&self) -> u64 {
        self.bytes
    }

    fn open(self: Arc<Self>) -> Result<Box<dyn Source>, Failure> {
        let file = Reopened { path: self.path(), offset: 0 };
        let file = BufReader::with_capacity(self.bytes.min(BUFFER_BYTES as u64) as usize, file);
        Ok(Box::new(FileSource { file, run: self, offset: 0 }))
    }
}

/// The file is closed before its run is dropped, as Windows needs.
struct FileSink {
    file: BufWriter<File>,
    run: RunFile,
}

impl Sink for FileSink {
    fn push(&mut self, block: &[u8]) -> Result<(), Failure> {
        let (length, checksum) = (block.len() as u32, self.run.checksum(block, self.run.bytes));
        self.run.home.scratch.charge((FRAME_BYTES + block.len()) as u64)?;
        self.run.bytes += (FRAME_BYTES + block.len()) as u64;
        let parts = [&length.to_le_bytes()[..], &checksum, block];
        let written = parts.into_iter().try_for_each(|part| self.file.write_all(part));
        written.map_err(|error| self.run.failure(error))
    }

    fn finish(mut self: Box<Self>) -> Result<Run, Failure> {
        self.file.flush().map_err(|error| self.run.failure(error))?;
        Ok(Arc::new(self.run))
    }
}

/// A file that is open only during a read. A merge reads hundreds of runs side by side, and a
/// process may be allowed only 256 open files.
struct Reopened {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopened {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = open_regular(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&bytes| self.offset += bytes as u64)
    }
}

struct FileSource {
    file: BufReader<Reopened>,
    run: Arc<RunFile>,
    offset: u64,
}

impl Source for FileSource {
    fn next(&mut self) -> Result<Option<Vec<u8>>, Failure> {
        if self.offset == self.run.bytes {
            return Ok(None);
        }
        let mut frame = [0; FRAME_BYTES];
        self.file.read_exact(&mut frame).map_err(|error| self.run.failure(error))?;
        let [a, b, c, d, checksum @ ..] = frame;
        let length = (u32::from_le_bytes([a, b, c, d]) as usize).min(MOST_BYTES);
        let mut block = vec![0; length + PADDING];
        block.truncate(length);
        self.file.read_exact(&mut block).map_err(|error| self.run.failure(error))?;
        if checksum != self.run.checksum(&block, self.offset) {
            return Err(ScratchError::Damaged(self.run.path()).into());
        }
        self.offset += (FRAME_BYTES + length) as u64;
        Ok(Some(block))
    }
}
