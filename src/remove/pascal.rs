//! Pascal's rule under a staircase, on numbers of many thousand bits.
//!
//! The rule only adds, so the numbers are cut into planes of one vector register each, and a plane
//! runs through all the steps on its own, in cache:
//!
//! ```text
//! plane 1            plane 0
//! … [16 | 48 bits]   [16 | 48 bits] … [16 | 48 bits]     one lane a limb; 16 spare bits
//! ```
//!
//! A pass makes 15 steps in registers, which the spare bits absorb. The next pass moves the spare
//! bits one lane up, and keeps those of the top lane for the same pass of the next plane. Threads
//! take planes in turn and hand these carries round a ring.

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::Count;
use crate::threads::in_parallel;
use crate::{Budget, Limit, Progress};

const STEPS: usize = 15;
const LIMB_BITS: usize = 48;
/// Passes in one message between threads.
const LEG: usize = 16;
/// Below this many steps, starting threads costs more than it saves.
const THREADS_FROM: usize = 2_000;

/// Up to [`STEPS`] steps, with the carries from the plane below.
struct Pass<'a> {
    /// The ceiling after each step.
    ceilings: &'a [i32],
    /// The values of k that are under the ceiling and can still end high enough.
    rows: Range<usize>,
    /// One for each of `rows`.
    carries: Vec<u16>,
    /// No row before this one has a carry.
    quiet: usize,
}

/// The number of paths that keep k ≤ `ceilings[j]` after each j steps and end with k ≥ `need`.
/// The ceilings start at 0, rise by 0 or 1, and end at `need` or above.
pub(super) fn paths_under(ceilings: &[i32], need: usize, budget: &Budget) -> Result<Count, Limit> {
    paths_with(Level::new(), ceilings, need, budget)
}

fn paths_with(level: Level, ceilings: &[i32], need: usize, budget: &Budget) -> Result<Count, Limit> {
    let steps = ceilings.len() - 1;
    let spans: Vec<(&[i32], Range<usize>)> = (ceilings[1..].chunks(STEPS).enumerate())
        .map(|(pass, part)| {
            (part, (need + pass * STEPS).saturating_sub(steps)..part[part.len() - 1] as usize + 1)
        })
        .collect();
    let threads = if steps < THREADS_FROM { 1 } else { budget.threads.min(steps / 400) };
    let carries: usize = spans.iter().map(|(_, rows)| rows.len()).sum();
    if 2 * carries + threads * 64 * steps > budget.memory {
        return Err(Limit::Memory);
    }
    let ring = |threads: usize| {
        let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..threads).map(|_| channel()).unzip();
        for leg in spans.chunks(LEG) {
            let pass = |(ceilings, rows): (_, Range<usize>)| Pass {
                ceilings,
                carries: vec![0; rows.len()],
                quiet: 0,
                rows,
            };
            let _ = senders[0].send(leg.iter().cloned().map(pass).collect());
        }
        senders.rotate_left(1);
        let (rows, legs) = (need..ceilings[steps] as usize + 1, spans.len().div_ceil(LEG));
        (receivers.into_iter().zip(senders).enumerate()).map(move |(first, (from, to))| Worker {
            first,
            threads,
            steps,
            legs,
            rows: rows.clone(),
            from,
            to,
            budget,
        })
    };
    in_parallel(threads, ring, |worker| dispatch!(level, simd => worker.run(simd))).into_iter().sum()
}

/// Computes the planes `first`, `first + threads`, and so on.
struct Worker<'a> {
    first: usize,
    threads: usize,
    steps: usize,
    legs: usize,
    /// The rows that count after the last step.
    rows: Range<usize>,
    from: Receiver<Vec<Pass<'a>>>,
    to: Sender<Vec<Pass<'a>>>,
    budget: &'a Budget,
}

impl Worker<'_> {
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<Count, Limit> {
        let (lanes, zero) = (S::u64s::LEN, S::u64s::splat(simd, 0));
        let planes = (self.steps + 1).div_ceil(lanes * LIMB_BITS);
        let (mut values, mut total) = (vec![zero; self.rows.end], Count::ZERO);
        for plane in (self.first..planes).step_by(self.threads) {
            values.fill(zero);
            values[0][0] = u64::from(plane == 0);
            // Rows before `live` are still too small to reach into this plane.
            let mut live = if plane == 0 { 0 } else { usize::MAX };
            for _ in 0..self.legs {
                // The thread before this one leaves early only when the budget has run out.
                let leg = self.from.recv();
                self.budget.check()?;
                let mut leg = leg.map_err(|_| Limit::Cancelled)?;
                for pass in &mut leg {
                    pass.run(simd, &mut values, &mut live);
                }
                let _ = self.to.send(leg);
            }
            for lane in 0..lanes {
                let sum: u128 = values[self.rows.clone()].iter().map(|row| u128::from(row[lane])).sum();
                total += Count::from(sum) << ((plane * lanes + lane) * LIMB_BITS);
            }
            self.budget.report(Progress::Steps(plane + 1, planes));
        }
        Ok(total)
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, values: &mut [S::u64s], live: &mut usize) {
        let Range { start, end } = self.rows;
        let unseen = self.quiet.max(start)..end.min(*live);
        *live = unseen.into_iter().find(|&row| self.carries[row - start] != 0).unwrap_or(*live);
        self.quiet = (*live).clamp(start, end);
        let clear = if self.ceilings.len() == STEPS {
            (self.ceilings[0] as usize + 1).max(self.quiet)
        } else {
            self.quiet
        };
        let (low, high) = self.carries[self.quiet - start..].split_at_mut(clear - self.quiet);

        // `below[t]` is the previous row after t steps.
        let mut below = [S::u64s::splat(simd, 0); STEPS];
        for (value, carry) in values[self.quiet..clear].iter_mut().zip(low) {
            let mut sum = carried::<S>(*value, carry);
            for below in &mut below {
                sum += std::mem::replace(below, sum);
            }
            *value = sum;
        }
        // A copy, so that indexing it does not push `below` out of the registers.
        let mut near = below;
        for (row, carry) in (clear..end).zip(high) {
            let mut sum = carried::<S>(values[row], carry);
            for (below, &ceiling) in near.iter_mut().zip(self.ceilings) {
                sum += std::mem::replace(below, sum);
                if row as i32 > ceiling {
                    sum = S::u64s::splat(simd, 0);
                }
            }
            values[row] = sum;
        }
    }
}

/// Moves each lane's spare bits to the next lane. `carry` goes in at the bottom and is replaced
/// with what comes out at the top.
#[inline(always)]
fn carried<S: Simd>(value: S::u64s, carry: &mut u16) -> S::u64s {
    let spare = value >> LIMB_BITS as u32;
    let incoming = spare.shift_elements_right::<1>(u64::from(*carry));
    *carry = spare[S::u64s::LEN - 1] as u16;
    (value & ((1 << LIMB_BITS) - 1)) + incoming
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Under the ceilings 0, 0, 1, 1, 2, … the paths that end on the last are a Catalan number.
    #[test]
    fn every_vector_width_counts_alike() {
        let ceilings: Vec<i32> = (0..=2_400).map(|j| j / 2).collect();
        let catalan = super::super::binomial::Cursor::new().choose(2_400, 1_200) / 1_201u32;
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(target_arch = "x86_64")]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        for level in levels {
            assert_eq!(paths_with(level, &ceilings, 1_200, &Budget::new().threads(2)), Ok(catalan.clone()));
        }
    }
}
