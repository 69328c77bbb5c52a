//! Any work on a stream of items, across the cores and in order.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::engine::Engine;
use crate::frontend::settings::Settings;

impl Engine {
    /// Gives `emit` the result of `work` on each item, in order, until that fails. The items that
    /// are being worked on share the threads of the settings, so a lone one has them all.
    #[doc(hidden)]
    pub fn map_records<T: Send, R: Send, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        settings: &Settings,
        work: impl Fn(&T, &Settings) -> R + Sync,
        mut emit: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (running, mut emitted) = (AtomicUsize::new(0), Ok(()));
        // A batch looks for each item's puzzle on a thread of its own, so the work is done there.
        self.solve_batch(
            items.map(|item| (item, OnceLock::new())),
            |(item, done)| {
                let (mut own, sharers) = (settings.clone(), running.fetch_add(1, Relaxed) + 1);
                own.limits = own.limits.threads(settings.limits.thread_count().div_ceil(sharers));
                done.get_or_init(|| work(item, &own));
                running.fetch_sub(1, Relaxed);
                None
            },
            &settings.search_options(),
            |(_, done), _| {
                emitted = emit(done.into_inner().expect("the work is done"));
                if emitted.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        emitted
    }
}
