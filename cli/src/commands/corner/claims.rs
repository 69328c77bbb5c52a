//! The claims about one board, in words.

use slidewise_core::{CornerVerdict, Metric};
use slidewise_search::frontend::{Claim, CornerClaims};

use crate::output::text::Remark;

pub(super) fn remarks(claims: &CornerClaims, metric: Option<Metric>) -> Vec<Remark> {
    let paper = claims.paper.as_ref().map(|Claim { value, expression, domain, .. }| {
        let expression = expression.as_deref().unwrap_or_default();
        ("Paper", format!("The formula {expression} gives {value} ({domain})."))
    });
    let verdict =
        claims.marked.is_none().then(|| ("Verdict", explain(claims.verdict(), metric).into()));
    let fit = claims.conjecture.as_ref().map(|Claim { value, expression, domain, verdict }| {
        let value =
            expression.as_ref().map_or(value.to_string(), |text| format!("{text} = {value}"));
        let is_refuted = matches!(verdict, CornerVerdict::TooHigh | CornerVerdict::TooLow);
        let outcome = if is_refuted { " This board refutes it." } else { "" };
        (
            "Fit",
            format!("A conjecture, not proved, gives {value}. It is checked {domain}.{outcome}"),
        )
    });
    [paper, verdict, fit].into_iter().flatten().collect()
}

fn explain(verdict: CornerVerdict, metric: Option<Metric>) -> &'static str {
    match verdict {
        CornerVerdict::Confirmed => "Confirmed, with the blanks starting as shown.",
        CornerVerdict::TooHigh => {
            "Too high, as this solution shows. That holds with the blanks starting as shown; \
                 the paper's abstract does not say where they start."
        }
        CornerVerdict::TooLow => {
            "Too low: no solution is that short. That holds with the blanks starting as shown; \
                 the paper's abstract does not say where they start."
        }
        CornerVerdict::NoFormula if metric != Some(Metric::Step) => {
            "No formula applies: they count single steps."
        }
        CornerVerdict::NoFormula => "No formula applies to this board.",
        _ => "Undecided: the search did not settle it.",
    }
}
