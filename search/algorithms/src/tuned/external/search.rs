//! The loop over layers that finds a shortest path.

use super::environment::{Environment, owner};
use super::expand::expand;
use super::graph::Graph;
use super::merge::{Filter, merge};
use super::path::trace;
use super::saving::Saver;
use super::side::{Label, Side};
use crate::contracts::space::Cost;
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::run::{Checkpoint, Writer};
use crate::storage::sorted::word::Word;

/// What to search for.
pub struct Query<'a, W> {
    pub graph: &'a dyn Graph<W>,
    /// The start, which must not be a goal.
    pub start: W,
    pub mode: Mode<'a, W>,
    /// The search gives up once it has reached more states.
    pub most_states: u64,
}

#[derive(Clone, Copy)]
pub enum Mode<'a, W> {
    /// Every estimate is 0.
    Blind,
    /// Every estimate is 0, and a second search starts from these ascending words: all the goals.
    BothEnds(&'a [W]),
    Estimates,
}

#[derive(Debug, PartialEq)]
pub enum Verdict<W> {
    /// The states of a shortest solution, from the start on.
    Path(Vec<W>),
    Unsolvable,
    GaveUp,
}

struct ExternalBfs<'a, W> {
    query: &'a Query<'a, W>,
    env: Environment<'a>,
    /// The forward side, and the backward one if there is one. They change only when a step is
    /// complete.
    sides: Vec<Side>,
    saver: Saver<'a>,
}

/// Searches from the store's last checkpoint, if it has one. It leaves a checkpoint if it fails, and
/// nothing otherwise.
pub fn search<W: Word>(query: &Query<W>, env: Environment) -> Result<Verdict<W>, Failure> {
    let mut search = ExternalBfs::open(query, env)?;
    let verdict = search.run();
    let checkpoint = search.checkpoint();
    search.saver.close(verdict.as_ref().err(), checkpoint);
    verdict
}

impl<'a, W: Word> ExternalBfs<'a, W> {
    fn run(&mut self) -> Result<Verdict<W>, Failure> {
        loop {
            self.report();
            if self.sides.iter().map(|side| side.states).sum::<u64>() > self.query.most_states {
                return Ok(Verdict::GaveUp);
            } else if self.sides.iter().any(|side| side.width == 0 && side.next().is_none()) {
                return Ok(Verdict::Unsolvable);
            }
            let narrower = (0..self.sides.len()).min_by_key(|&index| self.sides[index].width);
            if let Some(path) = self.step(narrower.unwrap_or(0))? {
                return Ok(Verdict::Path(path));
            }
        }
    }

    /// Expands the front of one side, and merges its next layer. Returns the solution, if that layer
    /// has a goal or meets the other side.
    fn step(&mut self, index: usize) -> Result<Option<Vec<W>>, Failure> {
        let (&Query { graph, mode, .. }, env) = (self.query, self.env);
        let (mut side, mut work) = (self.sides[index].clone(), (0, 0));
        if side.width > 0 {
            let successors = expand(graph, &side.layers[&side.front], env)?;
            work = (successors.expanded, successors.generated);
            for (rise, runs) in (0..).zip(successors.runs) {
                let label = Label { bound: side.front.bound + rise, depth: side.front.depth + 1 };
                // A process without such children lists the layer too, as others may have some.
                if label.bound >= label.depth && (rise == 1 || matches!(mode, Mode::Estimates)) {
                    side.layers.entry(label).or_default().extend(runs);
                }
            }
        }

        let label = side.next().expect("a side that is exhausted ends the search");
        let opposite = self.sides.get(index ^ 1);
        let may_hold_goal = opposite.is_none() && label.bound == label.depth;
        let filter = Filter {
            old: [1, 2].map(|moves| side.runs(label.back(moves))),
            opposite: opposite.map_or_else(Vec::new, |other| other.runs(Some(other.front))),
            goal: &|words| if may_hold_goal { graph.first_goal(words) } else { None },
        };
        let layer = merge(side.layers.remove(&label).unwrap_or_default(), filter, env)?;

        let shares = env.gather(&(layer.states, layer.end, work, self.saver.is_due()))?;
        for (_, &(_, _, (expanded, generated), _)) in
            shares.iter().enumerate().filter(|&(rank, _)| rank != env.comm.rank().0)
        {
            env.monitor.record_work(expanded, generated);
        }
        side.finish(label, layer.runs, shares.iter().map(|share| share.0).sum());
        if let Some(end) = shares.iter().filter_map(|share| share.1).min() {
            let mut sides = [Some(&side), opposite];
            sides.rotate_left(index);
            let mut path = Vec::new();
            for side in sides.into_iter().flatten() {
                let half = trace(graph, side, end, env)?.into_iter();
                if path.is_empty() { path.extend(half.rev()) } else { path.extend(half.skip(1)) }
            }
            return Ok(Some(path));
        }
        self.sides[index] = side;
        self.saver.steps += 1;
        if shares[0].3 {
            self.report();
            self.saver.replace(self.checkpoint())?;
        }
        Ok(None)
    }

    fn report(&self) {
        let monitor = self.env.monitor;
        let depth: Cost = self.sides.iter().map(|side| side.front.depth).sum();
        monitor.prove_at_least(match self.query.mode {
            Mode::Estimates => self.sides[0].front.bound,
            // The sides have no state in common, and no layer so far has a goal.
            Mode::Blind | Mode::BothEnds(_) => depth + 1,
        });
        let sum = |count: fn(&Side) -> u64| self.sides.iter().map(count).sum();
        let (width, states) = (sum(|side| side.width), sum(|side| side.states));
        let held = sum(|side| side.held.iter().map(|&(_, states)| states).sum());
        monitor.record_states(usize::try_from(held).unwrap_or(usize::MAX));
        monitor.record_layer(depth, width, states);
    }

    fn checkpoint(&self) -> Checkpoint {
        let labels = |side: &Side| side.layers.keys().copied().collect::<Vec<_>>();
        let note: Note = self.sides.iter().map(|side| (side.clone(), labels(side))).collect();
        let note = serde_json::to_value(note).expect("it is plain data");
        let lists = self.sides.iter().flat_map(|side| side.layers.values().cloned()).collect();
        Checkpoint { note, lists, bound: self.env.monitor.lower_bound() }
    }

    /// Restores the last checkpoint, or else writes the roots.
    fn open(query: &'a Query<W>, env: Environment<'a>) -> Result<Self, Failure> {
        let ((saver, saved), mut sides) = (Saver::open(env)?, Vec::new());
        if let Some(Checkpoint { note, lists, .. }) = saved {
            let note: Note = serde_json::from_value(note).expect("its checksum is right");
            let mut lists = lists.into_iter();
            for (side, labels) in note {
                sides.push(Side { layers: labels.into_iter().zip(&mut lists).collect(), ..side });
            }
            saver.note_resumed(sides.iter().map(|side| side.states).sum());
        } else {
            sides.push(Self::root(&[query.start], query.graph.estimate(query.start), env)?);
            if let Mode::BothEnds(goals) = query.mode {
                sides.push(Self::root(goals, 0, env)?);
            }
        }
        Ok(Self { query, env, sides, saver })
    }

    fn root(words: &[W], bound: Cost, env: Environment) -> Result<Side, Failure> {
        let ((rank, ranks), mut writer) = (env.comm.rank(), Writer::new(env.store));
        for words in words.chunks(1 << 12) {
            let own = words.iter().copied().filter(|&word| owner(word, ranks) == rank);
            writer.append(&own.collect::<Vec<_>>())?;
        }
        let (front, width) = (Label { bound, depth: 0 }, words.len() as u64);
        let layers = [(front, Vec::from_iter(writer.finish()?))].into();
        Ok(Side { front, width, states: width, held: vec![(front, width)], layers })
    }
}

/// What a checkpoint says of each side: its counts, and the labels of its lists of runs.
type Note = Vec<(Side, Vec<Label>)>;
