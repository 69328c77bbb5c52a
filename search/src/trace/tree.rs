//! The search tree that a series of expansions makes.

use std::io::{self, Write};

use slidewise_algorithms::{Expansion, TracedNode};
use slidewise_core::Puzzle;

use super::edge::move_name;
use crate::format::numbers::{counted, grouped};
use crate::format::text::plain;

/// Graphviz lays out this many in a few seconds, and nobody reads more.
const MOST_NODES: usize = 1000;
const MOST_TEXT: usize = 1 << 20;

#[derive(Default)]
pub(super) struct SearchTree {
    nodes: Vec<Node>,
    /// The nodes that were expanded, in order.
    expanded: Vec<usize>,
    /// The first node of the latest iteration.
    first: usize,
    /// Whether the search has ever gone on anywhere but below its current path.
    has_jumped: bool,
    text_bytes: usize,
    /// The puzzle whose positions the states are, if the edges are to name their moves.
    pub(super) puzzle: Option<Puzzle>,
}

struct Node {
    traced: TracedNode,
    backward: bool,
    parent: Option<usize>,
    /// Its place among the expansions, from 1.
    order: Option<usize>,
    is_marked: bool,
}

impl SearchTree {
    pub(super) fn add(&mut self, Expansion { node, backward, successors, .. }: &Expansion) {
        self.text_bytes += successors.iter().map(|next| next.state.len()).sum::<usize>();
        if self.nodes.len() + successors.len() >= MOST_NODES || self.text_bytes > MOST_TEXT {
            // A later, smaller expansion must not slip in after this one.
            self.text_bytes = MOST_TEXT + 1;
            return;
        }
        let at = self.find(node, *backward).unwrap_or_else(|| {
            let mut roots = self.nodes[self.first..].iter().filter(|old| old.parent.is_none());
            if roots.any(|root| root.traced == *node && root.backward == *backward) {
                self.first = self.nodes.len();
            }
            self.push(node, *backward, None)
        });
        self.expanded.push(at);
        self.nodes[at].order = Some(self.expanded.len());
        let parent = self.nodes[at].parent.map(|parent| self.nodes[parent].traced.state.clone());
        for next in successors {
            if next.state.is_empty() || Some(&next.state) != parent.as_ref() {
                self.push(next, *backward, Some(at));
            }
        }
    }

    fn push(&mut self, traced: &TracedNode, backward: bool, parent: Option<usize>) -> usize {
        let traced = traced.clone();
        self.nodes.push(Node { traced, backward, parent, order: None, is_marked: false });
        self.nodes.len() - 1
    }

    /// The node that an expansion is of. Of several with the same state and cost, a depth-first
    /// search takes the one below its path, and any other the oldest.
    fn find(&mut self, traced: &TracedNode, backward: bool) -> Option<usize> {
        let path =
            std::iter::successors(self.expanded.last().copied(), |&at| self.nodes[at].parent);
        let path = Vec::from_iter(path);
        let same = (self.first..self.nodes.len()).filter(|&at| {
            let Node { traced: old, backward: side, .. } = &self.nodes[at];
            (&old.state, old.g, *side) == (&traced.state, traced.g, backward)
        });
        let mut waiting = same.clone().filter(|&at| self.nodes[at].order.is_none());
        let is_below_path = |at: &usize| self.nodes[*at].parent.is_some_and(|p| path.contains(&p));
        let below = waiting.clone().rfind(is_below_path).filter(|_| !self.has_jumped);
        let found = below.or_else(|| waiting.next());
        self.has_jumped |= below.is_none() && found.is_some();
        // A search that forgets states, as RBFS does, expands a node again: that is a new sibling.
        let parent = same.filter_map(|at| self.nodes[at].parent).next_back();
        found.or_else(|| Some(self.push(traced, backward, Some(parent?))))
    }

    /// Marks the node of the latest iteration that has this state, if it is a root or the child of a
    /// marked node; and every such node of the search from the goal.
    pub(super) fn mark(&mut self, state: &str) {
        for at in self.first..self.nodes.len() {
            let Node { traced, backward, parent, .. } = &self.nodes[at];
            let follows = *backward || parent.is_none_or(|parent| self.nodes[parent].is_marked);
            self.nodes[at].is_marked |= follows && traced.state == state;
        }
    }

    pub(super) fn expansions(&self) -> u64 {
        self.expanded.len() as u64
    }

    /// Writes it in the DOT language. The search made `expansions` in all.
    pub(super) fn write(&self, out: &mut impl Write, expansions: u64) -> io::Result<()> {
        let mut title = counted(expansions, "expansion");
        if self.expansions() < expansions {
            title = format!("The first {} of {title}", grouped(self.expansions()));
        }
        writeln!(
            out,
            "digraph search {{\n  graph [label=\"{title}, numbered in order. A dashed node was not \
             expanded.\", labelloc=t, fontname=Helvetica, ordering=out, nodesep=0.15, ranksep=0.3]\n  \
             node [shape=box, fontname=Courier, fontsize=10, margin=\"0.12,0.06\"]\n  edge [arrowsize=0.6, fontname=Helvetica, fontsize=10]"
        )?;
        for (at, Node { traced, backward, parent, order, is_marked }) in
            self.nodes.iter().enumerate()
        {
            let (g, h, f) = (traced.g, traced.h, u64::from(traced.g) + u64::from(traced.h));
            let side = if *backward { " backward" } else { "" };
            let heading = order.map_or(String::new(), |order| format!("#{order}{side}\\n"));
            let label = format!("{heading}{}\\ng={g} h={h} f={f}", lines(&traced.state));
            let style = if order.is_some() { "rounded,filled" } else { "rounded,filled,dashed" };
            let fill = match (is_marked, order, backward) {
                (true, ..) => "#ffd97a",
                (_, None, _) => "#ffffff",
                (.., true) => "#dff3e4",
                (.., false) => "#dfeafb",
            };
            writeln!(out, r#"  n{at} [label="{label}", style="{style}", fillcolor="{fill}"]"#)?;
            let Some(parent) = *parent else { continue };
            let states = [&*self.nodes[parent].traced.state, &traced.state];
            let name = self.puzzle.as_ref().map(|puzzle| lines(&move_name(puzzle, states)));
            writeln!(out, r#"  n{parent} -> n{at} [label=" {}"]"#, name.unwrap_or_default())?;
        }
        writeln!(out, "}}")
    }
}

/// A state as the lines of a label, in which it stays text. The numbers of a board are aligned.
fn lines(state: &str) -> String {
    let is_board = state.contains('/') && state.bytes().all(|b| b"0123456789 /".contains(&b));
    let width = state.split([' ', '/']).map(str::len).max().filter(|_| is_board).unwrap_or(0);
    let line = |row: &str| {
        let row = Vec::from_iter(row.split(' ').map(|word| format!("{word:>width$}"))).join(" ");
        row.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    Vec::from_iter(plain(state).split('/').map(line)).join("\\n")
}
