//! Move ordering. Nothing here drops a move, so nothing here changes an answer.

use std::ops::Range;

use super::classes::{Classes, Id};
use super::hints::{DELTAS, HISTORY_POWER, ODDS_EFFORT, SHORTFALL};
use super::sum::{Reply, Sum};

/// How many of the loser's likeliest moves are checked against the table before one is searched.
const LOOKAHEAD: usize = 14;
const HISTORY_SLOTS: usize = 1 << 12;
/// More than the calls take on the thread's own stack for one unit of room.
const CALL_BYTES: usize = 1 << 10;

/// A move and its rank. Lower ranks are tried first.
#[derive(Clone, Copy)]
pub(super) struct RankedMove {
    rank: f32,
    class: Id,
    /// Which of the class's moves it is.
    index: u32,
}

impl RankedMove {
    /// A move of the winner's, which has these `odds` of reaching the goal.
    pub(super) fn reply(reply: &Reply, odds: f32) -> Self {
        Self { rank: -odds, class: reply.class, index: reply.index as u32 }
    }

    /// The odds that a [`reply`](Self::reply) was ranked by.
    pub(super) fn odds(self) -> f32 {
        -self.rank
    }

    /// The sum that the move leads to, and its waste.
    pub(super) fn play(self, classes: &Classes, sum: &Sum) -> (Sum, i32) {
        let played = &classes[self.class].moves[self.index as usize];
        (sum.play(classes, self.class, played), played.waste.into())
    }

    /// A whole number that sorts as the rank does, but faster.
    fn sort_key(&self) -> i32 {
        let bits = self.rank.to_bits() as i32;
        if bits < 0 { bits ^ i32::MAX } else { bits }
    }

    fn factor(self, classes: &Classes) -> f32 {
        classes[self.class].hints.factors[self.index as usize]
    }

    fn history_slot(self) -> usize {
        (usize::from(self.class) * 997 + self.index as usize) % HISTORY_SLOTS
    }
}

/// A move of the loser's that the floors do not answer.
pub(super) struct OpenMove {
    /// Which of its class's moves it is.
    pub index: usize,
    /// How far it leaves the floor under the goal.
    pub shortfall: i32,
}

/// What the history heuristic knows of a move of the loser's.
#[derive(Clone, Copy)]
struct History {
    /// One more than the number of times that the move had no answer.
    count: f32,
    /// The factor on its rank that follows from the count.
    discount: f32,
}

/// One thread's moves to try, and its history table.
pub(super) struct MoveStack {
    /// The moves of every sum on the current path. Each node pushes its own, and takes them off again.
    pub moves: Vec<RankedMove>,
    /// By a hash of the move.
    history: Vec<History>,
}

impl Default for MoveStack {
    fn default() -> Self {
        Self { moves: Vec::new(), history: vec![History { count: 1.0, discount: 1.0 }; HISTORY_SLOTS] }
    }
}

impl MoveStack {
    /// Takes off what a stopped search has left, and keeps the history.
    pub(super) fn clear(&mut self) {
        self.moves.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.history) + size_of::<RankedMove>() * self.moves.capacity()
    }

    /// What a move stack and the calls can come to in a search of `sum`. A ply lists fewer moves than
    /// the sum has cells, twice at worst, and the cells dwindle to nothing.
    pub(super) fn most_bytes(classes: &Classes, sum: &Sum) -> usize {
        let plies = sum.room as usize;
        let cells = (plies + sum.ids.len()) * classes.width;
        let moves = plies * cells + 64;
        HISTORY_SLOTS * size_of::<History>() + plies * CALL_BYTES + moves * size_of::<RankedMove>()
    }

    /// Pushes the loser's `open` moves in the class `id`. One that leaves a low floor and few replies,
    /// and easy ones, ranks low.
    #[inline]
    pub(super) fn push_losers_moves(
        &mut self,
        classes: &Classes,
        sum: &Sum,
        id: Id,
        open: impl Iterator<Item = OpenMove>,
    ) {
        let has_a_copy = sum.ids.iter().filter(|&&other| other == id).count() > 1;
        // The moves come sorted by δ, and the replies in the other runs depend on nothing else.
        let mut last_delta = None;
        let mut replies_elsewhere = 0.0;
        for OpenMove { index, shortfall } in open {
            let played = &classes[id].moves[index];
            let delta = usize::from(played.delta) % DELTAS;
            let replies_in = |id: Id| classes[id].hints.replies[delta];
            if last_delta != Some(delta) {
                last_delta = Some(delta);
                let others = sum.distinct().filter(|&other| other != id || has_a_copy);
                replies_elsewhere = others.map(replies_in).sum();
            }
            let spare_reply = f32::from(played.spare && delta == 1);
            let replies =
                replies_elsewhere + replies_in(played.parts[0]) + replies_in(played.parts[1]) + spare_reply;
            let unranked = RankedMove { rank: 0.0, class: id, index: index as u32 };
            let rank = self.rank(classes, unranked, replies) / (1.0 + SHORTFALL * shortfall as f32);
            self.moves.push(RankedMove { rank, ..unranked });
        }
    }

    /// Brings the likeliest few of the moves at `places` to their front, and returns their places.
    pub(super) fn likeliest(&mut self, places: Range<usize>) -> Range<usize> {
        if places.len() > LOOKAHEAD {
            self.moves[places.clone()].select_nth_unstable_by_key(LOOKAHEAD, RankedMove::sort_key);
        }
        places.start..places.end.min(places.start + LOOKAHEAD)
    }

    /// Ranks the loser's move at `at` again, by its open `replies`, and takes those off the stack. A
    /// move without any is known to be answered, and goes last.
    pub(super) fn rank_by_replies(&mut self, classes: &Classes, at: usize, replies: Range<usize>) {
        let effort_of = |reply: RankedMove| reply.factor(classes) * (ODDS_EFFORT * reply.odds()).exp();
        let effort: f32 = self.moves.drain(replies).map(effort_of).sum();
        let played = self.moves[at];
        // The real replies say more than the estimates do, so those count for less than at first.
        let estimate = played.factor(classes) * self.discount(played).sqrt();
        self.moves[at].rank = if effort > 0.0 { estimate * effort } else { f32::MAX };
    }

    /// The first rank of a move of the loser's, given an estimate of the effort of refuting its `replies`.
    fn rank(&self, classes: &Classes, played: RankedMove, replies: f32) -> f32 {
        let factor = played.factor(classes);
        factor * factor.sqrt() * replies * self.discount(played)
    }

    fn discount(&self, played: RankedMove) -> f32 {
        self.history[played.history_slot()].discount
    }

    /// Notes in the history table that a move of the loser's had no answer.
    pub(super) fn record_cutoff(&mut self, played: RankedMove) {
        let history = &mut self.history[played.history_slot()];
        history.count += 1.0;
        history.discount = history.count.powf(HISTORY_POWER);
    }

    pub(super) fn sort(&mut self, places: Range<usize>) {
        self.moves[places].sort_unstable_by_key(RankedMove::sort_key);
    }
}
