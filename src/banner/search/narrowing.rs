//! Narrows a threshold down by a series of searches, each of which asks whether the waste reaches a goal.

use std::ops::Range;

use super::classes::Classes;
use super::multiset::Group;
use super::pool::{Answer, Pool, Task};
use super::reduced::ReducedPosition;
use super::sum::Sum;
use crate::banner::span::{Parity, Query};
use crate::{Budget, Limit, Progress};

/// The work on one query, once its runs have classes.
pub(super) struct Narrowing<'a> {
    pub classes: &'a Classes,
    pub pool: &'a mut Pool,
    pub query: &'a mut Query,
    /// The first quota of nodes, and the one at which the work pauses.
    pub quotas: Range<usize>,
    /// The bytes that the pool may take.
    pub memory: usize,
    pub budget: &'a Budget,
}

/// How much of the query's position is searched.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Whole,
    /// Pairs of equal runs have been taken out. The whole wastes at least as much as its parts, but
    /// perhaps more, so a search of the rest can only lower the top of the span.
    WithoutPairs,
}

impl Narrowing<'_> {
    /// Narrows the query's span until it is settled, or until the quotas have run out.
    pub(super) fn settle(mut self, mut position: ReducedPosition) -> Result<(), Limit> {
        if position.is_searchable(self.classes) {
            return self.search(&position, Scope::Whole);
        }
        self.query.span.allow_for(position.slowest, position.waste_range(self.classes));
        self.take_out_pairs(&mut position)?;
        self.query.span.at_most(position.slowest - position.waste_range(self.classes).low);

        if position.is_searchable(self.classes) {
            self.search(&position, Scope::WithoutPairs)
        } else if self.query.is_settled() {
            Ok(())
        } else {
            Err(Limit::Length)
        }
    }

    /// Leaves at most one run of each class. A pair of equal runs is a part of nim-sum 0, so the
    /// waste that is proved for it is certain, and comes off `slowest`.
    fn take_out_pairs(&mut self, position: &mut ReducedPosition) -> Result<(), Limit> {
        for &Group { run, copies } in position.runs.iter() {
            let pair_room = 2 * self.classes[run].room as u64;
            if copies < 2 || pair_room > self.classes.config.searched_room {
                continue;
            }
            let pair = Sum::of(self.classes, [run, run]);
            let mut goal = 2;
            while !self.query.is_settled() {
                if self.ask(&pair, goal, self.quotas.end)? != Answer::Reached {
                    break;
                }
                position.slowest -= 2 * u128::from(copies / 2);
                self.query.span.at_most(position.slowest);
                goal += 2;
            }
        }
        position.runs.remove_pairs();
        Ok(())
    }

    /// Searches get harder towards the threshold, from either side. So the two ends of the span take
    /// turns, with a quota of nodes that grows whenever it runs out.
    fn search(&mut self, position: &ReducedPosition, scope: Scope) -> Result<(), Limit> {
        let sum = position.to_sum(self.classes);
        self.query.span.at_most(position.slowest - sum.least_waste(self.classes) as u128);
        // The ceiling costs more than the floor, since it goes through the winner's moves.
        if scope == Scope::Whole && !self.query.is_settled() {
            self.query.span.at_least(position.slowest.saturating_sub(sum.most_waste(self.classes) as u128));
        }

        let mut quota = self.quotas.start;
        let mut from_top = true;
        while !self.query.is_settled() && quota < self.quotas.end {
            let span = self.query.span;
            self.budget.report(Progress::Threshold(span.low, span.high));
            // The search asks whether the game ends within this many moves.
            let within = match self.query.horizon {
                Some(horizon) => horizon.down_to_parity_of(span.high),
                None if from_top || scope == Scope::WithoutPairs => span.high - 2,
                None => span.low,
            };
            // No goal above the room is reached, so a lower one that is above it will do.
            let goal = (position.slowest - within).min(sum.room as u128 + 2) as i32;
            match self.ask(&sum, goal, quota)? {
                Answer::Reached => self.query.span.high = within,
                Answer::Missed if scope == Scope::Whole => self.query.span.low = within + 2,
                Answer::Missed => return Err(Limit::Length),
                Answer::QuotaSpent => {
                    quota = quota.saturating_add(quota / 2 + 1);
                    from_top = !from_top;
                }
            }
        }
        Ok(())
    }

    fn ask(&mut self, sum: &Sum, goal: i32, quota: usize) -> Result<Answer, Limit> {
        self.pool.run(Task { classes: self.classes, sum, goal, quota }, self.memory, self.budget)
    }
}
