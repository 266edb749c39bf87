//! Everything that there is to say about a position, as plain data.

use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::error::{Error, Unknown};
use super::view::View;
use super::words::capital;
use crate::{Budget, Limit};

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
    #[serde(flatten, serialize_with = "either")]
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
    #[serde(flatten, serialize_with = "either")]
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

fn either<S: Serializer>(value: &Result<impl Serialize, Unknown>, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Ok(value) => value.serialize(serializer),
        Err(unknown) => unknown.serialize(serializer),
    }
}

/// A valid position lacks a value only at a limit.
fn unknown(error: impl Into<Error>) -> Unknown {
    match error.into() {
        Error::Stopped(unknown) => unknown,
        _ => Unknown { limit: Limit::Length, proved: None },
    }
}

impl<P: View> Explanation<P> {
    /// Finds as much as the budget allows: the value first, then the moves' values, then the rest.
    pub fn new(position: P, solver: &mut P::Solver, budget: &Budget) -> Self {
        let mut new = Self::of_moves(position, solver, budget);
        let Ok(value) = new.value else { return new };
        let mut position = new.position.clone();
        // A best move that is known serves even if one before it is not.
        let known = new.moves.iter().find(|known| known.is_best).map(|known| known.cell);
        new.line_is_whole = loop {
            if Some(new.line.len()) == new.position.repeats_within() {
                break true;
            }
            let best = match position.best_move(solver, budget) {
                Ok(best) => best,
                Err(error) => {
                    new.stopped.get_or_insert(unknown(error).limit);
                    if !new.line.is_empty() || known.is_none() {
                        break false;
                    }
                    known
                }
            };
            let Some((cell, Ok(next))) = best.map(|cell| (cell, position.play(cell))) else { break true };
            new.line.push(Step { cell, player: position.mover_name(), outcome: P::outcome(value) });
            position = next;
        };
        match new.position.aside(value, solver, budget) {
            Ok(aside) => new.reason.extend(aside.map(|aside| format!(" {aside}"))),
            Err(error) => drop(new.stopped.get_or_insert(unknown(error).limit)),
        }
        new
    }

    /// The value and the moves' values alone.
    pub(crate) fn of_moves(position: P, solver: &mut P::Solver, budget: &Budget) -> Self {
        let value = position.value(solver, budget).map_err(unknown);
        let valued = |cell: usize| {
            let after = position.play(cell).ok()?.value(solver, budget).map_err(unknown);
            let is_best = matches!((&value, &after), (&Ok(before), &Ok(after)) if P::keeps(before, after));
            Some(Move { cell, value: after, is_best })
        };
        let moves: Vec<Move<P>> = position.legal_moves().into_iter().filter_map(valued).collect();
        let first = [&value]
            .into_iter()
            .chain(moves.iter().map(|known| &known.value))
            .find_map(|value| value.as_ref().err());
        Self {
            reason: value.as_ref().map_or_else(capital, |&value| position.reason(value)),
            note: position.note(),
            stopped: first.map(|unknown| unknown.limit),
            line: Vec::new(),
            line_is_whole: false,
            position,
            value,
            moves,
        }
    }

    /// The value as the contest would print it, or `Unknown`.
    pub fn outcome(&self) -> String {
        self.value.as_ref().map_or(Unknown::WORD.into(), |&value| P::outcome(value))
    }

    /// The value in words, or `Unknown`.
    pub fn verdict(&self) -> String {
        verdict::<P>(&self.value)
    }

    /// How the line ends, in a sentence.
    pub fn ending(&self) -> String {
        match self.stopped.filter(|_| !self.line_is_whole) {
            Some(limit) if self.line.is_empty() => format!("No best line is known: {limit}."),
            Some(limit) => format!("The rest of the line is not known: {limit}."),
            None => self
                .line
                .iter()
                .fold(self.position.clone(), |at, step| at.play(step.cell).unwrap_or(at))
                .ending(),
        }
    }

    /// Neighbouring moves of equal value: their cells, and the first of them.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (RangeInclusive<usize>, &Move<P>)> {
        let alike =
            |a: &Move<P>, b: &Move<P>| a.cell + 1 == b.cell && a.value.as_ref().ok() == b.value.as_ref().ok();
        self.moves.chunk_by(alike).map(|group| (group[0].cell..=group[0].cell + group.len() - 1, &group[0]))
    }

    /// Each move of the line, with the position that it is made in.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (P, usize)> {
        self.line.iter().scan(self.position.clone(), |position, step| {
            let after = position.play(step.cell).ok()?;
            Some((std::mem::replace(position, after), step.cell))
        })
    }
}

impl<P: View> Move<P> {
    /// The value in words, or `Unknown`.
    pub fn verdict(&self) -> String {
        verdict::<P>(&self.value)
    }
}

fn verdict<P: View>(value: &Result<P::Value, Unknown>) -> String {
    value.as_ref().map_or(Unknown::WORD.into(), |&value| P::verdict(value))
}
