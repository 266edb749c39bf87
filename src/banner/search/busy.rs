//! Busy marks, by which threads keep out of each other's sums, as in ABDADA.
//!
//! The marks only steer the order of work, so one that is lost or mistaken costs nothing but time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::sum::Sum;

const SLOT_BITS: u32 = 12;

/// A lossy set of the sums that some thread is searching.
pub(super) struct BusyMarks {
    /// Each holds a sum's hash, which is odd, or 0 if it is empty.
    slots: Vec<AtomicU64>,
    /// Sums with less room are searched too quickly to be worth marking.
    least_room: i32,
}

/// Keeps a sum marked until it is dropped.
pub(super) struct BusyMark<'a>(&'a AtomicU64);

impl BusyMarks {
    pub(super) fn new(least_room: i32) -> Self {
        Self { slots: (0..1 << SLOT_BITS).map(|_| AtomicU64::new(0)).collect(), least_room }
    }

    pub(super) fn mark(&self, sum: &Sum) -> Option<BusyMark<'_>> {
        if sum.room < self.least_room {
            return None;
        }
        let slot = self.slot(sum);
        slot.store(hash(sum), Relaxed);
        Some(BusyMark(slot))
    }

    pub(super) fn contains(&self, sum: &Sum) -> bool {
        sum.room >= self.least_room && self.slot(sum).load(Relaxed) == hash(sum)
    }

    fn slot(&self, sum: &Sum) -> &AtomicU64 {
        &self.slots[(hash(sum) >> (64 - SLOT_BITS)) as usize]
    }
}

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

fn hash(sum: &Sum) -> u64 {
    (sum.key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
