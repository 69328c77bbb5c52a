//! Which patterns a puzzle gets, and their tables.

use std::sync::Arc;

use slidewise_algorithms::storage::tables::cache::{StoredTable, TableCache};
use slidewise_algorithms::{Monitor, StopReason};
use xxhash_rust::xxh3::Xxh3Default;

use super::build::{build, pattern_goal};
use super::model::Model;
use super::pattern::Pattern;
use crate::puzzles::tiles::tier::{TableCost, Tier};

/// The most entries of a table: of one among several, and of one that is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget(u32, u32);

impl Budget {
    /// The small tier, one between that only `auto` uses, and the large tier. On a 4×4 board they
    /// hold four tiles and the blank, five, and seven.
    pub(crate) const ALL: [Self; 3] =
        [Self(600_000, 600_000), Self(6_500_000, 6_500_000), Self(60_000_000, 520_000_000)];

    pub(crate) fn of(tier: Tier) -> Self {
        Self::ALL[if tier.is_large() { 2 } else { 0 }]
    }
}

/// The most patterns that count every move. Their bounds are not added, so each helps less.
const MOST_WITH_BLANKS: usize = 7;
const BUILD_NANOS_PER_ENTRY: u64 = 120;

/// The patterns of one tier, each with the name of its table.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Selection(Vec<(Pattern, String)>);

/// A pattern and its distances.
pub(crate) struct Table {
    pub(super) pattern: Pattern,
    pub(super) distances: Arc<StoredTable>,
}

impl Selection {
    /// Where all that the goal names fits one pattern with the blanks, that table is exact.
    /// Otherwise patterns with the blanks see the moves of tiles that merely get out of the way,
    /// and additive ones suit a goal that names most tiles. `may_be_stuck` asks for the former in
    /// any case, since they can prove a puzzle unsolvable.
    pub(crate) fn new(
        model: &Model,
        Budget(most, most_if_exact): Budget,
        may_be_stuck: bool,
    ) -> Self {
        let named = model.named();
        let fits = |classes: &[u8]| Pattern::new(model, classes, most);
        // As many of the classes as fit, taken in order.
        let fill = |mut chosen: Vec<u8>, classes: &mut dyn Iterator<Item = &u8>| {
            for &class in classes {
                chosen.push(class);
                chosen.truncate(chosen.len() - usize::from(fits(&chosen).is_none()));
            }
            chosen
        };
        let mut choices = Vec::new();
        let targets: usize = model.classes[1..].iter().map(|class| class.targets.len()).sum();
        let tiles = model.cell_count() - model.classes[0].count;
        let everything = [&named[..], &[0]].concat();
        if Pattern::new(model, &everything, most_if_exact).is_some() {
            choices.push(everything);
        } else {
            if 4 * targets <= 3 * tiles || may_be_stuck {
                let count = named.len().min(MOST_WITH_BLANKS);
                let from = |index| {
                    named.iter().cycle().skip(index * named.len() / count).take(named.len())
                };
                choices.extend((0..count).map(|index| fill(vec![0], &mut from(index))));
                choices.retain(|classes| classes.len() > 1);
            }
            let mut left =
                if 2 * targets > tiles || choices.is_empty() { named } else { Vec::new() };
            while let group @ [_, ..] = &fill(Vec::new(), &mut left.iter())[..] {
                left.retain(|class| !group.contains(class));
                choices.push(group.to_vec());
            }
        }
        let mut selection = Self::default();
        for pattern in
            choices.iter().filter_map(|classes| Pattern::new(model, classes, most_if_exact))
        {
            if selection.0.iter().all(|(other, _)| *other != pattern) {
                let name = table_name(model, &pattern);
                selection.0.push((pattern, name));
            }
        }
        selection
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is one table of the whole distance.
    pub(crate) fn is_exact(&self, model: &Model) -> bool {
        matches!(&self.0[..], [(only, _)] if only.has_blanks() && only.groups.len() > model.named().len())
    }

    pub(crate) fn is_additive(&self) -> bool {
        self.0.iter().all(|(pattern, _)| !pattern.has_blanks())
    }

    pub(crate) fn costs(&self) -> impl Iterator<Item = TableCost> {
        self.0.iter().map(|(pattern, name)| {
            let bytes = pattern.len as u64;
            // Without the blanks, every tile of the pattern has moves.
            let movers = if pattern.has_blanks() { 1 } else { 3 };
            TableCost {
                name: name.clone(),
                bytes,
                build_nanos: bytes * BUILD_NANOS_PER_ENTRY * movers,
            }
        })
    }

    /// The tables: held, loaded, or else built.
    pub(crate) fn tables(
        &self,
        model: &Model,
        cache: &TableCache,
        monitor: &Monitor,
    ) -> Result<Vec<Table>, StopReason> {
        let table = |(pattern, name): &(Pattern, String)| {
            let build = || build(model, pattern, name, monitor);
            let distances = cache.get(name, pattern.len..=pattern.len, monitor, build)?;
            Ok(Table { pattern: pattern.clone(), distances })
        };
        self.0.iter().map(table).collect()
    }
}

/// A table depends on the graph and on the groups' sizes and goal cells, and on no label.
fn table_name(model: &Model, pattern: &Pattern) -> String {
    let mut hasher = Xxh3Default::new();
    for (cell, wanted) in pattern_goal(model, pattern).into_iter().enumerate() {
        let cells = Vec::from_iter(model.puzzle.graph().neighbours(cell).iter().map(|&c| c as u8));
        hasher.update(&[wanted.unwrap_or(u8::MAX), cells.len() as u8]);
        hasher.update(&cells);
    }
    pattern.groups.iter().for_each(|group| hasher.update(&[group.count as u8]));
    let kind = if pattern.has_blanks() { "blanks" } else { "additive" };
    format!("graph-{}-{kind}-{:032x}", model.cell_count(), hasher.digest128())
}
