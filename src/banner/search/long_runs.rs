//! Floors and ceilings for runs that are too long to search, in time quadratic in their length.
//!
//! They are kept by length, with no classes and no lists of moves, and have taxes of their own. The
//! methods work on every length that their `nims` has a value for, in at most `memory` bytes.

use super::ceiling::{self, Ceiling};
use super::config::Config;
use super::floor::{self, Floor};
use super::multiset::Multiset;
use super::taxes::{MAX_LEVEL, check_levels};
use crate::banner::nim;
use crate::banner::span::Query;
use crate::{Budget, Limit, Progress};

/// The longest run that gets these bounds.
pub(in crate::banner) const MAX_BOUNDED_CELLS: usize = 30_000;

pub(super) struct LongRuns {
    width: usize,
    pub ceiling_taxes: ceiling::Taxes,
    pub floor_taxes: floor::Taxes,
    /// By length.
    pub ceilings: Vec<Ceiling>,
    /// By length.
    pub floors: Vec<Floor>,
    /// What the floors take beside their own size.
    bonus_bytes: usize,
}

impl LongRuns {
    pub(super) fn new(width: usize, config: Config) -> Self {
        Self {
            width,
            ceiling_taxes: ceiling::Taxes::built_in("long ceilings", width, config.taxed_deltas),
            floor_taxes: floor::Taxes::built_in("long floors", width, config.taxed_deltas),
            ceilings: Vec::new(),
            floors: Vec::new(),
            bonus_bytes: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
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
        let room = lengths.room(|length| (length / self.width) as u64);

        self.extend_ceilings(nims, memory, budget)?;
        query.span.at_least(room.saturating_sub(self.most_waste(lengths, nims, budget)?));
        if query.is_settled() {
            return Ok(());
        }
        budget.report(Progress::Threshold(query.span.low, query.span.high));

        self.extend_floors(nims, memory, budget)?;
        let nim = lengths.nim_sum(|length| nims[length]);
        let least_waste = floor::least_waste(&self.floor_taxes, lengths, nim, |length| &self.floors[length]);
        query.span.at_most(room - least_waste);
        Ok(())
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
            let floor = if length < self.width {
                Floor::default()
            } else {
                let moves = nim::moves(nims, self.width, length);
                let moves = moves.map(|played| played.map(|part| &self.floors[part]));
                Floor::new(&self.floor_taxes, nims[length], (length / self.width) as i32, moves)
            };
            check_levels(&floor.level, MAX_LEVEL)?;
            self.bonus_bytes += floor.bytes();
            self.floors.push(floor);
        }
        Ok(())
    }
}
