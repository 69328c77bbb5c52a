//! What the formulas say about a corner puzzle, set beside what the search found.

use slidewise_core::{
    CornerConjecture, CornerFormula, CornerLayout, CornerPuzzle, CornerVerdict, GraphPuzzle,
    Metric, Puzzle, Shape, ShapeConjecture, Size,
};

use super::solve::Record;

/// The claims about one corner puzzle, and what its search shows about them.
#[derive(Clone, Debug, PartialEq)]
pub struct CornerClaims {
    /// The number of rows, and the length of the longest.
    pub size: Size,
    /// The side of a triangle or a hexagon.
    pub side: Option<usize>,
    /// The number of marked tiles, for a [puzzle on a graph](GraphPuzzle::corner).
    pub marked: Option<usize>,
    /// The number of blanks.
    pub blanks: usize,
    /// The published formula that applies.
    pub paper: Option<Claim>,
    /// The conjecture that applies.
    pub conjecture: Option<Claim>,
}

/// What a formula says is the fewest moves of one board.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// Its value.
    pub value: i64,
    /// The formula as text, if it has a short one.
    pub expression: Option<String>,
    /// The boards that it is stated for, or was checked on.
    pub domain: String,
    /// What the search shows about it.
    pub verdict: CornerVerdict,
}

impl Claim {
    fn new(value: i64, expression: Option<String>, domain: impl ToString, record: &Record) -> Self {
        let verdict = record.report().map_or(CornerVerdict::Undecided, |report| {
            CornerVerdict::judge(Some(value), report.lower_bound, report.length())
        });
        Self { value, expression, domain: domain.to_string(), verdict }
    }
}

impl CornerClaims {
    /// Judges the formulas for a corner puzzle, on a rectangle or from [`GraphPuzzle::corner`].
    /// It adds them to the record under names of their own, so that none can pass for the search's
    /// result.
    ///
    /// `layout` is `None` if the blanks' cells were chosen one by one. With `by_product`, a formula
    /// is written in the product and difference of the sides, if it has that form.
    pub fn judge(
        record: &mut Record,
        layout: Option<CornerLayout>,
        by_product: bool,
    ) -> Option<Self> {
        let (claims, fields) = match record.subject()? {
            (Puzzle::Corner(puzzle), _) => Self::on_rectangle(puzzle, layout, by_product, record),
            (Puzzle::Graph(puzzle), _) => Self::on_graph(puzzle, record),
            _ => return None,
        };
        let conjectured = claims.conjecture.as_ref().map(|claim| claim.value);
        record.extra.extend(fields.into_iter().chain([("conjectured_value", conjectured.into())]));
        Some(claims)
    }

    /// What the search shows about the published formula.
    pub fn verdict(&self) -> CornerVerdict {
        self.paper.as_ref().map_or(CornerVerdict::NoFormula, |claim| claim.verdict)
    }

    fn on_rectangle(
        puzzle: &CornerPuzzle,
        layout: Option<CornerLayout>,
        by_product: bool,
        record: &Record,
    ) -> (Self, Fields) {
        let (size, blanks) = (puzzle.size(), puzzle.blanks().len());
        let in_steps = record.metric == Some(Metric::Step);
        let paper = CornerFormula::find(size, blanks).filter(|_| in_steps).and_then(|formula| {
            let product = formula.product_expression().filter(|_| by_product);
            let expression = Some(product.unwrap_or(formula.expression()).into());
            Some(Claim::new(formula.value(size, blanks)?, expression, formula.domain(), record))
        });
        let conjecture = layout.filter(|_| in_steps).and_then(|layout| {
            let fit = CornerConjecture::find(size, blanks, layout)?;
            Some(Claim::new(fit.value(size, blanks, layout)?, None, fit.checked(), record))
        });
        let claims = Self { size, side: None, marked: None, blanks, paper, conjecture };
        let layout = match layout {
            Some(CornerLayout::Column) => "column",
            Some(_) => "row",
            None => "cells",
        };
        let paper = claims.paper.as_ref();
        let verdict =
            if record.result.is_ok() { claims.verdict() } else { CornerVerdict::Undecided };
        let fields = vec![
            ("rows", size.rows().into()),
            ("cols", size.cols().into()),
            ("blanks", blanks.into()),
            ("layout", layout.into()),
            ("paper_formula", paper.and_then(|claim| claim.expression.clone()).into()),
            ("paper_value", paper.map(|claim| claim.value).into()),
            ("verdict", verdict.to_string().into()),
        ];
        (claims, fields)
    }

    fn on_graph(puzzle: &GraphPuzzle, record: &Record) -> (Self, Fields) {
        let (shape, size) = (puzzle.graph().shape(), puzzle.size());
        let side = match shape {
            Shape::Triangle => Some(size.rows()),
            Shape::Hexagon => Some(size.rows().div_ceil(2)),
            _ => None,
        };
        let (marked, blanks) = (puzzle.goal().iter().flatten().count(), puzzle.blanks().count());
        let conjecture = ShapeConjecture::find(shape, size, marked, blanks).map(|(fit, value)| {
            let (least, most) = fit.checked().into_inner();
            let domain = format!("for sides n from {least} to {most}");
            Claim::new(value, Some(fit.to_string()), domain, record)
        });
        let fields = vec![
            ("shape", shape.to_string().into()),
            ("rows", size.rows().into()),
            ("cols", size.cols().into()),
            ("side", side.into()),
            ("blocks", marked.into()),
            ("blanks", blanks.into()),
        ];
        (Self { size, side, marked: Some(marked), blanks, paper: None, conjecture }, fields)
    }
}

type Fields = Vec<(&'static str, serde_json::Value)>;
