//! Simulated annealing of tax schedules.
//!
//! Only the best lane counts for each sample, so a schedule is worth what it gains on the others. A
//! round replaces one lane. While its successor is looked for, the vector lanes hold separate Markov
//! chains, each at a temperature of its own.

use std::array::from_fn;

use fastrand::Rng;

use super::costs::Costs;
use crate::banner::search::mutation::{Mutation, copy_lane};
use crate::banner::search::taxes::Taxes;

/// The steps of each chain in one round.
const STEPS: usize = 250;
/// The temperature that the hottest chain nearly starts at. All fall to 0.
const TEMPERATURE: f32 = 0.3;
/// A chain also scores by coming close to the other lanes, so that it has a slope to follow. A gain
/// counts this many times as much,
const GAIN_WEIGHT: i32 = 8;
/// and a gap counts only up to this.
const MAX_GAP: i32 = 6;

pub(super) struct Annealing {
    pub mutation: Mutation,
}

impl Annealing {
    /// Replaces a lane `rounds` times: in turn the least useful one, and a random one.
    pub(super) fn improve<const STAGES: usize, const LANES: usize>(
        &self,
        taxes: &mut Taxes<STAGES, LANES>,
        rounds: usize,
        rng: &mut Rng,
        costs_of: impl Fn(&Taxes<STAGES, LANES>) -> Costs<LANES>,
    ) {
        for round in 0..rounds {
            let costs = costs_of(taxes);
            let lane = if round % 2 == 0 { least_useful_lane(&costs) } else { rng.usize(..LANES) };
            self.replace_lane(taxes, lane, &best_without(&costs, lane), rng, &costs_of);
        }
    }

    /// Puts into the lane `replaced` the schedule that gains most on the `rivals`, which are the other
    /// lanes' least costs. Chain 0 starts from the lane's own schedule, so nothing is lost.
    fn replace_lane<const STAGES: usize, const LANES: usize>(
        &self,
        taxes: &mut Taxes<STAGES, LANES>,
        replaced: usize,
        rivals: &[i32],
        rng: &mut Rng,
        costs_of: impl Fn(&Taxes<STAGES, LANES>) -> Costs<LANES>,
    ) {
        let mut chains = taxes.clone();
        for chain in 0..LANES {
            let source = if chain == 0 { replaced } else { rng.usize(..LANES) };
            copy_lane(taxes, source, &mut chains, chain);
        }
        let mut energies = [f32::INFINITY; LANES];
        let mut best_gain = None;
        for step in 0..STEPS {
            let mut tried = chains.clone();
            if step > 0 {
                for chain in 0..LANES {
                    self.mutation.apply(&mut tried, chain, rng);
                }
            }
            for (chain, score) in scores(&costs_of(&tried), rivals).into_iter().enumerate() {
                let temperature = TEMPERATURE * (chain * (STEPS - step)) as f32 / (LANES * STEPS) as f32;
                let allowed_rise = -temperature * rng.f32().max(1e-4).ln();
                if score.energy <= energies[chain] + allowed_rise {
                    energies[chain] = score.energy;
                    copy_lane(&tried, chain, &mut chains, chain);
                }
                if best_gain.is_none_or(|best| score.gain > best) {
                    best_gain = Some(score.gain);
                    copy_lane(&tried, chain, taxes, replaced);
                }
            }
        }
    }
}

struct Score {
    /// By how much the schedule beats its rivals, over all samples.
    gain: i32,
    /// What the chain tries to lower.
    energy: f32,
}

fn scores<const LANES: usize>(costs: &Costs<LANES>, rivals: &[i32]) -> [Score; LANES] {
    let mut gains = [0; LANES];
    let mut gaps = [0; LANES];
    for (cost, rival) in costs.iter().zip(rivals) {
        for lane in 0..LANES {
            gains[lane] += (rival - cost[lane]).max(0);
            gaps[lane] += (cost[lane] - rival).min(MAX_GAP);
        }
    }
    from_fn(|lane| Score {
        gain: gains[lane],
        energy: (gaps[lane] - GAIN_WEIGHT * gains[lane]) as f32 / rivals.len() as f32,
    })
}

/// For each sample, the least cost in the lanes other than `gone`.
fn best_without<const LANES: usize>(costs: &Costs<LANES>, gone: usize) -> Vec<i32> {
    let others = || (0..LANES).filter(|&lane| lane != gone);
    costs.iter().filter_map(|cost| others().map(|lane| cost[lane]).min()).collect()
}

fn least_useful_lane<const LANES: usize>(costs: &Costs<LANES>) -> usize {
    let total_without = |&lane: &usize| best_without(costs, lane).iter().sum::<i32>();
    (0..LANES).min_by_key(total_without).expect("there are lanes")
}
