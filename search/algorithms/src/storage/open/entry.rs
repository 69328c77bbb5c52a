//! What an open list holds, and in which order.

use crate::contracts::choice::choice;
use crate::contracts::space::Cost;
use crate::storage::closed::index::NodeId;

choice! {
    /// Which of several open states with the same `f` a best-first search expands first.
    pub enum Ties {
        HighG = "high-g" | "low-h" | "deep", "The one farthest from the start, which usually expands fewest";
        LowG = "low-g" | "high-h" | "shallow", "The one nearest to the start";
        Fifo = "fifo" | "oldest", "The one that was generated first";
        Lifo = "lifo" | "newest", "The one that was generated last";
    }
}

/// A node's place in the queue. The greatest goes first: the lowest `f`, then the highest
/// `tie`, then the highest `g`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Priority(u128);

impl Priority {
    /// Below that of every node.
    pub const LAST: Self = Self(0);

    #[inline(always)]
    pub fn new(f: u64, tie: u32, g: Cost) -> Self {
        Self(u128::from(!f) << 64 | u128::from(tie) << 32 | u128::from(g))
    }

    #[inline(always)]
    pub fn f(self) -> u64 {
        !(self.0 >> 64) as u64
    }

    #[inline(always)]
    pub fn g(self) -> Cost {
        self.0 as Cost
    }
}

/// A node that waits to be expanded. Only these have memos, which can be large.
#[derive(Clone, Copy)]
pub struct Entry<M> {
    pub id: NodeId,
    pub memo: M,
}
