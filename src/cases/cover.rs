//! Chooses a few cases that together cover the bounds.
//!
//! Each value of a case lies in a [`Band`]. As far as its size allows, a cover has each extreme with every
//! outcome that it can have, then each other band, each pair of bands at an edge, and every other pair.

use std::collections::BinaryHeap;

/// Where a case lies within the bounds.
pub(crate) struct Profile {
    /// One for each of its values.
    pub bands: Vec<Band>,
    /// Which outcome it has, by any numbering from 0.
    pub outcome: usize,
}

/// Where a value lies in its range, or against another value.
#[derive(Clone, Copy)]
pub(crate) enum Band {
    Low,
    Middle,
    High,
    Least,
    Most,
    JustUnder,
    Equal,
    JustOver,
    /// The case has no such value.
    Absent,
}

impl Band {
    const COUNT: usize = Self::Absent as usize + 1;

    /// At an end of the range, or in one of its thirds.
    pub fn of(value: usize, least: usize, most: usize) -> Self {
        if value <= least {
            return Self::Least;
        }
        if value >= most {
            return Self::Most;
        }
        match 3 * (value - least) as u64 / (most - least) as u64 {
            0 => Self::Low,
            1 => Self::Middle,
            _ => Self::High,
        }
    }

    /// Within one of `other`, or further from it.
    pub fn against(value: usize, other: usize) -> Self {
        match value as i64 - other as i64 {
            ..-1 => Self::Low,
            -1 => Self::JustUnder,
            0 => Self::Equal,
            1 => Self::JustOver,
            2.. => Self::High,
        }
    }

    fn is_at_edge(self) -> bool {
        !matches!(self, Self::Low | Self::Middle | Self::High | Self::Absent)
    }
}

/// What a cover is to have, the most urgent first.
#[derive(Clone, Copy)]
enum Goal {
    Extremes,
    Bands,
    PairsAtEdges,
    Pairs,
}

impl Profile {
    /// A number for each of its pairs of bands that the goal wants. A lone band is paired with itself.
    fn pairs(&self, goal: Goal) -> Vec<usize> {
        let slots = self.bands.len() * Band::COUNT;
        let slot = |value: usize| value * Band::COUNT + self.bands[value] as usize;
        let mut pairs = Vec::new();
        for one in 0..self.bands.len() {
            for other in one..self.bands.len() {
                let is_wanted = match goal {
                    Goal::Extremes => one == other && matches!(self.bands[one], Band::Least | Band::Most),
                    Goal::Bands => one == other,
                    Goal::PairsAtEdges => self.bands[one].is_at_edge() && self.bands[other].is_at_edge(),
                    Goal::Pairs => true,
                };
                if is_wanted {
                    pairs.push((self.outcome * slots + slot(one)) * slots + slot(other));
                }
            }
        }
        pairs
    }
}

/// The indices of up to `most` of the profiles, which cover as much as they can.
pub(super) fn choose(profiles: &[Profile], most: usize) -> Vec<usize> {
    let mut chosen = Vec::new();
    for goal in [Goal::Extremes, Goal::Bands, Goal::PairsAtEdges, Goal::Pairs] {
        if chosen.len() < most {
            let pairs: Vec<Vec<usize>> = profiles.iter().map(|profile| profile.pairs(goal)).collect();
            grow(&mut chosen, &pairs, most);
        }
    }
    chosen
}

/// Keeps choosing the candidate that adds the most pairs, until there are `most` or none adds any.
fn grow(chosen: &mut Vec<usize>, pairs: &[Vec<usize>], most: usize) {
    let Some(&highest) = pairs.iter().flatten().max() else { return };
    let mut is_covered = vec![false; highest + 1];
    for &pair in chosen.iter().flat_map(|&candidate| &pairs[candidate]) {
        is_covered[pair] = true;
    }
    // A gain only falls, so an old one is an upper bound, and is counted again when it reaches the top.
    let mut gains: BinaryHeap<(usize, usize)> = pairs.iter().map(Vec::len).zip(0..).collect();
    while chosen.len() < most {
        let Some((old_gain, candidate)) = gains.pop() else { return };
        let gain = pairs[candidate].iter().filter(|&&pair| !is_covered[pair]).count();
        if gain == 0 {
            continue;
        }
        if gain < old_gain {
            gains.push((gain, candidate));
            continue;
        }
        for &pair in &pairs[candidate] {
            is_covered[pair] = true;
        }
        chosen.push(candidate);
    }
}
