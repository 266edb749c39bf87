//! The order in which moves are tried. Nothing here drops a move, so nothing here changes an answer.

use std::ops::Range;

use super::classes::{Classes, Id};
use super::hints::{DELTAS, HEADROOM, HISTORY_POWER, SHORTFALL, SPLIT_MARGIN, SPLIT_RELIEF};
use super::sum::Sum;

/// How many of the loser's likeliest moves are checked against the table before one is searched.
const LOOKAHEAD: usize = 10;
const HISTORY: usize = 1 << 12;
/// More than the calls take on the stack for one unit of room.
const CALL_BYTES: usize = 1 << 10;

/// A move and its rank; lower ranks are tried first.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    rank: f32,
    class: Id,
    index: u32,
}

impl Choice {
    /// The winner's move number `index` in `class`, after which the ceiling is `headroom` over the goal.
    #[inline]
    pub(super) fn reply(classes: &Classes, class: Id, index: usize, headroom: i32) -> Self {
        let played = &classes[class].moves[index];
        let promise: f32 = played.parts.iter().map(|&part| classes[part].hints.promise).sum();
        let rank =
            classes[class].hints.promise - promise - f32::from(played.waste) - HEADROOM * headroom as f32;
        Self { rank, class, index: index as u32 }
    }

    /// The sum that the move leads to, and its waste.
    pub(super) fn play(self, classes: &Classes, sum: &Sum) -> (Sum, i32) {
        let played = &classes[self.class].moves[self.index as usize];
        (sum.play(classes, self.class, played), played.waste.into())
    }

    /// The rank as a whole number, which sorts faster.
    fn order(&self) -> i32 {
        let bits = self.rank.to_bits() as i32;
        if bits < 0 { bits ^ i32::MAX } else { bits }
    }

    fn factor(self, classes: &Classes) -> f32 {
        classes[self.class].hints.factors[self.index as usize]
    }

    fn history_slot(self) -> usize {
        (usize::from(self.class) * 997 + self.index as usize) % HISTORY
    }
}

/// One thread's moves to try, and what it has learnt about moves.
pub(super) struct Agenda {
    /// The moves of every sum on the current path.
    pub choices: Vec<Choice>,
    /// By a hash of the move: how often it held the winner off, and the discount on its rank.
    history: Vec<(f32, f32)>,
    /// The nodes that the table has not been told of.
    pub new_nodes: usize,
}

impl Agenda {
    pub(super) fn new() -> Self {
        Self { choices: Vec::new(), history: vec![(1.0, 1.0); HISTORY], new_nodes: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.choices.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.history) + size_of::<Choice>() * self.choices.capacity()
    }

    /// What an agenda and the calls can come to in a search of `sum`. A ply lists fewer moves than
    /// the sum has cells, twice at worst, and the cells dwindle to nothing.
    pub(super) fn most_bytes(classes: &Classes, sum: &Sum) -> usize {
        let (room, runs) = (sum.room as usize, sum.ids.len());
        let choices = room * (room + runs) * classes.width;
        HISTORY * size_of::<(f32, f32)>() + room * CALL_BYTES + size_of::<Choice>() * (choices + 64)
    }

    /// Lists the loser's moves in `id`, each given by its index and by how far it leaves the floor
    /// under the goal. One that leaves a low floor and few replies, and small ones, ranks low.
    #[inline]
    pub(super) fn list_moves(
        &mut self,
        classes: &Classes,
        sum: &Sum,
        id: Id,
        moves: impl Iterator<Item = (usize, i32)>,
    ) {
        let alone = sum.ids.iter().filter(|&&other| other == id).count() == 1;
        let (mut last, mut elsewhere) = (usize::MAX, 0.0);
        for (index, shortfall) in moves {
            let played = &classes[id].moves[index];
            let delta = usize::from(played.delta) % DELTAS;
            let replies = |id: Id| classes[id].hints.replies[delta];
            if delta != last {
                (last, elsewhere) =
                    (delta, sum.distinct().filter(|&other| other != id || !alone).map(replies).sum());
            }
            let replies = elsewhere
                + replies(played.parts[0])
                + replies(played.parts[1])
                + f32::from(played.spare && delta == 1);
            let choice = Choice { rank: 0.0, class: id, index: index as u32 };
            let rank = self.rank(classes, choice, replies) / (1.0 + SHORTFALL * shortfall as f32);
            self.choices.push(Choice { rank, ..choice });
        }
    }

    /// Brings the likeliest few of the last `moves` to their front, and returns their places.
    pub(super) fn likeliest(&mut self, moves: Range<usize>) -> Range<usize> {
        if moves.len() > LOOKAHEAD {
            self.choices[moves.clone()].select_nth_unstable_by_key(LOOKAHEAD, Choice::order);
        }
        moves.start..moves.end.min(moves.start + LOOKAHEAD)
    }

    /// Ranks the loser's move at `at` again, by its open replies, and takes those off the list. It
    /// has none if it is known to be answered.
    pub(super) fn rank_by_replies(&mut self, classes: &Classes, at: usize, replies: Range<usize>) {
        let weight: f32 = self.choices.drain(replies).map(|reply| reply.factor(classes)).sum();
        self.choices[at].rank =
            if weight > 0.0 { self.rank(classes, self.choices[at], weight) } else { f32::MAX };
    }

    fn rank(&self, classes: &Classes, choice: Choice, replies: f32) -> f32 {
        let factor = choice.factor(classes);
        factor * factor.sqrt() * replies * self.history[choice.history_slot()].1
    }

    /// Notes that a move of the loser's had no answer.
    pub(super) fn credit(&mut self, choice: Choice) {
        let (count, discount) = &mut self.history[choice.history_slot()];
        *count += 1.0;
        *discount = count.powf(HISTORY_POWER);
    }

    pub(super) fn sort(&mut self, choices: Range<usize>) {
        self.choices[choices].sort_unstable_by_key(Choice::order);
    }
}

/// Whether the `large` part of a split is so likely to reach `goal` that it goes before other replies.
pub(super) fn is_promising(classes: &Classes, small: &Sum, large: &Sum, goal: i32) -> bool {
    let promise: f32 = large.ids.iter().map(|&id| classes[id].hints.promise).sum();
    promise - goal as f32 + SPLIT_RELIEF * small.room as f32 >= SPLIT_MARGIN
}
