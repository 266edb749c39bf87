//! One thread's link to the budget and to the other threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::busy::{BusyMark, BusyMarks};
use super::order::MoveStack;
use super::sum::Sum;
use super::table::TranspositionTable;
use crate::{Budget, Limit};

/// A worker looks for a reason to stop after this many steps. A node takes a step for each move.
const POLL_STEPS: usize = 4_096;
/// It also looks after this many nodes, so that a small table grows in time.
const POLL_NODES: usize = 32;

/// Why a thread gave up. What it had proved stays in the table.
pub(super) enum Stop {
    Limit(Limit),
    /// The table should grow first.
    TableCrowded,
    /// It has had its share of nodes.
    QuotaSpent,
    /// Another thread has finished or stopped.
    RoundOver,
}

/// What one thread may spend in one round.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub budget: &'a Budget,
    pub nodes: usize,
    pub stack_bytes: usize,
    pub table_bytes: usize,
}

/// What the threads of one round share, beside the table.
pub(super) struct Round {
    pub is_over: AtomicBool,
    busy: BusyMarks,
}

impl Round {
    pub(super) fn new(marked_room: i32) -> Self {
        Self { is_over: AtomicBool::new(false), busy: BusyMarks::new(marked_room) }
    }
}

pub(super) struct Worker<'a> {
    table: &'a TranspositionTable,
    /// Its `nodes` count down.
    limits: Limits<'a>,
    /// `None` for a thread that works alone.
    round: Option<&'a Round>,
    /// The nodes since the last poll. The count carries over from one search to the next.
    new_nodes: &'a mut usize,
    /// The steps since the last poll.
    steps: usize,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        table: &'a TranspositionTable,
        limits: Limits<'a>,
        round: Option<&'a Round>,
        new_nodes: &'a mut usize,
    ) -> Self {
        Self { table, limits, round, new_nodes, steps: 0 }
    }

    /// Counts a node, and now and then looks for a reason to stop.
    pub(super) fn count_node(&mut self, stack: &MoveStack) -> Result<(), Stop> {
        self.limits.nodes = self.limits.nodes.checked_sub(1).ok_or(Stop::QuotaSpent)?;
        *self.new_nodes += 1;
        self.count_steps(1, stack)
    }

    /// Counts some steps, and now and then looks for a reason to stop.
    pub(super) fn count_steps(&mut self, steps: usize, stack: &MoveStack) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps < POLL_STEPS && *self.new_nodes < POLL_NODES {
            return Ok(());
        }
        self.steps = 0;
        self.poll(stack)
    }

    #[cold]
    fn poll(&mut self, stack: &MoveStack) -> Result<(), Stop> {
        self.limits.budget.check().map_err(Stop::Limit)?;
        if stack.bytes() > self.limits.stack_bytes {
            return Err(Stop::Limit(Limit::Memory));
        }
        if self.round.is_some_and(|round| round.is_over.load(Relaxed)) {
            return Err(Stop::RoundOver);
        }
        let new_nodes = std::mem::take(self.new_nodes);
        let is_crowded = self.table.is_crowded(new_nodes, self.limits.table_bytes);
        if is_crowded { Err(Stop::TableCrowded) } else { Ok(()) }
    }

    /// Shows the other threads that this one is searching `sum`, until the mark is dropped.
    pub(super) fn mark_busy(&self, sum: &Sum) -> Option<BusyMark<'a>> {
        self.round?.busy.mark(sum)
    }

    /// Whether another thread seems to be searching `sum`.
    pub(super) fn is_busy(&self, sum: &Sum) -> bool {
        self.round.is_some_and(|round| round.busy.contains(sum))
    }
}
