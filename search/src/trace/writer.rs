//! A trace on its way to a file.

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::{Expansion, Limits, TracedNode};
use slidewise_core::{Metric, Moves, Puzzle};

use super::tree::SearchTree;

/// Graphviz lays out this many in a few seconds, and nobody reads more.
const MOST_NODES: usize = 1000;

/// Writes the expansions of a search in order, as JSON lines or as a Graphviz search tree.
///
/// ```no_run
/// use slidewise_search::{Algorithm, Engine, Limits, Options, Trace};
///
/// let trace = Trace::graphviz(std::fs::File::create("tree.dot")?);
/// let options = Options::new().algorithm(Algorithm::AStar).limits(trace.watch(Limits::new()));
/// Engine::new().solve(&"4 1 2/5 0 3".parse()?, &options)?;
/// trace.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Trace(Arc<Mutex<Writer>>);

struct Writer {
    out: BufWriter<Box<dyn Write + Send>>,
    /// `None` writes JSON lines.
    tree: Option<SearchTree>,
    expansions: u64,
    /// The first error ends the writing.
    written: io::Result<()>,
}

#[derive(Serialize)]
struct Line<'a> {
    order: u64,
    direction: &'static str,
    #[serde(flatten)]
    node: Node<'a>,
    successors: Vec<Node<'a>>,
}

#[derive(Serialize)]
struct Node<'a> {
    #[serde(flatten)]
    node: &'a TracedNode,
    f: u64,
}

impl Trace {
    /// One object a line, as the search goes: `order` (from 1), `direction` (`forward` or
    /// `backward`), `state`, `g`, `h`, `f`, and `successors` with the last four of their own.
    pub fn json_lines(out: impl Write + Send + 'static) -> Self {
        Self::new(Box::new(out), None)
    }

    /// The search tree in Graphviz's DOT language, written by [`finish`](Self::finish).
    ///
    /// It holds the first expansions that fit in 1,000 nodes. Each iteration and each direction has
    /// its own tree, a move back to the parent is left out, and `/` in a state begins a new line.
    pub fn graphviz(out: impl Write + Send + 'static) -> Self {
        Self::new(Box::new(out), Some(SearchTree::new(MOST_NODES)))
    }

    fn new(out: Box<dyn Write + Send>, tree: Option<SearchTree>) -> Self {
        let writer = Writer { out: BufWriter::new(out), tree, expansions: 0, written: Ok(()) };
        Self(Arc::new(Mutex::new(writer)))
    }

    /// The same limits, with which a search writes to this trace. Unless they limit the nodes, it
    /// stops after a million, so that a hard puzzle cannot fill the disk.
    pub fn watch(&self, mut limits: Limits) -> Limits {
        limits.nodes.get_or_insert(1_000_000);
        let writer = Arc::clone(&self.0);
        limits.trace(move |expansion| lock(&writer).add(expansion))
    }

    /// Makes the edges of the tree name their moves, in a search of this puzzle.
    pub fn name_moves(&self, puzzle: &Puzzle) {
        lock(&self.0).tree.iter_mut().for_each(|tree| tree.puzzle = Some(puzzle.clone()));
    }

    /// Marks the boards on a solution of a tile puzzle in the tree.
    pub fn mark_solution(&self, puzzle: &Puzzle, moves: &Moves, metric: Metric) {
        lock(&self.0).tree.iter_mut().for_each(|tree| tree.mark_solution(puzzle, moves, metric));
    }

    /// Writes what is left. It gives the expansions that were written and those that there were,
    /// or the first error in writing.
    pub fn finish(self) -> io::Result<(u64, u64)> {
        let Writer { out, tree, expansions, written } = &mut *lock(&self.0);
        std::mem::replace(written, Ok(()))?;
        tree.iter().try_for_each(|tree| tree.write(out, *expansions))?;
        out.flush()?;
        Ok((tree.as_ref().map_or(*expansions, SearchTree::expansions), *expansions))
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").finish_non_exhaustive()
    }
}

impl Writer {
    fn add(&mut self, expansion: &Expansion) {
        self.expansions += 1;
        if let Some(tree) = &mut self.tree {
            tree.add(expansion);
        } else if self.written.is_ok() {
            let with_f = |node| Node { node, f: u64::from(node.g) + u64::from(node.h) };
            let line = Line {
                order: self.expansions,
                direction: if expansion.backward { "backward" } else { "forward" },
                node: with_f(&expansion.node),
                successors: expansion.successors.iter().map(with_f).collect(),
            };
            let written = serde_json::to_writer(&mut self.out, &line).map_err(io::Error::from);
            self.written = written.and_then(|()| writeln!(self.out));
        }
    }
}
