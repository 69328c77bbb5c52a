//! The command line, as a user runs it.

mod blocks;
mod boards;
#[cfg(unix)]
mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod compare;
mod corner;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod files;
mod formats;
mod generate;
mod grade;
mod hints;
mod inputs;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(feature = "mpi")]
mod mpi;
mod pictures;
#[cfg(unix)]
mod process;
mod scramble;
mod scratch;
mod shorten;
mod solve;
mod stages;
mod tables;
mod user_files;
mod verify;

/// A 24-puzzle that Manhattan distance will not solve while a test waits.
const ENDLESS: [&str; 5] = [
    "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13",
    "--goal=first",
    "--algorithm=ida",
    "--heuristic=manhattan",
    "--threads=1",
];
