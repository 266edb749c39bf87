//! An exact count from its residues modulo many primes, in O(m² log² m) time and little memory.

use fearless_simd::Level;

use crate::remove::Count;
use crate::remove::count::basis::Basis;
use crate::remove::count::meter::Meter;
use crate::remove::count::modular;
use crate::remove::count::staircase::Staircase;
use crate::{Budget, Limit};

/// The number of paths, for a staircase whose first ceiling is 0. Threads take the primes in turn.
pub(super) fn paths_under(level: Level, stairs: &Staircase<'_>, budget: &Budget) -> Result<Count, Limit> {
    let primes = primes_for(stairs.steps());
    let bytes_per_thread = modular::bytes_with_own_transform(stairs);
    let threads = budget.threads_that_fit(primes.len(), Basis::bytes(primes.len()), bytes_per_thread)?;
    let budget = &budget.clone().threads(threads);

    let meter = Meter::new(primes.len(), budget);
    let share = budget.quiet();
    let residues = budget.map(primes.len(), |index| {
        let paths = modular::paths_under(level, stairs, primes[index], &share)?;
        meter.add(1);
        Ok(paths as u32)
    })?;
    Ok(Basis::new(&primes, budget)?.number(residues.into_iter()))
}

/// Primes whose product is above the number of all paths of so many steps.
fn primes_for(steps: usize) -> Vec<u32> {
    let all_paths = Count::ONE << steps;
    let mut unused = modular::primes_with_own_transform(steps);
    let mut primes = Vec::new();
    let mut product = Count::ONE;
    while product <= all_paths {
        let prime = unused.next().expect("the longest pattern needs about half of them");
        primes.push(prime);
        product *= prime;
    }
    primes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::remove::Pattern;

    /// The primes thin out each time that the steps double, so the longest pattern is the hardest.
    #[test]
    fn there_are_enough_primes_for_the_longest_pattern() {
        let product: Count = primes_for(Pattern::MAX_CELLS).into_iter().map(Count::from).product();
        assert!(product > Count::ONE << Pattern::MAX_CELLS);
    }
}
