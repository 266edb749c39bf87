//! Decides whether the waste of a sum reaches a goal.
//!
//! The loser moves in sums whose nim-sum is 0 and may play anything. The winner must answer with a
//! move back to 0. A "no" usually comes from the ceilings, and a "yes" from the floors or from a split
//! into two parts of nim-sum 0, whose wastes add.

use std::ops::Range;

use smallvec::SmallVec;

use super::classes::Classes;
use super::hints::{SPLIT_BEFORE_MOVES, SPLIT_BEFORE_REPLIES, SPLIT_MARGIN};
use super::odds::Odds;
use super::order::{MoveStack, OpenMove, RankedMove};
use super::sum::{Reply, Sum};
use super::table::TranspositionTable;
use super::worker::{Stop, Worker};
use crate::banner::span::{Parity, WasteRange};

pub(super) struct Proof<'a> {
    pub classes: &'a Classes,
    pub table: &'a TranspositionTable,
    pub stack: &'a mut MoveStack,
    pub odds: &'a mut Odds,
    pub worker: Worker<'a>,
}

/// How to treat a reply that another thread is searching.
#[derive(Clone, Copy, PartialEq)]
enum IfBusy {
    /// It is likely to fail, so try the other replies first.
    Pass,
    /// It is likely to succeed, so come back later.
    Leave,
    Join,
}

impl Proof<'_> {
    /// Whether the waste of `sum` is at least `goal`, which has its parity, whoever is to move.
    pub(super) fn reaches(&mut self, sum: &Sum, goal: i32) -> Result<bool, Stop> {
        if sum.nim == 0 {
            self.loser_must_allow(sum, goal)
        } else {
            Ok(self.winner_can_force(sum, goal, IfBusy::Pass)? == Some(true))
        }
    }

    /// With the loser to move, whether the waste is at least `goal`.
    fn loser_must_allow(&mut self, sum: &Sum, goal: i32) -> Result<bool, Stop> {
        let (goal, known) = (goal.up_to_parity_of(sum.room), self.known(sum));
        if known.low >= goal || known.high < goal {
            return Ok(known.low >= goal);
        }
        self.worker.count_node(self.stack)?;
        let (_mark, listed) = (self.worker.mark_busy(sum), self.stack.moves.len());
        let may_split = self.odds.of(self.classes, sum, goal) >= SPLIT_BEFORE_MOVES - SPLIT_MARGIN;
        let reached = (may_split && self.parts_reach(sum, goal, SPLIT_BEFORE_MOVES)?)
            || self.every_move_has_an_answer(sum, goal)?;
        self.stack.moves.truncate(listed);
        self.odds.learn(self.classes, sum, goal, reached);
        self.store(
            sum,
            if reached { WasteRange { low: goal, ..known } } else { WasteRange { high: goal - 2, ..known } },
        );
        Ok(reached)
    }

    /// True only if the waste is at least `goal`, since parts of nim-sum 0 add. The larger part of a
    /// split is searched only if it has `least_odds` of making up the rest.
    fn parts_reach(&mut self, sum: &Sum, goal: i32, least_odds: f32) -> Result<bool, Stop> {
        for (small, large) in sum.splits(self.classes) {
            self.worker.count_steps(sum.ids.len(), self.stack)?;
            let (known, mut waste) = (self.known(&large), small.floor().up_to_parity_of(small.room));
            if known.high + small.ceiling(self.classes) < goal {
                continue;
            }
            while waste + known.low < goal && self.loser_must_allow(&small, waste + 2)? {
                waste += 2;
            }
            if waste + known.low >= goal {
                return Ok(true);
            }
            let is_likely = self.odds.of(self.classes, &large, goal - waste) >= least_odds;
            if is_likely && self.loser_must_allow(&large, goal - waste)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// With the loser to move, whether the waste is at least `goal`, by trying every move.
    fn every_move_has_an_answer(&mut self, sum: &Sum, goal: i32) -> Result<bool, Stop> {
        let moves = self.open_moves(sum, goal)?;
        let likeliest = self.stack.likeliest(moves.clone());
        for at in likeliest.clone() {
            let (next, waste) = self.stack.moves[at].play(self.classes, sum);
            match self.open_replies(&next, goal - waste) {
                Some(replies) if replies.is_empty() => return Ok(false),
                replies => self.stack.rank_by_replies(self.classes, at, replies.unwrap_or_default()),
            }
        }
        self.stack.sort(likeliest.clone());

        // A move that is left for later joins the end of the list.
        let mut at = moves.start;
        while let Some(&played) = self.stack.moves.get(at) {
            let if_busy = match at {
                _ if at == moves.start => IfBusy::Pass,
                _ if at < moves.end => IfBusy::Leave,
                _ => IfBusy::Join,
            };
            let (next, waste) = played.play(self.classes, sum);
            match self.winner_can_force(&next, goal - waste, if_busy)? {
                Some(true) => {}
                Some(false) => {
                    self.stack.record_cutoff(played);
                    return Ok(false);
                }
                None => self.stack.moves.push(played),
            }
            // The likeliest move has an answer, so the goal is probably reached, whatever the odds were.
            if at == moves.start && self.parts_reach(sum, goal, f32::NEG_INFINITY)? {
                return Ok(true);
            }
            at += 1;
            if at == likeliest.end {
                self.stack.sort(at..moves.end);
            }
        }
        Ok(true)
    }

    /// Lists the loser's moves, but for those that the floors answer.
    fn open_moves(&mut self, sum: &Sum, goal: i32) -> Result<Range<usize>, Stop> {
        let start = self.stack.moves.len();
        for id in sum.distinct() {
            // `goal` has the waste's parity, so a floor of one less is as good.
            let shortfalls = sum.floors_of_moves(self.classes, id).map(|floor| goal - 1 - floor);
            let moves = shortfalls.enumerate().map(|(index, shortfall)| OpenMove { index, shortfall });
            let open = moves.filter(|played| played.shortfall > 0);
            self.stack.push_losers_moves(self.classes, sum, id, open);
            self.worker.count_steps(self.classes[id].moves.len(), self.stack)?;
        }
        Ok(start..self.stack.moves.len())
    }

    /// With the winner to move, whether the waste is at least `goal`, which has its parity. `None` if
    /// that is left for later.
    fn winner_can_force(&mut self, sum: &Sum, goal: i32, if_busy: IfBusy) -> Result<Option<bool>, Stop> {
        self.worker.count_steps(sum.room as usize, self.stack)?;
        let Some(replies) = self.open_replies(sum, goal) else { return Ok(Some(true)) };
        let reached = self.some_reply_reaches(sum, goal, replies.clone(), if_busy)?;
        self.stack.moves.truncate(replies.start);
        Ok(reached)
    }

    /// Lists the winner's moves that may reach `goal`, or returns `None` if one is known to.
    #[inline(never)] // This keeps its list out of the frames of the recursion.
    fn open_replies(&mut self, sum: &Sum, goal: i32) -> Option<Range<usize>> {
        let heats = sum.heats(self.classes);
        let mut replies = SmallVec::<[Reply; 32]>::new();
        for id in sum.distinct() {
            for reply in sum.replies(self.classes, id, &heats) {
                if reply.waste + reply.ceiling >= goal {
                    replies.push(reply);
                }
            }
        }
        self.table.prefetch(replies.iter().filter_map(|reply| reply.key));

        let start = self.stack.moves.len();
        let weight = self.odds.weight_of(sum);
        for reply in &replies {
            let known = reply.key.map_or(WasteRange::UNKNOWN, |key| self.table.get(key));
            if reply.waste + known.low >= goal {
                self.stack.moves.truncate(start);
                return None;
            }
            if reply.waste + known.high >= goal {
                let odds = self.odds.of_reply(self.classes, weight, reply, goal);
                self.stack.moves.push(RankedMove::reply(reply, odds));
            }
        }
        Some(start..self.stack.moves.len())
    }

    fn some_reply_reaches(
        &mut self,
        sum: &Sum,
        goal: i32,
        replies: Range<usize>,
        if_busy: IfBusy,
    ) -> Result<Option<bool>, Stop> {
        self.stack.sort(replies.clone());
        if replies.len() > 1 && self.some_reply_splits(sum, goal, replies.clone())? {
            return Ok(Some(true));
        }
        // A reply that is passed over joins the end of the list.
        let mut at = replies.start;
        while let Some(&played) = self.stack.moves.get(at) {
            let (next, waste) = played.play(self.classes, sum);
            if if_busy != IfBusy::Join && at < replies.end && self.worker.is_busy(&next) {
                if if_busy == IfBusy::Leave {
                    return Ok(None);
                }
                self.stack.moves.push(played);
            } else if self.loser_must_allow(&next, goal - waste)? {
                return Ok(Some(true));
            }
            at += 1;
        }
        Ok(Some(false))
    }

    /// True only if one of the sorted `replies` reaches `goal`. A reply that splits is far cheaper to
    /// prove than one that does not.
    fn some_reply_splits(&mut self, sum: &Sum, goal: i32, replies: Range<usize>) -> Result<bool, Stop> {
        for at in replies {
            let reply = self.stack.moves[at];
            if reply.odds() < SPLIT_BEFORE_REPLIES - SPLIT_MARGIN {
                break;
            }
            let (next, waste) = reply.play(self.classes, sum);
            if self.parts_reach(&next, goal - waste, SPLIT_BEFORE_REPLIES)? {
                self.store(&next, WasteRange { low: goal - waste, ..WasteRange::UNKNOWN });
                self.worker.count_node(self.stack)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The nim-sum is 0, so the game has an even length, and the waste has the parity of the room.
    fn known(&self, sum: &Sum) -> WasteRange<i32> {
        let low = sum.floor().up_to_parity_of(sum.room);
        let high = sum.ceiling(self.classes).down_to_parity_of(sum.room);
        let stored =
            sum.exact_key().filter(|_| low < high).map_or(WasteRange::UNKNOWN, |key| self.table.get(key));
        WasteRange { low: low.max(stored.low), high: high.min(stored.high) }
    }

    fn store(&self, sum: &Sum, bounds: WasteRange<i32>) {
        if let Some(key) = sum.exact_key() {
            self.table.put(key, bounds);
        }
    }
}
