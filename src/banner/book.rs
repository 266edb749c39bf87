//! Everything known for one width, and the steps that narrow a threshold down with it.

use std::array::from_fn;
use std::iter::repeat_n;
use std::sync::atomic::Ordering::Relaxed;

use smallvec::SmallVec;

use super::MAX_SEARCH_MOVES;
use super::ceiling::LANES;
use super::classes::{Classes, Id, NONE, SPARE};
use super::search::{Scratch, Search, Stop, Team};
use super::sum::Sum;
use super::table::Table;
use crate::threads::in_parallel;
use crate::{Budget, Limit, Progress};

/// A search runs on one thread for this many nodes, about half a millisecond.
const SOLO_NODES: usize = 512;

/// The threshold lies between these, inclusive.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub low: u128,
    pub high: u128,
}

impl Span {
    /// Whether it settles the question: the threshold itself, or how it compares with a horizon.
    pub(super) fn settles(self, horizon: Option<u128>) -> bool {
        self.low == self.high || horizon.is_some_and(|horizon| !(self.low..self.high).contains(&horizon))
    }
}

pub(super) struct Book {
    /// By run length.
    pub nims: Vec<u16>,
    classes: Classes,
    table: Table,
    /// One for each thread.
    scratch: Vec<Scratch>,
}

/// Classes in increasing order, each with its number of runs.
type Counts = SmallVec<[(Id, u64); 8]>;

impl Book {
    pub(super) fn new(width: usize) -> Self {
        Self { nims: Vec::new(), classes: Classes::new(width), table: Table::new(), scratch: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.nims.capacity() + self.classes.bytes() + self.table.bytes() + (self.scratch.len() << 17)
    }

    /// Narrows `span` until it [`settles`](Span::settles) the question, in at most `memory` bytes.
    /// `nims` covers the `runs`, and both ends of `span` have the threshold's parity.
    pub(super) fn narrow(
        &mut self,
        runs: &[usize],
        span: &mut Span,
        horizon: Option<u128>,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let longest = runs.iter().copied().max().unwrap_or(0);
        let others = self.bytes() - self.classes.bytes();
        self.classes.extend(&self.nims[..=longest], memory.saturating_sub(others), budget)?;
        let memory = memory.saturating_sub(self.bytes() - self.table.bytes());

        // The threshold is `slowest` less the waste of `counts`.
        let (mut counts, mut slowest) = self.reduce(runs);
        let fastest = slowest.saturating_sub(self.ceiling(&counts));
        span.low = span.low.max(fastest + ((fastest ^ span.low) & 1));

        // In a position too large to search whole, pairs of equal runs are parts of nim-value 0.
        let whole = self.is_searchable(&counts);
        for (id, count) in counts.iter_mut().filter(|(_, count)| !whole && *count > 1) {
            let (pair, mut waste) = (Sum::of(&self.classes, [*id; 2]), 0);
            while !span.settles(horizon)
                && self.is_searchable(&[(*id, 2)])
                && self.forces(&pair, waste + 2, memory, budget)?
            {
                waste += 2;
            }
            slowest -= waste as u128 * u128::from(*count / 2);
            *count %= 2;
        }
        span.high = span.high.min(slowest - ((slowest ^ span.high) & 1));
        if span.settles(horizon) {
            return Ok(());
        }
        if !self.is_searchable(&counts) {
            return Err(Limit::Length);
        }

        let rest =
            Sum::of(&self.classes, counts.iter().flat_map(|&(id, count)| repeat_n(id, count as usize)));
        while !span.settles(horizon) {
            budget.report(Progress::Threshold(span.low, span.high));
            let within = horizon.map_or(span.high - 2, |horizon| horizon - ((horizon ^ span.high) & 1));
            let goal = slowest - within;
            if goal <= rest.room as u128 && self.forces(&rest, goal as i32, memory, budget)? {
                span.high = within;
            } else if whole {
                span.low = within + 2;
            } else {
                return Err(Limit::Length);
            }
        }
        Ok(())
    }

    /// The runs' classes, and their room less the waste that the reduction has set aside.
    fn reduce(&self, runs: &[usize]) -> (Counts, u128) {
        let (mut counts, mut room, mut spare) = (Counts::new(), 0, false);
        for &length in runs {
            let run = self.classes.of_run(length);
            room += (length / self.classes.width - usize::from(run.waste)) as u128;
            spare ^= run.spare;
            match counts.binary_search_by_key(&run.class, |&(id, _)| id) {
                Ok(at) => counts[at].1 += 1,
                Err(at) if run.class != NONE => counts.insert(at, (run.class, 1)),
                Err(_) => {}
            }
        }
        if spare {
            counts.insert(0, (SPARE, 1));
        }
        (counts, room)
    }

    fn is_searchable(&self, counts: &[(Id, u64)]) -> bool {
        counts.iter().map(|&(id, count)| self.classes[id].room as u64 * count).sum::<u64>()
            <= MAX_SEARCH_MOVES
    }

    /// An upper bound on the waste of any number of runs, whoever is to move.
    fn ceiling(&self, counts: &[(Id, u64)]) -> u128 {
        let level = |id: Id, lane: usize| i64::from(self.classes[id].ceiling[lane]);
        let total: [i64; LANES] =
            from_fn(|lane| counts.iter().map(|&(id, count)| level(id, lane) * count as i64).sum());
        let after = |id: Id, [a, b]: [Id; 2]| {
            let lanes =
                (0..LANES).map(|lane| total[lane] - level(id, lane) + level(a, lane) + level(b, lane));
            lanes.fold(i64::MAX, i64::min) as u128 / 2
        };
        let nim =
            counts.iter().fold(0, |nim, &(id, count)| nim ^ (self.classes[id].nim * (count % 2) as u16));
        let winning = counts.iter().flat_map(|&(id, _)| {
            let moves = &self.classes[id].moves[self.classes[id].moves_with(nim)];
            moves.iter().map(move |played| u128::from(played.waste) + after(id, played.parts))
        });
        winning.max().unwrap_or_else(|| after(NONE, [NONE; 2]))
    }

    /// Whether the waste of `sum` is at least `goal`, which has the right parity.
    fn forces(&mut self, sum: &Sum, goal: i32, memory: usize, budget: &Budget) -> Result<bool, Limit> {
        let mut team: Option<Team> = None;
        self.scratch.resize_with(self.scratch.len().max(1), Scratch::default);
        let solo = if budget.threads > 1 { self.scratch[0].nodes + SOLO_NODES } else { usize::MAX };
        loop {
            let (classes, table) = (&self.classes, &self.table);
            let run = |scratch: &mut Scratch| {
                let patience = if team.is_some() { usize::MAX } else { solo };
                let result =
                    Search { classes, table, memory, budget, team: team.as_ref(), patience, scratch }
                        .run(sum, goal);
                team.as_ref().inspect(|team| team.stopped.store(true, Relaxed));
                result
            };
            let result = if team.is_none() {
                run(&mut self.scratch[0])
            } else {
                let results = in_parallel(budget.threads, |_| &mut self.scratch, run).into_iter();
                results
                    .min_by_key(|result| (result.is_err(), matches!(result, Err(Stop::Overtaken))))
                    .unwrap_or(Err(Stop::Overtaken))
            };
            match result {
                Ok(forced) => return Ok(forced),
                Err(Stop::Limit(limit)) => return Err(limit),
                Err(Stop::Crowded) => self.table.grow(memory),
                Err(Stop::Long | Stop::Overtaken) => {}
            }
            if self.scratch[0].nodes >= solo {
                self.scratch.resize_with(self.scratch.len().max(budget.threads), Scratch::default);
                team = Some(Team::new());
            }
        }
    }
}
