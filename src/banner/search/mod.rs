//! The search: everything known for one width, and the steps that narrow a threshold down with it.
//!
//! `docs/method-banner.md` has the proofs and the names. [`runs`] reduces runs to [`classes`], with
//! the help of [`compare`], and [`floor`] and [`ceiling`] bound them. [`proof`] decides about a [`sum`]
//! of classes and keeps what it proves in the [`table`]. [`order`], its [`hints`] and the [`team`] of
//! threads only choose what is tried first. Runs that are too [`long`] for all this still get bounds,
//! which are [`periodic`] at N = 2.

mod ceiling;
mod classes;
mod compare;
mod floor;
mod hints;
mod long;
mod order;
mod periodic;
mod proof;
mod runs;
mod sum;
mod switches;
mod table;
mod taxes;
mod team;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tuner;

use std::iter::repeat_n;

use smallvec::SmallVec;

use self::classes::{Classes, Id, NONE, SPARE};
use self::long::Long;
pub(super) use self::long::MAX_BOUNDED_CELLS;
use self::order::Agenda;
pub(super) use self::periodic::waste_at_width_2;
use self::proof::Proof;
use self::runs::Runs;
use self::sum::Sum;
pub use self::switches::MAX_SEARCH_MOVES;
pub(super) use self::switches::Switches;
use self::taxes::total;
use self::team::Team;
use super::nim;
use super::span::{Parity, Span};
use crate::{Budget, Limit, Progress};

/// How many runs are counted between looks at the clock.
const CHECKED_RUNS: usize = 1 << 13;

pub(super) struct Book {
    /// By run length.
    pub nims: Vec<u16>,
    long: Option<Long>,
    runs: Runs,
    classes: Classes,
    team: Team,
}

/// Classes or lengths in increasing order, each with its number of runs.
type Counts<T> = SmallVec<[(T, u64); 8]>;

impl Book {
    pub(super) fn new(width: usize, switches: Switches) -> Self {
        let classes = Classes::new(width, switches);
        Self { nims: Vec::new(), long: None, runs: Runs::default(), classes, team: Team::new(switches) }
    }

    pub(super) fn bytes(&self) -> usize {
        2 * self.nims.capacity()
            + self.long.as_ref().map_or(0, Long::bytes)
            + self.runs.bytes()
            + self.classes.bytes()
            + self.team.bytes()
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
        let (width, switches, mut lengths) = (self.classes.width, self.classes.switches, Counts::new());
        for (at, length) in runs.filter(|&length| length >= width).enumerate() {
            if at % CHECKED_RUNS == CHECKED_RUNS - 1 {
                budget.check()?;
            }
            count(&mut lengths, length, 1);
        }
        if span.high > switches.long_moves && longest <= MAX_BOUNDED_CELLS {
            let others = self.bytes() - self.long.as_ref().map_or(0, Long::bytes);
            let long = self.long.get_or_insert_with(|| Long::new(width, switches));
            long.narrow(
                &lengths,
                &self.nims[..=longest],
                span,
                horizon,
                memory.saturating_sub(others),
                budget,
            )?;
        }
        if span.settles(horizon) {
            return Ok(());
        } else if (longest / width) as u64 > switches.searched_room {
            return Err(Limit::Length);
        }
        let others = self.bytes() - self.runs.bytes() - self.classes.bytes();
        self.runs.extend(&mut self.classes, &self.nims[..=longest], memory.saturating_sub(others), budget)?;
        let memory = memory.saturating_sub(self.bytes() - self.team.bytes());
        self.search(&lengths, span, horizon, memory, budget)
    }

    /// The same, once the runs have classes. `memory` is for the team.
    fn search(
        &mut self,
        lengths: &[(usize, u64)],
        span: &mut Span,
        horizon: Option<u128>,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        // The threshold is `slowest` less the waste of `counts`.
        let (mut counts, mut slowest) = self.reduce(lengths);
        let whole = self.is_searchable(&counts);
        if !whole {
            slowest = self.take_out_pairs(&mut counts, slowest, span, horizon, memory, budget)?;
            if !self.is_searchable(&counts) {
                return if span.settles(horizon) { Ok(()) } else { Err(Limit::Length) };
            }
        }
        let rest =
            Sum::of(&self.classes, counts.iter().flat_map(|&(id, count)| repeat_n(id, count as usize)));
        let (least, most) = rest.bounds(&self.classes);
        span.at_most(slowest - least as u128);
        if whole {
            span.at_least(slowest.saturating_sub(most as u128));
        }

        // Proofs get harder towards the threshold, so the two ends of the span take turns.
        let (mut quota, mut from_top) = (self.classes.switches.first_quota, true);
        while !span.settles(horizon) {
            budget.report(Progress::Threshold(span.low, span.high));
            let end = if from_top || !whole { span.high - 2 } else { span.low };
            let within = horizon.map_or(end, |horizon| horizon.down_to_parity_of(span.high));
            let goal = (slowest - within).min(rest.room as u128 + 2) as i32;
            match self.reaches(&rest, goal, quota, memory, budget)? {
                Some(true) => span.high = within,
                Some(false) if whole => span.low = within + 2,
                Some(false) => return Err(Limit::Length),
                None => (quota, from_top) = (quota.saturating_add(quota / 2 + 1), !from_top),
            }
        }
        Ok(())
    }

    /// Bounds a position that is too large to search whole, and leaves at most one run of each class.
    /// A pair of equal runs is a part of nim-sum 0. Returns `slowest` less the pairs' waste.
    fn take_out_pairs(
        &mut self,
        counts: &mut Counts<Id>,
        mut slowest: u128,
        span: &mut Span,
        horizon: Option<u128>,
        memory: usize,
        budget: &Budget,
    ) -> Result<u128, Limit> {
        let (least, most) = self.bound(counts);
        span.at_least(slowest.saturating_sub(most));
        span.at_most(slowest - least);
        for (id, count) in counts.iter_mut().filter(|(_, count)| *count > 1) {
            let (pair, mut waste) = (Sum::of(&self.classes, [*id; 2]), 0);
            while !span.settles(horizon)
                && self.is_searchable(&[(*id, 2)])
                && self.reaches(&pair, waste + 2, usize::MAX, memory, budget)? == Some(true)
            {
                waste += 2;
                slowest -= 2 * u128::from(*count / 2);
                span.at_most(slowest);
            }
            *count %= 2;
        }
        span.at_most(slowest - self.bound(counts).0);
        Ok(slowest)
    }

    /// The runs' classes, and their room less the waste that the reduction has set aside.
    fn reduce(&self, lengths: &[(usize, u64)]) -> (Counts<Id>, u128) {
        let (mut counts, mut room, mut spare) = (Counts::new(), 0, false);
        for &(length, copies) in lengths {
            let run = self.runs.by_length[length];
            room += (length / self.classes.width - usize::from(run.waste)) as u128 * u128::from(copies);
            spare ^= run.spare && copies % 2 == 1;
            if run.class != NONE {
                count(&mut counts, run.class, copies);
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

    /// The floor and the ceiling on the waste of any number of runs, whoever is to move.
    fn bound(&self, counts: &[(Id, u64)]) -> (u128, u128) {
        let runs =
            || counts.iter().filter(|&&(_, count)| count > 0).map(|&(id, count)| (&self.classes[id], count));
        let nim = runs().fold(0, |nim, (class, count)| nim ^ (class.nim * (count % 2) as u16));
        let levels = total(runs().map(|(class, count)| (class.floor.level, count)));
        let least =
            floor::least_waste(&self.classes.floor_taxes, nim, levels, runs().map(|(class, _)| &class.floor));

        let levels = total(runs().map(|(class, count)| (*class.ceiling.level(), count)));
        let winning = runs().flat_map(|(class, _)| {
            let moves =
                class.moves[class.moves_with(nim)].iter().map(|m| m.with(|part| &self.classes[part].ceiling));
            moves.map(|(_, waste, parts)| ceiling::most_waste_after(levels, &class.ceiling, waste, parts))
        });
        (least, winning.max().unwrap_or_else(|| ceiling::most_waste(levels)))
    }

    /// Whether the waste of `sum` is at least `goal`, which has the right parity. `None` if that
    /// takes more than about `quota` nodes.
    fn reaches(
        &mut self,
        sum: &Sum,
        goal: i32,
        quota: usize,
        memory: usize,
        budget: &Budget,
    ) -> Result<Option<bool>, Limit> {
        let classes = &self.classes;
        self.team.run(quota, Agenda::most_bytes(classes, sum), memory, budget, |table, agenda, member| {
            Proof { classes, table, agenda, member }.reaches(sum, goal)
        })
    }
}

fn count<T: Copy + Ord>(counts: &mut Counts<T>, kind: T, copies: u64) {
    match counts.binary_search_by_key(&kind, |&(kind, _)| kind) {
        Ok(at) => counts[at].1 += copies,
        Err(at) => counts.insert(at, (kind, copies)),
    }
}
