//! Everything that is known for one width, and the order in which it is tried on a question.

use std::ops::Range;

use super::classes::Classes;
use super::classifier::Classifier;
use super::config::Config;
use super::long_runs::{LongRuns, MAX_BOUNDED_CELLS};
use super::multiset::Multiset;
use super::narrowing::Narrowing;
use super::pool::Pool;
use super::reduced::ReducedPosition;
use crate::banner::nim;
use crate::banner::span::Query;
use crate::{Budget, Limit};

/// How many runs are counted between looks at the clock.
const CHECKED_RUNS: usize = 1 << 13;

/// The tables for one width. They grow as questions need them, and serve all later questions.
///
/// In its methods, `memory` is the number of bytes that the whole engine may take.
pub(in crate::banner) struct Engine {
    /// The nim-values, by run length.
    pub nims: Vec<u16>,
    pub(super) long_runs: Option<LongRuns>,
    pub(super) classifier: Classifier,
    pub(super) classes: Classes,
    pub(super) pool: Pool,
}

impl Engine {
    pub(in crate::banner) fn new(width: usize, config: Config) -> Self {
        Self {
            nims: Vec::new(),
            long_runs: None,
            classifier: Classifier::default(),
            classes: Classes::new(width, config),
            pool: Pool::new(config),
        }
    }

    pub(in crate::banner) fn bytes(&self) -> usize {
        self.nim_bytes() + self.long_run_bytes() + self.class_bytes() + self.pool.bytes()
    }

    fn nim_bytes(&self) -> usize {
        size_of::<u16>() * self.nims.capacity()
    }

    fn long_run_bytes(&self) -> usize {
        self.long_runs.as_ref().map_or(0, LongRuns::bytes)
    }

    fn class_bytes(&self) -> usize {
        self.classifier.bytes() + self.classes.bytes()
    }

    /// How much of `memory` the other tables leave for one that now takes `own_bytes`.
    fn share_of(&self, memory: usize, own_bytes: usize) -> usize {
        memory.saturating_sub(self.bytes() - own_bytes)
    }

    /// Makes `nims` cover runs of up to `longest` cells.
    pub(in crate::banner) fn extend_nims(
        &mut self,
        longest: usize,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let share = self.share_of(memory, self.nim_bytes());
        nim::extend(&mut self.nims, self.classes.width, longest, share, budget)
    }

    /// Gives a class to each run of up to `longest` cells, which `nims` must cover.
    pub(super) fn extend_classes(
        &mut self,
        longest: usize,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let share = self.share_of(memory, self.class_bytes());
        self.classifier.extend(&mut self.classes, &self.nims[..=longest], share, budget)
    }

    /// Narrows the span of `query` until it is settled. At a limit, it keeps what has been proved.
    ///
    /// `nims` must cover the `runs`, and both ends of the span must have the threshold's parity.
    pub(in crate::banner) fn narrow(
        &mut self,
        runs: impl Iterator<Item = usize>,
        query: &mut Query,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let Classes { width, config, .. } = self.classes;
        let lengths = count_playable(runs, width, budget)?;
        let longest = lengths.last().map_or(0, |group| group.run);

        if query.span.high <= config.long_moves || longest > MAX_BOUNDED_CELLS {
            return self.search(&lengths, query, config.first_quota..usize::MAX, memory, budget);
        }

        let share = self.share_of(memory, self.long_run_bytes());
        let long_runs = self.long_runs.get_or_insert_with(|| LongRuns::new(width, config));
        long_runs.narrow(&lengths, &self.nims[..=longest], query, share, budget)?;

        // Closer bounds can take a second, so the search has a short try first. The more room, the
        // longer a node takes.
        let room = query.span.high.min(config.searched_room.into()) as usize;
        let pausing_quota = config.first_try / room.max(1);
        let first_quota = config.first_quota.min(pausing_quota / 2);
        match self.search(&lengths, query, first_quota..pausing_quota, memory, budget) {
            Ok(()) | Err(Limit::Length) => {}
            Err(limit) => return Err(limit),
        }
        let share = self.share_of(memory, self.long_run_bytes());
        if let Some(long_runs) = &mut self.long_runs {
            long_runs.narrow_further(&lengths, &self.nims[..=longest], query, share, budget)?;
        }
        self.search(&lengths, query, pausing_quota..usize::MAX, memory, budget)
    }

    /// Searches until `query` is settled, or until the `quotas` of nodes have run out.
    fn search(
        &mut self,
        lengths: &Multiset<usize>,
        query: &mut Query,
        quotas: Range<usize>,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if query.is_settled() {
            return Ok(());
        }
        let Classes { width, config, .. } = self.classes;
        let longest = lengths.last().map_or(0, |group| group.run);
        if (longest / width) as u64 > config.searched_room {
            return Err(Limit::Length);
        }

        self.extend_classes(longest, memory, budget)?;
        let position = ReducedPosition::new(lengths, &self.classifier, width);
        let share = self.share_of(memory, self.pool.bytes());
        Narrowing { classes: &self.classes, pool: &mut self.pool, query, quotas, memory: share, budget }
            .settle(position)
    }
}

/// The lengths of the runs that can take a banner.
fn count_playable(
    runs: impl Iterator<Item = usize>,
    width: usize,
    budget: &Budget,
) -> Result<Multiset<usize>, Limit> {
    let mut lengths = Multiset::default();
    for (at, length) in runs.filter(|&length| length >= width).enumerate() {
        if at % CHECKED_RUNS == CHECKED_RUNS - 1 {
            budget.check()?;
        }
        lengths.add(length, 1);
    }
    Ok(lengths)
}
