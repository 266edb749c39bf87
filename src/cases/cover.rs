//! Chooses a few cases that together cover the bounds.
//!
//! Each value of a case lies in a [`Band`]: at its least, at its most, or in a third between. A cover
//! has every pair of extremes with every outcome that it can have, and then, as far as its size
//! allows, every pair of bands.

use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

/// Where a case lies within the bounds.
pub(crate) struct Profile {
    pub cells: usize,
    /// One for each of its values.
    pub bands: Vec<Band>,
    /// The name of its outcome.
    pub outcome: &'static str,
}

/// Where a value lies in its range.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Band {
    Least,
    /// Between the extremes, in the third with this index.
    Third(u8),
    Most,
    /// One above the most that makes a difference.
    JustPast,
    /// Further above it.
    FarPast,
}

impl Band {
    pub fn of(value: usize, least: usize, most: usize) -> Self {
        if value <= least {
            Self::Least
        } else if value >= most {
            Self::Most
        } else {
            Self::Third((3 * (value - least) as u64 / (most - least) as u64) as u8)
        }
    }

    fn is_extreme(self) -> bool {
        !matches!(self, Self::Third(_))
    }
}

/// The bands of two values, or of one value twice, with an outcome.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    values: [usize; 2],
    bands: [Band; 2],
    outcome: &'static str,
}

impl Profile {
    fn pairs(&self) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for one in 0..self.bands.len() {
            for other in one..self.bands.len() {
                let bands = [self.bands[one], self.bands[other]];
                pairs.push(Pair { values: [one, other], bands, outcome: self.outcome });
            }
        }
        pairs
    }
}

/// The indices of up to `most` of the profiles, which cover as many pairs as they can.
pub(super) fn choose(profiles: &[Profile], most: usize) -> Vec<usize> {
    let pairs = profiles.iter().map(Profile::pairs).collect();
    let mut cover = Cover { pairs, chosen: Vec::new(), covered: FxHashSet::default() };
    cover.grow(most, |pair| pair.bands.into_iter().all(Band::is_extreme));
    cover.grow(most, |_| true);
    cover.chosen
}

struct Cover {
    /// The pairs of each candidate.
    pairs: Vec<Vec<Pair>>,
    chosen: Vec<usize>,
    covered: FxHashSet<Pair>,
}

impl Cover {
    /// Keeps choosing the candidate that adds the most wanted pairs, until there are `most` or none adds any.
    fn grow(&mut self, most: usize, is_wanted: fn(&Pair) -> bool) {
        // A gain only falls, so an old one is an upper bound, and is counted again when it reaches the top.
        let mut gains: BinaryHeap<(usize, usize)> =
            (0..self.pairs.len()).map(|candidate| (self.gain(candidate, is_wanted), candidate)).collect();
        while self.chosen.len() < most {
            let Some((old_gain, candidate)) = gains.pop() else { return };
            if old_gain == 0 {
                return;
            }
            let gain = self.gain(candidate, is_wanted);
            if gain == old_gain {
                self.covered.extend(&self.pairs[candidate]);
                self.chosen.push(candidate);
            } else {
                gains.push((gain, candidate));
            }
        }
    }

    fn gain(&self, candidate: usize, is_wanted: fn(&Pair) -> bool) -> usize {
        self.pairs[candidate].iter().filter(|pair| is_wanted(pair) && !self.covered.contains(pair)).count()
    }
}
