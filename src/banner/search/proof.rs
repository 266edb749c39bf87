//! Decides whether the waste of a sum reaches a goal.
//!
//! The loser moves in sums whose nim-sum is 0 and may play anything. The winner must answer with a
//! move back to 0. A "no" usually comes from the ceilings, and a "yes" from the floors or from a split
//! into two parts of nim-sum 0, whose wastes add.

use std::ops::Range;

use super::classes::Classes;
use super::order::{MoveStack, OpenMove, RankedMove, is_promising};
use super::sum::{Reply, Sum};
use super::table::TranspositionTable;
use super::worker::{Stop, Worker};
use crate::banner::span::{Parity, WasteRange};

pub(super) struct Proof<'a> {
    pub classes: &'a Classes,
    pub table: &'a TranspositionTable,
    pub stack: &'a mut MoveStack,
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
        let reached = self.parts_reach(sum, goal, false)? || self.every_move_has_an_answer(sum, goal)?;
        self.stack.moves.truncate(listed);
        self.store(
            sum,
            if reached { WasteRange { low: goal, ..known } } else { WasteRange { high: goal - 2, ..known } },
        );
        Ok(reached)
    }

    /// True only if the waste is at least `goal`, since parts of nim-sum 0 add.
    fn parts_reach(&mut self, sum: &Sum, goal: i32, only_promising: bool) -> Result<bool, Stop> {
        for (small, large) in sum.splits(self.classes) {
            self.worker.count_steps(sum.ids.len(), self.stack)?;
            let (known, mut waste) = (self.known(&large), small.floor().up_to_parity_of(small.room));
            if known.high + small.ceiling(self.classes) < goal {
                continue;
            }
            while waste + known.low < goal && self.loser_must_allow(&small, waste + 2)? {
                waste += 2;
            }
            let worth_trying = !only_promising || is_promising(self.classes, &small, &large, goal - waste);
            if waste + known.low >= goal || (worth_trying && self.loser_must_allow(&large, goal - waste)?) {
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
    fn open_replies(&mut self, sum: &Sum, goal: i32) -> Option<Range<usize>> {
        let (classes, start, heats) = (self.classes, self.stack.moves.len(), sum.heats(self.classes));
        if sum.floor_of_reply(classes).up_to_parity_of(goal) >= goal {
            return None;
        }
        for id in sum.distinct() {
            for Reply { index, waste, key, ceiling } in sum.replies(classes, id, &heats) {
                let rest = goal - waste;
                if ceiling < rest {
                    continue;
                }
                let known = key.map_or(WasteRange::UNKNOWN, |key| self.table.get(key));
                if known.low >= rest {
                    self.stack.moves.truncate(start);
                    return None;
                }
                if known.high >= rest {
                    self.stack.moves.push(RankedMove::reply(classes, id, index, ceiling - rest));
                }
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
        // A reply that splits is far cheaper to prove than one that does not.
        for at in replies.clone().filter(|_| replies.len() > 1) {
            let (next, waste) = self.stack.moves[at].play(self.classes, sum);
            if self.parts_reach(&next, goal - waste, true)? {
                self.store(&next, WasteRange { low: goal - waste, ..WasteRange::UNKNOWN });
                self.worker.count_node(self.stack)?;
                return Ok(Some(true));
            }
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
