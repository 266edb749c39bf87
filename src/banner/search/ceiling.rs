//! Upper bounds on waste that add over runs: the method page's taxed ceilings.
//!
//! A loser who never plays some δ bars the winner from it, and pays a tax for the others. Sixteen
//! schedules of taxes run side by side, and the least bound counts.

use std::array::from_fn;

use fearless_simd::{Level, Simd, dispatch, i16x16, prelude::*};

use super::taxes::{self, BARRED};

pub(super) const LANES: usize = 16;
pub(super) type Lanes = [i16; LANES];
/// Levels and taxes are in halves of a wasted move.
pub(super) const UNIT: i16 = 2;
/// The first stage has no tax and bars nothing, so that the loser always has a move.
pub(super) const STAGES: usize = 5;
/// The tax on δ = 1 is never negative, so that a spare move has level 0.
pub(super) type Taxes = taxes::Taxes<STAGES, LANES>;

/// What one run adds to the bound, at every stage. The default is for a run with one move or none.
#[derive(Clone, Default)]
pub(super) struct Ceiling {
    /// φ.
    pub levels: [Lanes; STAGES],
    /// How far the loser can lower the level by moving here, after tax.
    pub heats: [Lanes; STAGES],
}

impl Ceiling {
    /// From a run's moves, each given as its δ, its waste and the two runs that it leaves.
    pub(super) fn new<'a>(taxes: &Taxes, moves: impl Iterator<Item = (u16, u8, [&'a Self; 2])>) -> Self {
        dispatch!(Level::new(), simd => Self::from_moves(simd, taxes, moves))
    }

    #[inline(always)]
    fn from_moves<'a, S: Simd>(
        simd: S,
        taxes: &Taxes,
        moves: impl Iterator<Item = (u16, u8, [&'a Self; 2])>,
    ) -> Self {
        let (mut lowest, mut highest) =
            ([i16x16::splat(simd, BARRED); STAGES], [i16x16::splat(simd, -BARRED); STAGES]);
        for (delta, waste, [a, b]) in moves {
            for (stage, tax) in taxes.on(delta).iter().enumerate() {
                let tax = i16x16::from_slice(simd, tax);
                let levels =
                    i16x16::from_slice(simd, &a.levels[stage]) + i16x16::from_slice(simd, &b.levels[stage]);
                let heat =
                    i16x16::from_slice(simd, &a.heats[stage]).max(i16x16::from_slice(simd, &b.heats[stage]));
                let after = levels + UNIT * i16::from(waste);
                lowest[stage] = lowest[stage].min(after + tax);
                highest[stage] = highest[stage].max(after - tax - heat);
            }
        }
        let (mut new, mut before) = (Self::default(), i16x16::splat(simd, BARRED));
        for stage in 0..STAGES {
            before = highest[stage].max(lowest[stage].min(before));
            before.store_slice(&mut new.levels[stage]);
            (before - lowest[stage]).max(i16x16::splat(simd, 0)).store_slice(&mut new.heats[stage]);
        }
        new
    }

    /// With the loser to move, the waste is at most the sum of these, less the most heat, in any lane.
    #[inline(always)]
    pub(super) fn level(&self) -> &Lanes {
        &self.levels[STAGES - 1]
    }

    #[inline(always)]
    pub(super) fn heat(&self) -> &Lanes {
        &self.heats[STAGES - 1]
    }
}

/// The most waste that the runs with these total `levels` allow, with the loser to move.
pub(super) fn most_waste(levels: [i128; LANES]) -> u128 {
    levels.into_iter().fold(i128::MAX, i128::min) as u128 / UNIT as u128
}

/// Likewise after a move of the winner's in `run`, that move's waste included.
pub(super) fn most_waste_after(
    levels: [i128; LANES],
    run: &Ceiling,
    waste: u8,
    [a, b]: [&Ceiling; 2],
) -> u128 {
    let change = |lane: usize| a.level()[lane] + b.level()[lane] - run.level()[lane];
    u128::from(waste) + most_waste(from_fn(|lane| levels[lane] + i128::from(change(lane))))
}
