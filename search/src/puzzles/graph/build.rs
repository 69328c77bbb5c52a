//! Filling a pattern's table by breadth-first search from its goals.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use slidewise_algorithms::platform::cpu::{prefetch, with_best_instructions};
use slidewise_algorithms::platform::threads;
use slidewise_algorithms::storage::pages;
use slidewise_algorithms::{Monitor, StopReason};

use super::goals::each_goal;
use super::model::Model;
use super::pattern::{MAX_GROUPS, Pattern, Placement, each_cell};

/// The entry of an arrangement from which no goal can be reached.
pub(super) const UNREACHABLE: u8 = u8::MAX;
/// Greater distances are stored as this one.
const DEEPEST: u8 = UNREACHABLE - 1;
/// The entries that a thread takes at a time.
const CHUNK: usize = 1 << 15;
/// The moves whose cache misses are overlapped.
const BATCH: usize = 128;

/// The goal as a pattern sees it: the number of a group on each cell that one of them must fill.
pub(super) fn pattern_goal(model: &Model, pattern: &Pattern) -> Vec<Option<u8>> {
    let group = |class| pattern.groups.iter().position(|group| group.class == class);
    // Where the goal wants another class, it wants none of the pattern's.
    model
        .goal
        .iter()
        .map(|class| class.map(|class| group(class).unwrap_or(pattern.groups.len()) as u8))
        .collect()
}

/// The distance of each arrangement from the nearest goal.
pub(super) fn build(
    model: &Model,
    pattern: &Pattern,
    name: &str,
    monitor: &Monitor,
) -> Result<Vec<u8>, StopReason> {
    let mut table: Vec<AtomicU8> = pages::try_with_capacity(pattern.len)?;
    table.resize_with(pattern.len, || UNREACHABLE.into());
    let counts = pattern.groups.iter().map(|group| group.count);
    let others = model.cell_count() - counts.clone().sum::<usize>();
    let mut done = 0;
    let seeding = each_goal(&pattern_goal(model, pattern), counts.chain([others]), &mut |groups| {
        let mut placement = [0_u64; MAX_GROUPS + 1];
        groups
            .iter()
            .enumerate()
            .for_each(|(cell, &group)| placement[usize::from(group)] |= 1 << cell);
        table[pattern.rank(|group| placement[group])].store(0, Relaxed);
        done += 1;
        let stop = if done % CHUNK == 0 { monitor.check().err() } else { None };
        stop.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    seeding.break_value().map_or(Ok(()), Err)?;

    let graph = model.puzzle.graph();
    let adjacent = graph.cells().map(|c| graph.neighbours(c).iter().map(|next| 1 << next).sum());
    let search = RetrogradeBfs { pattern, table: &table, adjacent: adjacent.collect() };
    let (expanded, mut depth, mut before) = (AtomicU64::new(0), 0, u64::MAX);
    while depth < DEEPEST && std::mem::replace(&mut before, expanded.load(Relaxed)) != before {
        let starts = (0..pattern.len).step_by(CHUNK);
        threads::try_for_each(monitor.threads().min(starts.len()), starts, |start| {
            let count = with_best_instructions(
                #[inline(always)]
                || search.expand(start, depth),
            );
            monitor.poll_table(name, expanded.fetch_add(count, Relaxed), pattern.len as u64)
        })?;
        depth += 1;
    }
    let cap = if depth == DEEPEST { DEEPEST } else { UNREACHABLE };
    Ok(table.into_iter().map(|entry| entry.into_inner().min(cap)).collect())
}

struct RetrogradeBfs<'a> {
    pattern: &'a Pattern,
    table: &'a [AtomicU8],
    /// The neighbours of each cell.
    adjacent: Vec<u64>,
}

impl RetrogradeBfs<'_> {
    /// Expands the entries of one chunk that are at `depth`, and counts them.
    #[inline(always)]
    fn expand(&self, start: usize, depth: u8) -> u64 {
        let (mut batch, mut count) = (Vec::with_capacity(2 * BATCH), 0);
        // Threads that meet on an entry write the same value.
        let flush = |batch: &mut Vec<usize>| {
            let entries = batch.drain(..).map(|rank| &self.table[rank]);
            entries
                .filter(|entry| entry.load(Relaxed) == UNREACHABLE)
                .for_each(|entry| entry.store(depth + 1, Relaxed));
        };
        for (rank, entry) in (start..).zip(&self.table[start..self.table.len().min(start + CHUNK)])
        {
            if entry.load(Relaxed) == depth {
                count += 1;
                self.successors(self.pattern.unrank(rank), &mut batch);
                if batch.len() >= BATCH {
                    flush(&mut batch);
                }
            }
        }
        flush(&mut batch);
        count
    }

    /// Every move exchanges the contents of two neighbouring cells.
    #[inline(always)]
    fn successors(&self, placement: Placement, ranks: &mut Vec<usize>) {
        let groups = &placement[..self.pattern.groups.len()];
        let movers = match self.pattern.has_blanks() {
            true => groups[groups.len() - 1],
            false => groups.iter().fold(0, |all, cells| all | cells),
        };
        for from in each_cell(movers) {
            for to in each_cell(self.adjacent[from as usize] & !movers) {
                let both = 1 << from | 1 << to;
                let rank = self.pattern.rank(|group| {
                    placement[group] ^ if placement[group] & both == 0 { 0 } else { both }
                });
                prefetch(self.table, rank);
                ranks.push(rank);
            }
        }
    }
}
