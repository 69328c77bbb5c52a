//! Many puzzles on a sheet to print, with their solutions apart.

use crate::base::metric::Metric;
use crate::notation::write::MoveStyle;
use crate::picture::draw::{FONT, FRAME};
use crate::picture::markup::{escape, put};
use crate::picture::palette::for_paper;
use crate::picture::scene::Scene;
use crate::puzzles::any::{Moves, Puzzle};

/// The characters that fit a line of the picture.
const LINE: usize = 96;

/// Numbered puzzles to print. All text is plain.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// The heading.
    pub title: String,
    /// What the symbols of the solutions mean.
    pub legend: String,
    /// Each puzzle, with its caption and its written solution.
    pub puzzles: Vec<(Puzzle, String, String)>,
}

impl Sheet {
    /// A self-contained web page. In print, the solutions start on a new page.
    pub fn html(&self) -> String {
        let (mut boards, mut solutions) = (String::new(), String::new());
        for (number, (puzzle, caption, solution)) in (1..).zip(&self.puzzles) {
            let (board, caption) = (board(puzzle, ""), escape(caption));
            put!(
                boards,
                "<figure>{board}<figcaption><b>{number}.</b> {caption}</figcaption></figure>"
            );
            let words = escape(solution).replace(' ', "</span> <span>");
            put!(solutions, "<li><span>{words}</span></li>\n");
        }
        let (title, legend) = (escape(&self.title), escape(&self.legend));
        format!(include_str!("sheet.html"), title, FONT, boards, legend, solutions)
    }

    /// One picture, with three puzzles in a row, and the solutions under a line to cut along.
    pub fn svg(&self) -> String {
        let (mut boards, mut lines) = (String::new(), vec![(String::new(), &self.legend)]);
        for (index, (puzzle, caption, solution)) in self.puzzles.iter().enumerate() {
            let (x, y, number) = (30 + index % 3 * 250, 70 + index / 3 * 275, index + 1);
            boards += &board(puzzle, &format!(r#" x="{x}" y="{y}" width="230" height="230""#));
            let (x, y, caption) = (x + 115, y + 252, escape(caption));
            put!(
                boards,
                r#"<text x="{x}" y="{y}" text-anchor="middle">{number}. {caption}</text>"#
            );
            lines.push((format!("{number}."), solution));
        }
        let cut = 80 + self.puzzles.len().div_ceil(3) * 275;
        let (mut solutions, mut y) = (String::new(), cut + 40);
        for (number, text) in lines {
            put!(solutions, r#"<text x="62" y="{}" text-anchor="end">{number}</text>"#, y + 24);
            let mut column = LINE;
            y += 6;
            for word in text.split(' ') {
                if column + word.len() > LINE {
                    (column, y) = (0, y + 18);
                }
                put!(
                    solutions,
                    r#"<text x="{}" y="{y}">{}</text>"#,
                    70 + column * 29 / 4,
                    escape(word)
                );
                column += word.chars().count() + 1;
            }
        }
        format!(
            include_str!("sheet.svg"),
            escape(&self.title),
            FONT,
            boards,
            cut,
            solutions,
            y + 30
        )
    }
}

fn board(puzzle: &Puzzle, attributes: &str) -> String {
    let scene = Scene::new(puzzle, &Moves::Tiles(Vec::new()), Metric::Step, MoveStyle::Blank);
    let (width, height) = (scene.extent.0 + 2 * FRAME, scene.extent.1 + 2 * FRAME);
    let drawing = for_paper(&(scene.tray(0, width) + &scene.still(&scene.sprites)));
    format!(r#"<svg{attributes} viewBox="-{FRAME} -{FRAME} {width} {height}">{drawing}</svg>"#)
}
