//! What the formulas say about a corner puzzle, set beside what the search found.

use slidewise_core::{
    CornerConjecture, CornerFormula, CornerLayout, CornerVerdict, Metric, Puzzle, Shape,
    ShapeConjecture, Size,
};

use super::solve::Record;

/// The claims about one corner puzzle, and what its search shows about them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CornerClaims {
    /// The number of blanks.
    pub blanks: usize,
    /// The published formula that applies, and its value.
    pub paper: Option<(CornerFormula, i64)>,
    /// That formula as text.
    pub expression: Option<&'static str>,
    /// What the search shows about it.
    pub verdict: CornerVerdict,
    /// The conjecture that applies, and its value.
    pub conjecture: Option<(CornerConjecture, i64)>,
    /// What the search shows about that.
    pub conjecture_verdict: CornerVerdict,
}

/// A [corner puzzle on a graph](slidewise_core::GraphPuzzle::corner), by its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapedCorner {
    /// The number of rows, and the length of the longest.
    pub size: Size,
    /// The side of a triangle or a hexagon.
    pub side: Option<usize>,
    /// The number of marked tiles.
    pub marked: usize,
    /// The number of blanks.
    pub blanks: usize,
    /// The conjecture that applies, and its value.
    pub conjecture: Option<(ShapeConjecture, i64)>,
}

impl Record {
    /// Adds its numbers to the record of a puzzle that
    /// [`GraphPuzzle::corner`](slidewise_core::GraphPuzzle::corner) made.
    pub fn describe_shaped_corner(&mut self) -> Option<ShapedCorner> {
        let puzzle = self.subject()?.0.as_graph()?;
        let (shape, size) = (puzzle.graph().shape(), puzzle.size());
        let side = match shape {
            Shape::Triangle => Some(size.rows()),
            Shape::Hexagon => Some(size.rows().div_ceil(2)),
            _ => None,
        };
        let (marked, blanks) = (puzzle.goal().iter().flatten().count(), puzzle.blanks().count());
        let conjecture = ShapeConjecture::find(shape, size, marked, blanks);
        let shape = shape.to_string();
        self.extra.extend([
            ("shape", shape.into()),
            ("rows", size.rows().into()),
            ("cols", size.cols().into()),
            ("side", side.into()),
            ("blocks", marked.into()),
            ("blanks", blanks.into()),
            ("conjectured_value", conjecture.map(|(_, value)| value).into()),
        ]);
        Some(ShapedCorner { size, side, marked, blanks, conjecture })
    }

    /// Judges the formulas, if this is a corner puzzle, and adds them to the record under names of
    /// their own, so that none can pass for the search's result.
    ///
    /// `layout` is `None` if the blanks' cells were chosen one by one. With `by_product`, a formula
    /// is written in the product and difference of the sides, if it has that form.
    pub fn judge_corner(
        &mut self,
        layout: Option<CornerLayout>,
        by_product: bool,
    ) -> Option<CornerClaims> {
        let (Puzzle::Corner(puzzle), metric) = self.subject()? else { return None };
        let (size, blanks) = (puzzle.size(), puzzle.blanks().len());
        let paper = (CornerFormula::find(size, blanks).filter(|_| metric == Metric::Step))
            .and_then(|formula| Some((formula, formula.value(size, blanks)?)));
        let conjecture = layout.filter(|_| metric == Metric::Step).and_then(|layout| {
            let conjecture = CornerConjecture::find(size, blanks, layout)?;
            Some((conjecture, conjecture.value(size, blanks, layout)?))
        });
        let expression = paper.map(|(formula, _)| {
            formula.product_expression().filter(|_| by_product).unwrap_or(formula.expression())
        });
        let judge = |claim| match self.report() {
            Some(report) => CornerVerdict::judge(claim, report.lower_bound, report.length()),
            None => CornerVerdict::Undecided,
        };
        let (published, conjectured) =
            (paper.map(|claim| claim.1), conjecture.map(|claim| claim.1));
        let (verdict, conjecture_verdict) = (judge(published), judge(conjectured));
        let layout = match layout {
            Some(CornerLayout::Column) => "column",
            Some(_) => "row",
            None => "cells",
        };
        self.extra.extend([
            ("rows", size.rows().into()),
            ("cols", size.cols().into()),
            ("blanks", blanks.into()),
            ("layout", layout.into()),
            ("paper_formula", expression.into()),
            ("paper_value", published.into()),
            ("verdict", verdict.to_string().into()),
            ("conjectured_value", conjectured.into()),
        ]);
        Some(CornerClaims { blanks, paper, expression, verdict, conjecture, conjecture_verdict })
    }
}
