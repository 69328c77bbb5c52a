//! What the breadth-first searches share: layers of states, expanded in chunks on all threads.

pub mod chunk;
pub mod edges;
pub mod flood;
pub mod layers;
pub mod numbered;
