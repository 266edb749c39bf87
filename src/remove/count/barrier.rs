//! Counts the fillings whose running surplus of `o` over `x` reaches a given height.
//!
//! A filling reaches the height if it *passes* a [gate](super::gates): it comes to some gate t with an
//! `x` in at most t of the holes so far. Short patterns are counted from that directly.
//!
//! For long ones, a filling is a lattice path: after j holes, k of them are `o`. Among the paths that
//! pass no gate there is a highest, and the others are exactly those that stay under it. Its values
//! of k are the *ceilings*.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::binomial::{self, AT_LEAST, CHOOSE, WORD_ROWS};
use super::gates::for_each_gate;
use super::number::Arithmetic;
use super::reflection;
use super::staircase::Staircase;
use crate::remove::Pattern;
use crate::{Budget, Limit};

/// The gates that are found between checks of the budget.
const GATES_PER_CHECK: i32 = 1 << 17;

/// A condition on a filling.
#[derive(Clone, Copy)]
pub(in crate::remove) struct Barrier {
    /// Some prefix has at least this many more `o` than `x`.
    pub height: usize,
    /// Whether the prefix of exactly `height` letters `o` is ruled out as that prefix.
    pub needs_an_x: bool,
    /// The whole field has at least this many `o`.
    pub min_os: usize,
}

/// The fillings that pass a gate and no earlier one. At gate t, they have exactly t holes with an `x`.
struct FirstPassage {
    /// The holes up to the gate.
    holes: usize,
    /// The ways to fill those holes.
    ways: u64,
}

impl Barrier {
    /// How many fillings meet the condition, for a pattern of up to [`WORD_ROWS`] holes.
    pub(super) fn count_in_word(self, pattern: &Pattern) -> u64 {
        let missing_os = self.missing_os(pattern);
        let Some(max_xs) = pattern.holes.checked_sub(missing_os) else {
            return 0;
        };
        if self.height == 0 {
            return AT_LEAST[pattern.holes][missing_os];
        }
        let mut passages = SmallVec::<[FirstPassage; WORD_ROWS + 1]>::new();
        let mut total = 0;
        for_each_gate(self, pattern, |holes| {
            // Of all the ways to come here with `xs` letters `x`, drop those that passed an earlier gate.
            let xs = passages.len();
            let all_ways = CHOOSE[holes][xs];
            let through_earlier_gates: u64 = passages
                .iter()
                .enumerate()
                .map(|(earlier_xs, earlier)| earlier.ways * CHOOSE[holes - earlier.holes][xs - earlier_xs])
                .sum();
            let ways = all_ways - through_earlier_gates;
            passages.push(FirstPassage { holes, ways });

            // The holes after the gate only have to supply the `o` that are still missing.
            let still_missing = (missing_os + xs).saturating_sub(holes);
            total += ways * AT_LEAST[pattern.holes - holes][still_missing];

            // The next gate is for fillings that have more `x` by now, if there can be any.
            if xs < holes.min(max_xs) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        total
    }

    /// How many fillings meet the condition, for a pattern with a hole.
    pub(super) fn count<A: Arithmetic>(
        self,
        arithmetic: A,
        pattern: &Pattern,
        budget: &Budget,
    ) -> Result<A::Number, Limit> {
        let holes = pattern.holes;
        let missing_os = self.missing_os(pattern);
        // This fails if there is no room for the ceilings.
        budget.threads_that_fit(1, size_of::<i32>() * holes, 0)?;
        let too_low = match self.ceilings(pattern, budget)? {
            // Even with an `o` in every hole, the surplus stays under the height.
            Some(ceilings) if ceilings[holes] as usize == holes => return Ok(arithmetic.zero()),
            Some(ceilings) if ceilings[holes] as usize >= missing_os => {
                let stairs = Staircase { ceilings: ceilings.into(), min_end: missing_os };
                match reflection::paths_under(arithmetic, &stairs, budget)? {
                    Some(paths) => paths,
                    None => arithmetic.paths_under(&stairs, budget)?,
                }
            }
            // Every filling with enough `o` reaches the height.
            _ => arithmetic.zero(),
        };
        let mut total = binomial::at_least(arithmetic, holes, missing_os, budget)?;
        total -= &too_low;
        Ok(total)
    }

    /// The cells of the highest filling that never reaches the height, or `None` if all reach it.
    pub(in crate::remove) fn highest_filling(self, pattern: &Pattern) -> Option<Vec<u8>> {
        let ceilings = self.ceilings(pattern, &Budget::new()).expect("there is no time limit")?;
        let mut cells = pattern.cells.to_vec();
        let holes = cells.iter_mut().filter(|cell| **cell == b'?');
        for (hole, step) in holes.zip(ceilings.windows(2)) {
            *hole = if step[0] < step[1] { b'o' } else { b'x' };
        }
        Some(cells)
    }

    /// How many of the holes must become `o` for the field to have enough.
    fn missing_os(self, pattern: &Pattern) -> usize {
        self.min_os.saturating_sub(pattern.os)
    }

    /// The highest path that never reaches the height, as its k after 0, 1, 2, … holes. `None` if
    /// every path reaches it.
    fn ceilings(self, pattern: &Pattern, budget: &Budget) -> Result<Option<Vec<i32>>, Limit> {
        if self.height == 0 {
            return Ok(None);
        }
        // To miss gate t, a path needs t + 1 letters `x` in the holes up to it.
        let mut min_xs = vec![0; pattern.holes + 1];
        let mut gates = 0;
        let mut status = Ok(());
        for_each_gate(self, pattern, |holes| {
            gates += 1;
            min_xs[holes] = gates;
            if gates % GATES_PER_CHECK == 0 {
                status = budget.check();
            }
            if status.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        status?;

        // The other holes may be `o`. The list can be millions long, so it is converted in place.
        let mut ceilings = min_xs;
        let mut xs = 0;
        for (holes, entry) in (0..).zip(&mut ceilings) {
            xs = xs.max(*entry);
            *entry = holes - xs;
        }

        // A path never falls, so each ceiling also holds before its hole.
        let mut lowest = ceilings[pattern.holes];
        for ceiling in ceilings.iter_mut().rev() {
            lowest = lowest.min(*ceiling);
            *ceiling = lowest;
        }
        budget.check()?;
        Ok(if lowest < 0 { None } else { Some(ceilings) })
    }
}
