//! The runs of a position, with equal ones counted and not repeated.

use std::ops::Deref;

use smallvec::SmallVec;

/// Equal runs, which are named by their length or by their class.
#[derive(Clone, Copy)]
pub(super) struct Group<T> {
    pub run: T,
    /// At least 1.
    pub copies: u64,
}

/// It dereferences to its groups, in increasing order of their runs.
#[derive(Default)]
pub(super) struct Multiset<T>(SmallVec<[Group<T>; 8]>);

impl<T: Copy + Ord> Multiset<T> {
    pub(super) fn add(&mut self, run: T, copies: u64) {
        match self.0.binary_search_by_key(&run, |group| group.run) {
            Ok(at) => self.0[at].copies += copies,
            Err(at) => self.0.insert(at, Group { run, copies }),
        }
    }

    /// Leaves one run of each group that has an odd number.
    pub(super) fn remove_pairs(&mut self) {
        for group in &mut self.0 {
            group.copies %= 2;
        }
        self.0.retain(|group| group.copies > 0);
    }

    pub(super) fn nim_sum(&self, nim_of: impl Fn(T) -> u16) -> u16 {
        let unpaired = self.iter().filter(|group| group.copies % 2 == 1);
        unpaired.fold(0, |sum, group| sum ^ nim_of(group.run))
    }

    pub(super) fn room(&self, room_of: impl Fn(T) -> u64) -> u128 {
        self.iter().map(|group| u128::from(room_of(group.run)) * u128::from(group.copies)).sum()
    }

    /// The sum of all the runs' levels, in each lane.
    pub(super) fn levels<const LANES: usize>(&self, level_of: impl Fn(T) -> [i16; LANES]) -> [i128; LANES] {
        let mut totals = [0; LANES];
        for group in self.iter() {
            for (total, level) in totals.iter_mut().zip(level_of(group.run)) {
                *total += i128::from(level) * i128::from(group.copies);
            }
        }
        totals
    }
}

impl<T> Deref for Multiset<T> {
    type Target = [Group<T>];

    fn deref(&self) -> &[Group<T>] {
        &self.0
    }
}
