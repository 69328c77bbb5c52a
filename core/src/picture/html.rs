//! A self-contained page with a player.

use crate::picture::draw::{FONT, FRAME};
use crate::picture::markup::escape;
use crate::picture::outline::UNIT;
use crate::picture::scene::Scene;

pub(super) fn html_page(scene: &Scene, title: &str, caption: &str, legend: &str) -> String {
    let (width, height) = scene.extent;
    let (width, height) = (width + 2 * FRAME, height + 2 * FRAME);
    format!(
        include_str!("page.html"),
        title = escape(title),
        caption = escape(caption),
        legend = escape(legend),
        font = FONT,
        style = include_str!("page.css"),
        view = format_args!("-{FRAME} -{FRAME} {width} {height}"),
        aspect = f64::from(width) / f64::from(height),
        cols = scene.extent.0 / UNIT,
        tray = scene.tray(0, width),
        board = scene.start(),
        goal = scene.still(&scene.goal),
        count = scene.motions.len(),
        data = data(scene),
        script = include_str!("page.js"),
    )
}

/// Each sprite's place; each move's text, path and sprites; the stages; and each sprite's turn.
fn data(scene: &Scene) -> String {
    let places: Vec<_> = scene.sprites.iter().map(|s| s.origin).collect();
    let moves = scene.motions.iter().map(|motion| (&motion.text, &motion.path, &motion.sprites));
    let json = serde_json::to_string(&(places, Vec::from_iter(moves), &scene.stages, &scene.turns));
    // Nothing inside a script element may look like its end tag.
    json.expect("these are plain lists").replace('<', "\\u003c")
}
