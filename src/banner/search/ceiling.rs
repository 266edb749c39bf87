//! Upper bounds on waste that add over runs: the method page's taxed ceilings.
//!
//! A loser who never plays some δ bars the winner from it, and pays a tax for the others. Sixteen
//! schedules of taxes run side by side, one in each vector lane, and the least bound counts.

use std::array::from_fn;

use fearless_simd::{Level, Simd, dispatch, i16x16, prelude::*};

use super::taxes::{self, BARRED};
use crate::banner::nim::RunMove;

pub(super) const LANES: usize = 16;
pub(super) type Lanes = [i16; LANES];
/// Levels and taxes are in halves of a wasted move.
pub(super) const UNIT: i16 = 2;
/// A schedule falls back on its earlier stage where it bars too much. The first stage has no tax and
/// bars nothing, so that the loser always has a move.
pub(super) const STAGES: usize = 5;
/// The tax on δ = 1 is never negative, so that a spare move has level 0.
pub(super) type Taxes = taxes::Taxes<STAGES, LANES>;

/// What one run adds to the bound, at every stage. The default is for a run with one move or none.
///
/// With the loser to move, the waste is at most the sum of the runs' levels less the greatest of
/// their heats, in every lane.
#[derive(Clone, Default)]
pub(super) struct Ceiling {
    /// The method page's φ.
    pub levels: [Lanes; STAGES],
    /// How far the loser can lower the level by moving here, after tax.
    pub heats: [Lanes; STAGES],
}

impl Ceiling {
    /// The ceiling of the run that has these moves.
    pub(super) fn new<'a>(taxes: &Taxes, moves: impl Iterator<Item = RunMove<&'a Self>>) -> Self {
        dispatch!(Level::new(), simd => Self::from_moves(simd, taxes, moves))
    }

    #[inline(always)]
    fn from_moves<'a, S: Simd>(
        simd: S,
        taxes: &Taxes,
        moves: impl Iterator<Item = RunMove<&'a Self>>,
    ) -> Self {
        // The taxed values of each player's best move. The loser's is the method page's ρ.
        let mut losers_best = [i16x16::splat(simd, BARRED); STAGES];
        let mut winners_best = [i16x16::splat(simd, -BARRED); STAGES];
        for RunMove { delta, waste, parts: [a, b] } in moves {
            for (stage, tax) in taxes.on(delta).iter().enumerate() {
                let tax = load(simd, tax);
                let value =
                    load(simd, &a.levels[stage]) + load(simd, &b.levels[stage]) + UNIT * i16::from(waste);
                let heat = load(simd, &a.heats[stage]).max(load(simd, &b.heats[stage]));
                losers_best[stage] = losers_best[stage].min(value + tax);
                winners_best[stage] = winners_best[stage].max(value - tax - heat);
            }
        }

        let mut ceiling = Self::default();
        let mut earlier_level = i16x16::splat(simd, BARRED);
        for stage in 0..STAGES {
            let level = winners_best[stage].max(losers_best[stage].min(earlier_level));
            let heat = (level - losers_best[stage]).max(i16x16::splat(simd, 0));
            level.store_slice(&mut ceiling.levels[stage]);
            heat.store_slice(&mut ceiling.heats[stage]);
            earlier_level = level;
        }
        ceiling
    }

    /// The level at the last stage, which is the one that bounds are taken from.
    #[inline(always)]
    pub(super) fn level(&self) -> &Lanes {
        &self.levels[STAGES - 1]
    }

    /// The heat at the last stage.
    #[inline(always)]
    pub(super) fn heat(&self) -> &Lanes {
        &self.heats[STAGES - 1]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> i16x16<S> {
    i16x16::from_slice(simd, lanes)
}

/// The most waste that runs with these total `levels` allow, with the loser to move.
pub(super) fn most_waste(levels: [i128; LANES]) -> u128 {
    let least_level = levels.into_iter().fold(i128::MAX, i128::min);
    least_level as u128 / UNIT as u128
}

/// The most waste that they allow if the winner makes the move `reply` in `run`, that move included.
pub(super) fn most_waste_after(levels: [i128; LANES], run: &Ceiling, reply: RunMove<&Ceiling>) -> u128 {
    let [a, b] = reply.parts;
    let heat = |lane: usize| a.heat()[lane].max(b.heat()[lane]);
    let change = |lane: usize| a.level()[lane] + b.level()[lane] - heat(lane) - run.level()[lane];
    u128::from(reply.waste) + most_waste(from_fn(|lane| levels[lane] + i128::from(change(lane))))
}
