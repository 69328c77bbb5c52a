//! Standard output that is both buffered and prompt.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, Thread};
use std::time::Duration;

use crate::process::signals;
use crate::terminal::progress;

const CAPACITY: usize = 64 << 10;
/// How long text may wait for more to join it.
const DELAY: Duration = Duration::from_millis(2);

/// Buffered standard output, which a thread flushes soon after every write.
///
/// Quick results share a system call, and a slow one never waits for the next. A failed write
/// cancels the running searches, since nobody could see their results. End with `flush`.
pub(crate) struct Stdout(BufWriter<Shared>);

/// The writer's end of the buffer. A result waits in the `BufWriter` around it until it is whole.
pub(crate) struct Shared {
    buffer: Arc<Mutex<Buffer>>,
    flusher: Option<Thread>,
}

#[derive(Default)]
struct Buffer {
    pending: Vec<u8>,
    /// A failure that the writer has not heard of yet.
    failure: Option<io::Error>,
}

impl Stdout {
    pub(crate) fn new() -> Self {
        let buffer = Arc::default();
        let watched = Arc::downgrade(&buffer);
        let flusher = thread::Builder::new().spawn(move || flush_when_woken(&watched));
        let flusher = flusher.ok().map(|handle| handle.thread().clone());
        Self(BufWriter::with_capacity(CAPACITY, Shared { buffer, flusher }))
    }

    /// Writes one result, which reaches the output in one piece unless it is very long.
    pub(crate) fn together(
        &mut self,
        write: impl FnOnce(&mut BufWriter<Shared>) -> io::Result<()>,
    ) -> io::Result<()> {
        write(&mut self.0).and_then(|()| self.0.flush())
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut buffer = lock(&self.0.get_ref().buffer);
        buffer.drain();
        buffer.failure.take().map_or(Ok(()), Err)
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut buffer = lock(&self.buffer);
        let was_empty = buffer.pending.is_empty();
        buffer.pending.extend_from_slice(bytes);
        match &self.flusher {
            Some(_) if buffer.pending.len() >= CAPACITY => buffer.drain(),
            Some(flusher) if was_empty => flusher.unpark(),
            Some(_) => {}
            None => buffer.drain(),
        }
        buffer.failure.take().map_or(Ok(bytes.len()), Err)
    }

    /// That is left to the thread.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        lock(&self.buffer).drain();
    }
}

impl Buffer {
    fn drain(&mut self) {
        if !self.pending.is_empty() && self.failure.is_none() {
            self.failure = write_through(&self.pending).inspect_err(|_| signals::cancel()).err();
        }
        self.pending.clear();
    }
}

fn flush_when_woken(buffer: &Weak<Mutex<Buffer>>) {
    loop {
        thread::park();
        thread::sleep(DELAY);
        let Some(buffer) = buffer.upgrade() else { return };
        lock(&buffer).drain();
    }
}

fn lock(buffer: &Mutex<Buffer>) -> MutexGuard<'_, Buffer> {
    buffer.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes `text` at once. For a stream of results, use [`Stdout`].
pub(crate) fn print(text: impl Display) -> io::Result<()> {
    write_through(text.to_string().as_bytes())
}

fn write_through(bytes: &[u8]) -> io::Result<()> {
    let write = || {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())
    };
    if io::stdout().is_terminal() {
        return progress::out_of_the_way(write);
    }
    // A pipe may block for long, so the progress line is not held meanwhile.
    progress::clear();
    write()
}
