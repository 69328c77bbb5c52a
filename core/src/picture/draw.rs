//! A scene at rest, as SVG elements. The top left corner of the first cell is the origin.

use crate::picture::markup::{escape, put};
use crate::picture::outline::{UNIT, corner_of, outline};
use crate::picture::palette::{GOAL_PIECE, INK, TRAY, WELL};
use crate::picture::scene::{Face, Form, Scene, Sprite};

/// The width of the tray around the cells.
pub(super) const FRAME: i32 = 24;
pub(super) const FONT: &str =
    "ui-rounded,'SF Pro Rounded',system-ui,'Segoe UI',Roboto,'Helvetica Neue',Arial,sans-serif";
/// How much of a piece's side shows below its face.
const DEPTH: i32 = 7;
const STAR: &str =
    "M50 24l6.5 14.6 15.9 1.7-11.9 10.7 3.3 15.6-13.8-8-13.8 8 3.3-15.6-11.9-10.7 15.9-1.7z";

impl Scene {
    /// The frame, with `below` more room under the cells.
    pub(super) fn tray(&self, below: i32, width: i32) -> String {
        let (cells_width, height) = self.extent;
        let (x, height) = ((cells_width - width) / 2, height + 2 * FRAME + below);
        format!(
            r#"<rect x="{x}" y="-{FRAME}" width="{width}" height="{height}" rx="38" fill="{TRAY}"/>"#
        )
    }

    /// The floor and the sprites at the start. Sprite number `n` has the id `s{n}`.
    pub(super) fn start(&self) -> String {
        let mut out = self.ground();
        for (index, sprite) in self.sprites.iter().enumerate() {
            out += &sprite.draw(&format!(r#" id="s{index}" class="sprite""#));
        }
        lettered(&out)
    }

    /// The floor and some sprites, without ids.
    pub(super) fn still(&self, sprites: &[Sprite]) -> String {
        let sprites: String = sprites.iter().map(|sprite| sprite.draw("")).collect();
        lettered(&(self.ground() + &sprites))
    }

    fn ground(&self) -> String {
        let mut out = format!(r#"<path d="{}" fill="{WELL}"/>"#, outline(&self.floor, -5, 22));
        let mut dots = String::new();
        if !self.links.is_empty() {
            let line = |&[(ax, ay), (bx, by)]: &[(i32, i32); 2]| format!("M{ax} {ay}L{bx} {by}");
            let lines: String = self.links.iter().map(line).collect();
            put!(
                out,
                r#"<path d="{lines}" stroke="{WELL}" stroke-width="26" stroke-linecap="round"/>"#
            );
        }
        for &(origin, form) in &self.wells {
            put!(out, r#"<path d="{}" fill="{WELL}"/>"#, form.path(origin, -5));
        }
        // The dots would show through tiles that are dimmed.
        let floor = self.floor.iter().filter(|_| self.stages.is_empty());
        for (x, y) in floor.map(|&c| corner_of(c)).chain(self.wells.iter().map(|well| well.0)) {
            put!(dots, "M{} {}h.1", x + UNIT / 2, y + UNIT / 2);
        }
        put!(out, r#"<path d="{dots}" stroke="{TRAY}" stroke-width="9" stroke-linecap="round"/>"#);
        for target in self.goal.iter().filter(|_| self.marks_goal) {
            out += &target.draw_as_target(self.goal.len() > 1);
        }
        let mut stripes = String::new();
        for gate in &self.gates {
            let (x, y) = corner_of(*gate);
            put!(stripes, "M{} {}l30-30m-30 60l60-60m-30 60l30-30", x + 20, y + 50);
        }
        if !stripes.is_empty() {
            put!(
                out,
                r#"<path d="{stripes}" stroke="{GOAL_PIECE}" stroke-width="7" stroke-linecap="round" opacity=".7"/>"#
            );
        }
        out + "\n"
    }
}

impl Form {
    /// SVG path data for a hexagon or a disc in the unit square at `origin`.
    fn path(self, origin: (i32, i32), inset: i32) -> String {
        let (x, y, r) = (origin.0 + UNIT / 2, origin.1 + UNIT / 2, UNIT / 2 - inset);
        // Half the side of a hexagon is its inner radius divided by √3.
        let half = r * 577 / 1000;
        match self {
            Self::Hexagon => {
                let (top, side) = (y - 2 * half, 2 * half);
                format!("M{x} {top}l{r} {half}v{side}l-{r} {half}l-{r} -{half}v-{side}Z")
            }
            _ => format!("M{} {y}a{r} {r} 0 1 1 {1} 0a{r} {r} 0 1 1 -{1} 0Z", x - r, 2 * r),
        }
    }
}

fn lettered(elements: &str) -> String {
    format!(r#"<g font-family="{FONT}" font-weight="700" text-anchor="middle">{elements}</g>"#)
}

impl Sprite {
    fn placement(&self) -> String {
        let (x, y) = self.origin;
        format!("translate({x} {y})")
    }

    fn outline(&self, inset: i32, radius: i32) -> String {
        match self.form {
            Form::Squares => outline(&self.shape, inset, radius),
            form => form.path((0, 0), inset),
        }
    }

    fn draw(&self, attributes: &str) -> String {
        let (at, colour, side) = (self.placement(), self.colour, self.colour.mix(INK, 34));
        let (path, face) = (self.outline(6, 13), self.face(&format!(r#"fill="{INK}""#)));
        let (up, down) = (DEPTH / 2, DEPTH - DEPTH / 2);
        format!(
            r#"<g{attributes} transform="{at}"><path d="{path}" fill="{side}" transform="translate(0 {down})"/><path d="{path}" fill="{colour}" transform="translate(0 -{up})"/>{face}</g>"#
        ) + "\n"
    }

    /// Its dotted edge runs in the gaps between pieces, so it shows even when it is covered.
    fn draw_as_target(&self, is_named: bool) -> String {
        let (at, path, tint) = (self.placement(), self.outline(0, 18), WELL.mix(GOAL_PIECE, 24));
        let face =
            if is_named { self.face(&format!(r#"fill="{GOAL_PIECE}""#)) } else { String::new() };
        format!(
            r#"<g transform="{at}"><path d="{path}" fill="{tint}" stroke="{GOAL_PIECE}" stroke-width="4" stroke-dasharray="4 8" stroke-linecap="round"/>{face}</g>"#
        )
    }

    fn face(&self, paint: &str) -> String {
        let (text, size) = match &self.face {
            Face::Number(number @ ..100) => (number.to_string(), 42),
            Face::Number(number @ ..1000) => (number.to_string(), 35),
            Face::Number(number) => (number.to_string(), 27),
            Face::Letter(letter) => (escape(&letter.to_string()), 38),
            Face::Word(word) => (escape(word), (125 / word.chars().count() as i32).clamp(5, 38)),
            Face::Star => return format!(r#"<path d="{STAR}" {paint}/>"#),
            Face::Plain => return String::new(),
        };
        let (x, y) = self.centre();
        let baseline = y + size * 35 / 100 - DEPTH / 2;
        format!(r#"<text x="{x}" y="{baseline}" font-size="{size}" {paint}>{text}</text>"#)
    }

    /// The middle of a rectangle; of any other shape, the middle of its most central cell.
    fn centre(&self) -> (i32, i32) {
        let corners = || self.shape.iter().map(|&cell| corner_of(cell));
        let count = self.shape.len() as i32;
        let sum = corners().fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
        let (right, bottom) = corners().fold((0, 0), |max, (x, y)| (x.max(max.0), y.max(max.1)));
        let mean = (sum.0 / count, sum.1 / count);
        let is_rectangle = (right / UNIT + 1) * (bottom / UNIT + 1) == count;
        let nearest = corners().min_by_key(|(x, y)| (x - mean.0).abs() + (y - mean.1).abs());
        let (x, y) = nearest.filter(|_| !is_rectangle).unwrap_or(mean);
        (x + UNIT / 2, y + UNIT / 2)
    }
}
