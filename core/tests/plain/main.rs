//! Tests of the plain puzzle types and their notations, through the public API.

mod answers;
mod batches;
mod block_forms;
mod blocks;
mod fixtures;
mod formats;
mod graph_forms;
mod graphs;
mod layouts;
mod limits;
mod moves;
mod named_goals;
mod properties;
mod readings;
mod support;
mod tile_forms;
mod tiles;
mod typed_forms;
