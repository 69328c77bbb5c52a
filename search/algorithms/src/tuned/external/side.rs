//! The layers of a search in one direction.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::contracts::space::Cost;
use crate::storage::sorted::run::Run;

/// The most moves between two depths whose states are kept for tracing the path. At 8, bridging
/// one gap can take more than the whole search, where a piece gets out into the open.
const LONGEST_GAP: Cost = 4;

/// A bucket of External A*: the states of one g and one h. Buckets are finished in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    /// The depth plus the estimate.
    pub bound: Cost,
    pub depth: Cost,
}

impl Label {
    /// The layer with the same estimate that is so many moves nearer the root.
    pub fn back(self, moves: Cost) -> Option<Self> {
        Some(Self { depth: self.depth.checked_sub(moves)?, bound: self.bound - moves })
    }
}

/// One direction of a search. Its counts cover all processes, and its runs are this one's share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Side {
    /// The last layer that is finished. It has not been expanded yet.
    pub front: Label,
    /// The states in it.
    pub width: u64,
    /// The states in all layers so far.
    pub states: u64,
    /// The states in each finished layer that is still needed.
    pub held: Vec<(Label, u64)>,
    /// Up to the front, the finished layers that are still needed. After it, runs of children that
    /// wait for their merge.
    #[serde(skip)]
    pub layers: BTreeMap<Label, Vec<Run>>,
}

impl Side {
    pub fn runs(&self, label: Option<Label>) -> Vec<Run> {
        label.and_then(|label| self.layers.get(&label)).cloned().unwrap_or_default()
    }

    /// The first layer that waits for its merge.
    pub fn next(&self) -> Option<Label> {
        self.layers.keys().copied().find(|&label| label > self.front)
    }

    /// Makes a merged layer the front, and drops the layers that no child can be in any more.
    pub fn finish(&mut self, front: Label, runs: Vec<Run>, width: u64) {
        self.layers.insert(front, runs);
        self.layers.retain(|&Label { bound, depth }, _| {
            is_kept(depth) || Label { bound: bound + 2, depth: depth + 2 } > front
        });
        self.held.push((front, width));
        self.held.retain(|(label, _)| self.layers.contains_key(label));
        (self.front, self.width, self.states) = (front, width, self.states + width);
    }
}

/// Whether the states of a depth are kept to the end. A gap is at most a quarter of its depth, so
/// searching across it again costs little.
pub fn is_kept(depth: Cost) -> bool {
    depth.is_multiple_of(1 << (depth / 4).clamp(1, LONGEST_GAP).ilog2())
}
