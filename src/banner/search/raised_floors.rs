//! Floors of long runs under one schedule of taxes, which a search of [pairs](super::pairs) raises.
//!
//! Each length gets its plain floor from those of the shorter ones. Up to some length, the search then
//! raises it, and that carries over to all the longer runs.

use super::config::Config;
use super::floor::{self, Floor};
use super::multiset::Multiset;
use super::pairs::{PairSearch, Run};
use super::taxes::{MAX_LEVEL, Taxes, check_levels};
use crate::{Budget, Limit};

/// How many pairs are searched for one length, at most. That takes a few milliseconds.
const QUOTA: usize = 300;

pub(super) struct RaisedFloors {
    width: usize,
    /// Longer runs are not searched.
    searched_cells: usize,
    /// The lane of the long runs' taxes that `taxes` is from.
    pub lane: usize,
    taxes: Taxes<1, 1>,
    /// By length.
    pub floors: Vec<Floor<1>>,
    /// By length, for the runs that are searched.
    runs: Vec<Run>,
    /// What the floors and the runs take beside their own size.
    heap_bytes: usize,
}

impl RaisedFloors {
    pub(super) fn new(width: usize, config: Config, taxes: &floor::Taxes, lane: usize) -> Self {
        Self {
            width,
            searched_cells: config.paired_cells.into(),
            lane,
            taxes: Taxes { by_delta: taxes.by_delta.iter().map(|[tax]| [[tax[lane]]]).collect() },
            floors: Vec::new(),
            runs: Vec::new(),
            heap_bytes: 0,
        }
    }

    /// It allows for the vectors' next doubling.
    pub(super) fn bytes(&self) -> usize {
        self.heap_bytes + 2 * (size_of_val(&*self.floors) + size_of_val(&*self.runs))
    }

    /// The floor on the waste, whoever is to move. The floors must cover the `lengths`.
    pub(super) fn least_waste(&self, lengths: &Multiset<usize>, nims: &[u16]) -> u128 {
        let nim = lengths.nim_sum(|length| nims[length]);
        floor::least_waste(&self.taxes, lengths, nim, |length| &self.floors[length])
    }

    /// Covers every length that `nims` has a value for, in at most `memory` bytes.
    pub(super) fn extend(&mut self, nims: &[u16], memory: usize, budget: &Budget) -> Result<(), Limit> {
        for length in self.floors.len()..nims.len() {
            budget.check()?;
            if self.bytes() > memory {
                return Err(Limit::Memory);
            }
            let floor = Floor::of_length(&self.taxes, nims, self.width, length, &self.floors);
            check_levels(&floor.level, MAX_LEVEL)?;
            self.heap_bytes += floor.bytes();
            self.floors.push(floor);

            if length <= self.searched_cells {
                let run = Run::new(length, self.width, nims, &self.floors, self.searched_cells);
                self.heap_bytes += run.bytes();
                self.runs.push(run);
                self.raise(length, nims);
            }
        }
        Ok(())
    }

    /// Raises the level of the latest length, for as long as the run is proved to gain on it.
    fn raise(&mut self, length: usize, nims: &[u16]) {
        let room = (length / self.width) as i32;
        if room < 2 {
            return;
        }
        let mut quota = QUOTA;
        loop {
            let mut search = PairSearch {
                width: self.width,
                taxes: &self.taxes,
                nims,
                floors: &self.floors,
                runs: &mut self.runs,
                quota: &mut quota,
            };
            let Ok(true) = search.every_threat_has_an_answer([length, 0], 1) else { return };
            self.floors[length].raise(nims[length], room);
        }
    }
}
