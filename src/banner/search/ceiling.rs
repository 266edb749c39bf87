//! Upper bounds on waste that add over runs.
//!
//! The winner must answer a move that changes the nim-sum by δ with a move that changes it by the
//! same δ. So a tax that depends on δ, paid by the loser and refunded by the winner, cancels over
//! each pair of moves, and a loser who never plays some δ bars the winner from it. Any choice of
//! taxes gives a valid bound (`docs/method-banner.md`). Sixteen choices run side by side in vector
//! lanes, and the least counts. All amounts are in halves of a wasted move.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};

pub(super) const LANES: usize = 16;
pub(super) type Lanes = [i16; LANES];

/// Each lane's three stages. A stage gives the tax for δ = 1 to 15, or `-` where the loser never
/// plays that δ. Found by hill climbing on the mean bound of random positions, for N from 2 to 32.
const SCHEDULES: [&str; LANES] = [
    "--00202220--20- --202-20-22-0-0 --2-2--2-22---2",
    "2-1-012-2--22-0 --00202----2--0 --2222--2--2--2",
    "-200-021--20--1 -222-22-2-2-022 ---2---1----1-1",
    "--0020-20--2122 --22-2-00222020 -------2-2-02-2",
    "11-01-0102000-2 --00-0--2022--- --2222---22--2-",
    "--00-022-220-1- --212--12-221-0 ---2-2-2----1-1",
    "--002022-0201-- --212--2-220-1- --22-2------1-1",
    "--00-02---2-120 --202-21----1-1 --222--2------2",
    "--0-2022002-101 --202-2202-22-- --222--02-22222",
    "--00-0---22--0- --212--22-221-0 --22-2------1-1",
    "--002020-2-2220 --212--22-221-0 --2222-1--22-2-",
    "--0020-22--21-0 -222-2-1----1-1 ----2--2----2-1",
    "--00-0--200-2-0 --20--20-2222-- --222--2-22----",
    "1-0222-21220202 --00-02-02-0-0- ---02--0---20--",
    "-20022-000202-2 --0--02--20-20- --2222-2--2--22",
    "--00-022020-022 --212--22-22120 --22-2------1-1",
];

/// Two stages with a flat tax on every δ come first, so that the loser always has a move.
const FLAT: usize = 2;
const STAGES: usize = FLAT + 3;
/// A tax too high for the move ever to count.
const BARRED: i16 = 8_000;

/// By δ, with 16 for all larger ones, then by stage.
static TAXES: [[Lanes; STAGES]; 17] = {
    let mut taxes = [[[BARRED; LANES]; STAGES]; 17];
    let mut at = 0;
    while at < 17 * STAGES * LANES {
        let (delta, stage, lane) = (at / (STAGES * LANES), at / LANES % STAGES, at % LANES);
        if stage < FLAT {
            taxes[delta][stage][lane] = stage as i16;
        } else if 0 < delta && delta < 16 {
            let tax = SCHEDULES[lane].as_bytes()[16 * (stage - FLAT) + delta - 1];
            taxes[delta][stage][lane] = if tax == b'-' { BARRED } else { (tax - b'0') as i16 };
        }
        at += 1;
    }
    taxes
};

/// What one run adds to the bound, at every stage.
#[derive(Clone, Default)]
pub(super) struct Potential {
    levels: [Lanes; STAGES],
    /// How far the loser can lower the level by moving here, after tax.
    heat: [Lanes; STAGES],
}

impl Potential {
    /// From a run's moves, each given as its δ, its waste and the two runs that it leaves.
    pub(super) fn new<'a>(moves: impl Iterator<Item = (u16, u8, &'a Self, &'a Self)>) -> Self {
        dispatch!(Level::new(), _simd => Self::from_moves(moves))
    }

    #[inline(always)]
    fn from_moves<'a>(moves: impl Iterator<Item = (u16, u8, &'a Self, &'a Self)>) -> Self {
        let (mut lowest, mut highest) = ([[BARRED; LANES]; STAGES], [[-BARRED; LANES]; STAGES]);
        for (delta, waste, a, b) in moves {
            let taxes = TAXES[usize::from(delta.min(16))].as_flattened();
            let (lowest, highest) = (lowest.as_flattened_mut(), highest.as_flattened_mut());
            for at in 0..STAGES * LANES {
                let after = 2 * i16::from(waste) + a.levels.as_flattened()[at] + b.levels.as_flattened()[at];
                let answer = a.heat.as_flattened()[at].max(b.heat.as_flattened()[at]);
                lowest[at] = lowest[at].min(after + taxes[at]);
                highest[at] = highest[at].max(after - taxes[at] - answer);
            }
        }
        let (mut potential, mut before) = (Self::default(), [BARRED; LANES]);
        for stage in 0..STAGES {
            before = from_fn(|lane| highest[stage][lane].max(lowest[stage][lane].min(before[lane])));
            potential.levels[stage] = before;
            potential.heat[stage] = from_fn(|lane| (before[lane] - lowest[stage][lane]).max(0));
        }
        potential
    }

    /// With the loser to move, twice the waste is at most the sum of these in any one lane.
    pub(super) fn ceiling(&self) -> Lanes {
        self.levels[STAGES - 1]
    }
}
