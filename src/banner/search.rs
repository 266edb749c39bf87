//! Decides whether the winner can force at least a given waste.
//!
//! The loser moves in sums whose nim-value is 0 and may play anything. The winner must move back to
//! 0. A "no" usually comes from the ceilings, and a "yes" from splitting the sum into two parts of
//! nim-value 0, whose wastes add.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::classes::{Classes, DELTAS, Id, SPARE};
use super::sum::{Glance, Sum};
use super::table::{Bounds, Table};
use crate::{Budget, Limit};

/// Nodes between looks at the clock and the other threads.
const POLL: usize = 32;
/// How many of the loser's likeliest moves are checked against the table before one is searched.
const LOOKAHEAD: usize = 6;
/// A split draws its first part from this many of the smallest runs.
const SPLIT_RUNS: usize = 8;
/// Threads keep out of each other's sums from this much room on.
const SHARED_ROOM: i32 = 24;
const HISTORY: usize = 1 << 13;

/// Why a search gave up. What it had proved stays in the table.
pub(super) enum Stop {
    Limit(Limit),
    /// The table should grow first.
    Crowded,
    /// The search is long enough to share between threads.
    Long,
    /// Another thread has stopped.
    Overtaken,
}

/// What the threads of one search share. They all start at the root and spread out by `busy`.
pub(super) struct Team {
    pub stopped: AtomicBool,
    /// Hashes of the sums that some thread is in. They only steer the order of work.
    busy: Vec<AtomicU64>,
}

impl Team {
    pub(super) fn new() -> Self {
        Self { stopped: AtomicBool::new(false), busy: (0..1 << 12).map(|_| AtomicU64::new(0)).collect() }
    }

    fn seat(&self, sum: &Sum) -> (&AtomicU64, u64) {
        let hash = (sum.key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (&self.busy[(hash >> 52) as usize], hash)
    }
}

/// A move and its rank; lower ranks are tried first.
#[derive(Clone, Copy)]
struct Choice {
    rank: f32,
    class: Id,
    index: u32,
}

/// One thread's working memory, which is worth keeping between searches.
#[derive(Default)]
pub(super) struct Scratch {
    /// The moves of every sum on the current path.
    choices: Vec<Choice>,
    /// By a hash of the move: how often it held the winner off, and the discount on its rank.
    history: Vec<(f32, f32)>,
    pub nodes: usize,
}

pub(super) struct Search<'a> {
    pub classes: &'a Classes,
    pub table: &'a Table,
    /// What the table may grow to.
    pub memory: usize,
    pub budget: &'a Budget,
    pub team: Option<&'a Team>,
    /// The node count at which to stop with [`Stop::Long`].
    pub patience: usize,
    pub scratch: &'a mut Scratch,
}

/// What the winner's side of a node came to.
#[derive(PartialEq)]
enum Answer {
    Yes,
    No,
    /// Another thread is at work on it.
    Later,
}

/// How to treat a reply that another thread is searching.
#[derive(Clone, Copy, PartialEq)]
enum Crowd {
    /// It is likely to fail, so try the other replies first.
    Pass,
    /// It is likely to succeed, so come back later.
    Leave,
    Join,
}

impl Search<'_> {
    /// Whether the waste of `sum` is at least `goal`, whoever is to move.
    pub(super) fn run(&mut self, sum: &Sum, goal: i32) -> Result<bool, Stop> {
        self.scratch.choices.clear();
        self.scratch.history.resize(HISTORY, (1.0, 1.0));
        if sum.nim == 0 {
            self.forces(sum, goal)
        } else {
            Ok(self.answer(sum, goal, Crowd::Pass)? == Answer::Yes)
        }
    }

    /// The nim-value of `sum` is 0, so the game has an even length, which fixes the waste's parity.
    fn known(&self, sum: &Sum) -> Bounds {
        let (Glance { key, ceiling }, parity) = (sum.glance(), sum.room & 1);
        let stored = key.filter(|_| ceiling >= parity + 2).map_or(Bounds::UNKNOWN, |key| self.table.get(key));
        Bounds { low: stored.low.max(parity), high: stored.high.min(ceiling - ((ceiling ^ parity) & 1)) }
    }

    fn store(&self, sum: &Sum, bounds: Bounds) {
        if let Some(key) = sum.glance().key {
            self.table.put(key, bounds);
        }
    }

    /// With the loser to move, whether the waste is at least `goal`.
    fn forces(&mut self, sum: &Sum, goal: i32) -> Result<bool, Stop> {
        let goal = goal + ((goal ^ sum.room) & 1);
        let known = self.known(sum);
        if known.low >= goal || known.high < goal {
            return Ok(known.low >= goal);
        }
        self.poll()?;
        let seat = self.team.filter(|_| sum.room >= SHARED_ROOM).map(|team| team.seat(sum));
        seat.inspect(|&(seat, hash)| seat.store(hash, Relaxed));
        let base = self.scratch.choices.len();
        let forced = self.splits(sum, goal, f32::MIN)? || self.answers_every_move(sum, goal)?;
        self.scratch.choices.truncate(base);
        self.store(
            sum,
            if forced { Bounds { low: goal, ..known } } else { Bounds { high: goal - 2, ..known } },
        );
        seat.inspect(|(seat, _)| seat.store(0, Relaxed));
        Ok(forced)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.scratch.nodes += 1;
        if !self.scratch.nodes.is_multiple_of(POLL) {
            return Ok(());
        }
        self.budget.check().map_err(Stop::Limit)?;
        if self.team.is_some_and(|team| team.stopped.load(Relaxed)) {
            Err(Stop::Overtaken)
        } else if self.table.is_crowded(POLL, self.memory) {
            Err(Stop::Crowded)
        } else if self.scratch.nodes >= self.patience {
            Err(Stop::Long)
        } else {
            Ok(())
        }
    }

    /// True only if the waste is at least `goal`, as the sum of the wastes of two parts. The larger
    /// part is searched only if its promise beats what it must give by `margin`.
    fn splits(&mut self, sum: &Sum, goal: i32, margin: f32) -> Result<bool, Stop> {
        let classes = self.classes;
        let smallest = &sum.ids[sum.ids.len().saturating_sub(SPLIT_RUNS).max(1).min(sum.ids.len())..];
        let mut nim = 0;
        // A Gray code visits the subsets, those of the smallest runs first.
        for step in 1..1u32 << smallest.len() {
            nim ^= classes[smallest[smallest.len() - 1 - step.trailing_zeros() as usize]].nim;
            if nim != 0 {
                continue;
            }
            let chosen = |at: usize| (step ^ step >> 1) >> (smallest.len() - 1 - at) & 1 == 1;
            if (1..smallest.len()).any(|at| smallest[at - 1] == smallest[at] && chosen(at - 1) && !chosen(at))
            {
                continue;
            }
            let mut small =
                Sum::of(classes, (0..smallest.len()).filter(|&at| chosen(at)).map(|at| smallest[at]));
            let mut large = sum.clone();
            small.ids.iter().for_each(|&id| large.remove(classes, id));
            if small.room > large.room {
                (small, large) = (large, small);
            }
            let (known, mut waste) = (self.known(&large), small.room & 1);
            if known.high + small.glance().ceiling < goal {
                continue;
            }
            while waste + known.low < goal && self.forces(&small, waste + 2)? {
                waste += 2;
            }
            let promise: f32 = large.ids.iter().map(|&id| classes[id].hints.promise).sum();
            let likely = promise - (goal - waste) as f32 + 0.09 * small.room as f32 >= margin;
            if waste + known.low >= goal || (likely && self.forces(&large, goal - waste)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn answers_every_move(&mut self, sum: &Sum, goal: i32) -> Result<bool, Stop> {
        let moves = self.rank_moves(sum);
        let first = moves.start..moves.end.min(moves.start + LOOKAHEAD);
        if first.end < moves.end {
            self.scratch.choices[moves.clone()]
                .select_nth_unstable_by(LOOKAHEAD, |a, b| a.rank.total_cmp(&b.rank));
        }
        for at in first.clone() {
            let choice = self.scratch.choices[at];
            let (next, waste) = self.play(sum, choice);
            let weight = self.open_replies(&next, goal - waste);
            if weight.is_some() && self.scratch.choices.len() == moves.end {
                return Ok(false);
            }
            self.scratch.choices.truncate(moves.end);
            self.scratch.choices[at].rank = weight.map_or(f32::MAX, |weight| self.rank(choice, weight));
        }
        self.sort(first.clone());

        // A move that is left for later joins the end of the list.
        let mut at = moves.start;
        while let Some(&choice) = self.scratch.choices.get(at) {
            let crowd = if at == moves.start {
                Crowd::Pass
            } else if at < moves.end {
                Crowd::Leave
            } else {
                Crowd::Join
            };
            let (next, waste) = self.play(sum, choice);
            match self.answer(&next, goal - waste, crowd)? {
                Answer::Yes => {}
                Answer::Later => self.scratch.choices.push(choice),
                Answer::No => {
                    let (count, discount) = &mut self.scratch.history[history_slot(choice)];
                    *count += 1.0;
                    *discount = count.powf(-0.3);
                    return Ok(false);
                }
            }
            at += 1;
            if at == first.end {
                self.sort(at..moves.end);
            }
        }
        Ok(true)
    }

    /// Lists the loser's moves. One that leaves few replies, and small ones, ranks first.
    fn rank_moves(&mut self, sum: &Sum) -> Range<usize> {
        let (classes, start) = (self.classes, self.scratch.choices.len());
        let mut everywhere = [0.0; DELTAS];
        for id in sum.distinct() {
            everywhere = std::array::from_fn(|delta| everywhere[delta] + classes[id].hints.replies[delta]);
        }
        for same in sum.ids.chunk_by(Id::eq) {
            let class = same[0];
            for (index, played) in classes[class].moves.iter().enumerate() {
                let delta = usize::from(played.delta) % DELTAS;
                let replies = |id: Id| classes[id].hints.replies[delta];
                let gone = if same.len() == 1 { replies(class) } else { 0.0 };
                let new =
                    played.parts.iter().filter(|&&part| part > SPARE).map(|&part| replies(part)).sum::<f32>();
                let choice = Choice { rank: 0.0, class, index: index as u32 };
                let rank =
                    self.rank(choice, everywhere[delta] - gone + new + f32::from(played.spare && delta == 1));
                self.scratch.choices.push(Choice { rank, ..choice });
            }
        }
        start..self.scratch.choices.len()
    }

    fn rank(&self, choice: Choice, replies: f32) -> f32 {
        let factor = self.classes[choice.class].hints.factors[choice.index as usize];
        factor * factor.sqrt() * replies * self.scratch.history[history_slot(choice)].1
    }

    /// Lists the winner's moves that may reach `goal` and returns their total weight, or returns
    /// `None` if one is known to reach it.
    fn open_replies(&mut self, sum: &Sum, goal: i32) -> Option<f32> {
        let (classes, mut weight) = (self.classes, 0.0);
        for id in sum.distinct() {
            let class = &classes[id];
            for index in class.moves_with(sum.nim) {
                let played = &class.moves[index];
                let rest = goal - i32::from(played.waste);
                // `rest` has the parity of the waste that is left, so 1 is as sure as 0.
                if rest <= 1 {
                    return None;
                }
                let Glance { key, ceiling } = sum.glance_after(classes, class, played);
                if ceiling < rest {
                    continue;
                }
                let known = key.map_or(Bounds::UNKNOWN, |key| self.table.get(key));
                if known.low >= rest {
                    return None;
                }
                if known.high >= rest {
                    let promise: f32 = played.parts.iter().map(|&part| classes[part].hints.promise).sum();
                    let rank = class.hints.promise - promise + rest as f32 - 0.3 * (ceiling - rest) as f32;
                    self.scratch.choices.push(Choice { rank, class: id, index: index as u32 });
                    weight += class.hints.factors[index];
                }
            }
        }
        Some(weight)
    }

    /// With the winner to move, whether the waste is at least `goal`, which has the right parity.
    fn answer(&mut self, sum: &Sum, goal: i32, crowd: Crowd) -> Result<Answer, Stop> {
        let start = self.scratch.choices.len();
        let answer = match self.open_replies(sum, goal) {
            None => Answer::Yes,
            Some(_) => self.try_replies(sum, goal, start..self.scratch.choices.len(), crowd)?,
        };
        self.scratch.choices.truncate(start);
        Ok(answer)
    }

    fn try_replies(
        &mut self,
        sum: &Sum,
        goal: i32,
        replies: Range<usize>,
        crowd: Crowd,
    ) -> Result<Answer, Stop> {
        self.sort(replies.clone());
        // A reply that splits is far cheaper to prove than one that does not.
        for at in replies.clone().filter(|_| replies.len() > 1) {
            let (next, waste) = self.play(sum, self.scratch.choices[at]);
            if self.splits(&next, goal - waste, 0.4)? {
                self.store(&next, Bounds { low: goal - waste, ..Bounds::UNKNOWN });
                self.poll()?;
                return Ok(Answer::Yes);
            }
        }
        let mut at = replies.start;
        while let Some(&choice) = self.scratch.choices.get(at) {
            let (next, waste) = self.play(sum, choice);
            let seat =
                self.team.filter(|_| crowd != Crowd::Join && at < replies.end).map(|team| team.seat(&next));
            if seat.is_some_and(|(seat, hash)| seat.load(Relaxed) == hash) {
                if crowd == Crowd::Leave {
                    return Ok(Answer::Later);
                }
                self.scratch.choices.push(choice);
            } else if self.forces(&next, goal - waste)? {
                return Ok(Answer::Yes);
            }
            at += 1;
        }
        Ok(Answer::No)
    }

    fn play(&self, sum: &Sum, choice: Choice) -> (Sum, i32) {
        let played = &self.classes[choice.class].moves[choice.index as usize];
        (sum.play(self.classes, choice.class, played), played.waste.into())
    }

    fn sort(&mut self, choices: Range<usize>) {
        self.scratch.choices[choices].sort_unstable_by(|a, b| a.rank.total_cmp(&b.rank));
    }
}

fn history_slot(choice: Choice) -> usize {
    (usize::from(choice.class) * 997 + choice.index as usize) % HISTORY
}
