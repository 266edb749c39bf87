//! What some taxes make of the samples that they are tuned on.

use std::array::from_fn;
use std::ops::RangeInclusive;

use crate::Budget;
use crate::banner::search::Config;
use crate::banner::search::ceiling::{self, Ceiling};
use crate::banner::search::classes::{Classes, Id, SPARE};
use crate::banner::search::floor::{self, Floor};
use crate::banner::search::long_runs::LongRuns;
use crate::banner::search::sum::Sum;

/// For each sample and lane, a ceiling or minus a floor, in quarters of a wasted move. Less is better.
pub(super) type Costs<const LANES: usize> = Vec<[i32; LANES]>;

/// The quarters in a ceiling's unit.
const QUARTERS: i32 = (floor::UNIT / ceiling::UNIT) as i32;

pub(super) fn ceilings_of_sums(
    taxes: &ceiling::Taxes,
    classes: &Classes,
    sums: &[Sum],
) -> Costs<{ ceiling::LANES }> {
    let mut ceilings = vec![Ceiling::default(); usize::from(SPARE) + 1];
    for id in needed_classes(sums) {
        let moves = classes[id].moves.iter().map(|played| played.map(|part| &ceilings[usize::from(part)]));
        ceilings.push(Ceiling::new(taxes, moves));
    }
    let cost = |sum: &Sum| {
        let mut level = ceiling::Lanes::default();
        let mut heat = ceiling::Lanes::default();
        for &id in &sum.ids {
            let run = &ceilings[usize::from(id)];
            level = from_fn(|lane| level[lane] + run.level()[lane]);
            heat = from_fn(|lane| heat[lane].max(run.heat()[lane]));
        }
        from_fn(|lane| QUARTERS * i32::from(level[lane] - heat[lane]))
    };
    sums.iter().map(cost).collect()
}

pub(super) fn floors_of_sums(
    taxes: &floor::Taxes,
    classes: &Classes,
    sums: &[Sum],
) -> Costs<{ floor::LANES }> {
    let mut floors = vec![Floor::default(); usize::from(SPARE) + 1];
    for id in needed_classes(sums) {
        let class = &classes[id];
        let moves = class.moves.iter().map(|played| played.map(|part| &floors[usize::from(part)]));
        floors.push(Floor::new(taxes, class.nim, class.room, moves));
    }
    let level = |sum: &Sum, lane: usize| -> i16 {
        sum.ids.iter().map(|&id| floors[usize::from(id)].level[lane]).sum()
    };
    sums.iter().map(|sum| from_fn(|lane| -i32::from(level(sum, lane)))).collect()
}

/// The classes whose bounds depend on the taxes, up to the largest in the `sums`.
fn needed_classes(sums: &[Sum]) -> RangeInclusive<Id> {
    let largest = sums.iter().map(|sum| sum.ids[0]).fold(SPARE, Id::max);
    SPARE + 1..=largest
}

/// The samples are the single runs that `nims` has a value for.
pub(super) fn ceilings_of_runs(
    taxes: &ceiling::Taxes,
    width: usize,
    nims: &[u16],
) -> Costs<{ ceiling::LANES }> {
    let mut runs = LongRuns::new(width, Config::default());
    runs.ceiling_taxes = taxes.clone();
    runs.extend_ceilings(nims, usize::MAX, &Budget::new()).expect("these runs are short enough");
    let cost = |run: &Ceiling, lane: usize| {
        // A stage that rises faster than the first would outgrow its 16 bits in longer runs.
        let excess = run.levels.iter().map(|level| level[lane] - run.levels[0][lane]).fold(0, i16::max);
        QUARTERS * i32::from(run.level()[lane]) + i32::from(excess)
    };
    runs.ceilings.iter().map(|run| from_fn(|lane| cost(run, lane))).collect()
}

/// The samples are the single runs that `nims` has a value for.
pub(super) fn floors_of_runs(taxes: &floor::Taxes, width: usize, nims: &[u16]) -> Costs<{ floor::LANES }> {
    let mut runs = LongRuns::new(width, Config::default());
    runs.floor_taxes = taxes.clone();
    runs.extend_floors(nims, usize::MAX, &Budget::new()).expect("these runs are short enough");
    runs.floors.iter().map(|run| run.level.map(|level| -i32::from(level))).collect()
}
