//! Floors and ceilings for runs that are too long to search, in time quadratic in their length.
//!
//! They are kept by length, with no classes and no lists of moves, and have taxes of their own.

use super::ceiling::{self, Ceiling};
use super::floor::{self, Floor};
use super::switches::Switches;
use super::taxes::{MAX_LEVEL, total};
use crate::banner::nim::moves;
use crate::banner::span::Span;
use crate::{Budget, Limit, Progress};

/// The longest run that gets these bounds.
pub(in crate::banner) const MAX_BOUNDED_CELLS: usize = 30_000;

pub(super) struct Long {
    width: usize,
    pub ceiling_taxes: ceiling::Taxes,
    pub floor_taxes: floor::Taxes,
    /// By length.
    pub ceilings: Vec<Ceiling>,
    pub floors: Vec<Floor>,
    floor_bytes: usize,
}

impl Long {
    pub(super) fn new(width: usize, switches: Switches) -> Self {
        Self {
            width,
            ceiling_taxes: ceiling::Taxes::read("long ceilings", width, switches.taxed_deltas),
            floor_taxes: floor::Taxes::read("long floors", width, switches.taxed_deltas),
            ceilings: Vec::new(),
            floors: Vec::new(),
            floor_bytes: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.ceilings.capacity() * size_of::<Ceiling>()
            + self.floors.capacity() * size_of::<Floor>()
            + self.floor_bytes
    }

    /// Narrows `span` by the ceilings, and then by the floors unless it [`settles`](Span::settles)
    /// the question. `counts` has the runs' lengths, in increasing order, and `nims` ends at the last.
    pub(super) fn narrow(
        &mut self,
        counts: &[(usize, u64)],
        nims: &[u16],
        span: &mut Span,
        horizon: Option<u128>,
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let room: u128 =
            counts.iter().map(|&(run, count)| (run / self.width) as u128 * u128::from(count)).sum();
        let nim = counts.iter().fold(0, |nim, &(run, count)| nim ^ (nims[run] * (count % 2) as u16));

        self.extend_ceilings(nims, memory, budget)?;
        let levels = total(counts.iter().map(|&(run, count)| (*self.ceilings[run].level(), count)));
        let mut most = if nim == 0 { ceiling::most_waste(levels) } else { 0 };
        for &(run, _) in counts {
            budget.check()?;
            for (_, waste, parts) in moves(nims, self.width, run).filter(|&(delta, ..)| delta == nim) {
                let parts = parts.map(|part| &self.ceilings[part]);
                most = most.max(ceiling::most_waste_after(levels, &self.ceilings[run], waste, parts));
            }
        }
        span.at_least(room.saturating_sub(most));
        if span.settles(horizon) {
            return Ok(());
        }

        budget.report(Progress::Threshold(span.low, span.high));
        self.extend_floors(nims, memory, budget)?;
        let levels = total(counts.iter().map(|&(run, count)| (self.floors[run].level, count)));
        let floors = counts.iter().map(|&(run, _)| &self.floors[run]);
        span.at_most(room - floor::least_waste(&self.floor_taxes, nim, levels, floors));
        Ok(())
    }

    pub(super) fn extend_ceilings(
        &mut self,
        nims: &[u16],
        memory: usize,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let more = nims.len().saturating_sub(self.ceilings.len());
        if more > 0 && self.bytes() + nims.len() * size_of::<Ceiling>() > memory {
            return Err(Limit::Memory);
        }
        self.ceilings.reserve_exact(more);
        for length in self.ceilings.len()..nims.len() {
            budget.check()?;
            let moves = moves(nims, self.width, length);
            let moves =
                moves.map(|(delta, waste, [a, b])| (delta, waste, [&self.ceilings[a], &self.ceilings[b]]));
            let new = if length < 2 * self.width {
                Ceiling::default()
            } else {
                Ceiling::new(&self.ceiling_taxes, moves)
            };
            fits(new.levels.as_flattened())?;
            self.ceilings.push(new);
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
            if self.bytes() + 2 * size_of_val(&*self.floors) > memory {
                return Err(Limit::Memory);
            }
            let moves = moves(nims, self.width, length);
            let moves =
                moves.map(|(delta, waste, [a, b])| (delta, waste, [&self.floors[a], &self.floors[b]]));
            let new = Floor::new(&self.floor_taxes, nims[length], (length / self.width) as i32, moves);
            let new = if length < self.width { Floor::default() } else { new };
            fits(&new.level)?;
            self.floor_bytes += new.bytes();
            self.floors.push(new);
        }
        Ok(())
    }
}

fn fits(levels: &[i16]) -> Result<(), Limit> {
    if levels.iter().all(|level| level.abs() <= MAX_LEVEL) { Ok(()) } else { Err(Limit::Length) }
}
