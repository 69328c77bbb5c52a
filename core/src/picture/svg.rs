//! A looping picture. CSS moves it, so it plays in an `<img>`; without CSS it shows the start.

use crate::picture::draw::{FONT, FRAME};
use crate::picture::markup::{escape, put};
use crate::picture::outline::UNIT;
use crate::picture::palette::{GOLD, PAPER, WELL};
use crate::picture::scene::{Motion, Scene};

/// Seconds at rest before the first move and after the last.
const REST: (f64, f64) = (1.0, 2.5);
/// The seconds that a move of one cell takes: as near to a minute in all as these allow.
const PACE: (f64, f64) = (0.06, 0.3);
/// The footer is laid out this wide and this high, and then scaled.
const FOOTER: (i32, i32) = (400, 52);
const LONGEST_SIDE_PIXELS: i32 = 720;

pub(super) fn svg_picture(scene: &Scene, title: &str, caption: &str) -> String {
    let (cells_width, cells_height) = scene.extent;
    // A tall, narrow board gets a wider tray, so that its footer can still be read.
    let inner_width = cells_width.max(cells_height / 2).max(3 * UNIT);
    let footer_width = inner_width.min(2 * cells_height.max(4 * UNIT));
    let scale = f64::from(footer_width) / f64::from(FOOTER.0);
    let below = (f64::from(FOOTER.1) * scale) as i32;
    let (width, height) = (inner_width + 2 * FRAME, cells_height + 2 * FRAME + below);
    let pixels =
        |length: i32| (length * 4 / 5).min(length * LONGEST_SIDE_PIXELS / width.max(height));
    let clock = Clock::new(&scene.motions);
    format!(
        include_str!("picture.svg"),
        left = (cells_width - width) / 2,
        top = -FRAME,
        width = width,
        height = height,
        pixels_wide = pixels(width),
        pixels_high = pixels(height),
        title = escape(title),
        caption = escape(caption),
        seconds = clock.total,
        keyframes = sprite_keyframes(scene, &clock) + &footer_keyframes(&clock),
        tray = scene.tray(below, width),
        board = scene.start(),
        footer_x = (cells_width - footer_width) / 2,
        footer_y = cells_height + 5,
        footer_scale = scale,
        title_size = font_size(title),
        heading = if scene.stages.is_empty() { escape(title) } else { String::new() },
        counter = counter(scene, title),
        font = FONT,
        paper = PAPER,
        well = WELL,
        gold = GOLD,
    )
}

/// When each move starts, as a percentage of the loop.
struct Clock {
    /// One more than there are moves: the last is the end of the last move.
    starts: Vec<f64>,
    total: f64,
}

impl Clock {
    fn new(motions: &[Motion]) -> Self {
        let weight = |motion: &Motion| 0.5 + 0.5 * motion.path.len() as f64;
        let weights: f64 = motions.iter().map(weight).sum();
        let pace = (60.0 / weights.max(1.0)).clamp(PACE.0, PACE.1);
        let total = REST.0 + weights * pace + REST.1;
        let mut starts = vec![REST.0 / total * 100.0];
        for motion in motions {
            starts.push(starts[starts.len() - 1] + weight(motion) * pace / total * 100.0);
        }
        Self { starts, total }
    }
}

fn sprite_keyframes(scene: &Scene, clock: &Clock) -> String {
    let mut places: Vec<_> = scene.sprites.iter().map(|sprite| sprite.origin).collect();
    let mut tracks = vec![String::new(); places.len()];
    let frame = |track: &mut String, at: f64, (x, y): (i32, i32)| {
        put!(*track, "{at:.4}%{{transform:translate({x}px,{y}px)}}");
    };
    for (motion, span) in scene.motions.iter().zip(clock.starts.windows(2)) {
        // A short rest ends each move, so that two moves of one sprite can be told apart.
        let step_time = (span[1] - span[0]) * 0.9 / motion.path.len() as f64;
        for &sprite in &motion.sprites {
            let (track, place, mut time) = (&mut tracks[sprite], &mut places[sprite], span[0]);
            frame(track, time, *place);
            for run in motion.path.chunk_by(PartialEq::eq) {
                let (count, (dx, dy)) = (run.len() as i32, run[0]);
                *place = (place.0 + count * dx, place.1 + count * dy);
                time += step_time * run.len() as f64;
                frame(track, time, *place);
            }
        }
    }
    let mut css = String::new();
    for (index, track) in tracks.iter().enumerate().filter(|(_, track)| !track.is_empty()) {
        put!(css, "#s{index}{{animation-name:s{index}}}@keyframes s{index}{{");
        frame(&mut css, 0.0, scene.sprites[index].origin);
        css += track;
        frame(&mut css, 100.0, places[index]);
        css += "}\n";
    }
    // A sprite is ringed while it is in play, and then dimmed until the last move is made.
    for (index, &[from, to]) in scene.turns.iter().enumerate() {
        let [from, to, end] = [from, to, scene.motions.len()].map(|moves| clock.starts[moves]);
        put!(
            css,
            "#s{index}{{animation-name:s{index},t{index};animation-timing-function:ease-in-out,step-end}}\
             @keyframes t{index}{{{from:.4}%{{stroke:#fff}}{to:.4}%{{stroke:none;opacity:.3}}\
             {end:.4}%{{opacity:1}}}}\n"
        );
    }
    css
}

/// The bar fills, and a column of numbers jumps past a window.
fn footer_keyframes(Clock { starts, .. }: &Clock) -> String {
    let (first, last) = (starts[0], starts[starts.len() - 1]);
    let mut css = format!(
        "@keyframes bar{{0%,{first:.4}%{{stroke-dashoffset:392}}{last:.4}%,100%{{stroke-dashoffset:0}}}}\n"
    );
    css += "@keyframes count{";
    for (moves, start) in starts[..starts.len() - 1].iter().enumerate() {
        put!(css, "{start:.4}%{{transform:translateY(-{}px)}}", 30 * (moves + 1));
    }
    put!(css, "100%{{transform:translateY(-{}px)}}}}", 30 * (starts.len() - 1));
    css
}

/// The count after each move, and with stages the name of that move's stage.
fn counter(scene: &Scene, title: &str) -> String {
    let mut column = String::new();
    for count in 0..=scene.motions.len() {
        let (y, stage) = (22 + 30 * count, scene.stages.iter().rfind(|stage| stage.0 < count));
        put!(column, r#"<text x="396" y="{y}">{count}</text>"#);
        if !scene.stages.is_empty() {
            let name = stage.map_or(title, |stage| &stage.1);
            put!(column, r#"<text x="4" y="{y}" text-anchor="start" fill="{PAPER}" "#);
            put!(column, r#"font-size="{}">{}</text>"#, font_size(name), escape(name));
        }
    }
    column
}

fn font_size(heading: &str) -> usize {
    (540 / heading.chars().count().max(1)).clamp(6, 17)
}
