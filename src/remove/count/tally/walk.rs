//! Pascal's rule on the fillings that have one peak, between the records at which they arrive and leave.
//!
//! A *pass* takes each number of `x` in turn through five holes, which spares most loads, stores and
//! reductions. The few *near* entries meet a record during the pass, and the *far* ones do not.

use std::mem::replace;

use fearless_simd::Simd;

use super::peaks::Record;
use super::primes::Moduli;

/// The steps of Pascal's rule between reductions. A step at most doubles a residue and adds an arrival,
/// so five of them give a sum of at most 63 reduced residues.
const STEPS_PER_PASS: usize = 5;
/// The entries that go through a pass together.
const TILE_ENTRIES: usize = 4;

/// What the entry under the present one held before each step of a pass.
type Below<S> = [<S as Simd>::u32s; STEPS_PER_PASS];

/// Makes the walks for the peaks 0, 1, 2, and so on. All its residues are reduced.
pub(super) struct Walker<S: Simd> {
    pub moduli: Moduli<S>,
    /// After the walk for the peak H, the ways to first reach H at the records H, H + 2, and so on. The
    /// entries in between have the ways to first reach H + 1.
    pub arrivals: Vec<S::u32s>,
    /// The fillings at the end of the latest walk, by their number of holes with an `x`.
    pub ways: Vec<S::u32s>,
}

impl<S: Simd> Walker<S> {
    #[inline(always)]
    pub(super) fn new(moduli: Moduli<S>, records: usize) -> Self {
        let mut arrivals = vec![moduli.zero(); records];
        arrivals[0] = moduli.one();
        Self { moduli, arrivals, ways: Vec::new() }
    }

    /// Walks from the record of `peak`, past the later `records`, until `holes` are filled. It leaves out
    /// the fillings with an `x` in more than `max_xs` holes, none of which may arrive at one of the records.
    #[inline(always)]
    pub(super) fn walk(&mut self, peak: usize, mut records: &[Record], mut holes: usize, max_xs: usize) {
        // Once staying takes more `x` than there have been holes, every filling has left.
        let is_past_all = |&record: &usize| (record - peak) / 2 > records[record].holes;
        if let Some(end) = (peak..records.len()).find(is_past_all) {
            records = &records[..end];
            holes = records[end - 1].holes;
        }

        // The first pass may start before the first record, where there is nothing to add yet.
        let start = records[peak].holes;
        let first_end = start + (holes - start) % STEPS_PER_PASS;
        let zero = self.moduli.zero();
        let mut passed = 0;
        self.ways.clear();
        for end in (first_end..holes + 1).step_by(STEPS_PER_PASS) {
            let near_start = passed / 2;
            passed += records[peak + passed..].iter().take_while(|record| record.holes <= end).count();
            let near_end = passed.div_ceil(2);
            let length = self.ways.len().max(near_end) + STEPS_PER_PASS;
            self.ways.resize(length.min(max_xs + 1), zero);

            let mut below = [zero; STEPS_PER_PASS];
            for xs in near_start..near_end {
                self.pass_near(peak, records, xs, end, &mut below);
            }
            self.pass_far(near_end, below);
        }
    }

    /// Takes the entry for `xs` through the pass that ends after `end` holes, and past its records.
    /// `below` moves up to this entry.
    #[inline(always)]
    fn pass_near(&mut self, peak: usize, records: &[Record], xs: usize, end: usize, below: &mut Below<S>) {
        let record = peak + 2 * xs;
        let steps_after = |met: &Record| end.checked_sub(met.holes);
        let arrival = steps_after(&records[record]);
        let departure = records.get(record + 1).and_then(steps_after);

        let mut ways = self.ways[xs];
        let mut leaving = self.moduli.zero();
        for (steps_left, below) in (0..STEPS_PER_PASS).rev().zip(below) {
            ways += replace(below, ways);
            // Records are too irregular to predict, so they are passed without a branch.
            ways += self.arrivals[record] & mask(arrival == Some(steps_left));
            leaving |= ways & mask(departure == Some(steps_left));
            ways &= !mask(departure == Some(steps_left));
        }
        self.ways[xs] = self.moduli.reduce(ways);
        if departure.is_some() {
            self.arrivals[record + 1] = self.moduli.reduce(leaving);
        }
    }

    /// Takes the entries from `start` on through a pass in which they meet no record.
    #[inline(always)]
    fn pass_far(&mut self, start: usize, mut below: Below<S>) {
        // One entry at a time, the compiler would have to copy each of `below` to another register.
        let (tiles, rest) = self.ways[start..].as_chunks_mut::<TILE_ENTRIES>();
        for tile in tiles {
            pass(self.moduli, tile, &mut below);
        }
        pass(self.moduli, rest, &mut below);
    }
}

/// A pass of Pascal's rule and nothing else.
#[inline(always)]
fn pass<S: Simd>(moduli: Moduli<S>, entries: &mut [S::u32s], below: &mut Below<S>) {
    for entry in entries {
        let mut ways = *entry;
        for below in &mut *below {
            ways += replace(below, ways);
        }
        *entry = moduli.reduce(ways);
    }
}

/// All bits if the condition holds, and otherwise none.
#[inline(always)]
fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}
