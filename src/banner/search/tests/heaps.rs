//! The method page's F, by playing out every line of the taxed game of runs beside a heap of Nim.

use rustc_hash::FxHashMap;

use crate::banner::search::floor::{self, UNIT};
use crate::literal::nim_values;

pub(super) struct HeapSolver<'a> {
    width: usize,
    nims: Vec<usize>,
    taxes: &'a floor::Taxes,
    lane: usize,
    /// By sorted runs.
    values: FxHashMap<Vec<usize>, Values>,
}

#[derive(Clone)]
struct Values {
    /// The taxed waste with the loser to move, beside the heap that cancels the runs.
    loser_first: i16,
    /// By δ, the taxed waste if the winner has to make such a move in a run.
    winner_first: Vec<Option<i16>>,
}

impl<'a> HeapSolver<'a> {
    pub(super) fn new(width: usize, longest: usize, taxes: &'a floor::Taxes, lane: usize) -> Self {
        Self { width, nims: nim_values(width, longest), taxes, lane, values: FxHashMap::default() }
    }

    pub(super) fn taxed_waste(&mut self, length: usize) -> i16 {
        self.values_of(vec![length]).loser_first
    }

    fn values_of(&mut self, mut runs: Vec<usize>) -> Values {
        runs.retain(|&run| run >= self.width);
        runs.sort_unstable();
        if let Some(known) = self.values.get(&runs) {
            return known.clone();
        }

        let heap = runs.iter().fold(0, |sum, &run| sum ^ self.nims[run]);
        let mut winner_first = vec![None; 32];
        let mut losers_choices = Vec::new();
        for (at, &run) in runs.iter().enumerate() {
            for left in 0..=(run - self.width) / 2 {
                let right = run - self.width - left;
                let delta = self.nims[run] ^ self.nims[left] ^ self.nims[right];
                let waste = UNIT * (run / self.width - 1 - left / self.width - right / self.width) as i16;
                let tax = self.taxes.on(delta as u16)[0][self.lane];
                let next = self.values_of([&runs[..at], &[left, right], &runs[at + 1..]].concat());
                winner_first[delta] = winner_first[delta].max(Some(waste - tax + next.loser_first));

                let answer_in_heap = if heap ^ delta < heap { Some(next.loser_first) } else { None };
                let answer = answer_in_heap.max(next.winner_first[delta]).unwrap();
                losers_choices.push(waste + tax + answer);
            }
        }
        for lowered in 0..heap {
            losers_choices.push(winner_first[heap ^ lowered].unwrap());
        }
        let values = Values { loser_first: losers_choices.into_iter().min().unwrap_or(0), winner_first };
        self.values.insert(runs, values.clone());
        values
    }
}
