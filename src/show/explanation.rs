//! Everything that there is to say about a position, as plain data.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::error::{Error, Unknown};
use super::moves::Played;
use super::view::View;
use super::words::capital;
use crate::analysis::{after_moves, complete_best_line, successors};
use crate::{Budget, Limit, Standing};

/// A position's value, its reason, every move's value and a best line. Each part is known or not
/// known on its own, and whatever it states is proved.
///
/// It displays as the program's text, in colour with `{:#}`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Explanation<P: View> {
    /// What is explained.
    #[serde(skip)]
    pub position: P,
    /// The result of best play, or what is proved about it.
    #[serde(flatten, serialize_with = "value_or_unknown")]
    pub value: Result<P::Value, Unknown>,
    /// Why, in a few sentences.
    pub reason: String,
    /// See [`View::note`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Every legal move, from left to right.
    pub moves: Vec<Move<P>>,
    /// A best line, as far as it is known.
    pub line: Vec<Step>,
    /// Whether the line reaches the game's end, or a repetition.
    pub line_is_whole: bool,
    /// The first limit that left a part unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Limit>,
}

/// A legal move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub struct Move<P: View> {
    /// The cell that names it.
    pub cell: usize,
    /// The result of best play after it.
    #[serde(flatten, serialize_with = "value_or_unknown")]
    pub value: Result<P::Value, Unknown>,
    /// Whether it is proved to be a best move.
    #[serde(rename = "best")]
    pub is_best: bool,
}

/// A move of a best line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The cell that names it.
    pub cell: usize,
    /// Who makes it.
    pub player: &'static str,
    /// The result that it keeps.
    pub outcome: String,
}

/// Moves on neighbouring cells that have the same value. They are listed as one.
pub(crate) struct Group<'a, P: View> {
    pub cells: RangeInclusive<usize>,
    pub first: &'a Move<P>,
}

/// Serialises what a `Result` holds, without `Ok` or `Err` around it.
fn value_or_unknown<S: Serializer>(
    value: &Result<impl Serialize, Unknown>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Ok(value) => value.serialize(serializer),
        Err(unknown) => unknown.serialize(serializer),
    }
}

/// A solver's error as a limit. The position is valid, so any other error means that it is too long.
fn unknown(error: impl Into<Error>) -> Unknown {
    match error.into() {
        Error::Stopped(unknown) => unknown,
        _ => Unknown { limit: Limit::Length, proved: None },
    }
}

impl<P: View> Explanation<P> {
    /// Finds as much as the budget allows: the value first, then the moves' values, then the rest.
    pub fn new(position: P, solver: &mut P::Solver, budget: &Budget) -> Self {
        let mut explanation = Self::of_moves(position, solver, budget);
        let Ok(value) = explanation.value else { return explanation };
        explanation.find_line(value, solver, budget);
        match explanation.position.full_reason(value, solver, budget) {
            Ok(reason) => explanation.reason = reason,
            Err(error) => explanation.record_stop(unknown(error).limit),
        }
        explanation
    }

    /// The value and the moves' values alone.
    pub(crate) fn of_moves(position: P, solver: &mut P::Solver, budget: &Budget) -> Self {
        let value = position.value(solver, budget).map_err(unknown);
        let mut stopped = value.as_ref().err().map(|unknown| unknown.limit);
        let mut moves = Vec::new();
        for (cell, next) in successors(&position, position.legal_moves()) {
            let after = next.value(solver, budget).map_err(unknown);
            if let Err(unknown) = &after {
                stopped.get_or_insert(unknown.limit);
            }
            let is_best = match (&value, &after) {
                (Ok(before), Ok(after)) => P::keeps(*before, *after),
                _ => false,
            };
            moves.push(Move { cell, value: after, is_best });
        }
        let reason = match &value {
            Ok(value) => position.reason(*value),
            Err(unknown) => capital(unknown),
        };
        let note = position.note();
        Self { position, value, reason, note, moves, line: Vec::new(), line_is_whole: false, stopped }
    }

    fn find_line(&mut self, value: P::Value, solver: &mut P::Solver, budget: &Budget) {
        let mut cells = Vec::new();
        self.complete_line(&mut cells, solver, budget);
        // The search for the first best move stops at a move whose value is unknown. A later move
        // that is known to be best starts a line just as well.
        if !self.line_is_whole
            && cells.is_empty()
            && let Some(best) = self.moves.iter().find(|candidate| candidate.is_best)
        {
            cells.push(best.cell);
            self.complete_line(&mut cells, solver, budget);
        }
        let players = P::PLAYERS.into_iter().cycle().skip(self.position.side());
        for (cell, player) in cells.into_iter().zip(players) {
            self.line.push(Step { cell, player, outcome: P::outcome(value) });
        }
    }

    /// Adds best moves to `cells`, and records whether that has made a whole line.
    fn complete_line(&mut self, cells: &mut Vec<usize>, solver: &mut P::Solver, budget: &Budget) {
        match complete_best_line(&self.position, cells, solver, budget) {
            Ok(()) => self.line_is_whole = true,
            Err(error) => self.record_stop(unknown(error).limit),
        }
    }

    /// Only the first limit is kept.
    fn record_stop(&mut self, limit: Limit) {
        self.stopped.get_or_insert(limit);
    }

    /// The value as the contest would print it, or `Unknown`.
    pub fn outcome(&self) -> String {
        match self.value {
            Ok(value) => P::outcome(value),
            Err(_) => Unknown::WORD.into(),
        }
    }

    /// The value in words, or `Unknown`.
    pub fn verdict(&self) -> String {
        verdict::<P>(&self.value)
    }

    /// How the line ends, in a sentence.
    pub fn ending(&self) -> String {
        match self.stopped {
            Some(limit) if !self.line_is_whole && self.line.is_empty() => {
                format!("No best line is known: {limit}.")
            }
            Some(limit) if !self.line_is_whole => format!("The rest of the line is not known: {limit}."),
            _ => after_moves(&self.position, self.line.iter().map(|step| step.cell)).ending(),
        }
    }

    /// What a move's value means for the player who makes it, if the value is known.
    pub(crate) fn standing_after(&self, candidate: &Move<P>) -> Option<Standing> {
        let value = candidate.value.as_ref().ok()?;
        Some(self.position.standing(*value))
    }

    /// The moves from left to right, in groups. Unknown values count as the same.
    pub(crate) fn groups(&self) -> impl Iterator<Item = Group<'_, P>> {
        let belong_together = |left: &Move<P>, right: &Move<P>| {
            left.cell + 1 == right.cell && left.value.as_ref().ok() == right.value.as_ref().ok()
        };
        self.moves.chunk_by(belong_together).map(|moves| {
            let first = &moves[0];
            Group { cells: first.cell..=first.cell + moves.len() - 1, first }
        })
    }

    /// Each move of the line, with the position that it is made in.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Played<P>> {
        let mut position = self.position.clone();
        self.line.iter().map_while(move |step| Played::on(&mut position, step.cell).ok())
    }
}

impl<P: View> Move<P> {
    /// The value in words, or `Unknown`.
    pub fn verdict(&self) -> String {
        verdict::<P>(&self.value)
    }
}

fn verdict<P: View>(value: &Result<P::Value, Unknown>) -> String {
    match value {
        Ok(value) => P::verdict(*value),
        Err(_) => Unknown::WORD.into(),
    }
}
