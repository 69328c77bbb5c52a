//! Finite-state-machine pruning of duplicate move sequences (Taylor and Korf, 1993).
//!
//! Two paths of the blank are twins if they shuffle the tiles alike. A path is forbidden if it has
//! a twin that is shorter, or as long and earlier in move order, and that stays inside its bounding
//! box, so that the twin is legal wherever the path is. The first shortest solution in move order
//! contains no forbidden path, so a search may cut off every path that ends in one. An automaton
//! recognises those at one lookup a move.

use std::collections::hash_map::Entry;
use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use slidewise_algorithms::StopReason;
use slidewise_core::Size;

/// The transition of a move that completes a forbidden path.
pub(crate) const FORBIDDEN: u32 = u32::MAX;
/// The memory that learning needs for each path.
pub(crate) const BYTES_PER_PATH: usize = 100;
/// The longest path that is learnt.
const MAX_LEN: usize = 31;
/// The side of the scratch board: a path from its centre never leaves it.
const SIDE: usize = 2 * MAX_LEN + 3;
const CENTRE: usize = SIDE * SIDE / 2;
/// The change of row and column for each of `Direction::ALL`.
const OFFSETS: [[i8; 2]; 4] = [[-1, 0], [0, -1], [0, 1], [1, 0]];

/// For each state, the next state in each of `Direction::ALL`. State 0 is the empty path.
#[derive(Debug)]
pub(crate) struct Pruner(pub(crate) Vec<[u32; 4]>);

impl Pruner {
    /// The automaton for parent pruning. It forbids only undoing the last move, and so keeps every
    /// shortest solution.
    pub(crate) fn reversals() -> Arc<Self> {
        static PRUNER: LazyLock<Arc<Pruner>> = LazyLock::new(|| Pruner::for_any_board(20));
        Arc::clone(&PRUNER)
    }

    /// The automaton for twins of up to six moves, which gives most of the gain and is built at
    /// once.
    pub(crate) fn shallow() -> Arc<Self> {
        static PRUNER: LazyLock<Arc<Pruner>> = LazyLock::new(|| Pruner::for_any_board(2000));
        Arc::clone(&PRUNER)
    }

    fn for_any_board(most_paths: usize) -> Arc<Self> {
        let size = Size::new(SIDE, SIDE).expect("the scratch board is a board");
        Arc::new(Self::learn(size, most_paths, &|_| Ok(())).expect("nothing stops it"))
    }

    /// Learns the paths that fit `size`, up to the length that `most_paths` allows.
    pub(crate) fn learn(
        size: Size,
        most_paths: usize,
        poll: &dyn Fn(usize) -> Result<(), StopReason>,
    ) -> Result<Self, StopReason> {
        let mut trie = Trie::new(size);
        let mut longest = 0..1;
        for _ in 0..MAX_LEN {
            if trie.paths.len() + 3 * longest.len() > most_paths {
                break;
            }
            for path in longest.clone() {
                trie.extend(path);
                if path % 4096 == 4095 {
                    poll(trie.paths.len())?;
                }
            }
            longest = longest.end..trie.paths.len();
        }
        Ok(trie.into_automaton())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.0.as_flattened().iter().flat_map(|state| state.to_le_bytes()).collect()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let states = bytes.as_chunks::<4>().0.as_chunks::<4>().0;
        Self(states.iter().map(|state| state.map(u32::from_le_bytes)).collect())
    }
}

/// A path that contains no forbidden one.
#[derive(Clone, Copy)]
struct Path {
    /// Two bits a move, the first move lowest.
    moves: u64,
    len: u8,
    /// Whether it is the beginning of a forbidden path, and so a state of the automaton.
    begins_forbidden: bool,
    /// The least and the greatest row and column that it visits, counted from its start.
    bounds: [[i8; 2]; 2],
    /// The path without its last move, and without its first.
    parent: u32,
    suffix: u32,
    children: [u32; 4],
}

struct Trie {
    size: Size,
    /// Shorter paths first, and then in move order.
    paths: Vec<Path>,
    /// The first path that has an effect with each hash.
    by_effect: FxHashMap<u64, u32>,
    /// Holds each cell's own number, except while a path is played on it.
    board: Vec<u16>,
}

impl Trie {
    fn new(size: Size) -> Self {
        let children = [FORBIDDEN; 4];
        let bounds = [[0; 2]; 2];
        let empty = Path {
            moves: 0,
            len: 0,
            begins_forbidden: true,
            bounds,
            parent: 0,
            suffix: 0,
            children,
        };
        let board = (0..(SIDE * SIDE) as u16).collect();
        Self { size, paths: vec![empty], by_effect: FxHashMap::from_iter([(0, 0)]), board }
    }

    /// Adds the children of a path that are not forbidden.
    fn extend(&mut self, index: usize) {
        let path = self.paths[index];
        for direction in 0..4 {
            let suffix =
                if index == 0 { 0 } else { self.paths[path.suffix as usize].children[direction] };
            if suffix == FORBIDDEN {
                continue;
            }
            let mut child = Path {
                moves: path.moves | (direction as u64) << (2 * path.len),
                len: path.len + 1,
                begins_forbidden: false,
                parent: index as u32,
                suffix,
                children: [FORBIDDEN; 4],
                ..path
            };
            let (end, effect) = self.play(&child, |_| ());
            for (axis, [least, greatest]) in child.bounds.iter_mut().enumerate() {
                (*least, *greatest) = (end[axis].min(*least), end[axis].max(*greatest));
            }
            let [rows, cols] =
                child.bounds.map(|[least, greatest]| (greatest - least) as usize + 1);
            if rows > self.size.rows() || cols > self.size.cols() {
                continue;
            }
            if self.has_better_twin(&child, effect) {
                self.mark_beginnings(index);
            } else {
                self.paths[index].children[direction] = self.paths.len() as u32;
                self.paths.push(child);
            }
        }
    }

    fn has_better_twin(&mut self, path: &Path, effect: u64) -> bool {
        let twin = match self.by_effect.entry(effect) {
            Entry::Occupied(entry) => self.paths[*entry.get() as usize],
            Entry::Vacant(entry) => {
                entry.insert(self.paths.len() as u32);
                return false;
            }
        };
        let mut bounds = twin.bounds.iter().zip(path.bounds);
        let inside = bounds.all(|(inner, outer)| outer[0] <= inner[0] && inner[1] <= outer[1]);
        inside && self.displacements(path) == self.displacements(&twin)
    }

    /// The exact effect of a path, which tells twins from hash collisions.
    fn displacements(&mut self, path: &Path) -> Vec<(usize, u16)> {
        let mut displaced = Vec::new();
        self.play(path, |change| displaced.push(change));
        displaced.sort_unstable();
        displaced
    }

    /// Plays a path, visits each cell that it changes with what ends up there, and puts the board
    /// back. Returns the row and column of its end, and a hash of the changes.
    fn play(&mut self, path: &Path, mut visit: impl FnMut((usize, u16))) -> ([i8; 2], u64) {
        let (mut end, mut trail) = ([0; 2], [CENTRE; MAX_LEN + 1]);
        for step in 0..path.len as usize {
            let [down, right] = OFFSETS[(path.moves >> (2 * step) & 3) as usize];
            end = [end[0] + down, end[1] + right];
            trail[step + 1] =
                trail[step].wrapping_add_signed(down as isize * SIDE as isize + right as isize);
            self.board.swap(trail[step], trail[step + 1]);
        }
        let mut hash = 0u64;
        for &cell in &trail[..=path.len as usize] {
            let tile = std::mem::replace(&mut self.board[cell], cell as u16);
            if tile != cell as u16 {
                visit((cell, tile));
                hash ^= xxhash_rust::xxh3::xxh3_64(
                    &((cell as u32) << 16 | u32::from(tile)).to_le_bytes(),
                );
            }
        }
        (end, hash)
    }

    fn mark_beginnings(&mut self, mut index: usize) {
        while !std::mem::replace(&mut self.paths[index].begins_forbidden, true) {
            index = self.paths[index].parent as usize;
        }
    }

    /// As in Aho and Corasick's matcher, a path's state is its longest suffix that begins a
    /// forbidden path.
    fn into_automaton(self) -> Pruner {
        let (mut state_of, mut states) = (Vec::with_capacity(self.paths.len()), 0);
        for path in &self.paths {
            state_of.push(if path.begins_forbidden {
                states
            } else {
                state_of[path.suffix as usize]
            });
            states += u32::from(path.begins_forbidden);
        }
        let next = |child: u32| state_of.get(child as usize).copied().unwrap_or(FORBIDDEN);
        let states = self.paths.iter().filter(|path| path.begins_forbidden);
        Pruner(states.map(|path| path.children.map(next)).collect())
    }
}
