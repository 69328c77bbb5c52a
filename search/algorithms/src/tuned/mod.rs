//! The batched, parallel and external searches.

pub mod external;
pub mod ida;
pub mod layered;
