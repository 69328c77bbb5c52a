//! How `auto` goes from no tables to ever larger ones, by the break-even rule of ski rental.
//!
//! Nobody knows beforehand how hard a puzzle is. So a heuristic is used until the work done with it,
//! by all puzzles with that goal together, would have paid for the next tier of tables. A long run
//! then takes little more than twice as long as the best choice in hindsight.

use slidewise_algorithms::{Monitor, StopReason};

/// The tiers of tables that a family has for one goal.
pub(crate) trait Tiers {
    type Tier;
    type Tables;

    fn monitor(&self) -> &Monitor;

    /// The time on one core until a tier would be ready.
    fn nanos(&self, tier: &Self::Tier) -> u64;

    /// The expansions that may still be spent before a tier is made ready.
    fn budget(&self, tier: &Self::Tier) -> u64;

    /// Adds to the expansions that were spent for want of a tier. `None` resets them.
    fn charge(&self, tier: &Self::Tier, expanded: Option<u64>);

    /// Loads or builds the tables of a tier.
    fn tables(&self, tier: &Self::Tier) -> Result<Self::Tables, StopReason>;

    /// Whether a tier would be ready before the time limit.
    fn has_time_for(&self, tier: &Self::Tier) -> bool {
        let monitor = self.monitor();
        monitor.limits().time.is_none_or(|limit| {
            let nanos = self.nanos(tier) / monitor.limits().thread_count().min(4) as u64;
            limit.saturating_sub(monitor.elapsed()).as_nanos() > nanos.into()
        })
    }

    /// Runs `search` with `tables`, and then with each of the `better` tiers, until it ends within
    /// its budget. The last search has no budget.
    fn escalate<R>(
        &self,
        mut tables: Self::Tables,
        better: &[Self::Tier],
        mut search: impl FnMut(&Self::Tables) -> Result<R, StopReason>,
    ) -> Result<R, StopReason> {
        let monitor = self.monitor();
        for tier in better.iter().take_while(|tier| self.has_time_for(tier)) {
            if let budget @ 1.. = self.budget(tier) {
                let before = monitor.expanded();
                let result = monitor.attempt(budget, || search(&tables));
                self.charge(tier, Some(monitor.expanded() - before));
                match result {
                    Ok(Some(found)) => return Ok(found),
                    Ok(None) | Err(StopReason::Memory) if self.has_time_for(tier) => {}
                    Ok(None) | Err(StopReason::Memory) => break,
                    Err(reason) => return Err(reason),
                }
            }
            match self.tables(tier) {
                Err(StopReason::Memory) => {
                    // The same work must be done again before the next try.
                    self.charge(tier, None);
                    break;
                }
                ready => tables = ready?,
            }
        }
        search(&tables)
    }
}
