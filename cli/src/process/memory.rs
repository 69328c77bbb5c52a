//! The memory that the process needs beside its searches and tables.

use slidewise_search::{Input, Settings, frontend};

use crate::process::error::Error;

/// Code and buffers. The engine counts its threads itself.
const PROCESS_BYTES: u64 = 16 << 20;

/// Lowers a limit for the whole process to what is left for the engine.
pub(crate) fn leave_room_for_the_process(settings: &mut Settings) {
    let Some(limit) = &mut settings.limits.memory else { return };
    if *limit < 1 << 30 {
        release_freed_blocks();
    }
    *limit -= PROCESS_BYTES.min(*limit / 2);
}

/// Takes `bytes` that the command will hold out of the engine's share, or refuses to hold `what`.
pub(crate) fn set_aside(bytes: u64, what: &str, settings: &mut Settings) -> Result<(), Error> {
    let left = settings.limits.memory_limit();
    if bytes > left {
        let left = frontend::bytes(left);
        return Err(Error::invalid(format!(
            "{what} would take more than the {left} that --memory-limit leaves; raise it, or split \
             the batch"
        )));
    }
    settings.limits.set_aside += bytes;
    Ok(())
}

/// Collects inputs that must be held all at once, and sets their memory aside.
pub(crate) fn hold(
    inputs: impl Iterator<Item = Input>,
    settings: &mut Settings,
) -> Result<Vec<Input>, Error> {
    let (limit, mut bytes) = (settings.limits.memory_limit(), 0);
    let held = inputs.take_while(|input| {
        bytes += footprint(input);
        bytes <= limit
    });
    let held = held.collect();
    set_aside(bytes, "holding all the puzzles at once", settings).map(|()| held)
}

/// The bytes of an input, by a generous estimate.
fn footprint(input: &Input) -> u64 {
    let text = input.notes.iter().chain(&input.id).chain(input.puzzle.as_ref().err());
    let puzzle = input.puzzle().map_or(0, frontend::position_bytes);
    (size_of::<Input>() + puzzle + text.map(|text| text.capacity() + 64).sum::<usize>()) as u64
}

/// Makes the allocator hand large blocks back to the system when they are freed. Left to itself,
/// glibc's keeps tens of megabytes for each thread, which is a large part of a small limit.
#[allow(unsafe_code)]
fn release_freed_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only fixes a threshold at its initial value, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
