//! Random choices that are the same on 32-bit and 64-bit machines.

use fastrand::Rng;

/// A generator that depends on all of `parts`, and on their order.
pub(super) fn seeded(parts: &[u64]) -> Rng {
    let mut seed = 0;
    for part in parts {
        seed = Rng::with_seed(seed ^ part).u64(..);
    }
    Rng::with_seed(seed)
}

/// A number from `least` to `most`, or `least` if there is none.
pub(crate) fn between(least: usize, most: usize, rng: &mut Rng) -> usize {
    rng.u64(least as u64..=most.max(least) as u64) as usize
}

/// A number from 1 to `most` whose every order of magnitude is as likely as another.
pub(crate) fn magnitude(most: usize, rng: &mut Rng) -> usize {
    let halvings = between(0, most.max(1).ilog2() as usize, rng);
    let top = most >> halvings;
    between(top / 2 + 1, top, rng)
}

/// One of `choices`, which must not be empty.
pub(crate) fn one_of<T: Copy>(choices: &[T], rng: &mut Rng) -> T {
    choices[between(0, choices.len() - 1, rng)]
}
