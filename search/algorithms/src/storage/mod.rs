//! Where searches keep things, within the memory limit. Nothing here knows what is searched.

pub mod chunked;
pub mod closed;
pub mod frame;
pub mod map;
pub mod open;
pub mod pages;
pub mod path_tree;
pub mod sorted;
pub mod tables;
pub mod vec;
pub mod visited;
