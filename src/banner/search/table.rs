//! The transposition table: proved bounds on the waste of sums, shared between threads.
//! Keys are stored whole.
//!
//! A bucket is one cache line, guarded by a version that is odd during a write:
//!
//! ```text
//! version | 3 × (low: 10 bits, high: 10 bits) | key 0 | key 1 | key 2
//! ```
//!
//! A reader that meets a write reports nothing known, and a writer that meets one drops its bounds.
//! Either costs some search and never changes a result.

use std::hint::black_box;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

use crate::banner::span::WasteRange;
use crate::{Budget, Limit};

const SLOTS: usize = 3;
const BITS: usize = 10;
const UNBOUNDED: i32 = (1 << BITS) - 1;
const FIRST_BUCKETS: usize = 64;
/// How many buckets are made or moved between looks at the clock.
const BATCH: usize = 2_048;

impl WasteRange<i32> {
    pub(super) const UNKNOWN: Self = Self { low: 0, high: UNBOUNDED };
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    version: AtomicU64,
    bounds: AtomicU64,
    /// Zero in an empty slot.
    keys: [[AtomicU64; 2]; SLOTS],
}

impl Bucket {
    fn key(&self, slot: usize) -> u128 {
        u128::from(self.keys[slot][0].load(Relaxed)) | u128::from(self.keys[slot][1].load(Relaxed)) << 64
    }

    fn entries(&self) -> impl Iterator<Item = (u128, WasteRange<i32>)> {
        (0..SLOTS).map(|slot| (self.key(slot), self.bounds(slot))).filter(|&(key, _)| key != 0)
    }

    fn bounds(&self, slot: usize) -> WasteRange<i32> {
        let both = (self.bounds.load(Relaxed) >> (2 * BITS * slot)) as i32;
        WasteRange { low: both & UNBOUNDED, high: both >> BITS & UNBOUNDED }
    }
}

pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// Roughly how many entries have been added since the table last grew.
    added: AtomicUsize,
}

impl TranspositionTable {
    pub(super) fn new() -> Self {
        Self { buckets: (0..FIRST_BUCKETS).map(|_| Bucket::default()).collect(), added: AtomicUsize::new(0) }
    }

    pub(super) fn bytes(&self) -> usize {
        self.buckets.len() * size_of::<Bucket>()
    }

    fn bucket(&self, key: u128) -> &Bucket {
        let hash = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to bring the buckets of these `keys` into the cache, so that the waits overlap.
    #[inline]
    pub(super) fn prefetch(&self, keys: impl Iterator<Item = u128>) {
        let versions = keys.map(|key| self.bucket(key).version.load(Relaxed));
        black_box(versions.fold(0, u64::wrapping_add));
    }

    #[inline]
    pub(super) fn get(&self, key: u128) -> WasteRange<i32> {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let found = (0..SLOTS).find(|&slot| bucket.key(slot) == key).map(|slot| bucket.bounds(slot));
        fence(Acquire);
        found
            .filter(|_| version & 1 == 0 && bucket.version.load(Relaxed) == version)
            .unwrap_or(WasteRange::UNKNOWN)
    }

    /// A full bucket gives up its smallest key, whose sum is likely the cheapest to search again.
    pub(super) fn put(&self, key: u128, mut new: WasteRange<i32>) {
        let bucket = self.bucket(key);
        let version = bucket.version.fetch_or(1, Acquire);
        if version & 1 == 1 {
            return;
        }
        fence(Release);
        let slot = (0..SLOTS).min_by_key(|&slot| (bucket.key(slot) != key, bucket.key(slot))).unwrap_or(0);
        if bucket.key(slot) == key {
            let old = bucket.bounds(slot);
            new = WasteRange { low: new.low.max(old.low), high: new.high.min(old.high) };
        }
        let shift = 2 * BITS * slot;
        let others = bucket.bounds.load(Relaxed) & !(((1 << (2 * BITS)) - 1) << shift);
        bucket.bounds.store(others | ((new.low | new.high << BITS) as u64) << shift, Relaxed);
        bucket.keys[slot][0].store(key as u64, Relaxed);
        bucket.keys[slot][1].store((key >> 64) as u64, Relaxed);
        bucket.version.store(version + 2, Release);
    }

    #[cfg(any(test, feature = "tune"))]
    pub(super) fn entries(&self) -> impl Iterator<Item = (u128, WasteRange<i32>)> {
        self.buckets.iter().flat_map(Bucket::entries)
    }

    /// The next size, if it fits in `memory` beside the present table, from which it is filled.
    fn next_size(&self, memory: usize) -> Option<usize> {
        let room = (memory / size_of::<Bucket>()).saturating_sub(self.buckets.len());
        Some(room.min(4 * self.buckets.len())).filter(|&size| size >= 2 * self.buckets.len())
    }

    /// Notes some new entries, and says whether the table should now [`grow`](Self::grow).
    pub(super) fn is_crowded(&self, added: usize, memory: usize) -> bool {
        self.added.fetch_add(added, Relaxed) > self.buckets.len() && self.next_size(memory).is_some()
    }

    /// At a limit, or if the system has less to give than `memory`, the table stays as it is.
    pub(super) fn grow(&mut self, memory: usize, budget: &Budget) -> Result<(), Limit> {
        *self.added.get_mut() = 0;
        let mut new = Self { buckets: Vec::new(), added: AtomicUsize::new(0) };
        let size = self.next_size(memory).filter(|&size| new.buckets.try_reserve_exact(size).is_ok());
        let Some(size) = size else { return Ok(()) };
        while new.buckets.len() < size {
            budget.check()?;
            new.buckets.resize_with(size.min(new.buckets.len() + BATCH), Bucket::default);
        }
        for batch in self.buckets.chunks(BATCH) {
            budget.check()?;
            batch.iter().flat_map(Bucket::entries).for_each(|(key, bounds)| new.put(key, bounds));
        }
        *self = new;
        Ok(())
    }
}
