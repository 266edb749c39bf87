//! The search's inner parts, checked by solvers that share no code with it.

mod bounds;
mod heaps;
mod odds;
mod paths;
mod plain;

use fastrand::Rng;

use super::Engine;
use crate::Budget;

/// Widths, and how many cells the textbook recursion can take at each.
const SIZES: [(usize, u16); 5] = [(2, 56), (3, 66), (4, 74), (6, 90), (9, 108)];

/// Up to six runs with at most `cells` between them.
fn random_runs(rng: &mut Rng, mut cells: u16) -> Vec<u16> {
    let mut runs = Vec::new();
    for _ in 0..6 {
        let run = rng.u16(0..=cells);
        runs.push(run);
        cells -= run;
    }
    runs
}

fn with_classes(mut engine: Engine, longest: u16) -> Engine {
    engine.extend_nims(longest.into(), usize::MAX, &Budget::new()).unwrap();
    engine.extend_classes(longest.into(), usize::MAX, &Budget::new()).unwrap();
    engine
}
