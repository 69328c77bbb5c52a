//! Which cell of a list of edges each place on the board is.

use crate::base::text::{counted, excerpt};
use crate::puzzles::graph::cells::cell_names;
use crate::puzzles::graph::label::has_plain_order;
use crate::read::draft::Grid;
use crate::read::error::Result;
use crate::read::rules::Rules;

/// The grid as one row in the order of the cells' names. That is the order in which it is written,
/// unless `cells:` gives another. Names that could be sorted in several ways need that line.
pub(crate) fn in_name_order(
    grid: &Grid,
    edges: &[(String, String)],
    rules: &Rules,
) -> Result<Grid> {
    let (mut list, at) = (grid.reshaped([grid.area()]), grid.at());
    let names = cell_names(edges, grid.area()).map_err(|error| at.error(error))?;
    if rules.cells.is_empty() {
        // Stored text has names such as `v10` and `v2` in the order of their characters.
        let is_stored = rules.edges_line.as_ref().is_some_and(|line| {
            line.starts_with("edges: ") && line.contains("; ") && line.contains(" goal: ")
        });
        let has_one_case = names.is_sorted_by_key(|name| {
            name.starts_with(|c: char| !c.is_ascii_digit()).then(|| name.to_lowercase())
        });
        if has_plain_order(&names) || is_stored && has_one_case {
            return Ok(list);
        }
        let line = excerpt(&format!("cells: {}", names.join(" ")));
        return Err(at.ambiguity(format!(
            "the names of these cells can be sorted in several ways; list them as the board does, \
             in a line such as {line} before `edges:`"
        )));
    } else if rules.cells.len() != names.len() {
        let listed = counted(rules.cells.len(), "cell");
        return Err(at.error(format!("`cells:` lists {listed}, but the board has {}", names.len())));
    }
    let cell = |name: &String| {
        let index = rules.cells.iter().position(|listed| listed == name);
        let missing = || at.error(format!("`cells:` does not list {}", excerpt(name)));
        Ok(list.rows[0][index.ok_or_else(missing)?].clone())
    };
    list.rows[0] = names.iter().map(cell).collect::<Result<_>>()?;
    Ok(list)
}
