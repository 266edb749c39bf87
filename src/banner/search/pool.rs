//! Runs one search on several threads, within a budget.
//!
//! As in ABDADA, every thread starts at the root with the same transposition table, and puts off the
//! sums that another is [busy](super::busy) with. A *round* ends when any thread finishes or stops.
//! The table grows between rounds, while no thread is in it, and the next round starts at the root.

use std::sync::atomic::Ordering::Relaxed;

use super::classes::Classes;
use super::config::Config;
use super::odds::Odds;
use super::order::MoveStack;
use super::proof::Proof;
use super::sum::Sum;
use super::table::TranspositionTable;
use super::worker::{Limits, Round, Stop, Worker};
use crate::threads::in_parallel;
use crate::{Budget, Limit};

/// What a thread takes beside its moves and its calls: its first pages, and the allocator's.
const THREAD_BYTES: usize = 64 << 10;

/// Asks whether the waste of `sum` is at least `goal`, which has the waste's parity.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub classes: &'a Classes,
    pub sum: &'a Sum,
    pub goal: i32,
    /// About how many nodes each thread may search.
    pub quota: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    Reached,
    Missed,
    QuotaSpent,
}

/// What is kept from one search to the next. The threads themselves last only for a round.
pub(super) struct Pool {
    config: Config,
    pub table: TranspositionTable,
    states: Vec<ThreadState>,
}

#[derive(Default)]
struct ThreadState {
    moves: MoveStack,
    odds: Odds,
    /// The nodes that have not yet been counted towards the table's growth.
    new_nodes: usize,
}

/// How a search's memory is divided.
#[derive(Clone, Copy)]
struct Shares {
    threads: usize,
    /// For each thread's moves, odds and calls.
    stack_bytes: usize,
    table_bytes: usize,
}

impl Pool {
    pub(super) fn new(config: Config) -> Self {
        Self { config, table: TranspositionTable::new(), states: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes()
            + self.states.iter().map(|state| state.moves.bytes() + state.odds.bytes()).sum::<usize>()
    }

    /// Searches in at most `memory` bytes. Most tasks are easy, so one thread has a short try first.
    pub(super) fn run(&mut self, task: Task, memory: usize, budget: &Budget) -> Result<Answer, Limit> {
        let most_stack_bytes = MoveStack::most_bytes(task.classes, task.sum) + Odds::most_bytes(task.classes);
        let shares = self.divide(memory, most_stack_bytes, budget.threads);
        self.states.truncate(shares.threads);
        self.states.retain(|state| state.moves.bytes() <= shares.stack_bytes);

        if shares.threads > 1 {
            let short_task = Task { quota: self.config.solo_nodes, ..task };
            let answer = self.run_rounds(short_task, Shares { threads: 1, ..shares }, budget)?;
            if answer != Answer::QuotaSpent {
                return Ok(answer);
            }
        }
        self.run_rounds(task, shares, budget)
    }

    /// The threads get a quarter of `memory`, or up to half if there is only one, and the table gets
    /// the rest. A thread's stack needs at most `most_stack_bytes`.
    fn divide(&self, memory: usize, most_stack_bytes: usize, most_threads: usize) -> Shares {
        let free = memory.saturating_sub(self.table.bytes());
        let stack_bytes = most_stack_bytes.min(memory / 2).min(free);
        let threads_that_fit = free.min(memory / 4) / (most_stack_bytes + THREAD_BYTES);
        let threads = most_threads.min(threads_that_fit).max(1);
        let rest = memory - threads * stack_bytes - (threads - 1) * THREAD_BYTES;
        Shares { threads, stack_bytes, table_bytes: rest.min(self.config.table_bytes) }
    }

    fn run_rounds(&mut self, task: Task, shares: Shares, budget: &Budget) -> Result<Answer, Limit> {
        if self.states.len() < shares.threads {
            self.states.resize_with(shares.threads, ThreadState::default);
        }
        let Shares { threads, stack_bytes, table_bytes } = shares;
        let limits = Limits { budget, nodes: task.quota, stack_bytes, table_bytes };
        loop {
            match self.run_round(task, threads, limits) {
                Ok(true) => return Ok(Answer::Reached),
                Ok(false) => return Ok(Answer::Missed),
                Err(Stop::QuotaSpent) => return Ok(Answer::QuotaSpent),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::TableCrowded) => self.table.grow(table_bytes, budget)?,
                Err(Stop::RoundOver) => unreachable!("the thread that ends a round has another reason"),
            }
        }
    }

    /// Whether the goal is reached, or else why the round ended.
    fn run_round(&mut self, task: Task, threads: usize, limits: Limits) -> Result<bool, Stop> {
        let table = &self.table;
        let search = |state: &mut ThreadState, round: Option<&Round>| {
            state.moves.clear();
            state.odds.cover(task.classes);
            let worker = Worker::new(table, limits, round, &mut state.new_nodes);
            Proof { classes: task.classes, table, stack: &mut state.moves, odds: &mut state.odds, worker }
                .reaches(task.sum, task.goal)
        };
        if threads == 1 {
            return search(&mut self.states[0], None);
        }

        let round = Round::new(self.config.marked_room);
        let search_and_end_round = |state: &mut ThreadState| {
            let result = search(state, Some(&round));
            round.is_over.store(true, Relaxed);
            result
        };
        let results = in_parallel(threads, |_| &mut self.states, search_and_end_round);
        let most_telling = results.into_iter().max_by_key(|result| match result {
            Ok(_) => 2,
            Err(Stop::RoundOver) => 0,
            Err(_) => 1,
        });
        most_telling.expect("the calling thread takes part")
    }
}
