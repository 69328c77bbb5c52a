//! Any work on a stream of items, across the cores and in order.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use slidewise_algorithms::contracts::workers::WorkerPool;

use crate::engine::Engine;
use crate::frontend::settings::Settings;
use crate::solve::in_order::map_in_order;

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
        let (limits, threads) = (&settings.limits, settings.limits.thread_count());
        let work = |item| {
            let (mut own, sharers) = (settings.clone(), running.fetch_add(1, Relaxed) + 1);
            own.limits = own.limits.threads(threads.div_ceil(sharers));
            let result = work(&item, &own);
            running.fetch_sub(1, Relaxed);
            (result, 0)
        };
        map_in_order(items, (&WorkerPool::new(threads, 0), limits), work, |result| {
            emitted = emit(result);
            if emitted.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        emitted
    }
}
