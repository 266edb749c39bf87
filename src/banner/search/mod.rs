//! The search: everything known for one width, and the steps that narrow a threshold down with it.
//!
//! `docs/method-banner.md` has the proofs and the names. [`runs`] reduces runs to [`classes`], with
//! the help of [`compare`], and [`ceiling`] bounds them. [`proof`] decides about a [`sum`] of classes
//! and keeps what it proves in the [`table`]. [`order`], its [`hints`] and the [`team`] of threads
//! only choose what is tried first.

mod ceiling;
mod classes;
mod compare;
mod hints;
mod order;
mod proof;
mod runs;
mod sum;
mod switches;
mod table;
mod team;
#[cfg(test)]
mod tests;

use std::array::from_fn;
use std::iter::repeat_n;

use smallvec::SmallVec;

use self::ceiling::LANES;
use self::classes::{Classes, Id, NONE, SPARE};
use self::order::Agenda;
use self::proof::Proof;
use self::runs::Runs;
use self::sum::Sum;
pub use self::switches::MAX_SEARCH_MOVES;
pub(super) use self::switches::Switches;
use self::team::Team;
use super::nim;
use super::span::{Parity, Span};
use crate::{Budget, Limit, Progress};

pub(super) struct Book {
    /// By run length.
    pub nims: Vec<u16>,
    runs: Runs,
    classes: Classes,
    team: Team,
}

/// Classes in increasing order, each with its number of runs.
type Counts = SmallVec<[(Id, u64); 8]>;

impl Book {
    pub(super) fn new(width: usize, switches: Switches) -> Self {
        let classes = Classes::new(width, switches);
        Self { nims: Vec::new(), runs: Runs::default(), classes, team: Team::new(switches) }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.nims.capacity() + self.runs.bytes() + self.classes.bytes() + self.team.bytes()
    }

    /// Makes `nims` cover runs of `longest` cells, in at most `memory` bytes for the whole book.
    pub(super) fn extend_nims(
        &mut self,
        longest: usize,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let memory = memory.saturating_sub(self.bytes() - 2 * self.nims.capacity());
        nim::extend(&mut self.nims, self.classes.width, longest, memory, budget)
    }

    /// Narrows `span` until it [`settles`](Span::settles) the question, in at most `memory` bytes.
    /// `nims` covers the `runs`, and both ends of `span` have the threshold's parity.
    pub(super) fn narrow(
        &mut self,
        runs: impl Iterator<Item = usize>,
        longest: usize,
        span: &mut Span,
        horizon: Option<u128>,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let others = self.bytes() - self.runs.bytes() - self.classes.bytes();
        self.runs.extend(&mut self.classes, &self.nims[..=longest], memory.saturating_sub(others), budget)?;
        let memory = memory.saturating_sub(self.bytes() - self.team.bytes());

        // The threshold is `slowest` less the waste of `counts`.
        let (mut counts, mut slowest) = self.reduce(runs);
        span.at_least(slowest.saturating_sub(self.ceiling(&counts)));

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
        span.at_most(slowest);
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
            let within = horizon.map_or(span.high - 2, |horizon| horizon.down_to_parity_of(span.high));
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
    fn reduce(&self, runs: impl Iterator<Item = usize>) -> (Counts, u128) {
        let (mut counts, mut room, mut spare) = (Counts::new(), 0, false);
        for length in runs {
            let run = self.runs.by_length[length];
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
            <= self.classes.switches.searched_room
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
        let classes = &self.classes;
        self.team.run(Agenda::most_bytes(classes, sum), memory, budget, |table, agenda, member| {
            Proof { classes, table, agenda, member }.reaches(sum, goal)
        })
    }
}
