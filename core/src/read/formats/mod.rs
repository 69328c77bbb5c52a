//! Files with a syntax of their own. Each gives drafts, like any grid.

pub(crate) mod json;
pub(crate) mod levels;
pub(crate) mod model;
pub(crate) mod record;
pub(crate) mod scramble;
pub(crate) mod table;
