//! The tutorial's solver. It reaches much further than the textbook recursion, and still has no
//! taxes, floors, splits or comparisons.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::literal::nim_values;

pub(super) struct PlainSolver {
    width: u16,
    /// These three are by length.
    nims: Vec<usize>,
    twins: Vec<u16>,
    splits: Vec<BTreeSet<[u16; 2]>>,
    ends_within: FxHashMap<(Vec<u16>, u16), bool>,
}

impl PlainSolver {
    pub(super) fn new(width: usize, longest: u16) -> Self {
        let mut twins: Vec<u16> = Vec::new();
        let mut splits = Vec::new();
        for length in 0..=usize::from(longest) {
            let mut pairs = BTreeSet::new();
            for left in 0..(length + 1).saturating_sub(width) {
                let mut pair = [twins[left], twins[length - width - left]];
                pair.sort_unstable();
                pairs.insert(pair);
            }
            twins.push(splits.iter().position(|other| *other == pairs).unwrap_or(length) as u16);
            splits.push(pairs);
        }
        let nims = nim_values(width, longest.into());
        Self { width: width as u16, nims, twins, splits, ends_within: FxHashMap::default() }
    }

    pub(super) fn threshold(&mut self, runs: &[u16]) -> usize {
        let runs = self.normalised(runs.to_vec());
        let fewest = u16::from(self.nim_sum(&runs) != 0);
        (fewest..).step_by(2).find(|&turns| self.ends_within(&runs, turns)).unwrap().into()
    }

    /// `turns` has the parity of the game's length.
    fn ends_within(&mut self, runs: &[u16], turns: u16) -> bool {
        if self.room(runs) <= turns + 1 {
            return true;
        }
        if self.stalled_moves(runs) > turns {
            return false;
        }
        let key = (runs.to_vec(), turns);
        if let Some(&known) = self.ends_within.get(&key) {
            return known;
        }
        let mut options = self.options(runs);
        let ends = if self.nim_sum(runs) == 0 {
            options.sort_by_key(|next| std::cmp::Reverse(self.stalled_moves(next)));
            options.iter().all(|next| self.ends_within(next, turns - 1))
        } else {
            options.sort_by_key(|next| self.room(next));
            options.iter().any(|next| self.ends_within(next, turns - 1))
        };
        self.ends_within.insert(key, ends);
        ends
    }

    /// What any move of the loser's leads to, or those of the winner's that keep the win.
    fn options(&self, runs: &[u16]) -> Vec<Vec<u16>> {
        let nim_sum = self.nim_sum(runs);
        let mut options = Vec::new();
        for (at, &run) in runs.iter().enumerate() {
            for &[a, b] in &self.splits[usize::from(run)] {
                if nim_sum == 0 || self.nim_sum(&[run, a, b]) == nim_sum {
                    options.push(self.normalised([&runs[..at], &[a, b], &runs[at + 1..]].concat()));
                }
            }
        }
        options
    }

    fn normalised(&self, mut runs: Vec<u16>) -> Vec<u16> {
        runs.retain(|&run| run >= self.width);
        for run in &mut runs {
            *run = self.twins[usize::from(*run)];
        }
        runs.sort_unstable();
        runs
    }

    fn nim_sum(&self, runs: &[u16]) -> usize {
        runs.iter().fold(0, |sum, &run| sum ^ self.nims[usize::from(run)])
    }

    fn room(&self, runs: &[u16]) -> u16 {
        runs.iter().map(|run| run / self.width).sum()
    }

    fn stalled_moves(&self, runs: &[u16]) -> u16 {
        self.room(runs) - runs.iter().map(|run| (run / self.width + 2) / 4).sum::<u16>()
    }
}
