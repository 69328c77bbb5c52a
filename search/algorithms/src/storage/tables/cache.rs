//! The tables that an engine holds, and how it gets one that it lacks.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use super::format::{self, TableError};
use super::store::{StoredBytes, TableStore};
use crate::contracts::memory::Reservation;
use crate::contracts::monitor::Monitor;
use crate::contracts::outcome::StopReason;
use crate::platform::threads::{lock, wait_for};
use crate::storage::frame::BINARY_HEADER_LEN as HEADER_LEN;

/// The tries at the claim on a stored text, which take about half a second.
const CLAIM_TRIES: u32 = 250;

/// A finished table.
pub struct StoredTable {
    bytes: StoredBytes,
    /// The length of the header, if it was loaded with one.
    start: usize,
    _memory: Reservation,
}

impl StoredTable {
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &(*self.bytes).as_ref()[self.start..]
    }
}

impl fmt::Debug for StoredTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StoredTable({} bytes)", self.bytes().len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Availability {
    Held,
    Stored,
    Missing,
}

#[derive(Debug, Default)]
pub struct TableCache {
    held: Mutex<HashMap<String, Arc<StoredTable>>>,
    store: Option<Box<dyn TableStore>>,
    save_failed: AtomicBool,
}

impl TableCache {
    pub fn with_store(store: Box<dyn TableStore>) -> Self {
        Self { store: Some(store), ..Self::default() }
    }

    /// Frees the tables that nothing else holds.
    pub fn evict(&self) {
        lock(&self.held).retain(|_, table| Arc::strong_count(table) > 1);
    }

    pub fn availability(&self, name: &str) -> Availability {
        if lock(&self.held).contains_key(name) {
            Availability::Held
        } else if self.store.as_ref().is_some_and(|store| store.contains(name)) {
            Availability::Stored
        } else {
            Availability::Missing
        }
    }

    /// The table of this name, whose length lies in `lens`: held, loaded, or else built.
    pub fn get(
        &self,
        name: &str,
        lens: RangeInclusive<usize>,
        monitor: &Monitor,
        build: impl FnOnce() -> Result<Vec<u8>, StopReason>,
    ) -> Result<Arc<StoredTable>, StopReason> {
        if let Some(table) = lock(&self.held).get(name) {
            return Ok(Arc::clone(table));
        }
        monitor.check()?;
        let mut memory = monitor.reserve_for_table(*lens.end())?;
        let (bytes, start) = match &self.store {
            Some(store) => self.load_or_build(store.as_ref(), name, lens, monitor, build)?,
            None => (Box::new(build()?) as StoredBytes, 0),
        };
        memory.resize((*bytes).as_ref().len() - start)?;
        let table = Arc::new(StoredTable { bytes, start, _memory: memory });
        lock(&self.held).insert(name.to_owned(), Arc::clone(&table));
        Ok(table)
    }

    /// The text that is stored under a name. It is empty if there is none, or if it is damaged.
    pub fn load_text(&self, name: &str, max_len: usize) -> String {
        let stored = self.store.as_ref().and_then(|s| s.load(name, HEADER_LEN + max_len).ok()?);
        let bytes = stored.as_deref().map(AsRef::as_ref).filter(|b| format::check(name, b).is_ok());
        bytes.map(|bytes| String::from_utf8_lossy(&bytes[HEADER_LEN..]).into()).unwrap_or_default()
    }

    /// Changes that text, if there is a store. Processes take turns, but wait only briefly.
    pub fn update_text(
        &self,
        name: &str,
        max_len: usize,
        update: impl FnOnce(&str) -> String,
    ) -> io::Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        let tries = Cell::new(0);
        let is_brief = || (tries.replace(tries.get() + 1) < CLAIM_TRIES).then_some(()).ok_or(());
        let _claim = wait_for(|| store.try_claim(name), is_brief);
        match update(&self.load_text(name, max_len)).as_bytes() {
            text if text.len() > max_len => Err(io::ErrorKind::FileTooLarge.into()),
            text => store.save(name, &[&format::header(name, text), text]),
        }
    }

    fn load_or_build(
        &self,
        store: &dyn TableStore,
        name: &str,
        lens: RangeInclusive<usize>,
        monitor: &Monitor,
        build: impl FnOnce() -> Result<Vec<u8>, StopReason>,
    ) -> Result<(StoredBytes, usize), StopReason> {
        let load = || -> Result<_, TableError> {
            let Some(stored) = store.load(name, HEADER_LEN + lens.end())? else { return Ok(None) };
            format::check(name, (*stored).as_ref())?;
            let fits = lens.contains(&((*stored).as_ref().len() - HEADER_LEN));
            fits.then_some(Some((stored, HEADER_LEN))).ok_or(TableError::Length)
        };
        if let Ok(Some(loaded)) = load() {
            return Ok(loaded);
        }
        let _claim = match store.try_claim(name) {
            Some(claim) => claim,
            None => {
                monitor.note(format!("waiting for another process to build table {name}"));
                wait_for(|| store.try_claim(name), || monitor.check())?
            }
        };
        match load() {
            Ok(Some(loaded)) => return Ok(loaded),
            Ok(None) => {}
            Err(error) => monitor.note(format!("building table {name} again, because {error}")),
        }
        let body = build()?;
        match store.save(name, &[&format::header(name, &body), &body]) {
            Ok(()) if store.shares_memory() => {
                if let Ok(Some(loaded)) = load() {
                    return Ok(loaded);
                }
            }
            Err(error) if !self.save_failed.swap(true, Relaxed) => {
                monitor.note(format!("tables cannot be saved, and will be built again: {error}"));
            }
            _ => {}
        }
        Ok((Box::new(body), 0))
    }
}
