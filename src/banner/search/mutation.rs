//! Random changes to schedules of taxes, for those who search for better ones.

use fastrand::Rng;

use super::taxes::{BARRED, Taxes};

/// Which taxes may be changed, and to what.
pub(super) struct Mutation {
    /// The earlier stages stay as they are.
    pub first_stage: usize,
    /// Gives a random tax for a δ.
    pub draw_tax: fn(&mut Rng, usize) -> i16,
}

impl Mutation {
    /// It keeps to what the proofs need: a first stage without taxes, and no negative tax on δ = 1.
    pub(super) const OF_CEILINGS: Self = Self { first_stage: 1, draw_tax: draw_ceiling_tax };

    /// Changes the tax on one to three δ, at one stage or from one stage on.
    pub(super) fn apply<const STAGES: usize, const LANES: usize>(
        &self,
        taxes: &mut Taxes<STAGES, LANES>,
        lane: usize,
        rng: &mut Rng,
    ) {
        let changes = [1, 1, 1, 2, 2, 3][rng.usize(..6)];
        for _ in 0..changes {
            let first = rng.usize(self.first_stage..STAGES);
            let last = if rng.u8(..3) == 0 { STAGES - 1 } else { first };
            let delta = rng.usize(1..taxes.by_delta.len());
            let tax = (self.draw_tax)(rng, delta);
            for stage in &mut taxes.by_delta[delta][first..=last] {
                stage[lane] = tax;
            }
        }
    }
}

fn draw_ceiling_tax(rng: &mut Rng, delta: usize) -> i16 {
    match rng.u8(..3) {
        0 => BARRED,
        1 => rng.i16(0..=2),
        _ if delta == 1 => rng.i16(0..=4),
        _ => rng.i16(-4..=4),
    }
}

pub(super) fn copy_lane<const STAGES: usize, const LANES: usize>(
    from: &Taxes<STAGES, LANES>,
    from_lane: usize,
    to: &mut Taxes<STAGES, LANES>,
    to_lane: usize,
) {
    for (from, to) in from.by_delta.as_flattened().iter().zip(to.by_delta.as_flattened_mut()) {
        to[to_lane] = from[from_lane];
    }
}
