//! The loop over layers that counts every state that one start can reach, in one process.
//!
//! A first pass *floods* (runs a complete breadth-first search) from the start, and sets the goals
//! aside. A second floods from those.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::environment::Environment;
use super::expand::expand;
use super::graph::Graph;
use super::merge::{Filter, merge};
use super::saving::Saver;
use crate::contracts::space::Cost;
use crate::platform::threads::{self, lock};
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::run::{Checkpoint, Reader, Run, Writer, total_bytes};
use crate::storage::sorted::word::Word;
use crate::storage::vec::BoundedVec;

/// Where the flood begins.
#[derive(Clone, Copy)]
pub enum Root<W> {
    Start(W),
    /// This state is the only goal, so there is no first pass.
    Goal(W),
}

/// The sizes of the layers of each pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Widths {
    from_start: Vec<u64>,
    /// It stays empty if no goal can be reached.
    pub from_goals: Vec<u64>,
}

impl Widths {
    pub fn states(&self) -> u64 {
        self.from_start.iter().sum::<u64>().max(self.from_goals.iter().sum())
    }

    fn current_pass(&self) -> &[u64] {
        if self.from_goals.is_empty() { &self.from_start } else { &self.from_goals }
    }
}

/// A callback that receives the states of a layer, one block at a time.
pub type OnWords<'a, W> = dyn FnMut(&mut BoundedVec<W>) -> Result<(), Failure> + 'a;

/// A survey between two steps.
#[derive(Clone, Default)]
struct Stage {
    widths: Widths,
    /// The last layer, which has not been expanded yet, and the one before.
    front: Vec<Run>,
    before: Vec<Run>,
    /// In the first pass, the goals of all layers before the front.
    goals: Vec<Run>,
}

/// Counts the states at each distance from the goals, and hands the farthest to `on_farthest`. It
/// resumes from the store's last checkpoint, and leaves one if it is stopped.
pub fn survey<W: Word>(
    graph: &dyn Graph<W>,
    root: Root<W>,
    env: Environment,
    on_farthest: &mut OnWords<W>,
) -> Result<Widths, Failure> {
    let (mut saver, saved) = Saver::open(env)?;
    let saved = saved.map(Stage::restored);
    saved.iter().for_each(|stage| saver.note_resumed(stage.widths.states()));
    let mut stage = saved.map_or_else(|| Stage::first(root, env), Ok)?;
    let mut run = || {
        while let Some(next) = stage.next(graph, env)? {
            stage = next;
            saver.steps += 1;
            if saver.is_due() {
                saver.replace(stage.checkpoint())?;
            }
        }
        let is_solvable = !stage.widths.from_goals.is_empty();
        if is_solvable { read(&stage.front, env, on_farthest) } else { Ok(()) }
    };
    let result = run();
    saver.close(result.as_ref().err(), stage.checkpoint());
    result.map(|()| stage.widths)
}

impl Stage {
    fn first<W: Word>(root: Root<W>, env: Environment) -> Result<Self, Failure> {
        let (word, widths) = match root {
            Root::Start(word) => (word, Widths { from_start: vec![1], ..Widths::default() }),
            Root::Goal(word) => (word, Widths { from_goals: vec![1], ..Widths::default() }),
        };
        let mut writer = Writer::new(env.store);
        writer.append(&[word])?;
        Ok(Self { widths, front: Vec::from_iter(writer.finish()?), ..Self::default() })
    }

    /// The stage that has one more layer, unless this one is the last.
    fn next<W: Word>(
        &self,
        graph: &dyn Graph<W>,
        env: Environment,
    ) -> Result<Option<Self>, Failure> {
        self.report(env);
        let (mut next, is_first_pass) = (self.clone(), self.widths.from_goals.is_empty());
        if is_first_pass {
            next.goals.extend(goals_among(&self.front, graph, env)?);
        }
        let [_, children, _] = expand(graph, &self.front, env)?.runs;
        let old = [self.front.clone(), self.before.clone()];
        let mut layer = merge(children, Filter::<W>::without(old), env)?;
        let mut widths = &mut next.widths.from_goals;
        if layer.states > 0 && is_first_pass {
            widths = &mut next.widths.from_start;
        } else if is_first_pass {
            let goals = std::mem::take(&mut next.goals);
            layer = merge(goals, Filter::<W>::without(Default::default()), env)?;
            next.front.clear();
        }
        widths.push(layer.states);
        next.before = std::mem::replace(&mut next.front, layer.runs);
        Ok((layer.states > 0).then_some(next))
    }

    fn report(&self, env: Environment) {
        let widths = self.widths.current_pass();
        let (depth, states) = (widths.len() - 1, widths.iter().sum());
        let held: u64 = widths.iter().rev().take(2).sum();
        env.monitor.record_states(usize::try_from(held).unwrap_or(usize::MAX));

        env.monitor.record_layer(depth as Cost, widths[depth], states);
    }

    fn checkpoint(&self) -> Checkpoint {
        let Self { widths, front, before, goals } = self.clone();
        let note = serde_json::to_value(widths).expect("it is plain data");
        Checkpoint { note, lists: vec![front, before, goals], bound: 0 }
    }

    fn restored(Checkpoint { note, lists, .. }: Checkpoint) -> Self {
        let widths = serde_json::from_value(note).expect("its checksum is right");
        let [front, before, goals] = lists.try_into().expect("its checksum is right");
        Self { widths, front, before, goals }
    }
}

/// A run of the goals in each run that has any.
fn goals_among<W: Word>(
    runs: &[Run],
    graph: &dyn Graph<W>,
    env: Environment,
) -> Result<Vec<Run>, Failure> {
    let found = Mutex::new(Vec::new());
    threads::try_for_each(env.threads(total_bytes(runs)), runs.chunks(1), |run| {
        let mut writer = Writer::new(env.store);
        read(run, env, &mut |words| {
            words.retain(|&word| graph.first_goal(&[word]).is_some());
            writer.append(words)
        })?;
        writer.finish().map(|goals| lock(&found).extend(goals))
    })?;
    Ok(std::mem::take(&mut lock(&found)))
}

/// Hands the words of some runs to `visit`, a block at a time.
fn read<W: Word>(runs: &[Run], env: Environment, visit: &mut OnWords<W>) -> Result<(), Failure> {
    let (mut reader, mut words) = (Reader::new(runs.to_vec()), BoundedVec::new(0, env.monitor)?);
    while let Some(block) = reader.next::<W>()? {
        env.monitor.check()?;
        words.truncate(0);
        block.decode(&mut words)?;
        visit(&mut words)?;
    }
    Ok(())
}
