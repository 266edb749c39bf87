//! A search in which the winner keeps at most two runs beside one heap: the method page's "Raised floors".
//!
//! Runs *gain* some amount if their taxed waste beside their heap, with the loser to move, is at least
//! that much above the sum of their levels. The search only proves gains. It tries few of the winner's
//! moves, so a "no" proves nothing.
//!
//! A run is given by its length, and one that is missing has length 0.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::floor::{Floor, UNIT};
use super::taxes::Taxes;
use crate::banner::nim;

/// How many of the winner's moves in each run are looked up as answers to a threat.
const LISTED_ANSWERS: usize = 6;
/// How many of all those are searched.
const SEARCHED_ANSWERS: usize = 3;
/// No pair is searched for a larger gain.
const MAX_GAIN: i8 = 3 * UNIT as i8;

/// What the search keeps of a run.
pub(super) struct Run {
    /// Sorted by δ, and then with the greatest value first.
    moves: Box<[Move]>,
    /// Where each δ starts in `moves`, up to one more than the largest.
    starts: Box<[u16]>,
    /// What this run gains beside one that is no longer, by that one's length.
    gains: Box<[Gain]>,
}

#[derive(Clone, Copy)]
struct Move {
    delta: u16,
    /// The shorter of the two parts that it leaves.
    left: u16,
    /// The method page's v: its waste and its parts' levels.
    value: i16,
    /// The greater of its parts' bonuses for its δ.
    bonus: i16,
}

/// What is known of a pair's gain.
#[derive(Clone, Copy)]
struct Gain {
    proved: i8,
    /// No larger gain is worth a search.
    hoped: i8,
}

/// A move of the loser's that no bonus answers.
struct Threat {
    delta: u16,
    is_in_heap: bool,
    /// The runs that it leaves.
    runs: [usize; 3],
    /// By how much the winner's answer has to pass their levels.
    goal: i16,
    /// Threats of lower rank are likelier to have no answer.
    rank: i32,
}

/// What an answer of the winner's leaves.
struct Answer {
    runs: [usize; 4],
    /// What the runs have to gain.
    goal: i16,
}

/// The search has had its share of pairs.
pub(super) struct QuotaSpent;

impl Run {
    /// `floors` must cover the shorter runs. A pair has at most `most_cells`, which fits 16 bits.
    pub(super) fn new(
        length: usize,
        width: usize,
        nims: &[u16],
        floors: &[Floor<1>],
        most_cells: usize,
    ) -> Self {
        let mut moves = Vec::new();
        for played in nim::moves(nims, width, length) {
            let [a, b] = played.parts.map(|part| &floors[part]);
            moves.push(Move {
                delta: played.delta,
                left: played.parts[0] as u16,
                value: UNIT * i16::from(played.waste) + a.level[0] + b.level[0],
                bonus: a.bonus(played.delta)[0].max(b.bonus(played.delta)[0]),
            });
        }
        moves.sort_unstable_by_key(|played| (played.delta, Reverse(played.value), played.left));

        let deltas = moves.last().map_or(0, |last| last.delta + 2);
        let start = |delta| moves.partition_point(|played| played.delta < delta) as u16;
        let starts = (0..deltas).map(start).collect();
        let longest_partner = length.min(most_cells - length);
        let gains = vec![Gain { proved: 0, hoped: MAX_GAIN }; longest_partner + 1];
        Self { moves: moves.into(), starts, gains: gains.into() }
    }

    /// What it takes beside its own size.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.moves) + size_of_val(&*self.starts) + size_of_val(&*self.gains)
    }

    fn moves_with(&self, delta: u16) -> &[Move] {
        match self.starts.get(usize::from(delta)..usize::from(delta) + 2) {
            Some(&[start, end]) => &self.moves[start.into()..end.into()],
            _ => &[],
        }
    }
}

pub(super) struct PairSearch<'a> {
    pub width: usize,
    pub taxes: &'a Taxes<1, 1>,
    /// These three are by length.
    pub nims: &'a [u16],
    pub floors: &'a [Floor<1>],
    pub runs: &'a mut [Run],
    /// How many more pairs may be searched.
    pub quota: &'a mut usize,
}

impl PairSearch<'_> {
    /// True only if `pair` gains `goal`, which is positive. One of the two runs must have a move.
    pub(super) fn every_threat_has_an_answer(
        &mut self,
        pair: [usize; 2],
        goal: i16,
    ) -> Result<bool, QuotaSpent> {
        let [a, b] = pair;
        let mut threats = Vec::new();
        self.list_threats_in_heap(pair, goal, &mut threats);
        self.list_threats_in_run(a, b, goal, &mut threats);
        self.list_threats_in_run(b, a, goal, &mut threats);
        threats.sort_unstable_by_key(|threat| threat.rank);
        for threat in &threats {
            if !self.has_an_answer(threat)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn list_threats_in_heap(&self, [a, b]: [usize; 2], goal: i16, threats: &mut Vec<Threat>) {
        let heap = self.nims[a] ^ self.nims[b];
        for lowered in 0..heap {
            let delta = heap ^ lowered;
            let bonus = self.bonus(a, delta).max(self.bonus(b, delta));
            if bonus < goal {
                let runs = [a, b, 0];
                let rank = self.rank(runs, delta, goal - bonus);
                threats.push(Threat { delta, is_in_heap: true, runs, goal, rank });
            }
        }
    }

    fn list_threats_in_run(&self, length: usize, other: usize, goal: i16, threats: &mut Vec<Threat>) {
        let run = &self.runs[length];
        for delta in 1..run.starts.len() as u16 {
            let bonus_elsewhere = self.bonus(other, delta);
            let value_needed = self.level(length) + goal - self.tax(delta);
            for played in run.moves_with(delta).iter().rev() {
                let goal = value_needed - played.value;
                if goal <= bonus_elsewhere {
                    // The remaining moves have greater values.
                    break;
                }
                if goal > played.bonus {
                    let [left, right] = self.parts(length, played);
                    let runs = [left, right, other];
                    let rank = self.rank(runs, delta, goal - bonus_elsewhere.max(played.bonus));
                    threats.push(Threat { delta, is_in_heap: false, runs, goal, rank });
                }
            }
        }
    }

    /// A threat ranks low if its best bonus falls far short, and if the winner has few moves.
    fn rank(&self, runs: [usize; 3], delta: u16, shortfall: i16) -> i32 {
        let moves: usize = runs.iter().map(|&run| self.runs[run].moves_with(delta).len()).sum();
        moves as i32 - 10 * i32::from(shortfall)
    }

    /// True only if some answer leaves a pair that gains enough. The other runs get heaps of their own.
    fn has_an_answer(&mut self, threat: &Threat) -> Result<bool, QuotaSpent> {
        let answers = self.answers(threat);
        for answer in &answers {
            for pair in pairs_among(answer.runs) {
                if i16::from(self.gain(pair).proved) >= answer.goal {
                    return Ok(true);
                }
            }
        }
        for answer in answers.iter().take(SEARCHED_ANSWERS) {
            for pair in pairs_among(answer.runs) {
                if self.pair_gains(pair, answer.goal)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The winner's likeliest answers, with the lowest goal first.
    fn answers(&self, threat: &Threat) -> SmallVec<[Answer; 1 + 3 * LISTED_ANSWERS]> {
        let [a, b, c] = threat.runs;
        let mut answers = SmallVec::<[Answer; 1 + 3 * LISTED_ANSWERS]>::new();
        if !threat.is_in_heap {
            // The winner lowers the heap, or else is no worse off than if the loser had done so.
            answers.push(Answer { runs: [a, b, c, 0], goal: threat.goal });
        }
        for [length, second, third] in [[a, b, c], [b, a, c], [c, a, b]] {
            let value_needed = self.level(length) + threat.goal + self.tax(threat.delta);
            for played in self.runs[length].moves_with(threat.delta).iter().take(LISTED_ANSWERS) {
                let [left, right] = self.parts(length, played);
                answers
                    .push(Answer { runs: [left, right, second, third], goal: value_needed - played.value });
            }
        }
        answers.sort_by_key(|answer| answer.goal);
        answers
    }

    /// True only if `pair` gains `goal`.
    fn pair_gains(&mut self, pair: [usize; 2], goal: i16) -> Result<bool, QuotaSpent> {
        let known = *self.gain(pair);
        if goal <= known.proved.into() {
            return Ok(true);
        }
        // A run with one move or none is no better a partner than a heap.
        if goal > known.hoped.into() || pair[0].min(pair[1]) < 2 * self.width {
            return Ok(false);
        }
        *self.quota = self.quota.checked_sub(1).ok_or(QuotaSpent)?;
        let gains = self.every_threat_has_an_answer(pair, goal)?;
        if gains {
            self.gain(pair).proved = goal as i8;
        } else {
            self.gain(pair).hoped = goal as i8 - 1;
        }
        Ok(gains)
    }

    fn gain(&mut self, [a, b]: [usize; 2]) -> &mut Gain {
        &mut self.runs[a.max(b)].gains[a.min(b)]
    }

    fn parts(&self, length: usize, played: &Move) -> [usize; 2] {
        let left = usize::from(played.left);
        [left, length - self.width - left]
    }

    fn level(&self, length: usize) -> i16 {
        self.floors[length].level[0]
    }

    fn bonus(&self, length: usize, delta: u16) -> i16 {
        self.floors[length].bonus(delta)[0]
    }

    fn tax(&self, delta: u16) -> i16 {
        self.taxes.on(delta)[0][0]
    }
}

fn pairs_among([a, b, c, d]: [usize; 4]) -> [[usize; 2]; 6] {
    [[a, b], [a, c], [a, d], [b, c], [b, d], [c, d]]
}
