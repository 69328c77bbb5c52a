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

/// Numbered block puzzles to print. All text is plain.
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
            put!(boards, "<figure>{board}<p>No. {number}: {caption}</p></figure>");
            let words = escape(solution).replace(' ', "</span> <span>");
            put!(solutions, "<li><span>{words}</span></li>\n");
        }
        let (title, legend) = (escape(&self.title), escape(&self.legend));
        format!(include_str!("sheet.html"), title, FONT, boards, legend, solutions)
    }

    /// One picture, with three puzzles in a row, and the solutions under a line to cut along.
    pub fn svg(&self) -> String {
        let (mut boards, mut texts) = (String::new(), vec![(String::new(), &self.legend)]);
        for (index, (puzzle, caption, solution)) in self.puzzles.iter().enumerate() {
            let (x, y, number) = (30 + index % 3 * 250, 95 + index / 3 * 275, index + 1);
            boards += &board(puzzle, &format!(r#" x="{x}" y="{y}" width="230" height="230""#));
            let (x, y, caption) = (x + 115, y + 252, escape(caption));
            put!(boards, r#"<text x="{x}" y="{y}" class="n">No. {number}: {caption}</text>"#);
            texts.push((format!("{number}."), solution));
        }
        let cut = 105 + self.puzzles.len().div_ceil(3) * 275;
        let (mut lines, mut y, title) = (String::new(), cut + 40, escape(&self.title));
        for (number, text) in texts {
            let mut column = 0;
            y += 26;
            put!(lines, r#"<text y="{y}"><tspan x="30">{number}</tspan><tspan x="70">"#);
            for word in text.split_inclusive(' ') {
                if column + word.len() > LINE {
                    (column, y) = (0, y + 18);
                    put!(lines, r#"</tspan><tspan x="70" y="{y}">"#);
                }
                (column, lines) = (column + word.len(), lines + &escape(word));
            }
            lines += "</tspan></text>\n";
        }
        format!(include_str!("sheet.svg"), title, FONT, boards, cut, lines, y + 30)
    }
}

fn board(puzzle: &Puzzle, attributes: &str) -> String {
    let scene = Scene::new(puzzle, &Moves::Tiles(Vec::new()), Metric::Step, MoveStyle::Blank);
    let (width, height) = (scene.extent.0 + 2 * FRAME, scene.extent.1 + 2 * FRAME);
    let drawing = for_paper(&(scene.tray(0, width) + &scene.still(&scene.sprites)));
    format!(r#"<svg{attributes} viewBox="-{FRAME} -{FRAME} {width} {height}">{drawing}</svg>"#)
}
