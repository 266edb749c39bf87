//! Runs one search on several threads, within a budget.
//!
//! Every thread starts at the root with the same table, and puts off the sums that another is in.
//! The first to finish has the answer. The table grows between rounds, while no thread is in it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::order::Agenda;
use super::sum::Sum;
use super::switches::Switches;
use super::table::Table;
use crate::threads::in_parallel;
use crate::{Budget, Limit};

/// Steps between looks at the clock and the other threads. A node takes a step for each move.
const POLL_STEPS: usize = 4_096;
/// What a thread takes beside its agenda and its calls: its first pages, and the allocator's.
const THREAD_BYTES: usize = 64 << 10;
const SEAT_BITS: u32 = 12;

/// Why a thread gave up. What it had proved stays in the table.
pub(super) enum Stop {
    Limit(Limit),
    /// The table should grow first.
    Crowded,
    /// It has had its share of nodes.
    Long,
    /// Another thread has stopped.
    Overtaken,
}

pub(super) struct Team {
    switches: Switches,
    table: Table,
    /// One for each thread, kept between searches.
    agendas: Vec<Agenda>,
}

/// What the threads of one round share.
struct Round {
    stopped: AtomicBool,
    /// Hashes of the sums that some thread is in. They only steer the order of work.
    seats: Vec<AtomicU64>,
}

/// One thread's link to the budget and to the others.
pub(super) struct Member<'a> {
    table: &'a Table,
    table_memory: usize,
    agenda_memory: usize,
    budget: &'a Budget,
    round: Option<&'a Round>,
    shared_room: i32,
    /// How many more nodes may be searched before [`Stop::Long`].
    patience: usize,
    /// Since the last poll.
    steps: usize,
}

impl Team {
    pub(super) fn new(switches: Switches) -> Self {
        Self { switches, table: Table::new(), agendas: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes() + self.agendas.iter().map(Agenda::bytes).sum::<usize>()
    }

    #[cfg(test)]
    pub(super) fn table(&self) -> &Table {
        &self.table
    }

    /// Runs `search` until some thread finishes it, or has spent about `quota` nodes.
    ///
    /// A thread's agenda and calls need at most `thread_bytes`. A quarter of `memory` is for threads,
    /// or up to half for the first, and the rest is for the table.
    pub(super) fn run<T: Send>(
        &mut self,
        quota: usize,
        thread_bytes: usize,
        memory: usize,
        budget: &Budget,
        search: impl Fn(&Table, &mut Agenda, Member<'_>) -> Result<T, Stop> + Sync,
    ) -> Result<Option<T>, Limit> {
        let free = memory.saturating_sub(self.table.bytes());
        let agenda_memory = thread_bytes.min(memory / 2).min(free);
        let threads = budget.threads.min(free.min(memory / 4) / (thread_bytes + THREAD_BYTES)).max(1);
        let table_memory = memory - agenda_memory - (threads - 1) * (agenda_memory + THREAD_BYTES);
        self.agendas.truncate(threads);
        self.agendas.retain(|agenda| agenda.bytes() <= agenda_memory);

        let (mut round, mut patience) = (None, if threads > 1 { self.switches.solo_nodes } else { quota });
        loop {
            let working = if round.is_some() { threads } else { 1 };
            self.agendas.resize_with(self.agendas.len().max(working), Agenda::new);
            let (table, shared_room) = (&self.table, self.switches.shared_room);
            let work = |agenda: &mut Agenda| {
                let round: Option<&Round> = round.as_ref();
                let member = Member {
                    table,
                    table_memory,
                    agenda_memory,
                    budget,
                    round,
                    shared_room,
                    patience,
                    steps: 0,
                };
                agenda.clear();
                let result = search(table, agenda, member);
                round.inspect(|round| round.stopped.store(true, Relaxed));
                result
            };
            let result = if working == 1 {
                work(&mut self.agendas[0])
            } else {
                let results = in_parallel(working, |_| &mut self.agendas, work).into_iter();
                results
                    .min_by_key(|result| (result.is_err(), matches!(result, Err(Stop::Overtaken))))
                    .unwrap_or(Err(Stop::Overtaken))
            };
            if matches!(result, Err(Stop::Long)) && working == threads {
                return Ok(None);
            }
            if matches!(result, Err(Stop::Long)) || round.is_some() {
                let seats = (0..1 << SEAT_BITS).map(|_| AtomicU64::new(0)).collect();
                (round, patience) = (Some(Round { stopped: AtomicBool::new(false), seats }), quota);
            }
            match result {
                Ok(answer) => return Ok(Some(answer)),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Crowded) => self.table.grow(table_memory, budget)?,
                Err(Stop::Long | Stop::Overtaken) => {}
            }
        }
    }
}

impl<'a> Member<'a> {
    /// Counts a node, and now and then looks for a reason to stop.
    pub(super) fn visit(&mut self, agenda: &mut Agenda) -> Result<(), Stop> {
        self.patience = self.patience.checked_sub(1).ok_or(Stop::Long)?;
        agenda.new_nodes += 1;
        self.work(1, agenda)
    }

    /// Counts some steps, likewise.
    pub(super) fn work(&mut self, steps: usize, agenda: &mut Agenda) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps < POLL_STEPS && agenda.new_nodes < 32 {
            return Ok(());
        }
        self.steps = 0;
        self.budget.check().map_err(Stop::Limit)?;
        if agenda.bytes() > self.agenda_memory {
            Err(Stop::Limit(Limit::Memory))
        } else if self.round.is_some_and(|round| round.stopped.load(Relaxed)) {
            Err(Stop::Overtaken)
        } else if self.table.is_crowded(std::mem::take(&mut agenda.new_nodes), self.table_memory) {
            Err(Stop::Crowded)
        } else {
            Ok(())
        }
    }

    /// Shows the other threads that this one is in `sum`, until the seat is dropped.
    pub(super) fn enter(&self, sum: &Sum) -> Option<Seat<'a>> {
        let (seat, hash) = self.seat(sum)?;
        seat.store(hash, Relaxed);
        Some(Seat(seat))
    }

    /// Whether another thread seems to be in `sum`.
    pub(super) fn is_taken(&self, sum: &Sum) -> bool {
        self.seat(sum).is_some_and(|(seat, hash)| seat.load(Relaxed) == hash)
    }

    fn seat(&self, sum: &Sum) -> Option<(&'a AtomicU64, u64)> {
        let round = self.round.filter(|_| sum.room >= self.shared_room)?;
        let hash = (sum.key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Some((&round.seats[(hash >> (64 - SEAT_BITS)) as usize], hash))
    }
}

pub(super) struct Seat<'a>(&'a AtomicU64);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
