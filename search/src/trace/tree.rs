//! The search tree that a series of expansions makes.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use slidewise_algorithms::{Cost, Expansion, TracedNode};
use slidewise_core::{Metric, Moves, Puzzle};

use super::edge::move_name;
use crate::format::numbers::{counted, grouped};
use crate::format::text::plain;

/// The mean length of a state's text for which a tree has room.
const TEXT_PER_NODE: usize = 1024;

/// The first nodes of a search, with a root for each iteration and direction.
#[derive(Debug, Default)]
pub struct SearchTree {
    most_nodes: usize,
    nodes: Vec<Node>,
    /// The nodes that were expanded, in order.
    expanded: Vec<usize>,
    /// The nodes of each state in the latest iteration, oldest first.
    by_state: FxHashMap<String, Vec<usize>>,
    /// Whether the search has ever gone on anywhere but below its current path.
    has_jumped: bool,
    text_bytes: usize,
    is_full: bool,
    /// The puzzle whose positions the states are, if the edges are to name their moves.
    pub(super) puzzle: Option<Puzzle>,
}

#[derive(Debug)]
struct Node {
    traced: TracedNode,
    backward: bool,
    parent: Option<usize>,
    /// Its place among the expansions, from 1, and the lower bound at that time.
    order: Option<(usize, Cost)>,
    /// Whether its iteration had reached its state before, at no greater cost.
    is_repeat: bool,
    is_marked: bool,
}

impl SearchTree {
    /// A tree that takes expansions while it has fewer than so many nodes.
    pub fn new(most_nodes: usize) -> Self {
        Self { most_nodes, ..Self::default() }
    }

    /// Adds the next expansion, unless the tree is full. A move back to the parent is left out.
    pub fn add(&mut self, Expansion { node, backward, successors, lower_bound, .. }: &Expansion) {
        // A later, smaller expansion must not slip in after one that did not fit.
        if !self.is_full {
            self.text_bytes += successors.iter().map(|next| next.state.len()).sum::<usize>();
            self.is_full = self.nodes.len() + successors.len() >= self.most_nodes
                || self.text_bytes > self.most_nodes * TEXT_PER_NODE;
        }
        if self.is_full {
            return;
        }
        let at = self.find(node, *backward).unwrap_or_else(|| {
            if self.alike(node, *backward).any(|at| self.nodes[at].parent.is_none()) {
                self.by_state.clear();
            }
            self.push(node, *backward, None)
        });
        self.expanded.push(at);
        self.nodes[at].order = Some((self.expanded.len(), *lower_bound));
        let parent = self.nodes[at].parent.map(|parent| self.nodes[parent].traced.state.clone());
        for next in successors {
            if next.state.is_empty() || Some(&next.state) != parent.as_ref() {
                self.push(next, *backward, Some(at));
            }
        }
    }

    fn push(&mut self, traced: &TracedNode, backward: bool, parent: Option<usize>) -> usize {
        let (traced, at) = (traced.clone(), self.nodes.len());
        let same = self.by_state.entry(traced.state.clone()).or_default();
        let mut earlier = same.iter().map(|&at| &self.nodes[at]);
        let is_repeat = earlier.any(|old| old.backward == backward && old.traced.g <= traced.g);
        same.push(at);
        self.nodes.push(Node {
            traced,
            backward,
            parent,
            order: None,
            is_repeat,
            is_marked: false,
        });
        at
    }

    /// The nodes of the latest iteration that have this state, cost and direction.
    fn alike(
        &self,
        traced: &TracedNode,
        backward: bool,
    ) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let same = self.by_state.get(&traced.state).into_iter().flatten().copied();
        same.filter(move |&at| {
            (self.nodes[at].traced.g, self.nodes[at].backward) == (traced.g, backward)
        })
    }

    /// The node that an expansion is of. Of several with the same state and cost, a depth-first
    /// search takes the one below its path, and any other the oldest.
    fn find(&mut self, traced: &TracedNode, backward: bool) -> Option<usize> {
        let same = Vec::from_iter(self.alike(traced, backward));
        let path =
            || std::iter::successors(self.expanded.last().copied(), |&at| self.nodes[at].parent);
        let mut waiting = same.iter().copied().filter(|&at| self.nodes[at].order.is_none());
        let is_below_path = |at: &usize| path().any(|above| self.nodes[*at].parent == Some(above));
        let below = waiting.clone().rfind(|at| !self.has_jumped && is_below_path(at));
        let found = below.or_else(|| waiting.next());
        self.has_jumped |= below.is_none() && found.is_some();
        // A search that forgets states, as RBFS does, expands a node again: that is a new sibling.
        let parent = same.iter().filter_map(|&at| self.nodes[at].parent).next_back();
        found.or_else(|| Some(self.push(traced, backward, Some(parent?))))
    }

    /// Marks the boards on a solution of a tile puzzle.
    pub fn mark_solution(&mut self, puzzle: &Puzzle, moves: &Moves, metric: Metric) {
        let rest = moves.split(metric).into_iter().scan(puzzle.clone(), |position, step| {
            *position = position.replay(&step).ok()?;
            Some(position.clone())
        });
        for position in [puzzle.clone()].into_iter().chain(rest) {
            position.as_tiles().inspect(|tiles| self.mark(&tiles.board().to_string()));
        }
    }

    /// Marks the node of the latest iteration that has this state, if it is a root or the child of a
    /// marked node; and every such node of the search from the goal.
    fn mark(&mut self, state: &str) {
        for &at in self.by_state.get(state).into_iter().flatten() {
            let Node { backward, parent, .. } = self.nodes[at];
            let follows = backward || parent.is_none_or(|parent| self.nodes[parent].is_marked);
            self.nodes[at].is_marked |= follows;
        }
    }

    /// Each node as a JSON object. A parent comes before its children.
    pub fn records(&self) -> impl Iterator<Item = Value> {
        self.nodes.iter().map(|node| {
            let (order, bound) = node.order.unzip();
            json!({
                "state": node.traced.state,
                "g": node.traced.g,
                "h": node.traced.h,
                "backward": node.backward,
                "parent": node.parent,
                "order": order,
                "bound": bound,
                "repeat": node.is_repeat,
                "on_solution": node.is_marked,
            })
        })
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
        for (at, Node { traced, backward, parent, order, is_marked, .. }) in
            self.nodes.iter().enumerate()
        {
            let (g, h, f) = (traced.g, traced.h, u64::from(traced.g) + u64::from(traced.h));
            let side = if *backward { " backward" } else { "" };
            let heading = order.map_or(String::new(), |(order, _)| format!("#{order}{side}\\n"));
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
