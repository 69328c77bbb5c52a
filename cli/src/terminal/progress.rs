//! One line of progress on standard error, if that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use slidewise_search::{Event, SearchProgress, frontend};

/// A search that ends sooner shows nothing.
const QUIET_START: Duration = Duration::from_millis(400);
const SEARCH_TEMPLATE: &str = "{spinner:.cyan} {wide_msg}";
const TABLE_TEMPLATE: &str = "Building {msg} {wide_bar:.cyan/dim} {percent:>3}%";
const COUNT_TEMPLATE: &str = "{msg} {wide_bar:.cyan/dim} {pos}/{len}";

static ON_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Shows how far a search or a table has come.
pub(crate) fn show(event: &Event) {
    match event {
        _ if !*ON_TERMINAL => {}
        Event::Search(search) if search.elapsed >= QUIET_START => {
            draw(SEARCH_TEMPLATE, describe(search), 0, 1);
        }
        Event::Table(table) if table.done >= table.total => clear(),
        Event::Table(table) => draw(TABLE_TEMPLATE, table.name.clone(), table.done, table.total),
        _ => {}
    }
}

/// Shows how many of a known number of tasks are done.
pub(crate) fn count(message: String, done: usize, total: usize) {
    if *ON_TERMINAL {
        draw(COUNT_TEMPLATE, message, done as u64, total as u64);
    }
}

/// Takes the line off the screen until the next event.
pub(crate) fn clear() {
    out_of_the_way(|| ());
}

/// [`clear`] that never waits.
pub(crate) fn clear_if_idle() {
    if let Ok(mut line) = LINE.try_lock() {
        *line = None;
    }
}

/// Runs `write` with the line off the screen.
pub(crate) fn out_of_the_way<R>(write: impl FnOnce() -> R) -> R {
    let mut line = line();
    *line = None;
    write()
}

fn line() -> MutexGuard<'static, Option<ProgressBar>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn draw(template: &str, message: String, done: u64, total: u64) {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    let mut line = line();
    let bar =
        line.get_or_insert_with(|| ProgressBar::new(total).with_finish(ProgressFinish::AndClear));
    bar.set_style(style.progress_chars("━╸─"));
    bar.update(|state| {
        state.set_len(total);
        state.set_pos(done);
    });
    bar.set_message(message);
}

fn describe(search: &SearchProgress) -> String {
    let rate = search.generated as f64 / search.elapsed.as_secs_f64();
    let mut text = format!("{}: ", frontend::duration(search.elapsed));
    if let Some((depth, states)) = search.layer.as_ref().map(|layer| (layer.depth, layer.states)) {
        // This is terse, so that it fits 80 columns.
        let rate = search.expanded as f64 / search.elapsed.as_secs_f64();
        let [states, rate] = [states as f64, rate].map(frontend::rounded);
        if search.lower_bound > 0 {
            text += &format!("≥{} moves; ", search.lower_bound);
        }
        text += &format!("layer {depth}, {states} states, {rate}/s; ");
        text += &frontend::bytes(search.memory_bytes);
        text.extend(search.disk_bytes.map(|bytes| format!(", disk {}", frontend::bytes(bytes))));
        return text;
    }
    if search.lower_bound > 0 {
        text += &format!("at least {} moves; ", search.lower_bound);
    }
    text += &format!(
        "{} nodes, {}/s",
        frontend::rounded(search.generated as f64),
        frontend::rounded(rate)
    );
    if let Some(remaining) = search.iteration_remaining {
        text += &format!("; next bound in ~{}", frontend::duration(remaining));
    }
    text
}
