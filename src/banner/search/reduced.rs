//! A question's position, with each run replaced by its class. Unlike a [`Sum`], it may have any size.

use std::iter::repeat_n;

use super::classes::{Classes, Id, NONE, SPARE};
use super::classifier::Classifier;
use super::multiset::{Group, Multiset};
use super::sum::Sum;
use super::{ceiling, floor};
use crate::banner::span::WasteRange;

/// The threshold is `slowest` less the waste of `runs`.
pub(super) struct ReducedPosition {
    pub runs: Multiset<Id>,
    /// The position's room, less the waste that is already certain.
    pub slowest: u128,
}

impl ReducedPosition {
    /// The `classifier` must cover the `lengths`.
    pub(super) fn new(lengths: &Multiset<usize>, classifier: &Classifier, width: usize) -> Self {
        let mut position = Self { runs: Multiset::default(), slowest: 0 };
        let mut spare_moves = 0;
        for &Group { run: length, copies } in lengths.iter() {
            let run = classifier.by_length[length];
            let moves = length / width - usize::from(run.waste);
            position.slowest += moves as u128 * u128::from(copies);
            if run.class != NONE {
                position.runs.add(run.class, copies);
            }
            if run.spare {
                spare_moves += copies;
            }
        }
        if spare_moves % 2 == 1 {
            position.runs.add(SPARE, 1);
        }
        position
    }

    pub(super) fn is_searchable(&self, classes: &Classes) -> bool {
        self.runs.room(|id| classes[id].room as u64) <= u128::from(classes.config.searched_room)
    }

    /// The position must be [searchable](Self::is_searchable), so that its levels fit their 16 bits.
    pub(super) fn to_sum(&self, classes: &Classes) -> Sum {
        Sum::of(classes, self.runs.iter().flat_map(|group| repeat_n(group.run, group.copies as usize)))
    }

    /// The floor and the ceiling on the waste of `runs`, whoever is to move.
    pub(super) fn waste_range(&self, classes: &Classes) -> WasteRange<u128> {
        let nim = self.runs.nim_sum(|id| classes[id].nim);
        let low = floor::least_waste(&classes.floor_taxes, &self.runs, nim, |id| &classes[id].floor);

        let levels = self.runs.levels(|id| *classes[id].ceiling.level());
        if nim == 0 {
            return WasteRange { low, high: ceiling::most_waste(levels) };
        }
        let mut high = 0;
        for group in self.runs.iter() {
            let class = &classes[group.run];
            for reply in &class.moves[class.moves_with(nim)] {
                let reply = reply.map(|part| &classes[part].ceiling);
                high = high.max(ceiling::most_waste_after(levels, &class.ceiling, reply));
            }
        }
        WasteRange { low, high }
    }
}
