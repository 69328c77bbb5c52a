//! Shortening someone's solution, and showing where its moves were lost.

pub(crate) mod stretches;
pub(crate) mod whole;
