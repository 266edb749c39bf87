//! Floors and ceilings for runs that are too long to search, in time quadratic in their length.
//!
//! They are kept by length, with no classes and no lists of moves, and have taxes of their own. The
//! methods work on every length that their `nims` has a value for, in at most `memory` bytes.

use super::ceiling::{self, Ceiling};
use super::config::Config;
use super::fitting;
use super::floor::{self, Floor};
use super::multiset::Multiset;
use super::raised_floors::RaisedFloors;
use super::taxes::{MAX_LEVEL, check_levels};
use crate::banner::nim;
use crate::banner::span::Query;
use crate::{Budget, Limit, Progress};

/// The longest run that gets these bounds.
pub(in crate::banner) const MAX_BOUNDED_CELLS: usize = 30_000;

pub(super) struct LongRuns {
    width: usize,
    config: Config,
    pub ceiling_taxes: ceiling::Taxes,
    pub floor_taxes: floor::Taxes,
    /// By length.
    pub ceilings: Vec<Ceiling>,
    /// By length.
    pub floors: Vec<Floor>,
    /// What the floors take beside their own size.
    bonus_bytes: usize,
    pub raised_floors: Option<RaisedFloors>,
}

impl LongRuns {
    pub(super) fn new(width: usize, config: Config) -> Self {
        Self {
            width,
            config,
            ceiling_taxes: ceiling::Taxes::built_in("long ceilings", width, config.taxed_deltas),
            floor_taxes: floor::Taxes::built_in("long floors", width, config.taxed_deltas),
            ceilings: Vec::new(),
            floors: Vec::new(),
            bonus_bytes: 0,
            raised_floors: None,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.plain_bytes() + self.raised_floors.as_ref().map_or(0, RaisedFloors::bytes)
    }

    /// What the ceilings and the plain floors take.
    fn plain_bytes(&self) -> usize {
        self.ceilings.capacity() * size_of::<Ceiling>()
            + self.floors.capacity() * size_of::<Floor>()
            + self.bonus_bytes
    }

    /// Narrows the span of `query` by the ceilings, and then by the floors unless it is settled.
    pub(super) fn narrow(
        &mut self,
        lengths: &Multiset<usize>,
        nims: &[u16],
        query: &mut Query,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.narrow_by_ceilings(lengths, nims, query, memory, budget)?;
        if query.is_settled() {
            return Ok(());
        }
        budget.report(Progress::Threshold(query.span.low, query.span.high));

        self.extend_floors(nims, memory, budget)?;
        let nim = lengths.nim_sum(|length| nims[length]);
        let least_waste = floor::least_waste(&self.floor_taxes, lengths, nim, |length| &self.floors[length]);
        query.span.at_most(self.room(lengths) - least_waste);
        Ok(())
    }

    /// Goes on from [`narrow`](Self::narrow), with fitted ceilings and raised floors. They get half of
    /// the free memory and are left out if that is too little, since a search may still settle `query`.
    pub(super) fn narrow_further(
        &mut self,
        lengths: &Multiset<usize>,
        nims: &[u16],
        query: &mut Query,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let share = memory.saturating_sub(self.plain_bytes()) / 2;
        let mut result = Ok(());
        if !query.is_settled() && fitting::suits(lengths) {
            let trial = Self::new(self.width, self.config);
            result = fitting::narrow(trial, lengths, nims, query, share, budget);
        }
        if !query.is_settled() && result.is_ok() {
            result = self.narrow_by_raised_floors(lengths, nims, query, share, budget);
        }
        if result == Err(Limit::Memory) {
            self.raised_floors = None;
            return Ok(());
        }
        result
    }

    pub(super) fn narrow_by_ceilings(
        &mut self,
        lengths: &Multiset<usize>,
        nims: &[u16],
        query: &mut Query,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.extend_ceilings(nims, memory, budget)?;
        query.span.at_least(self.room(lengths).saturating_sub(self.most_waste(lengths, nims, budget)?));
        Ok(())
    }

    /// The schedule that is raised is the one with the highest plain floors.
    fn narrow_by_raised_floors(
        &mut self,
        lengths: &Multiset<usize>,
        nims: &[u16],
        query: &mut Query,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        budget.report(Progress::Threshold(query.span.low, query.span.high));
        let room = self.room(lengths);
        let total = |&lane: &usize| self.floors.iter().map(|run| i32::from(run.level[lane])).sum::<i32>();
        let best_lane = (0..floor::LANES).max_by_key(total).expect("there are lanes");
        let raised = match &mut self.raised_floors {
            Some(raised) if raised.lane == best_lane => raised,
            other => other.insert(RaisedFloors::new(self.width, self.config, &self.floor_taxes, best_lane)),
        };
        raised.extend(nims, memory, budget)?;
        query.span.at_most(room - raised.least_waste(lengths, nims));
        Ok(())
    }

    fn room(&self, lengths: &Multiset<usize>) -> u128 {
        lengths.room(|length| (length / self.width) as u64)
    }

    /// The ceiling on the waste, whoever is to move.
    fn most_waste(&self, lengths: &Multiset<usize>, nims: &[u16], budget: &Budget) -> Result<u128, Limit> {
        let nim = lengths.nim_sum(|length| nims[length]);
        let levels = lengths.levels(|length| *self.ceilings[length].level());
        if nim == 0 {
            return Ok(ceiling::most_waste(levels));
        }
        let mut most = 0;
        for group in lengths.iter() {
            budget.check()?;
            for reply in nim::moves(nims, self.width, group.run).filter(|reply| reply.delta == nim) {
                let reply = reply.map(|part| &self.ceilings[part]);
                most = most.max(ceiling::most_waste_after(levels, &self.ceilings[group.run], reply));
            }
        }
        Ok(most)
    }

    pub(super) fn extend_ceilings(
        &mut self,
        nims: &[u16],
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let missing = nims.len().saturating_sub(self.ceilings.len());
        if missing > 0 && self.bytes() + nims.len() * size_of::<Ceiling>() > memory {
            return Err(Limit::Memory);
        }
        self.ceilings.reserve_exact(missing);
        for length in self.ceilings.len()..nims.len() {
            budget.check()?;
            let ceiling = if length < 2 * self.width {
                Ceiling::default()
            } else {
                let moves = nim::moves(nims, self.width, length);
                Ceiling::new(&self.ceiling_taxes, moves.map(|played| played.map(|part| &self.ceilings[part])))
            };
            check_levels(ceiling.levels.as_flattened(), MAX_LEVEL)?;
            self.ceilings.push(ceiling);
        }
        Ok(())
    }

    pub(super) fn extend_floors(
        &mut self,
        nims: &[u16],
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        for length in self.floors.len()..nims.len() {
            budget.check()?;
            // This allows for the vector's next doubling.
            if self.bytes() + 2 * size_of_val(&*self.floors) > memory {
                return Err(Limit::Memory);
            }
            let floor = Floor::of_length(&self.floor_taxes, nims, self.width, length, &self.floors);
            check_levels(&floor.level, MAX_LEVEL)?;
            self.bonus_bytes += floor.bytes();
            self.floors.push(floor);
        }
        Ok(())
    }
}
