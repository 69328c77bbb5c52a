//! Where tables stay between runs.

use std::any::Any;
use std::fmt::Debug;
use std::io;

/// The contents of a stored table, owned or mapped.
pub type StoredBytes = Box<dyn AsRef<[u8]> + Send + Sync>;

/// Keeps named strings of bytes between runs, so that tables are built only once, and hints go on
/// with the solution that they began.
///
/// The engine checks whatever it loads, and builds the table itself after any error, so a store
/// cannot change a proved answer. Names consist of lower-case letters, digits and `-`.
pub trait TableStore: Debug + Send + Sync {
    /// Whether [`load`](Self::load) is likely to find something.
    fn contains(&self, name: &str) -> bool;

    /// What was saved under a name, if anything. Anything over `max_len` bytes is damaged.
    fn load(&self, name: &str, max_len: usize) -> io::Result<Option<StoredBytes>>;

    /// Saves the parts, joined, in place of anything that had the name.
    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()>;

    /// Claims the building of a table until the result is dropped, or gives `None` while another
    /// process has that claim. It only saves work: by default every claim succeeds.
    fn try_claim(&self, _name: &str) -> Option<Box<dyn Any>> {
        Some(Box::new(()))
    }

    /// Whether loaded bytes are shared with other processes. If so, a table that was just built is
    /// loaded back, and the private copy is dropped.
    fn shares_memory(&self) -> bool {
        false
    }
}
