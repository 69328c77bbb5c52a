//! Solutions as animated pictures and web pages.

pub(crate) mod animation;
pub(crate) mod draw;
pub(crate) mod html;
pub(crate) mod layout;
pub(crate) mod markup;
pub(crate) mod outline;
pub(crate) mod palette;
pub(crate) mod scene;
pub(crate) mod sheet;
pub(crate) mod svg;

#[cfg(test)]
mod tests;
