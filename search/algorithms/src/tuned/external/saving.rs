//! When a search over layers saves a checkpoint, and which one it resumes from.

use std::time::Duration;

use thousands::Separable;

use super::environment::Environment;
use crate::storage::sorted::error::Failure;
use crate::storage::sorted::run::Checkpoint;

/// A finished layer is saved unless the last checkpoint is younger than this, or than
/// [`WORK_PER_SAVE`] times what it took.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
const WORK_PER_SAVE: u32 = 10;

pub struct Saver<'a> {
    env: Environment<'a>,
    /// The steps that the search has completed.
    pub steps: u64,
    saved_step: u64,
    next_save: Duration,
}

impl<'a> Saver<'a> {
    /// Restores the last checkpoint that every process has, if there is one.
    pub fn open(env: Environment<'a>) -> Result<(Self, Option<Checkpoint>), Failure> {
        let all = env.gather(&env.store.checkpoints()?)?;
        let step =
            all[0].iter().copied().filter(|step| all.iter().all(|own| own.contains(step))).max();
        if step.is_none() && all.iter().any(|steps| !steps.is_empty()) {
            env.monitor.note("some rank has lost its scratch files, so the search starts again");
        }
        let (steps, next_save) = (step.unwrap_or(0), env.monitor.elapsed() + SAVE_INTERVAL);
        Ok((Self { env, steps, saved_step: steps, next_save }, env.store.restore(step)?))
    }

    pub fn note_resumed(&self, states: u64) {
        let states = states.separate_with_commas();
        self.env.monitor.note(format!("resuming from the scratch files, after {states} states"));
    }

    pub fn is_due(&self) -> bool {
        self.env.store.disk_bytes().is_some() && self.env.monitor.elapsed() >= self.next_save
    }

    /// Replaces the last checkpoint. All processes must call it at the same step.
    pub fn replace(&mut self, checkpoint: Checkpoint) -> Result<(), Failure> {
        self.add(checkpoint)?;
        // The checkpoint before may go only when every process has the new one.
        self.env.gather(&())?;
        self.env.store.prune(1);
        Ok(())
    }

    /// Saves the checkpoint of a search that was stopped, and deletes that of one that has ended.
    pub fn close(mut self, failure: Option<&Failure>, checkpoint: Checkpoint) {
        let Environment { store, comm, .. } = self.env;
        match failure {
            None | Some(Failure::TooWide) => store.prune(0),
            // Other processes may not have got as far, and then need the checkpoint before.
            Some(Failure::Stopped(_)) if self.add(checkpoint).is_ok() => {
                store.prune(comm.rank().1.min(2));
            }
            Some(Failure::Stopped(_) | Failure::Scratch(_)) => {}
        }
    }

    fn add(&mut self, checkpoint: Checkpoint) -> Result<(), Failure> {
        let started = self.env.monitor.elapsed();
        if self.saved_step < self.steps {
            self.env.store.save(self.steps, checkpoint)?;
            self.saved_step = self.steps;
        }
        let now = self.env.monitor.elapsed();
        self.next_save = now + SAVE_INTERVAL.max((now - started) * WORK_PER_SAVE);
        Ok(())
    }
}
