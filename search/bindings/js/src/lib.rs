//! The WebAssembly half of the JavaScript package. `ts/index.ts` is the other half, and documents
//! the functions. Everything crosses between them as text: puzzles as users write them, and
//! options, records and errors as JSON.

mod compare;
mod error;
mod levels;
mod moves;
mod reading;
mod request;
mod search;
